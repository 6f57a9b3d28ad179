"""captions_cost.py [VIDEO]: without one, it makes 12 s of 1080p30 with some grain."""

import os
import random
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

PROGRAM = Path(__file__).resolve().parents[2] / "build/wordmatter"
STYLES = ["clean", "karaoke", "pill", "one-word", "ember", "fire-captions"]
RUNS = 3
# As src/hosts/export/formats.cpp has them for an MP4 of normal quality.
ENCODER = (
    "-c:v libx264 -threads 8 -sc_threshold 0 -preset veryfast -crf 22"
    " -x264-params chroma-qp-offset=-2:ipratio=6:zones=0,0,b=6 -c:a copy -movflags +faststart"
)


class Cost(NamedTuple):
    cpu: float  # seconds, with those of its children
    wall: float
    megabytes: float  # of the largest process


def run(command: str) -> Cost:
    start = time.monotonic()
    process = subprocess.Popen(shlex.split(command), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = status
    if status != 0:
        sys.exit(f"failed: {command}")
    return Cost(usage.ru_utime + usage.ru_stime, time.monotonic() - start, usage.ru_maxrss / 1024)


def write_speech(name: str, cues: int) -> None:
    """Seven words every 2.75 s, with hardly a pause, from a vocabulary of 3,000."""
    chance = random.Random(1)
    vocabulary = ["".join(chance.choices("etaoinshrdlucmwfgyp", k=chance.randint(2, 8))) for _ in range(3000)]

    def clock(seconds: float) -> str:
        return f"{int(seconds // 3600):02}:{int(seconds // 60 % 60):02}:{seconds % 60:06.3f}".replace(".", ",")

    with open(name, "w") as file:
        for cue in range(cues):
            words = " ".join(chance.choices(vocabulary, k=7))
            file.write(f"{cue + 1}\n{clock(2.75 * cue)} --> {clock(2.75 * cue + 2.7)}\n{words}.\n\n")


def compare_with_ffmpeg(video: str) -> None:
    write_speech("short.srt", 5)
    commands = {
        "no captions": f"ffmpeg -y -i {video} {ENCODER} out.mp4",
        "subtitles filter": f"ffmpeg -y -i {video} -vf subtitles=short.srt {ENCODER} out.mp4",
        **{style: f"{PROGRAM} caption {video} short.srt --style {style} -o out.mp4" for style in STYLES},
    }
    rounds = [{name: run(command).cpu for name, command in commands.items()} for _ in range(RUNS)]
    print(f"CPU seconds, and times the subtitles filter's; medians of {RUNS} rounds")
    for name in commands:
        ratio = statistics.median(one[name] / one["subtitles filter"] for one in rounds)
        print(f"  {name:17} {statistics.median(one[name] for one in rounds):6.2f} {ratio:5.2f}", flush=True)


def show_growth() -> None:
    print("Megabytes of the largest process, with small footage at 5 frames a second")
    for seconds in (60, 3600):
        write_speech("long.srt", int(seconds / 2.75))
        run(f"ffmpeg -y -f lavfi -i color=gray:256x144:rate=5:d={seconds} -preset ultrafast long.mp4")
        cost = run(f"{PROGRAM} caption long.mp4 long.srt --quality draft -o out.mp4")
        print(f"  {seconds:5} s {cost.megabytes:6.0f}", flush=True)
    write_speech("film.srt", 1300)
    cost = run(f"{PROGRAM} render clean --captions film.srt --at 3500 -o -")
    print(f"A film's 1,300 cues, read and paged, and a frame from its last minutes: {cost.wall:.2f} s")


def main() -> None:
    given = [shlex.quote(os.path.abspath(name)) for name in sys.argv[1:]]
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        if not given:
            picture = "testsrc2=1920x1080:rate=30:d=12,gblur=2,noise=alls=6:allf=t"
            run(f"ffmpeg -f lavfi -i {picture} -f lavfi -i sine=d=12 -preset veryfast -colorspace bt709 in.mp4")
        compare_with_ffmpeg(given[0] if given else "in.mp4")
        show_growth()


main()
