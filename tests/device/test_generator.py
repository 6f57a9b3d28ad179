"""What the kernel generator refuses, and the words that it uses."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
GOOD = "SHADE real twice(real x) { return 2.0f * x; }\n"


class Generator(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def complaint(self, glsl, validated=True):
        """It is empty if the kernel is accepted. A refusal must leave nothing for a second build to take as done."""
        (self.folder / "mine.glsl").write_text(glsl, encoding="utf-8")
        output = Path(tempfile.mkdtemp(dir=self.folder)) / "kernels"
        command = [sys.executable, "-B", ROOT / "cmake/generate_kernels.py", "--namespace", "wm", "--output", output]
        command += ["--root", ROOT / "src", "--root", self.folder, self.folder / "mine.glsl"]
        command += ["--validator", os.environ["WORDMATTER_GLSLANG"]] if validated else []
        run = subprocess.run(command, capture_output=True, text=True, check=False)
        self.assertEqual(run.returncode != 0, run.stderr != "")
        self.assertEqual(run.returncode == 0, output.with_suffix(".cpp").exists())
        return run.stderr

    def test_glsl_that_only_cpp_accepts_is_refused_with_its_file_and_line(self):
        start = '#include "kernel/noise.glsl"\n/* Ω {\n */\nSHADE real mine(real x) {\n'
        self.assertEqual(self.complaint(start + "return 2.0f * x;\n}"), "")
        for line, word in ("return 2 * x;", "*"), ("real half = x; return x;", "half"), ("real sample;", "sample"):
            complaint = self.complaint(start + line + "\nreturn x;\n}\n")
            self.assertIn(f"mine.glsl:5: error: not GLSL ES 3.00: '{word}'", complaint)

    def test_a_mistake_in_an_included_helper_that_nothing_calls_names_that_file(self):
        (self.folder / "helper.glsl").write_text("\nKERNEL real thrice(real x) { return 3 * x; }\n")
        self.assertIn("helper.glsl:2: ", self.complaint('#include "helper.glsl"\n' + GOOD))

    def test_the_validator_is_optional(self):
        self.assertEqual(self.complaint(GOOD.replace("2.0f", "2"), validated=False), "")

    def test_a_struct_that_cannot_be_a_uniform_is_refused_with_the_reason(self):
        kernel = "\nSHADE real mine(Look look) { return 1.0f; }\n"
        self.assertEqual(self.complaint("struct Look { float a; uint b; };" + kernel), "")
        for members, reason in (
            ("float a; real b;", 'mine: look cannot be a Look, because its member "real b" is not a float'),
            ("bool a;", 'its member "bool a"'),
            ("float a,b;", "declare each member on its own"),
            ("float a[2];", "is not one type and one name"),
            ("".join(f"float4 a{n};" for n in range(25)), "mine: its uniforms are 100 numbers, and the limit is 96"),
        ):
            self.assertIn(reason, self.complaint(f"struct Look {{ {members} }};" + kernel))

    def test_a_struct_may_not_take_the_name_of_a_call(self):
        self.assertIn("would have one name in C++", self.complaint("struct Twice { float a; };\n" + GOOD))
