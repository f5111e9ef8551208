// What weapons do to armour.

function damagePanel(install) {
  const targets = [...rowsOf("targets", install)].sort((a, b) => a.rank - b.rank);
  const weapons = rowsOf("damage", install)
    .map((row) => ({ ...findRow("weapons", install, row.weapon), ...row }))
    .sort((a, b) => collator.compare(displayName(a), displayName(b)));
  const heat = (rank) => ({ by_rank: damages }) =>
    damages[rank] > 0 && `background: rgb(var(--heat) / ${(0.5 * damages[rank]) / Math.max(...Object.values(damages))})`;
  const columns = [
    { title: "Weapon", class: "name", cell: (weapon) => nameAndId(weapon, weapon.weapon) },
    ...targets.map(({ target, rank }) => ({
      title: target, class: "number", style: heat(rank), cell: ({ by_rank: damages }) => shown(damages[rank] ?? ""),
    })),
  ];
  const remarks = rowsOf("remarks", install).filter(({ panel }) => panel === "damage").map(({ text }) => ` ${text}`);
  return [section("Damage of one hit",
    note("The stronger the colour, the nearer to that weapon's best.", remarks), controls(searchBox()),
    abridged(searched(weapons, (weapon) => [weapon.weapon, weapon.name]), (rows) => table("damage", columns, rows)))];
}
