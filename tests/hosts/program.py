"""Runs the real program in an empty folder. WORDMATTER names it."""

import functools
import json
import os
import shlex
import subprocess
import tempfile
import time
import unittest
from pathlib import Path
from typing import Any, Callable, TypeVar

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.path.abspath(os.environ.get("WORDMATTER", ROOT / "build/wordmatter"))

# Seconds. It only ends a test that has hung; nothing here measures speed.
PATIENCE = 120

T = TypeVar("T")


def wait_for(what: str, look: Callable[[], T | None]) -> T:
    deadline = time.monotonic() + PATIENCE
    while not (found := look()):
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what}")
        time.sleep(0.02)
    return found


@functools.cache
def effect_names() -> tuple[str, ...]:
    listed = subprocess.run([PROGRAM, "list", "--json"], stdout=subprocess.PIPE, timeout=PATIENCE, check=True)
    names = tuple(effect["name"] for effect in json.loads(listed.stdout))
    assert names
    return names


def pixel(frame: bytes, width: int, x: int, y: int) -> tuple[int, ...]:
    at = 4 * (y * width + x)
    return tuple(frame[at : at + 4])


class ProgramTest(unittest.TestCase):
    """Commands are written as in a shell, without the program's name, but no shell runs them."""

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        # No test may reach the display or the speakers of whoever runs it.
        hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
        self.environment = {name: value for name, value in os.environ.items() if name not in hidden}
        self.environment["SDL_AUDIODRIVER"] = "dummy"

    def attempt(self, command: str, **options: Any) -> subprocess.CompletedProcess[bytes]:
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
        if "stdin" not in options:
            options.setdefault("input", b"")
        arguments = [PROGRAM, *shlex.split(command)]
        return subprocess.run(arguments, cwd=self.folder, env=self.environment, timeout=PATIENCE, **options)

    def succeed(self, command: str, **options: Any) -> bytes:
        """Gives its standard output."""
        result = self.attempt(command, **options)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout

    def start(self, command: str, **options: Any) -> subprocess.Popen[bytes]:
        options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
        arguments = [PROGRAM, *shlex.split(command)]
        process = self.enterContext(subprocess.Popen(arguments, cwd=self.folder, env=self.environment, **options))
        self.addCleanup(process.kill)
        return process

    def tool(self, command: str) -> bytes:
        """Runs another program in the same folder, and gives its standard output."""
        result = subprocess.run(
            shlex.split(command),
            cwd=self.folder,
            env=self.environment,
            timeout=PATIENCE,
            input=b"",
            capture_output=True,
        )
        self.assertEqual(result.returncode, 0, f"{command}: {result.stderr!r}")
        return result.stdout

    def decode(self, name: str) -> bytes:
        """A picture's or a video's frames as RGBA."""
        import libav  # only here, since it is slow to load

        return libav.frames_of(self.folder / name)

    def write(self, name: str, content: object) -> None:
        """Anything but text and bytes is written as JSON."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if not isinstance(content, (str, bytes)):
            content = json.dumps(content)
        path.write_bytes(content.encode() if isinstance(content, str) else content)

    def readings(self, name: str) -> list[dict[str, Any]]:
        return [json.loads(line) for line in (self.folder / name).read_text().splitlines()]

    def contents(self) -> dict[str, bytes | None]:
        """Everything in the folder, hidden or not, with each plain file's bytes."""
        return {
            str(path.relative_to(self.folder)): path.read_bytes() if path.is_file() else None
            for path in self.folder.rglob("*")
        }

    def effects(self) -> list[str]:
        return list(effect_names())

    def assertSameBytes(self, first: bytes, second: bytes) -> None:
        """Without printing whole frames where they differ."""
        self.assertEqual(len(first), len(second))
        self.assertTrue(first == second, f"{sum(a != b for a, b in zip(first, second))} of {len(first)} bytes differ")
