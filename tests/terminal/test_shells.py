"""The completions in real shells, and the manual page in groff."""

import json
import os
import re
import subprocess
import termios
from pathlib import Path

from emulator import TerminalTest
from program import PROGRAM

# What is typed before a Tab, and what the line then is.
COMPLETIONS = (
    ("ren", "render "),
    ("term the", "term thermal "),
    ("term --fps 20 vo", "term --fps 20 vortex "),
    ("term tak", "term take.json "),
    ("term vapor 'two words' --gra", "term vapor 'two words' --graphics "),
    ("term vapor --graphics six", "term vapor --graphics sixel "),
    ("term vapor --pointer=as", "term vapor --pointer=assist "),
    ("play thermal --set half", "play thermal --set half_life="),
    ("play vortex --set text_mode=sh", "play vortex --set text_mode=shape "),
    ("render --mute vortex --preset ph", "render --mute vortex --preset phosphor "),
    ("render vortex -o tak", "render vortex -o take.json "),
    ("term vortex tak", "term vortex tak"),
    ("completions fi", "completions fish "),
)


class Completions(TerminalTest):
    def complete_in(self, shell: list[str], setup: str) -> None:
        self.write("take.json", "{}")
        self.environment |= {"PATH": f"{Path(PROGRAM).parent}:{os.environ['PATH']}", "HOME": str(self.folder)}
        self.environment |= dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(self.folder))
        terminal = self.emulate(shell, columns=100, rows=6)
        terminal.type(f"{setup}; echo re''ady\n".encode())
        terminal.until_shown("ready")
        # Until the shell's line editor is back, the terminal itself would echo the keys, with no completion.
        terminal.until("the line editor", lambda: not termios.tcgetattr(terminal.master)[3] & termios.ICANON)
        for number, (typed, completed) in enumerate(COMPLETIONS):
            terminal.type(f"\x15wordmatter {typed}\t@{number}@".encode())
            while f"@{number}@".encode() not in terminal.log and f"@{number}@" not in terminal.screen.text():
                self.assertTrue(terminal.read(60))
            terminal.until_shown(f"@{number}@")
            self.assertIn(f"wordmatter {completed}@{number}@", terminal.screen.text())

    def test_bash(self) -> None:
        self.complete_in(["bash", "--norc", "-i"], "source <(wordmatter completions bash)")

    def test_zsh(self) -> None:
        self.complete_in(
            ["zsh", "-f"], "bindkey -e; autoload compinit; compinit -uD; source <(wordmatter completions zsh)"
        )

    def test_zsh_from_a_file(self) -> None:
        self.write("functions/_wordmatter", self.succeed("completions zsh"))
        self.complete_in(["zsh", "-f"], "bindkey -e; fpath+=$PWD/functions; autoload compinit; compinit -uD")

    def test_fish(self) -> None:
        # Or else it starts reading every manual page in the background.
        (self.folder / "fish/generated_completions").mkdir(parents=True)
        self.complete_in(["fish"], "set fish_autosuggestion_enabled 0; wordmatter completions fish | source")


class Everything(TerminalTest):
    def test_every_command_flag_and_parameter_is_in_the_manual_and_the_completions(self) -> None:
        groff = ["groff", "-man", "-ww", "-Tutf8", "-P-cbou"]
        page = subprocess.run(groff, input=self.succeed("manual"), capture_output=True)
        self.assertEqual((page.returncode, page.stderr), (0, b""))
        manual, script = page.stdout.decode(), self.succeed("completions bash").decode()
        section = lambda name: re.search(rf"^   {name}\n(.*?)^ {{0,3}}\S", manual, re.S | re.M)[1]
        offers = lambda key: re.search(rf"'{key}'\) (.*)", script)[1]

        commands = re.findall(r"^  (\w+)", self.succeed("--help").decode().split("\n\n")[2], re.M)
        self.assertIn("term", commands)
        for command in commands:
            self.assertIn(f"'{command}'", offers("commands"))
            for flag in re.findall(r"^  (?:-\w,)?(--[a-z-]+)", self.succeed(f"{command} --help").decode(), re.M):
                self.assertIn(flag, section(command))
                self.assertIn(f"'{flag}'", offers(f"{command} flags"))
        for effect in self.effects():
            for param in json.loads(self.succeed(f"describe {effect} --json"))["params"]:
                self.assertIn(f" {param['name']}=", section(effect))
                self.assertIn(f"'{param['name']}='", offers(f"{effect} --set"))
