"""The worked example has no web build, and its native hosts need only something to serve."""

from pathlib import Path


def stand_in_for_sites(folder: Path) -> None:
    """Gives a program that looks in this folder something to serve, where it has nothing."""
    element = ("wordmatter.js", "wordmatter.wasm", "wordmatter-pool.wasm")
    for name in (*element, "gallery/index.html", "studio/index.html", "overlay/index.html"):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()
