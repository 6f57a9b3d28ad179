"""The README and the manual, and their fenced blocks.

A block is run, as its language says, unless a comment on the line above it says otherwise:

    <!-- from: PATH -->        it quotes that file, with a line of "..." for what it leaves out
    <!-- file: NAME -->        it is a file, which the page's later commands may use
    <!-- said by: COMMAND -->  that command prints each of its lines, but for the numbers
    <!-- not run: REASON -->
"""

import re
import textwrap
from dataclasses import dataclass
from pathlib import Path

from program import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^(?: *<!-- (from|file|said by|not run): (.+) -->\n)?( *)```(.*)\n((?:.*\n)*?)\3```$", re.MULTILINE)


@dataclass
class Block:
    place: str
    language: str
    text: str
    mark: str | None
    note: str


def blocks_of(page: Path) -> list[Block]:
    source = page.read_text()
    blocks = []
    for found in BLOCK.finditer(source):
        line = source.count("\n", 0, found.start(5))
        blocks.append(
            Block(f"{page.relative_to(ROOT)}:{line}", found[4], textwrap.dedent(found[5]), *found.group(1, 2))
        )
    assert 2 * len(blocks) == source.count("```") and "~~~" not in source, f"{page} has a fence that is not understood"
    return blocks


def prose_of(page: Path) -> str:
    return BLOCK.sub("", page.read_text())
