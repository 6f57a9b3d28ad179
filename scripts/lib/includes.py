"""Checks that includes run one way: includes.py [ROOT]

A folder of src/ includes only those above it in the table in docs/development.md. Within a folder, its parts, such as
the hosts, never include each other in a circle, and neither do any files.
"""

import graphlib
import re
import sys
from collections import defaultdict
from pathlib import Path
from typing import Iterator, NamedTuple

TABLE = "docs/development.md"


class Include(NamedTuple):
    """Both paths are from src/."""

    source: Path
    line: int
    header: Path

    def __str__(self) -> str:
        return f"src/{self.source}:{self.line} includes {self.header}"


def folders_in_order(root: Path) -> list[str]:
    first_cells = re.findall(r"^\| (`src/[^|]*)\|", (root / TABLE).read_text(), re.MULTILINE)
    return re.findall(r"`src/(\w+)`", " ".join(first_cells))


def includes_in(src: Path) -> Iterator[Include]:
    for file in sorted(src.glob("*/**/*")):
        if file.suffix not in (".cpp", ".hpp", ".glsl"):
            continue
        for number, line in enumerate(file.read_text().splitlines(), 1):
            if named := re.match(r'\s*#\s*include "(.+?)"', line):
                beside = (file.parent / named[1]).resolve()
                yield Include(
                    file.relative_to(src), number, beside.relative_to(src) if beside.exists() else Path(named[1])
                )


def against_the_order(includes: list[Include], order: list[str]) -> Iterator[str]:
    for folder in sorted({include.source.parts[0] for include in includes} - set(order)):
        yield f"src/{folder} is not in the table of folders in {TABLE}"
    for include in includes:
        source, header = include.source.parts[0], include.header.parts[0]
        if source in order and header in order[order.index(source) + 1 :]:
            yield f"{include}, but src/{header} comes after src/{source} in {TABLE}"


def circles(includes: list[Include], what: str, depth: int | None) -> Iterator[str]:
    """Among the paths cut to that many parts, or among the files. Shorter paths are left out."""
    graph: dict[Path, dict[Path, Include]] = defaultdict(dict)
    for include in includes:
        if depth and min(len(include.source.parts), len(include.header.parts)) <= depth:
            continue
        source, header = (Path(*path.parts[:depth]) for path in (include.source, include.header))
        if source != header:
            graph[source].setdefault(header, include)
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        circle = error.args[1]
        steps = "".join(f"\n  {graph[source][header]}" for header, source in zip(circle, circle[1:]))
        yield f"{what} include each other in a circle:{steps}"


def main() -> int:
    root = Path(sys.argv[1] if len(sys.argv) > 1 else ".").resolve()
    includes = list(includes_in(root / "src"))
    faults = [
        *against_the_order(includes, folders_in_order(root)),
        *circles(includes, "folders", 2),
        *circles(includes, "files", None),
    ]
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
