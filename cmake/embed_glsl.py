"""Writes a header with each GLSL file as a string of the same name."""

import argparse
import json
from pathlib import Path

from glsl_text import stripped


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--namespace", required=True)
    parser.add_argument("--output", type=Path, required=True)
    parser.add_argument("files", type=Path, nargs="+")
    options = parser.parse_args()

    strings = ""
    for path in options.files:
        glsl = stripped(path.read_text(encoding="utf-8"))
        strings += f"inline constexpr const char* {path.stem} = {json.dumps(glsl)};\n"
    options.output.write_text(f"#pragma once\n\nnamespace {options.namespace} {{\n{strings}}}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
