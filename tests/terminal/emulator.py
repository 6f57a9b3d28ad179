"""A terminal of the test's own: a pty, with libvterm at its far end."""

import fcntl
import os
import re
import select
import shlex
import struct
import subprocess
import termios
import time
from pathlib import Path
from typing import Callable

import numpy as np

from images import Images, decode_sixel
from program import PATIENCE, PROGRAM, ProgramTest
from vterm import CELL, Screen

BEGIN, END = b"\x1b[?2026h", b"\x1b[?2026l"
# What libvterm does not know.
EXTRAS = re.compile(rb"(\x1b[P_\]][^\x1b]*\x1b\\|\x1b\[16t|\x1b\[\?1;1;0S|\x1b\[c)")
AS_FOUND = {"cursor": 1, "other screen": 0, "mouse": 0}


class Emulator:
    """`graphics` is "kitty" or "sixel". Answers gather in `withheld` while `answers` is false."""

    def __init__(self, columns=80, rows=24, graphics=None, ground=(0, 0, 0), answers=True) -> None:
        self.graphics, self.ground, self.answers = graphics, ground, answers
        self.master, self.slave = os.openpty()
        self.settings = termios.tcgetattr(self.slave)
        self.screen = Screen(columns, rows, ground)
        self.resize(columns, rows)
        self.log = bytearray()
        self.updates: list[int] = []  # the bytes of each
        self.unfinished = self.withheld = b""

    def resize(self, columns: int, rows: int) -> None:
        self.screen.resize(columns, rows)
        self.images = Images(columns, rows)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def start(self, arguments: list[str], **options) -> subprocess.Popen:
        def own_terminal() -> None:
            fcntl.ioctl(1, termios.TIOCSCTTY, 0)

        options = dict.fromkeys(("stdin", "stdout", "stderr"), self.slave) | options
        self.process = subprocess.Popen(arguments, start_new_session=True, preexec_fn=own_terminal, **options)
        return self.process

    def close(self) -> None:
        self.process.kill()
        self.process.wait()
        self.hang_up()

    def hang_up(self) -> None:
        for end in (self.master, self.slave):
            if end >= 0:
                os.close(end)
        self.master = self.slave = -1

    def type(self, keys: bytes) -> None:
        os.write(self.master, keys)

    def answer(self, reply: bytes) -> None:
        self.withheld += self.screen.replies() + reply
        if self.answers and self.withheld:
            self.type(self.withheld)
            self.withheld = b""

    def interpret(self, extra: bytes) -> None:
        if extra == b"\x1b[c":
            self.answer(b"\x1b[?62;4;22c" if self.graphics == "sixel" else b"\x1b[?62;22c")
        elif extra.startswith(b"\x1b]11;?"):
            self.answer(b"\x1b]11;rgb:%04x/%04x/%04x\x1b\\" % tuple(257 * level for level in self.ground))
        elif extra == b"\x1b[16t" and self.graphics:
            self.answer(b"\x1b[6;%d;%dt" % CELL[::-1])
        elif extra.startswith(b"\x1b_G") and self.graphics == "kitty":
            if b"a=q" in extra[:40]:
                self.answer(b"\x1b_Gi=31;OK\x1b\\")
            else:
                self.images.take_kitty(extra[3:-2], *self.screen.cursor())
        elif re.match(rb"\x1bP[0-9;]*q", extra) and self.graphics == "sixel":
            self.images.put(decode_sixel(extra), *self.screen.cursor())

    def read(self, seconds: float = 0.02, most: int = 1 << 20) -> bool:
        """The screen changes by whole updates. Says whether anything came."""
        if not select.select([self.master], [], [], seconds)[0]:
            return False
        data = os.read(self.master, most)
        self.log += data
        data = self.unfinished + data
        begun = data.rfind(BEGIN)
        cut = begun if begun > data.rfind(END) else re.search(rb"(\x1b(\[[?0-9;]*)?)?\Z", data[-16:]).start()
        if begun <= data.rfind(END):
            cut += max(len(data) - 16, 0)
        data, self.unfinished = data[:cut], data[cut:]
        self.updates += [len(update.partition(END)[0]) + 16 for update in data.split(BEGIN)[1:]]
        for index, part in enumerate(EXTRAS.split(data)):
            self.interpret(part) if index % 2 else self.screen.feed(part)
        self.answer(b"")
        return True

    def read_for(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            self.read(left)

    def until(self, what: str, holds: Callable[[], object]) -> None:
        deadline = time.monotonic() + PATIENCE
        while not holds():
            assert time.monotonic() < deadline, f"gave up waiting for {what}:\n{self.screen.text()}"
            self.read_for(0.03)

    def until_shown(self, text: str) -> None:
        self.until(text, lambda: text in self.screen.text())

    def until_frames(self, count: int) -> None:
        count += len(self.updates)
        self.until("more frames", lambda: len(self.updates) >= count)

    def until_quiet(self, seconds: float = 0.5) -> None:
        deadline = time.monotonic() + PATIENCE
        while self.read(seconds):
            assert time.monotonic() < deadline, "the output never stopped"

    def finish(self) -> int:
        self.until("the end", lambda: self.process.poll() is not None)
        while self.read(0):
            pass
        return self.process.returncode

    def point(self, column: int, row: int) -> None:
        self.screen.move_mouse(column, row)
        self.type(self.screen.replies())

    def press(self, is_down: bool) -> None:
        self.screen.press_mouse(is_down)
        self.type(self.screen.replies())

    def left_over(self) -> bytes:
        """What the shell would read next."""
        raw = termios.tcgetattr(self.slave)
        raw[3] &= ~termios.ICANON
        termios.tcsetattr(self.slave, termios.TCSANOW, raw)
        return os.read(self.slave, 4096) if select.select([self.slave], [], [], 0.1)[0] else b""


class TerminalTest(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        for name in ("NO_COLOR", "TMUX"):
            self.environment.pop(name, None)
        self.environment |= {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LC_ALL": "C.UTF-8"}

    def emulate(self, arguments: list[str], stdin=None, **kind) -> Emulator:
        terminal = Emulator(**kind)
        terminal.start(arguments, cwd=self.folder, env=self.environment, stdin=stdin or terminal.slave)
        self.addCleanup(terminal.close)
        return terminal

    def term(self, arguments: str, **kind) -> Emulator:
        return self.emulate([PROGRAM, "term", *shlex.split(arguments)], **kind)

    def poster(self, arguments: str, **kind) -> Emulator:
        """One that fills all but the last row."""
        terminal = self.term(f"{arguments} --once --rows 400 --duration 0.02", **kind)
        self.assertEqual(terminal.finish(), 0)
        return terminal

    def shell(self, **kind) -> Emulator:
        """An interactive Bash, with the program on its PATH."""
        self.environment |= {"PS1": "$ ", "PATH": f"{Path(PROGRAM).parent}:{os.environ['PATH']}", "HISTFILE": ""}
        terminal = self.emulate(["bash", "--norc", "--noprofile", "-i"], **kind)
        terminal.until_shown("$")
        return terminal

    def assertAsFound(self, terminal: Emulator) -> None:
        self.assertEqual(terminal.screen.modes, AS_FOUND)
        self.assertEqual(termios.tcgetattr(terminal.slave), terminal.settings)
        for mode in set(re.findall(rb"\x1b\[\?(\d+)[hl]", terminal.log)):
            last = re.findall(rb"\x1b\[\?%s([hl])" % mode, terminal.log)[-1]
            self.assertEqual(last, b"h" if mode in (b"7", b"25") else b"l", mode)
        self.assertEqual(terminal.left_over(), b"")

    def assertReads(self, picture: np.ndarray, text: str) -> None:
        import libav  # only here, since it is slow to load

        libav.write_png(self.folder / "screen.png", picture[..., :3])
        reader = Path(PROGRAM).parent / "tests/support/read_words"
        result = subprocess.run([reader, "reads", self.folder / "screen.png", text], capture_output=True, text=True)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
