"""What the product offers by name, and what it has released. To promise all that is new: python3 promises.py"""

import json
import re
import subprocess
from pathlib import Path
from typing import Any, Iterator

from program import PROGRAM, ROOT

RELEASED = Path(__file__).with_name("released.txt")
SCENES = Path(__file__).with_name("version-1")
LAYERED_SCENE = Path(__file__).with_name("version-2") / "every-key.json"

Json = dict[str, Any]
Names = dict[str, set[str]]


def ask(*words: str) -> str:
    return subprocess.run(words, check=True, capture_output=True, text=True).stdout


def effects() -> list[Json]:
    names = [each["name"] for each in json.loads(ask(PROGRAM, "list", "--json"))]
    return [json.loads(ask(PROGRAM, "describe", name, "--json")) for name in names]


def found(pattern: str, text: str) -> set[str]:
    return set(re.findall(pattern, text, re.MULTILINE))


def body(file: str, opening: str) -> str:
    """Of a class, struct or interface, which ends with a brace at the start of a line."""
    return (ROOT / file).read_text().split(opening + " ", 1)[1].split("\n}", 1)[0]


def of_command_line() -> Names:
    names = {}
    commands = ask(PROGRAM, "--help").split("Commands:\n")[1].split("\n\n")[0]
    for command in re.findall(r"^  (\S+)", commands, re.MULTILINE):
        flags = ask(PROGRAM, command, "--help")
        names[f"command {command}"] = found(r"^  (?:-\w,)?(--[\w-]+)", flags) | found(r"^  (-\w),", flags)
    return names


def of_effect(effect: Json) -> Names:
    params = effect["params"]
    names = {
        "params": {each["name"] for each in params},
        "actions": {each["name"] for each in effect["actions"]},
        "presets": set(effect["presets"]),
        "readings": set(effect["readings"]),
        "signals": set(effect["signal_docs"]),
        "keys": {f"{each['name']}={each['key']}" for each in effect["actions"]},
        "words": {f"{each['name']}={each['automatic']}" for each in params if each["automatic"]},
        "ranges": {f"{each['name']}={each['min']}..{each['max']}" for each in params if each["min"] is not None},
    } | {each["name"]: set(each["choices"]) for each in params if each["choices"]}
    return {f"{effect['name']} {kind}": each for kind, each in names.items()}


def keys_within(schema: Any) -> Iterator[str]:
    if isinstance(schema, dict):
        yield from schema.get("properties", ())
        schema = [value for key, value in schema.items() if key != "properties"]
    if isinstance(schema, list):
        for item in schema:
            yield from keys_within(item)


def of_scenes() -> Names:
    schema = json.loads(ask(PROGRAM, "schema"))
    keys = schema["properties"]
    within = {f"scene {key} keys": set(keys_within(keys[key])) for key in ("text", "pointer", "events")}
    within |= {f"scene {key} keys": set(keys_within(keys[key])) for key in ("animate", "out_effect")}
    return {"scene keys": set(keys), "scene layers keys": set(schema["$defs"]["layer"]["properties"])} | within


def of_templates() -> Names:
    listed = json.loads(ask(PROGRAM, "list", "--templates", "--json"))
    return {f"template {each['name']} fields": set(each["fields"]) for each in listed}


def of_web() -> Names:
    """The manifest is what editors are told, and the sources are what a page gets."""
    element = json.loads((ROOT / "web/custom-elements.json").read_text())["modules"][0]["declarations"][0]
    names = {
        f"element {kind}": {each["name"] for each in element[kind]} for kind in ("attributes", "members", "events")
    }
    member = (
        r"^    (?:(?:get|set|async|declare|override|readonly) )*(?!constructor|\w+Callback|\w+Listener)(\w+)\??[(:]"
    )
    for file, opening in (
        ("element/element.ts", "class WordMatterElement"),
        ("element/messages.ts", "interface SayOptions"),
        ("player/player.ts", "class Player"),
        ("player/options.ts", "interface PlayerOptions"),
        ("scene.ts", "interface EventDetails"),
    ):
        names[opening] = found(member, body(f"web/{file}", f"export {opening}"))
    names["class WordMatterElement"] |= found(member, body("web/element/attributes.ts", "export interface Reflected"))
    names["package entries"] = set(json.loads((ROOT / "package.json").read_text())["exports"])
    return names


