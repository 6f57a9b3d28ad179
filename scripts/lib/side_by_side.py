"""Makes scripts/compare's sheets: side_by_side.py EARLIER_PROGRAM THIS_PROGRAM FOLDER [EFFECT|SCENE.json...]

A sheet has a row for each moment: the earlier frame, this one, and their difference made eight times as strong.
"""

import json
import re
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

SIZE = "640x360"
LOWER_THIRD = ["Night Market", "--background", "#30404c", "--in", "1", "--hold", "1", "--out", "1"]
LOWER_THIRD += ["--set", "box=0.06,0.7,0.5,0.18", "--set", "align=left"]
SHEET = (
    "[0]format=gbrp,split=3[a][a2][a3];[1]format=gbrp,split=3[b][b2][b3];[a3][b3]psnr,nullsink;"
    "[a2][b2]blend=all_mode=difference,lutrgb=r=8*val:g=8*val:b=8*val[difference];"
    "[a][b][difference]hstack=3,tile=1x{rows}:padding=4"
)


class Sheet(NamedTuple):
    name: str
    rows: list[list[str]]  # the arguments of `render` for each


def output_of(*command: str | Path) -> bytes:
    result = subprocess.run(command, capture_output=True)
    if result.returncode != 0:
        sys.exit(f"{command[0]}: {result.stderr.decode().strip()}")
    return result.stdout


def effects_of(program: str) -> list[str]:
    return [effect["name"] for effect in json.loads(output_of(program, "list", "--json"))]


def moments_of(program: str, scene: list[str], shares: list[float]) -> list[list[str]]:
    """At these shares of the length that this program gives the scene."""
    readings = output_of(program, "render", *scene, *"--size 32x18 --fps 4 -o /dev/null --readings -".split())
    length = json.loads(readings.splitlines()[-1])["time"]
    return [[*scene, "--at", f"{share * length:.2f}"] for share in shares]


def sheets_for(what: str, earlier: str) -> list[Sheet]:
    """The first row is the poster."""
    played = Sheet(Path(what).stem, [[what], *moments_of(earlier, [what], [0.1, 0.3, 0.55, 0.85])])
    if what not in effects_of(earlier):
        return [played]
    presets = json.loads(output_of(earlier, "describe", what, "--json"))["presets"]
    return [
        played,
        Sheet(f"{what}-title", [[what, *LOWER_THIRD, "--at", time] for time in ("0.3", "0.7", "1.5", "2.3", "2.7")]),
        Sheet(f"{what}-presets", [[what, "Harbour", "--preset", preset] for preset in presets]),
    ]


def draw(sheet: Sheet, programs: list[str], folder: Path) -> str:
    """Says how alike the two sides are."""
    inputs: list[str | Path] = []
    for side, program in enumerate(programs):
        for number, row in enumerate(sheet.rows):
            output_of(program, "render", *row, "--size", SIZE, "-o", folder / f".{side}-{number}.png")
        inputs += ["-i", f".{side}-%d.png"]
    graph = SHEET.format(rows=len(sheet.rows))
    command = ["ffmpeg", *inputs, "-filter_complex", graph, "-update", "1", "-y", f"file:{sheet.name}.png"]
    said = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True).stderr
    for frame in folder.glob(".[01]-*.png"):
        frame.unlink()
    decibels = float(re.findall(r"PSNR .* min:(\S+)", said)[0])
    return "the same pixels" if decibels == float("inf") else f"{decibels:.1f} dB at the least"


def main() -> None:
    earlier, current, folder, *scenes = sys.argv[1:]
    Path(folder).mkdir(parents=True, exist_ok=True)
    for what in scenes or [name for name in effects_of(current) if name in effects_of(earlier)]:
        for sheet in sheets_for(what, earlier):
            print(f"{folder}/{sheet.name}.png: {draw(sheet, [earlier, current], Path(folder))}", flush=True)


if __name__ == "__main__":
    main()
