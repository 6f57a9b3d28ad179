"""Prepares GLSL to be embedded in a program."""


def stripped(glsl: str) -> str:
    """Without comments, indentation and blank lines."""
    lines = (line.split("//")[0].strip() for line in glsl.splitlines())
    return "".join(line + "\n" for line in lines if line)
