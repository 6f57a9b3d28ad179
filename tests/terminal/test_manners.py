"""`term` among shells, signals, pipes and terminals that do not help."""

import os
import shlex
import signal
import subprocess

from emulator import AS_FOUND, TerminalTest
from program import PROGRAM

WORDS = "plain words"
TITLE = f"sidechain '{WORDS}' --set text_size=0.03 --set wait=true --pointer live"


class Endings(TerminalTest):
    def test_every_ending_restores_the_terminal(self) -> None:
        interrupt = signal.SIGINT
        for ending in (b"q", b"\x03", b"\x03\x03", b"\x1c", [interrupt], [interrupt, interrupt], [signal.SIGTERM]):
            with self.subTest(ending):
                terminal = self.term(TITLE)
                terminal.until_shown(WORDS)
                self.assertEqual(terminal.screen.modes, {"cursor": 0, "other screen": 1, "mouse": 3})
                if isinstance(ending, bytes):
                    terminal.type(ending)
                else:
                    for number in ending:
                        terminal.process.send_signal(number)
                terminal.point(3, 3)
                self.assertEqual(terminal.finish(), 0)
                self.assertEqual(terminal.screen.text().strip(), "")
                self.assertAsFound(terminal)

    def test_suspending_gives_the_shell_its_terminal_and_resuming_takes_it(self) -> None:
        terminal = self.shell()
        terminal.type(f"clear; stty -g > before; wordmatter term {TITLE}\n".encode())
        terminal.until("the picture", lambda: terminal.screen.modes["mouse"] and WORDS in terminal.screen.text())
        terminal.type(b"\x1a")
        terminal.until_shown("Stopped")
        self.assertEqual(terminal.screen.modes, AS_FOUND)
        terminal.type(b"stty -g > between; bg; sleep 0.2; fg\n")
        terminal.until("the picture", lambda: terminal.screen.modes["mouse"] and WORDS in terminal.screen.text())
        os.killpg(os.tcgetpgrp(terminal.master), signal.SIGSTOP)
        terminal.until_shown("Stopped")
        terminal.type(b"\x15fg\n")
        terminal.until(
            "a fresh picture", lambda: terminal.screen.text().count("Stopped") == 0 and WORDS in terminal.screen.text()
        )
        terminal.type(b"q")
        terminal.until("the prompt", lambda: terminal.screen.text().rstrip().endswith("\n$"))
        terminal.type(b"stty -g > after; echo ended $?\n")
        terminal.until_shown("ended 0")
        self.assertEqual(terminal.screen.modes, AS_FOUND)
        self.assertEqual(len(set(self.contents().values())), 1)

    def test_a_closed_terminal_ends_it_and_keeps_the_recording(self) -> None:
        for wrapper in ([], ["env", "--ignore-signal=HUP"]):
            terminal = self.emulate([*wrapper, PROGRAM, "term", "vortex", "--record", "take.json"])
            terminal.until_frames(2)
            terminal.hang_up()
            self.assertEqual(terminal.process.wait(60), 0)
            self.assertEqual(list(self.contents()), ["take.json"])
            (self.folder / "take.json").unlink()

    def test_an_error_leaves_the_terminal_as_it_was(self) -> None:
        self.write("broken.ttf", "no font")
        terminal = self.term("thermal --font broken.ttf")
        self.assertEqual(terminal.finish(), 2)
        self.assertRegex(terminal.screen.text(), r"\Awordmatter: .*broken.ttf")
        self.assertAsFound(terminal)

    def test_the_screensaver_goes_round_and_ends_on_any_key(self) -> None:
        terminal = self.term("--screensaver Hi --duration 0.3 --set hud=true", columns=60, rows=16)
        for figure in ("displaced", "WET", "BPM", "°C", "cells", "displaced"):
            terminal.until_shown(figure)
        terminal.type(b"\x1b[15~")
        self.assertEqual(terminal.finish(), 0)
        self.assertAsFound(terminal)


class Answers(TerminalTest):
    def test_a_terminal_that_answers_nothing_still_plays(self) -> None:
        terminal = self.term(TITLE, answers=False)
        terminal.until_shown(WORDS)
        terminal.type(b"q")
        self.assertEqual(terminal.finish(), 0)
        self.assertAsFound(terminal)

    def test_a_late_answer_never_reaches_the_shell(self) -> None:
        for flags in ("", "--once"):
            terminal = self.term(f"thermal Hi --duration 0.05 {flags}", answers=False, columns=30, rows=8)
            terminal.until("its last bytes", lambda: terminal.updates and terminal.screen.modes == AS_FOUND)
            self.assertIsNone(terminal.process.poll())
            terminal.answers = True
            terminal.answer(b"")
            self.assertEqual(terminal.finish(), 0)
            self.assertAsFound(terminal)

    def test_a_late_answer_in_pieces_is_heeded_and_is_no_key(self) -> None:
        terminal = self.term("--screensaver", answers=False, graphics="kitty", columns=40, rows=12)
        terminal.until_frames(1)
        terminal.type(terminal.withheld[:9])
        terminal.read_for(0.05)
        terminal.withheld, terminal.answers = terminal.withheld[9:], True
        terminal.answer(b"")
        terminal.until("an image", lambda: terminal.images.placed)
        terminal.type(b"x")
        self.assertEqual(terminal.finish(), 0)
        self.assertEqual(terminal.images.placed, set())


