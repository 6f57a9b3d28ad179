"""Runs the program on the least of something, on N and on 10 N, and compares time and memory: growth.py PROGRAM [WORD...]"""

import functools
import itertools
import json
import math
import os
import subprocess
import sys
import tempfile
import wave
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Iterator, NamedTuple

SMALL = ["--size", "160x90", "--threads", "1"]
FIRST_FRAME = ["--frames", "0:1"]
REPEATS = 3  # of a run that is shorter than LONG_ENOUGH; the least counts
LONG_ENOUGH = 0.5  # seconds
NOISE = 0.02  # seconds; growth from less than this is measured from this

WORDS = "the quiet harbour keeps every light that crossed its water before morning came".split()


class Refused(Exception):
    pass


class Cost(NamedTuple):
    seconds: float
    megabytes: float


@dataclass
class Case:
    name: str
    count: int
    call: Callable[[Path, int], list[str]]  # writes the files into the folder, and gives the arguments


def prose(characters: int) -> str:
    return " ".join(itertools.islice(itertools.cycle(WORDS), characters))[:characters]


def chinese(characters: int) -> str:
    return "".join(chr(0x4E00 + 37 * n % 3000) for n in range(characters))


def render(folder: Path, effect: str, flags: list[str], **keys: object) -> list[str]:
    (folder / "scene.json").write_text(json.dumps({"effect": effect, "text": "Open late"} | keys))
    return ["render", "scene.json", *SMALL, *flags, "-o", "-"]


def point(n: int) -> dict[str, float]:
    return {"t": n / 60, "x": round(0.5 + 0.4 * math.sin(n / 50), 5), "y": round(0.5 + 0.2 * math.cos(n / 37), 5)}


