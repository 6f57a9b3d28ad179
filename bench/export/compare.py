"""CPU time and memory of exporting a transparent Dissolution, beside Chromium. Arguments choose among the tables."""

import json
import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
PROGRAM = os.path.abspath(os.environ.get("WORDMATTER", HERE / "../../build/wordmatter"))
SCENE = ["dissolution", "Stay", "a little", "longer", "--set", "particles=25000"]
VIDEOS = ["out.mp4", "out.mov", "out.webm", "out.mkv", "out.gif", "out.webp", "out.apng"]
SEQUENCE = "frames/%04d.png"
FIRST = 300  # the first word is breaking up


@dataclass
class Cost:
    own: float  # CPU ms
    encoder: float
    megabytes: float  # the peak of the larger process
    written: float  # MB


def render(output: str, *flags: str) -> Cost:
    background = "backdrop" if output.endswith(".mp4") else "transparent"
    command = [PROGRAM, "render", *SCENE, "--background", background, "-o", output, *flags]
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as said:
        process = subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, stderr=said)
        subprocess.run(["cat"], stdin=process.stdout, stdout=subprocess.DEVNULL, check=True)
        # Until it is reaped, the system gives its own time and its children's apart.
        os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)
        ticks = [int(field) for field in Path(f"/proc/{process.pid}/stat").read_text().split()[13:17]]
        _, process.returncode, usage = os.wait4(process.pid, 0)
        if process.returncode != 0:
            said.seek(0)
            sys.exit(said.read().decode())
        written = sum(path.stat().st_size for path in Path(folder).rglob("*.*"))
    ms = 1000 / os.sysconf("SC_CLK_TCK")
    return Cost(ms * sum(ticks[:2]), ms * sum(ticks[2:]), usage.ru_maxrss / 1024, written / 1e6)


def cost_a_frame(output: str, count: int, *flags: str) -> Cost:
    """Less the cost of starting and seeking, which the browser's figures leave out too."""
    one, more = (render(output, *flags, "--frames", f"{FIRST}:{FIRST + 1 + extra}") for extra in (0, count))
    return Cost(
        (more.own - one.own) / count, (more.encoder - one.encoder) / count, more.megabytes, more.written / (count + 1)
    )


def beside_chromium() -> None:
    ways = json.loads(subprocess.run(["node", HERE / "chromium.mjs"], stdout=subprocess.PIPE, check=True).stdout)
    print(f"{'1920x1080 with alpha':28}{'CPU ms a frame':>15}{'MB':>6}")
    for name, way in ways.items():
        print(f"{'Chromium, ' + name:28}{way['ms']:15.1f}{way['megabytes']:6.0f}")
    for label, output, count in (("raw, piped", "-", 240), ("raw, unsent", "/dev/null", 240), ("PNG", SEQUENCE, 120)):
        cost = cost_a_frame(output, count, "--set", "detail=low")
        print(f"{'wordmatter, ' + label:28}{cost.own:15.1f}{cost.megabytes:6.0f}")
        for name, way in ways.items():
            print(
                f"    {way['ms'] / cost.own:5.1f} times cheaper, in {cost.megabytes / way['megabytes']:.2f} of the memory of {name}"
            )


def encoders() -> None:
    print(f"{'Usual size':10}{'own ms':>8}{'encoder ms':>12}{'its share':>11}{'MB of memory':>14}{'KB a frame':>12}")
    for output in VIDEOS:
        cost = cost_a_frame(output, 60)
        share = cost.encoder / (cost.own + cost.encoder)
        print(
            f"{output:10}{cost.own:8.0f}{cost.encoder:12.0f}{share:11.0%}{cost.megabytes:14.0f}{1000 * cost.written:12.0f}"
        )


def memory() -> None:
    print(f"{'Peak MB, 320x180':18}{'10 s':>7}{'100 s':>7}")
    for output in ["-", SEQUENCE, *VIDEOS]:
        # Fewer frames for the slow encoders. Holding them would still take 200 MB.
        flags = ["--size", "320x180", "--fps", "10" if output in VIDEOS else "60", "--set", "particles=2000"]
        short, long = (render(output, *flags, "--duration", seconds).megabytes for seconds in ("10", "100"))
        print(f"{output:18}{short:7.1f}{long:7.1f}")


TABLES = {"chromium": beside_chromium, "encoders": encoders, "memory": memory}

if __name__ == "__main__":
    for table in sys.argv[1:] or TABLES:
        if table not in TABLES:
            sys.exit(f"no table {table}; use {', '.join(TABLES)}")
        TABLES[table]()
        print(flush=True)
