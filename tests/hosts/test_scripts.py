"""The scripts, with the real tools. tests/package/fresh-debian has them install packages."""

import json
import os
import shutil
import subprocess
import sys

from program import PATIENCE, PROGRAM, ROOT, ProgramTest


class Run(ProgramTest):
    def run_script(self, *arguments, checkout=ROOT, piped=b""):
        command = [checkout / "scripts/run", *arguments]
        return subprocess.run(command, cwd=self.folder, input=piped, capture_output=True, timeout=PATIENCE)

    def test_the_program_gets_the_folder_the_arguments_and_both_streams(self):
        self.write("two words.json", json.dumps({"effect": "sidechain", "size": [64, 36]}))
        result = self.run_script("render", "two words.json", "*", "-", "--at", "0", "-o", "-", piped=b"piped\n")
        self.assertSameBytes(result.stdout, self.succeed("render 'two words.json' '*' piped --at 0 -o -"))

    def test_it_ends_as_the_program_does_and_adds_no_word_of_its_own(self):
        self.run_script("list")
        result = self.run_script("describe", "nothing")
        self.assertEqual((result.returncode, result.stderr), (2, self.attempt("describe nothing").stderr))

    def test_a_failed_build_runs_nothing(self):
        checkout = self.folder / "a checkout"
        shutil.copytree(ROOT / "scripts", checkout / "scripts")
        shutil.copy(ROOT / "CMakePresets.json", checkout)
        self.write("a checkout/CMakeLists.txt", 'message(FATAL_ERROR "This does not build")')
        (checkout / "build").mkdir()
        (checkout / "build/wordmatter").symlink_to(PROGRAM)
        result = self.run_script("list", checkout=checkout)
        self.assertEqual((result.returncode, result.stdout), (1, b""))
        self.assertIn(b"This does not build", result.stderr)


class Packages(ProgramTest):
    def beyond_the_build(self, *arguments, display=""):
        def listed(*words):
            command = ["bash", "-c", 'source "$0"; packages_for "$@"', ROOT / "scripts/lib/packages.sh", *words]
            environment = os.environ | {"DISPLAY": display, "WAYLAND_DISPLAY": ""}
            return {line.split(":")[0] for line in subprocess.check_output(command, env=environment, text=True).split()}

        return {name for name in listed(*arguments) - listed("list") if not name.startswith("fonts-")}

    def test_a_command_gets_only_what_it_needs(self):
        graphics = {"libegl-mesa0", "libgl1-mesa-dri"}
        self.assertEqual(self.beyond_the_build("render", "thermal", "clip.mp4", "-o", "out.png"), set())
        self.assertEqual(self.beyond_the_build("render", "thermal", "-o", "out.MP4"), {"ffmpeg"})
        self.assertEqual(self.beyond_the_build("render", "thermal", "--device=gl", "-o", "out.png"), graphics)
        self.assertEqual(self.beyond_the_build("play", "thermal", "--device", "cpu"), set())
        self.assertEqual(self.beyond_the_build("demo"), {"ffmpeg"})
        self.assertEqual(self.beyond_the_build("demo", display=":0"), graphics)
        self.assertLess({"clang-19", "ffmpeg"}, self.beyond_the_build("studio"))
        for command in ("page", "ograf", "gallery", "overlay"):
            self.assertIn("clang-19", self.beyond_the_build(command), command)


class Compare(ProgramTest):
    def test_a_sheet_shows_both_programs_and_their_difference(self):
        self.write("scene.json", json.dumps({"effect": "sidechain", "text": "Go", "in": 0.2, "hold": 0.6, "out": 0.2}))
        self.write("redder", f'#!/bin/sh\n[ "$1" = render ] && set -- "$@" --set ink=red\nexec "{PROGRAM}" "$@"\n')
        (self.folder / "redder").chmod(0o755)
        compare = f"'{sys.executable}' '{ROOT}/scripts/lib/side_by_side.py' '{PROGRAM}'"
        self.assertEqual(self.tool(f"{compare} '{PROGRAM}' same scene.json"), b"same/scene.png: the same pixels\n")
        self.assertRegex(self.tool(f"{compare} ./redder other scene.json"), rb"scene.png: [12]?\d\.\d dB")

        self.tool("ffmpeg -v error -i other/scene.png -vf crop=640:360:640:0 middle.png")
        self.succeed("render scene.json --set ink=red --size 640x360 -o red.png")
        self.assertSameBytes(self.decode("middle.png"), self.decode("red.png"))


class Includes(ProgramTest):
    def faults_with(self, files: dict[str, str]) -> str:
        """Each file of src/ includes one header."""
        self.write("docs/development.md", "| `src/core` | |\n| `src/kernel`, `src/device` | |\n| `src/hosts` | |\n")
        for name, header in files.items():
            self.write(f"src/{name}", f'#pragma once\n#include "{header}"\n')
        command = [sys.executable, ROOT / "scripts/lib/includes.py", self.folder]
        result = subprocess.run(command, text=True, capture_output=True, timeout=PATIENCE)
        self.assertEqual(result.returncode, int(bool(result.stderr)))
        shutil.rmtree(self.folder / "src")
        return result.stderr

    def test_a_folder_includes_only_those_above_it(self) -> None:
        self.assertEqual(self.faults_with({"device/a.cpp": "kernel/b.hpp", "hosts/x/a.cpp": "hosts/y/b.hpp"}), "")
        self.assertIn("src/kernel/a.cpp:2 includes device/b.hpp", self.faults_with({"kernel/a.cpp": "device/b.hpp"}))
        self.assertIn("src/extra is not in the table", self.faults_with({"extra/a.cpp": "core/b.hpp"}))

    def test_a_circle_is_named_with_each_step(self) -> None:
        hosts = {"hosts/x/a.cpp": "hosts/y/b.hpp", "hosts/y/a.cpp": "hosts/z/b.hpp", "hosts/z/a.cpp": "hosts/x/b.hpp"}
        for circle in (hosts, {"core/a.hpp": "core/b.hpp", "core/b.hpp": "core/a.hpp"}):
            said = self.faults_with(circle)
            for name, header in circle.items():
                self.assertIn(f"src/{name}:2 includes {header}", said)
