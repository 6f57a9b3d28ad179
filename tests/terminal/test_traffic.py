"""How much `term` writes, and what a slow reader gets."""

import os

from emulator import TerminalTest
from program import wait_for


class Traffic(TerminalTest):
    def with_readings(self, arguments: str, **kind):
        """Gives the terminal, and a function that gives the frames that have been played."""
        os.mkfifo(self.folder / "lines")
        pipe = self.enterContext(open(os.open(self.folder / "lines", os.O_RDWR | os.O_NONBLOCK), "rb", buffering=0))
        lines = bytearray()

        def played() -> int:
            lines.extend(pipe.read() or b"")
            return lines.count(b"\n")

        return self.term(f"{arguments} --readings lines", **kind), played

    def test_no_frame_passes_40_kb_and_all_are_synchronised(self) -> None:
        for effect in ("vortex", "vapor"):
            terminal = self.term(f"{effect} --speed 3", columns=200, rows=50)
            terminal.until_frames(20)
            self.assertLessEqual(max(terminal.updates), 40_000)
            self.assertLess(len(terminal.log) - len(terminal.unfinished) - sum(terminal.updates), 1000)
            terminal.close()

    def test_a_cold_plate_writes_nothing(self) -> None:
        terminal, played = self.with_readings("thermal --pointer live --set intro=false")
        terminal.until("the picture to settle", lambda: played() > 15)
        terminal.until_quiet(0.1)
        written, frames = len(terminal.log), played()
        terminal.until("more frames", lambda: played() > frames + 15)
        self.assertEqual(len(terminal.log), written)

    def test_a_pause_writes_nothing_until_it_ends(self) -> None:
        terminal = self.term("vortex")
        terminal.until_frames(5)
        terminal.type(b" ")
        terminal.until_quiet()
        terminal.type(b" ")
        terminal.until_frames(5)

    def test_a_link_that_buffers_everything_gets_few_frames(self) -> None:
        terminal, played = self.with_readings("vortex")
        terminal.until_frames(5)
        terminal.answers = False
        terminal.until("the frames in flight", lambda: terminal.withheld)
        sent, frames = len(terminal.updates), played()
        terminal.until("the play to go on", lambda: played() > frames + 45)
        self.assertLess(len(terminal.updates) - sent, 15)
        terminal.answers = True
        terminal.answer(b"")
        terminal.until_frames(5)

    def test_a_reader_that_stalls_holds_nothing_up(self) -> None:
        terminal, played = self.with_readings("vortex", answers=False, columns=120, rows=40)
        terminal.until_frames(1)
        frames = played()
        wait_for("the play to go on", lambda: played() > frames + 45)
        sent = len(terminal.updates)
        terminal.process.terminate()
        terminal.answers = True
        self.assertEqual(terminal.finish(), 0)
        self.assertLess(len(terminal.updates) - sent, 15)

    def test_pixels_give_way_to_blocks_on_a_slow_link(self) -> None:
        terminal = self.term("thermal --set half_life=60", graphics="kitty", columns=40, rows=12)
        terminal.until("an image", lambda: terminal.images.placed)
        terminal.answers = False

        def answer_late() -> bool:
            terminal.read_for(0.4)
            terminal.type(terminal.withheld)
            terminal.withheld = b""
            return "▄" in terminal.screen.text()

        terminal.until("blocks", answer_late)
        self.assertEqual(terminal.images.placed, set())
