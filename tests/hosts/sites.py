"""The web build comes after the native tests, and has tests of its own."""

from pathlib import Path


def stand_in_for_sites(folder: Path) -> None:
    """Gives a program that looks in this folder something to serve, where it has nothing."""
    for name in ("wordmatter.inline.js", "gallery/index.html", "studio/index.html", "overlay/index.html"):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()
