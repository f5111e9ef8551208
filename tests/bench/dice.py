"""Seeded choices, for the generators of every game."""

from collections.abc import Sequence
from random import Random

Keys = dict[str, object]


class Dice:
    def __init__(self, seed: int) -> None:
        self.random = Random(seed)

    def below(self, limit: int) -> int:
        return int(self.random.random() * limit)

    def pick(self, names: Sequence[str]) -> str:
        return names[self.below(len(names))]

    def numbers(self, keys: str, limit: int, least: int = 0) -> Keys:
        return {key: least + self.below(limit) for key in keys.split()}
