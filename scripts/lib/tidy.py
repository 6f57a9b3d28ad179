"""Runs clang-tidy on each file of a finished build that has not already passed as it stands: tidy.py BUILD [FOLDER...]"""

import functools
import hashlib
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PASSED = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "wordmatter/clang-tidy"
# Every instruction set has the same source, and linting them all takes five times as long.
COMMAND = ["clang-tidy", "--quiet", "--extra-arg=-DHWY_COMPILE_ONLY_STATIC", "--extra-arg=-Wno-unknown-warning-option"]


def output_of(command: list[str]) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def files_read(build: Path) -> dict[Path, list[Path]]:
    """For each source, itself and all that it includes, as the compiler told Ninja."""
    records = output_of(["ninja", "-C", str(build), "-t", "deps"]).strip().split("\n\n")
    lists = [[Path(os.path.normpath(build / line.strip())) for line in record.splitlines()[1:]] for record in records]
    return {files[0]: files for files in lists if files}


@functools.cache
def digest_of(file: Path) -> str:
    return hashlib.sha256(file.read_bytes().replace(bytes(ROOT), b"")).hexdigest()


def main() -> int:
    build = Path(sys.argv[1]).resolve()
    folders = [ROOT / folder for folder in sys.argv[2:]] or [ROOT]
    read = files_read(build)
    tool = [*COMMAND, output_of(["clang-tidy", "--version"]).splitlines()[0], digest_of(ROOT / ".clang-tidy")]
    commands = {
        Path(entry["file"]): entry["command"] for entry in json.loads((build / "compile_commands.json").read_text())
    }
    PASSED.mkdir(parents=True, exist_ok=True)

    def passes(source: Path) -> bool:
        facts = [*tool, commands[source].replace(str(ROOT), ""), *map(digest_of, read[source])]
        stamp = PASSED / hashlib.sha256("\n".join(facts).encode()).hexdigest()
        if not stamp.exists():
            result = subprocess.run([*COMMAND, "-p", str(build), str(source)], capture_output=True, text=True)
            if result.returncode != 0:
                print(result.stdout + result.stderr, flush=True)
                return False
            stamp.touch()
        return True

    sources = [source for source in commands if any(source.is_relative_to(folder) for folder in folders)]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        passed = sum(pool.map(passes, sources))
    print(f"clang-tidy: {passed} of {len(sources)} files are clean")
    return 0 if passed == len(sources) else 1


if __name__ == "__main__":
    sys.exit(main())
