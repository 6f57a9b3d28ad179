"""Prepares GLSL to be embedded in a program."""

import re

COMMENT = re.compile(r"//[^\n]*|/\*.*?\*/", re.DOTALL)
# Signs keep their spaces, since "- -" is not "--".
SPACED = re.compile(r" *([,=*/{<>?:]) *")


def uncommented(glsl: str) -> str:
    """With every line still at its number."""
    return COMMENT.sub(lambda comment: " " + "\n" * comment[0].count("\n"), glsl)


def stripped(glsl: str) -> str:
    """Without comments, blank lines and most spaces, as src/device/gl/pruning.hpp takes it."""
    lines = (line.strip().removeprefix("KERNEL ") for line in uncommented(glsl).replace("\\\n", "").splitlines())
    return "".join((line if line[0] == "#" else SPACED.sub(r"\1", line)) + "\n" for line in lines if line)
