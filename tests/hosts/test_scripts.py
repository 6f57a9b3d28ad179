"""The scripts, in a pretend checkout on a pretend bare machine."""

import shutil
import subprocess
import sys

from program import PATIENCE, ROOT, ProgramTest

# Stand-ins that chatter on standard output and swallow standard input, as the real ones may.
STAND_INS = {
    "sudo": 'exec "$@"',
    "dpkg-query": 'grep -qx -- "${!#}" "$HOME/installed" && printf installed',
    "apt-get": """
        cat >/dev/null; echo "apt-get $*"
        [[ $1 == install ]] || exit 0
        for package in "${@:5}"; do
            echo "$package" >>"$HOME/installed"
            case $package in g++) name=c++ ;; ninja-build) name=ninja ;; *) name=$package ;; esac
            cp "$HOME/tool" "$HOME/bin/$name"
        done""",
}
TOOL = """
    case "${0##*/} $1" in
        "cmake --preset") cat >/dev/null; echo configuring; : >build/build.ninja ;;
        "cmake --build")
            cat >/dev/null; echo "[0/2] Re-checking globbed directories..."
            if [[ -x build/wordmatter ]]; then echo "ninja: no work to do."; exit; fi
            echo compiling; cp "$HOME/program" build/wordmatter ;;
    esac"""
PROGRAM = 'printf "%s\\n" "$PWD" "$@"; cat; exit 7'


class Run(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        shutil.copytree(ROOT / "scripts", self.folder / "a checkout/scripts")
        scripts = {f"bin/{name}": body for name, body in STAND_INS.items()} | {"tool": TOOL, "program": PROGRAM}
        for name, body in scripts.items():
            self.write(name, f"#!/usr/bin/env bash\n{body}\n")
            (self.folder / name).chmod(0o755)
        for name in ("bash", "cat", "cp", "dirname", "env", "flock", "grep", "mkdir", "nproc", "readlink", "sed"):
            (self.folder / "bin" / name).symlink_to(shutil.which(name) or name)
        self.write("installed", "")
        self.write("elsewhere/.keep", "")

    def run_script(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            ["../a checkout/scripts/run", *arguments],
            cwd=self.folder / "elsewhere",
            env={"PATH": str(self.folder / "bin"), "HOME": str(self.folder)},
            input="piped\n",
            text=True,
            capture_output=True,
            timeout=PATIENCE,
        )

    def installs(self, *arguments: str) -> set[str]:
        before = set((self.folder / "installed").read_text().split())
        said = self.run_script(*arguments).stderr
        added = set((self.folder / "installed").read_text().split()) - before
        self.assertLessEqual(added, set(said.partition("apt-get")[0].split()), "it says so first")
        return added

    def test_the_program_gets_the_folder_the_arguments_and_both_streams(self) -> None:
        result = self.run_script("render", "two words", "*", "")
        self.assertEqual(result.stdout, f"{self.folder.resolve()}/elsewhere\nrender\ntwo words\n*\n\npiped\n")
        self.assertEqual(result.returncode, 7)
        self.assertIn("compiling", result.stderr)

    def test_a_second_run_says_nothing(self) -> None:
        self.run_script("list")
        result = self.run_script("list")
        self.assertEqual((result.returncode, result.stderr), (7, ""))

    def test_it_installs_only_what_the_command_needs(self) -> None:
        first = self.installs("list")
        self.assertIn("cmake", first)
        self.assertFalse(first & {"ffmpeg", "fonts-noto-core", "libgl1-mesa-dri", "tesseract-ocr"})
        fonts = self.installs("render", "thermal", "clip.mp4", "-o", "out.png")
        self.assertEqual({name.split("-")[0] for name in fonts}, {"fonts"})
        self.assertEqual(self.installs("render", "thermal", "-o", "out.mp4"), {"ffmpeg"})
        self.assertEqual(self.installs("play", "thermal", "--device", "cpu"), set())
        self.assertIn("libgl1-mesa-dri", self.installs("render", "thermal", "--device=gl", "-o", "out.png"))

    def test_a_demo_with_no_display_gets_ffmpeg_and_no_graphics_driver(self) -> None:
        self.assertEqual(self.installs("demo") & {"ffmpeg", "libgl1-mesa-dri"}, {"ffmpeg"})

    def test_a_failed_build_runs_nothing(self) -> None:
        (self.folder / "program").unlink()
        result = self.run_script("list")
        self.assertEqual((result.returncode, result.stdout), (1, ""))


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
