"""No released name disappears. To add new ones to released.txt, run this file: python3 test_promises.py"""

import json
import re
import subprocess
from pathlib import Path

from program import PROGRAM, ROOT, ProgramTest

RELEASED = Path(__file__).with_name("released.txt")


def ask(*words: str) -> str:
    return subprocess.run(words, check=True, capture_output=True, text=True).stdout


def offered() -> dict[str, set[str]]:
    names: dict[str, set[str]] = {}
    commands = ask(PROGRAM, "--help").split("Commands:\n")[1].split("\n\n")[0]
    for command in re.findall(r"^  (\S+)", commands, re.MULTILINE):
        names[f"command {command}"] = set(re.findall(r"^  (?:-\w,)?(--[\w-]+)", ask(PROGRAM, command, "--help"), re.M))
    for effect in (each["name"] for each in json.loads(ask(PROGRAM, "list", "--json"))):
        described = json.loads(ask(PROGRAM, "describe", effect, "--json"))
        for kind in ("params", "actions"):
            names[f"{effect} {kind}"] = {each["name"] for each in described[kind]}
        for kind in ("presets", "readings"):
            names[f"{effect} {kind}"] = set(described[kind])
        names |= {f"{effect} {each['name']}": set(each["choices"]) for each in described["params"] if each["choices"]}
    names["scene keys"] = set(json.loads(ask(PROGRAM, "schema"))["properties"])
    element = json.loads((ROOT / "web/custom-elements.json").read_text())["modules"][0]["declarations"][0]
    for kind in ("attributes", "members", "events"):
        names[f"element {kind}"] = {each["name"] for each in element[kind]}
    library = str(Path(PROGRAM).with_name("libwordmatter.so"))
    symbols = ask("nm", "--dynamic", "--defined-only", "--just-symbols", library)
    names["C symbols"] = {symbol.split("@")[0] for symbol in symbols.split()}
    return names


def released() -> dict[str, set[str]]:
    lines = (line.split(":", 1) for line in RELEASED.read_text().splitlines())
    return {group: set(names.split()) for group, names in lines}


def lacking(wanted: dict[str, set[str]], found: dict[str, set[str]]) -> list[str]:
    groups = [group for group in wanted if group not in found]
    return groups + [f"{group}: {name}" for group in wanted for name in sorted(wanted[group] - found.get(group, set()))]


class Promises(ProgramTest):
    def test_every_released_name_is_still_there_and_every_name_is_listed(self) -> None:
        now = offered()
        self.assertEqual(lacking(released(), now), [], "these were released, and must go on working")
        self.assertEqual(lacking(now, released()), [], "run tests/hosts/test_promises.py to promise these too")


if __name__ == "__main__":
    everything = released()
    for group, names in offered().items():
        everything[group] = everything.get(group, set()) | names
    RELEASED.write_text("".join(" ".join([f"{group}:", *sorted(names)]) + "\n" for group, names in everything.items()))