class Once(TerminalTest):
    def test_it_plays_inline_and_leaves_every_passage_above_the_prompt(self) -> None:
        terminal = self.shell(rows=12)
        terminal.type(b"seq 20; wordmatter term vapor first second --set text_size=0.1 --once --rows 7 --speed 4\n")
        terminal.until("the prompt", lambda: terminal.updates and terminal.screen.lines()[-1] == "$")
        lines = terminal.screen.lines()
        self.assertEqual(lines[:4], ["17", "18", "19", "20"])
        self.assertRegex("".join(lines[4:]), "first.*second")
        self.assertEqual([terminal.screen.cell(79, row).is_default_paper for row in (3, 4, 10, 11)], [1, 0, 0, 1])
        self.assertNotIn(b"\x1b[?1049h", terminal.log)
        self.assertGreater(len(terminal.updates), 2)

    def test_typing_ends_it_and_is_left_for_the_shell(self) -> None:
        terminal = self.term(f"thermal '{WORDS}' --set text_size=0.05 --once --speed 0.1")
        terminal.until_frames(1)
        terminal.read_for(0.2)
        terminal.type(b"ls -l")
        self.assertEqual(terminal.finish(), 0)
        self.assertIn(WORDS, terminal.screen.text())
        self.assertEqual(terminal.left_over(), b"ls -l")


class Text(TerminalTest):
    def test_piped_colour_codes_play_as_plain_text_under_the_mouse(self) -> None:
        self.write("poem", f"some {WORDS} here\n")
        command = f"{shlex.quote(PROGRAM)} term thermal - --pointer live --set intro=false --set text_size=0.05"
        terminal = self.emulate(["sh", "-c", f"grep --color=always words poem | {command}"])
        terminal.until_frames(1)

        def sweep() -> bool:
            terminal.point(30 + len(terminal.updates) % 20, 12)
            return f"some {WORDS} here" in terminal.screen.text()

        terminal.until("the words", sweep)
        terminal.type(b"q")
        self.assertEqual(terminal.finish(), 0)

    def test_the_users_controls_never_reach_the_terminal(self) -> None:
        text = "one\x1b]0;title\x07 \x1b[5;41mtwo\x08\x0e\x9b \u202ethree"
        arguments = ["--set", "text_size=0.03", "--set", "hint=true", "--set", f"hint_text={text}", "--once"]
        for effect in (["sidechain", text, "--set", f"caption={text}"], ["vortex", text, "--set", f"glyphs={text}"]):
            terminal = self.emulate([PROGRAM, "term", *effect, *arguments, "--duration", "0.1"])
            self.assertEqual(terminal.finish(), 0)
            self.assertIn("one two three", terminal.screen.text())
            for control in ("\x1b]0", "\x1b[5;41", "\x07", "\x08", "\x0e", "\x9b", "\u202e"):
                self.assertNotIn(control.encode(), terminal.log)

    def test_with_no_terminal_to_draw_in_it_prints_the_text(self) -> None:
        self.assertEqual(self.succeed("term vapor - last", input=b"\x1b[31mred\x1b[m\n\nmore\n"), b"red\nmore\nlast\n")
        for name, size in (("dumb", {}), ("xterm", {"columns": 19}), ("xterm", {"rows": 3})):
            self.environment["TERM"] = name
            terminal = self.term("thermal One Two", **size)
            self.assertEqual(terminal.finish(), 0)
            self.assertEqual(terminal.log, b"One\r\nTwo\r\n")

    def test_a_reader_that_leaves_ends_it_quietly(self) -> None:
        command = f"{shlex.quote(PROGRAM)} term thermal Hello | head -c1"
        self.assertEqual(subprocess.run(command, shell=True, capture_output=True).stdout, b"H")
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        result = self.attempt("term thermal Hello", stdout=writer)
        self.assertEqual((result.returncode, result.stderr), (1, b""))

    def test_wrong_calls_name_their_cause(self) -> None:
        for flags, cause in (
            ("--graphics sixle", '"sixel"'),
            ("--colours 16", "24bit"),
            ("--rows 8", "--once"),
            ("--once --rows 2", "6 to 400"),
            ("--once --screensaver", "do not go together"),
            ("--readings -", "name a file"),
            ("--device gl", "cpu"),
        ):
            result = self.attempt(f"term thermal {flags}")
            self.assertEqual((result.returncode, result.stdout), (2, b""))
            self.assertIn(cause, result.stderr.decode())


class Tmux(TerminalTest):
    def test_the_picture_the_mouse_and_the_keys_pass_through(self) -> None:
        tmux = ["tmux", "-u", "-S", str(self.folder / "socket"), "-f", "/dev/null"]
        self.addCleanup(subprocess.run, [*tmux, "kill-server"], capture_output=True)
        arguments = "thermal warm --pointer live --set intro=false --set text_size=0.05".split()
        terminal = self.emulate([*tmux, "new-session", PROGRAM, "term", *arguments], graphics="kitty")
        terminal.until("the mouse", lambda: terminal.screen.modes["mouse"] == 3)
        self.assertNotIn("warm", terminal.screen.text())
        terminal.point(40, 11)
        terminal.until_shown("warm")
        terminal.type(b"q")
        self.assertEqual(terminal.finish(), 0)
