"""Finds the programs that host the extension, and the manual's examples for them."""

import re
import subprocess
from pathlib import Path

from support import ROOT


def tool(name):
    """The path of a tool, which is installed if need be."""
    return Path(subprocess.check_output([ROOT / "scripts/tools.sh", name], text=True).strip())


def example(page, heading, language):
    """The first block in a language under a heading."""
    _, section = (ROOT / "docs" / page).read_text().split(f"\n## {heading}\n")
    return re.search(rf"^```{language}\n(.*?)^```$", section.split("\n## ")[0], re.M | re.S)[1]