def effect_cases(effect: str) -> Iterator[Case]:
    def scene(name: str, count: int, flags: list[str], key: str, value: Callable[[int], object]) -> Case:
        return Case(f"{effect}: {name}", count, lambda folder, n: render(folder, effect, flags, **{key: value(n)}))

    half_second = ["--at", "0.5"]
    yield scene("text, characters of prose", 2000, half_second, "text", prose)
    yield scene("text, characters of one word", 2000, half_second, "text", lambda n: "m" * n)
    yield scene("text, characters of Chinese", 2000, half_second, "text", chinese)
    yield scene("text, passages", 100, half_second, "text", lambda n: [f"{prose(14)} {i}" for i in range(n)])
    yield scene("duration, seconds played", 4, ["--fps", "5"], "duration", float)
    yield scene("duration, seconds planned", 8640, FIRST_FRAME, "duration", float)

    def layer(n: int) -> object:
        return {"effect": effect, "text": f"Name {n}", "params": {"box": [0.1 * (n % 10), 0.2 * (n // 10), 0.09, 0.15]}}

    def layered(folder: Path, n: int) -> list[str]:
        (folder / "scene.json").write_text(json.dumps({"version": 2, "layers": [layer(each) for each in range(n)]}))
        return [
            "render",
            "scene.json",
            "--size",
            "640x360",
            "--threads",
            "1",
            "--in",
            "0.5",
            "--frames",
            "0:30",
            "-o",
            "-",
        ]

    def sized(_: Path, thousands: int) -> list[str]:
        height = round(math.sqrt(1000 * thousands * 9 / 16))
        return [
            "render",
            effect,
            "--size",
            f"{height * 16 // 9}x{height}",
            "--threads",
            "1",
            "--frames",
            "0:20",
            "-o",
            "-",
        ]

    yield Case(f"{effect}: layers", 5, layered)
    yield Case(f"{effect}: pixels, thousands", 800, sized)


def cues(folder: Path, count: int) -> list[str]:
    def clock(seconds: int) -> str:
        return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02},000"

    blocks = (f"{n + 1}\n{clock(2 * n)} --> {clock(2 * n + 2)}\n{prose(30)} {n}\n\n" for n in range(count))
    (folder / "cues.srt").write_text("".join(blocks))
    return ["render", "clean", "--captions", "cues.srt", *SMALL, "--at", str(2 * count - 1), "-o", "-"]


def batch(folder: Path, rows: int, every_row: bool) -> list[str]:
    lines = ["name,text,hold", *(f'row {n},Guest {n},"1,5"' for n in range(rows))]
    (folder / "rows.csv").write_text("\n".join(lines))
    shard = [] if every_row else ["--shard", f"1/{rows}"]
    return ["batch", "sidechain", "rows.csv", *SMALL, *shard, "--at", "0", "--force", "-o", "out/{name}.png"]


def beats(folder: Path, seconds: int) -> list[str]:
    rate = 8000
    beat = bytes(128 + round(100 * math.sin(n / 9) * math.exp(-n / 400)) for n in range(rate // 2))
    with wave.open(str(folder / "beats.wav"), "wb") as file:
        file.setparams((1, 1, rate, 0, "NONE", ""))
        file.writeframes(beat * 2 * seconds)
    return render(folder, "sidechain", FIRST_FRAME, audio="beats.wav")


def other_cases() -> Iterator[Case]:
    def listed(name: str, count: int, key: str, item: Callable[[int], object]) -> Case:
        def call(folder: Path, n: int) -> list[str]:
            return render(folder, "sidechain", FIRST_FRAME, **{key: [item(i) for i in range(n)]})

        return Case(f"track, {name}", count, call)

    yield Case("cues, to the last", 1000, cues)
    yield Case("rows, read and named", 5000, functools.partial(batch, every_row=False))
    yield Case("rows, rendered", 3, functools.partial(batch, every_row=True))
    yield listed("points", 20_000, "pointer", point)
    yield listed("clicks", 20_000, "events", lambda n: {"t": 37 * n % 80_000, "click": [0.5, 0.5]})
    yield listed("changes of a parameter", 2000, "events", lambda n: {"t": n, "set": {"bpm": 60 + n % 60}})
    yield listed("changes of text", 20, "events", lambda n: {"t": n, "text": f"Guest {n}"})
    yield Case("track, seconds of sound", 60, beats)


def cost_of(program: Path, case: Case, count: int) -> Cost:
    costs: list[Cost] = []
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile("w+") as said:
        command = [str(program), *case.call(Path(folder), count)]
        while len(costs) < REPEATS and sum(cost.seconds for cost in costs) < LONG_ENOUGH:
            process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=said)
            _, process.returncode, usage = os.wait4(process.pid, 0)
            if process.returncode != 0:
                said.seek(0)
                raise Refused(f"{case.name}, {count}: {said.read()}")
            costs.append(Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024))
    return min(costs)


def cost_of_the_most(program: Path, case: Case) -> Cost:
    """Lowers N where an effect has a limit of its own."""
    while True:
        try:
            return cost_of(program, case, 10 * case.count)
        except Refused:
            case.count //= 10
            if case.count < 10:
                raise


def main() -> None:
    program = Path(sys.argv[1]).resolve()
    effects = [effect["name"] for effect in json.loads(subprocess.check_output([program, "list", "--json"]))]
    cases = [*itertools.chain.from_iterable(map(effect_cases, effects)), *other_cases()]
    print("CPU seconds. Growth leaves out what the least costs, which is mostly the program's start.")
    print(f"{'':44}{'N':>7}{'least':>8}{'N':>8}{'10 N':>8}{'ratio':>7}{'growth':>8}{'MB at N':>9}{'10 N':>7}")
    for case in cases:
        if not all(word in case.name for word in sys.argv[2:]):
            continue
        many, most_memory = cost_of_the_most(program, case)
        least = cost_of(program, case, 1).seconds
        some, memory = cost_of(program, case, case.count)
        # What comes after the first of 10 N is a little over ten times what comes after the first of N.
        growth = max(many - least, 0) / max(some - least, NOISE) * 10 * (case.count - 1) / (10 * case.count - 1)
        times = f"{least:8.2f}{some:8.2f}{many:8.2f}{many / some:7.1f}{growth:8.1f}"
        print(f"{case.name:44}{case.count:7}{times}{memory:9.0f}{most_memory:7.0f}", flush=True)


if __name__ == "__main__":
    main()