def of_library() -> Names:
    library = str(Path(PROGRAM).with_name("libwordmatter.so"))
    symbols = ask("nm", "--dynamic", "--defined-only", "--just-symbols", library)
    header = re.sub(r"/\*.*?\*/", "", (ROOT / "include/wordmatter/wordmatter.h").read_text(), flags=re.DOTALL)
    names = {
        "C symbols": {symbol.split("@")[0] for symbol in symbols.split()},
        "C constants": {f"{name}={value}" for name, value in re.findall(r"(WORDMATTER_\w+) (?:= )?(\d\w*)", header)},
    }
    # With its place, since a program that is already built knows a member by nothing else.
    for struct, members in re.findall(r"struct (\w+) \{(.*?)\}", header, re.DOTALL):
        names[f"struct {struct}"] = {f"{name}={at}" for at, name in enumerate(re.findall(r"(\w+)[,;]", members))}
    wrapper = "include/wordmatter/wordmatter.hpp"
    names["C++ names"] = found(r"^(?:class|struct|using|inline .*?) (\w+)(?:\(| [{:=])", (ROOT / wrapper).read_text())
    names["C++ Player"] = found(r"^    \w\S* (\w+)\(", body(wrapper, "class Player").split("private:")[0])
    names["C++ Desc"] = found(r"(\w+)(?:\{\}| = \w+);", body(wrapper, "struct Desc"))
    return names


def offered() -> Names:
    names = of_command_line()
    for effect in effects():
        names |= of_effect(effect)
    return names | of_scenes() | of_templates() | of_web() | of_library()


def released() -> Names:
    lines = (line.split(":", 1) for line in RELEASED.read_text().splitlines())
    return {group: set(names.split()) for group, names in lines}


def covers(name: str, wanted: str) -> bool:
    """A range, written as name=low..high, covers those within it."""
    wide, narrow = (re.fullmatch(r"(\w+)=(.+)\.\.(.+)", each) for each in (name, wanted))
    if not (wide and narrow):
        return name == wanted
    return wide[1] == narrow[1] and float(wide[2]) <= float(narrow[2]) and float(wide[3]) >= float(narrow[3])


def lacking(wanted: Names, given: Names) -> list[str]:
    missing = [group for group in wanted if group not in given]
    for group, names in wanted.items():
        there = given.get(group, set())
        missing += [f"{group}: {name}" for name in sorted(names - there) if not any(covers(it, name) for it in there)]
    return missing


def unusual_value(param: Json) -> object:
    """It is near the default, so that a scene with every parameter changed still shows its words."""
    usual = param["default"]
    if param["name"].endswith("_ease"):
        return "ease-out"
    if param["type"] in ("integer", "number"):
        ends = param["min"], param["max"]
        if isinstance(usual, str):
            return round(0.8 * ends[0] + 0.2 * ends[1], None if param["type"] == "integer" else 2)
        far = max(ends, key=lambda end: abs(end - usual))
        step = min(0.1 * abs(usual) or abs(far), 0.05 * abs(far - usual)) * (1 if far > usual else -1)
        return usual + (round(step) or 1) if param["type"] == "integer" else float(f"{usual + step:.3g}")
    if param["type"] == "colour":
        return usual[:-1] + "01"[usual.endswith("0")] if usual.startswith("#") else "#e08040"
    if param["type"] == "choice":
        return [choice for choice in param["choices"] if choice != usual][-1]
    return {"flag": not usual, "box": [0.1, 0.2, 0.8, 0.6], "text": "+ Café"}[param["type"]]


def first_scene(effect: Json) -> Json:
    """Every key of the format, for an effect that has no scene yet."""
    scene: Json = json.loads((SCENES / "thermal.json").read_text())
    events = [event for event in scene["events"] if "key" not in event]
    return scene | {"effect": effect["name"], "preset": effect["presets"][0], "params": {}, "events": events}


def promise_everything() -> None:
    """It only adds, since what is there has been released."""
    everything = released()
    for group, names in offered().items():
        everything[group] = everything.get(group, set()) | names
    RELEASED.write_text("".join(" ".join([f"{group}:", *sorted(names)]) + "\n" for group, names in everything.items()))

    for effect in effects():
        file = SCENES / f"{effect['name']}.json"
        scene = json.loads(file.read_text()) if file.exists() else first_scene(effect)
        for param in effect["params"]:
            scene["params"].setdefault(param["name"], unusual_value(param))
        pressed = {event.get("key") for event in scene["events"]}
        scene["events"] += [{"t": 1, "key": each["name"]} for each in effect["actions"] if each["name"] not in pressed]
        lines = (f"  {json.dumps(key)}: {json.dumps(value, ensure_ascii=False)}" for key, value in scene.items())
        file.write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    promise_everything()
