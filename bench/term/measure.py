"""Runs programs on a pty whose far end keeps up and answers, and notes each frame's bytes and CPU time."""

import argparse
import ctypes
import fcntl
import json
import os
import re
import select
import statistics
import struct
import subprocess
import termios
import time
from dataclasses import dataclass, field
from pathlib import Path

COLUMNS, ROWS = 200, 50
FPS = 30
BUSY_FRAMES = 2 * FPS
STARTS = 7
END_OF_UPDATE = b"\x1b[?2026l"
ANSWERS = {b"\x1b[5n": b"\x1b[0n", b"\x1b[c": b"\x1b[?62;22c"}
ENVIRONMENT = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "NO_COLOR": "", "LC_ALL": "C.UTF-8"}


@dataclass
class Run:
    """With a frame's end come the bytes and the CPU seconds so far."""

    command: list[str]
    answers: bool = True
    ends: list[tuple[int, float]] = field(default_factory=list)
    total: int = 0
    first_frame: float = 0.0

    def __enter__(self) -> "Run":
        self.master, slave = os.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("4H", ROWS, COLUMNS, 0, 0))
        self.began = time.monotonic()
        self.process = subprocess.Popen(
            self.command, stdin=slave, stdout=slave, env=os.environ | ENVIRONMENT, start_new_session=True
        )
        os.close(slave)
        self.clock = ctypes.c_int()
        ctypes.CDLL(None).clock_getcpuclockid(self.process.pid, ctypes.byref(self.clock))
        self.tail = b""
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()
        os.close(self.master)

    def cpu_seconds(self) -> float:
        return time.clock_gettime(self.clock.value)

    def peak_megabytes(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1024

    def read(self, seconds: float) -> bool:
        if not select.select([self.master], [], [], max(seconds, 0))[0]:
            return False
        data = self.tail + os.read(self.master, 1 << 16)
        start = self.total - len(self.tail)
        self.total = start + len(data)
        done = max(len(data) - len(END_OF_UPDATE), 0)
        for mark in re.finditer(b"|".join(map(re.escape, (END_OF_UPDATE, *ANSWERS))), data):
            done = max(done, mark.end())
            if mark[0] in ANSWERS:
                os.write(self.master, ANSWERS[mark[0]] * self.answers)
            else:
                self.first_frame = self.first_frame or time.monotonic() - self.began
                self.ends.append((start + mark.end(), self.cpu_seconds()))
        self.tail = data[done:]
        return True

    def read_for(self, seconds: float) -> int:
        before, end = self.total, time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            self.read(left)
        return self.total - before

    def read_a_frame(self) -> None:
        while not self.ends:
            self.read(1)


def frame_copy_milliseconds() -> float:
    """As in bench/frame_cost.cpp: a 1080p frame, through too many buffers for any cache."""
    size, count = 1920 * 1080 * 4, 24
    buffers = [ctypes.create_string_buffer(b"\1" * size, size) for _ in range(count)]
    times = []
    for copy in range(10 * count):
        start = time.thread_time()
        ctypes.memmove(buffers[(2 * copy + 1) % count], buffers[2 * copy % count], size)
        times.append(time.thread_time() - start)
    return 1000 * statistics.median(times)


def performance_seconds(program: str, effect: str) -> int:
    command = [program, "render", effect, "--size", "32x16", "--fps", "1", "-o", "-"]
    return len(subprocess.run(command, capture_output=True, check=True).stdout) // (32 * 16 * 4)


def first_frame_milliseconds(command: list[str], answers: bool = True) -> list[float]:
    """By the clock, and in CPU time, which is what the clock would show on an idle machine."""
    times = []
    for _ in range(STARTS):
        with Run(command, answers) as run:
            run.read_a_frame()
            times.append((run.first_frame, run.ends[0][1]))
    return [1000 * statistics.median(kind) for kind in zip(*times)]


def print_row(*cells: object) -> None:
    print(f"{cells[0]:12}" + "".join(f"{cell:>10.1f}" if type(cell) is float else f"{cell:>10}" for cell in cells[1:]))


def measure_effect(command: list[str], name: str, seconds: float) -> None:
    with Run(command) as run:
        run.read_a_frame()
        run.read_for(seconds)
        ends, peak = list(run.ends), run.peak_megabytes()
        os.write(run.master, b" ")
        run.read_for(1.5)
        paused = run.read_for(1)
    copy = frame_copy_milliseconds()
    sizes = [(end[0] - start[0]) / 1000 for start, end in zip([(0, 0.0), *ends], ends)]
    # A frame that writes nothing is not seen, and its time goes to the next.
    mean = 1000 * (ends[-1][1] - ends[0][1]) / (len(ends) - 1)
    span = min(BUSY_FRAMES, len(ends) - 1)
    busy = max(1000 * (end[1] - start[1]) / span for start, end in zip(ends, ends[span:]))
    rate, first = len(ends) / seconds, first_frame_milliseconds(command)
    print_row(
        name, rate, statistics.mean(sizes), max(sizes), paused, mean, copy, mean / copy, busy / copy, peak, *first
    )


def measure_cmatrix(seconds: float) -> None:
    """It marks no frames, but sleeps for 30 ms between them."""
    with Run(["cmatrix", "-u", "3"]) as run:
        run.read_for(4)  # until the rain fills the screen
        total, cpu, frames, end = run.total, run.cpu_seconds(), 0, time.monotonic() + seconds
        while time.monotonic() < end:
            frames += run.read(1)
            while run.read(0.012):
                pass
        mean, size = 1000 * (run.cpu_seconds() - cpu) / frames, (run.total - total) / frames / 1000
        peak = run.peak_megabytes()
    copy = frame_copy_milliseconds()
    print_row("cmatrix", frames / seconds, size, "", "", mean, copy, mean / copy, "", peak, "")


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("program")
    parser.add_argument("effects", nargs="*")
    parser.add_argument("--seconds", type=float, help="of each, in place of its whole performance")
    options = parser.parse_intermixed_args()
    listed = json.loads(subprocess.check_output([options.program, "list", "--json"]))

    print_row("", "frames", "KB a", "KB", "bytes", "CPU ms", "ms a", "frame", "busiest", "peak", "first", "its")
    print_row(
        "", "a second", "frame", "at most", "paused", "a frame", "copy", "copies", "2 s", "MB", "frame ms", "CPU ms"
    )
    term = [options.program, "term", "--graphics", "blocks", "--mute"]
    for effect in options.effects or [effect["name"] for effect in listed]:
        seconds = options.seconds or performance_seconds(options.program, effect)
        measure_effect([*term, effect, "--pointer", "auto"], effect, seconds)
    measure_cmatrix(options.seconds or 10)

    with Run([*term, "thermal", "--pointer", "live", "--set", "intro=false"]) as run:
        run.read_a_frame()
        run.read_for(1.5)
        print(f"\nA cold plate writes {run.read_for(2)} bytes in 2 s.")
    silent, answering = (first_frame_milliseconds([*term, "thermal"], answers)[0] for answers in (False, True))
    print(f"A terminal that answers nothing delays the start by {silent - answering:.0f} ms.")


if __name__ == "__main__":
    main()
