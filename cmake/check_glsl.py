"""Finds what C++ accepts in a kernel and GLSL ES 3.00 does not."""

import re
import subprocess
import sys
from pathlib import Path

from glsl_text import uncommented

DIALECT = [Path(__file__).resolve().parent.parent / "src/kernel" / name for name in ("prelude.glsl", "marks.glsl")]
COMPLAINT = re.compile(r"^ERROR: (\d+):(\d+): (?!'' : compilation terminated)(.*)$", re.MULTILINE)


def check_glsl(validator: Path, kernels: dict[Path, str]) -> None:
    """Exits with the file and line of the first mistake in these texts, which are compiled together in order."""
    files = {path: path.read_text(encoding="utf-8") for path in DIALECT} | kernels
    # GLSL knows a file only by a number.
    body = "".join(f"#line 1 {number}\n{uncommented(text)}\n" for number, text in enumerate(files.values()))
    run = subprocess.run(
        [validator, "--stdin", "-S", "frag"],
        input=f"#version 300 es\n{body}void main() {{}}\n",
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    if run.returncode == 0:
        return
    paths = list(files)
    complaints = [
        f"{paths[int(number)]}:{line}: error: not GLSL ES 3.00: {what.strip()}"
        for number, line, what in COMPLAINT.findall(run.stdout)
    ]
    sys.exit("\n".join(complaints) or f"{validator} failed: {run.stdout}")
