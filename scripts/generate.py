#!/usr/bin/env python3
"""Rewrites the files that are derived from the program's descriptions of its effects and templates.

They are the manual's tables, the TypeScript types, the element's manifest, and the list of effects that web pages read.
scripts/build runs this script. With --check it changes nothing, and fails if a file is out of date. It gets the descriptions
from build/wordmatter, or from the program that WORDMATTER names.
"""

import json
import os
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
PROGRAM = os.environ.get("WORDMATTER", str(ROOT / "build/wordmatter"))
TYPES = {"flag": "boolean", "integer": "number", "number": "number", "colour": "string", "text": "string", "box": "Box"}

ATTRIBUTES = {
    "effect": "Which effect plays.",
    "template": "A finished design, which is used in place of an effect.",
    "out-effect": "Another effect, which takes each passage away.",
    "tagline": "A line beneath the logo.",
    "captions": "The address of subtitles or a transcript, in place of the text.",
    "keywords": "Words that the captions stress, with commas between them.",
    "keyword-effect": "Another effect, which plays those words.",
    "for": "The id of a video or audio element whose playback time the animation follows.",
    "font": "A family or a font file's address, or inherit for the page's own.",
    "preset": "A named set of parameters.",
    "src": "The address of a scene file.",
    "pointer": "Who moves the pointer: auto, live, assist or none.",
    "seed": "Another number gives another random variation.",
    "speed": "The speed of the whole animation, where 1 is normal.",
    "background": "A CSS colour, a picture's address, transparent or backdrop.",
    "image": "The address of a logo, in place of the text.",
    "audio": "The address of a sound, whose beats drive the effect.",
    "duration": "The length of the animation in seconds.",
    "in": "Seconds that each passage takes to arrive.",
    "hold": "Seconds that each passage stays wholly legible.",
    "out": "Seconds that each passage takes to leave.",
    "loop": "Makes the last frame lead into the first.",
    "inline": "Keeps the words in their line of text, with its size, baseline and colour.",
    "trigger": "What starts the animation: view, hover, click or scroll.",
    "sample": "With no text, plays the effect's sample.",
    "standby": "Shows nothing, and does no work, until say() gives it a message.",
    "motion": "auto, or always to play although the visitor prefers reduced motion.",
    "paused": "Holds the picture still.",
    "sound": "Plays the effect's sound.",
    "device": "What does the drawing: auto, cpu or gl.",
}
METHODS = ("play", "pause", "seek", "restart", "kick", "press", "snapshot", "say", "focus")
FIELDS = ("text", "params", "scene", "readings", "time", "length", "queued", "fields")
EVENTS = {
    "ready": "The element has begun to draw.",
    "passage": "A passage has begun.",
    "ended": "The animation has reached its end.",
    "warning": "Something is wrong, but the element goes on playing.",
    "error": "The element cannot play, and shows its plain text instead.",
}

Json = dict[str, Any]


def ask(*arguments: str) -> str:
    return subprocess.run([PROGRAM, *arguments], check=True, capture_output=True, text=True).stdout


def types_of(param: Json) -> list[str]:
    own = [f"'{choice}'" for choice in param["choices"]] if param["choices"] else [TYPES[param["type"]]]
    return own + ([f"'{param['automatic']}'"] if param["automatic"] and own != ["string"] else [])


def interface(name: str, params: list[Json]) -> str:
    members = []
    for param in params:
        limits = f" {param['min']} to {param['max']} {param['unit'] or ''}".rstrip() + "." if param["max"] else ""
        members.append(f"    /** {param['doc']}{limits} Default: {json.dumps(param['default'])}. */")
        members.append(f"    {param['name']}?: {' | '.join(types_of(param))};")
    return "\n".join([f"export interface {name} {{", *members, "}\n"])


def typescript(effects: list[Json]) -> str:
    names = [f"{effect['name'].title()}Params" for effect in effects]
    shared = [param for param in effects[0]["params"] if all(param in effect["params"] for effect in effects)]
    interfaces = [interface("SharedParams", shared)] + [
        interface(f"{name} extends SharedParams", [param for param in effect["params"] if param not in shared])
        for name, effect in zip(names, effects)
    ]
    reading_docs: dict[str, list[str]] = {}  # effects may share a name
    for effect in effects:
        for name, doc in effect["reading_docs"].items():
            reading_docs.setdefault(name, []).append(f"{effect['name']}: {doc}")
    readings = "".join(
        f"    /** {' '.join(docs)} */\n    {name}?: number | number[] | string | null;\n"
        for name, docs in reading_docs.items()
    )
    return f"""// Generated by scripts/generate.py from the effects' tables.

export type EffectName = {" | ".join(f"'{effect['name']}'" for effect in effects)};

/** x, y, width and height, as fractions of the frame. */
export type Box = [number, number, number, number] | string;

{chr(10).join(interfaces)}
type OneEffect = {" | ".join(names)};
type NamesIn<Each> = Each extends unknown ? keyof Each : never;
type ValuesIn<Each, Name> = Each extends unknown ? Each[Name & keyof Each] : never;
type Hyphenated<Name> = Name extends `${{infer Head}}_${{infer Rest}}` ? `${{Head}}-${{Hyphenated<Rest>}}` : Name;

/** The parameters of any effect. */
export type Params = {{ [Name in NamesIn<OneEffect>]?: ValuesIn<OneEffect, Name> }};

/** The same, as attributes. */
export type ParamAttributes = {{ [Name in keyof Params as Hyphenated<Name>]?: Params[Name] | `${{number | boolean}}` }};

export interface AllReadings {{
{readings}}}
"""


def templates() -> str:
    """The templates as a TypeScript module, with one on each line and without their comments."""
    scenes = {
        file.stem: json.loads(re.sub(r"(?m)^ *//.*", "", file.read_text(encoding="utf-8")))
        for file in sorted((ROOT / "templates").glob("*.json"))
    }
    lines = "".join(f"    '{name}': {json.dumps(scene, ensure_ascii=False)},\n" for name, scene in scenes.items())
    return f"""// Generated by scripts/generate.py from templates/.
import type {{ Scene }} from './scene';

export type TemplateName = {" | ".join(f"'{name}'" for name in scenes)};

export const templates: Record<TemplateName, Scene> = {{
{lines}}};
"""


def camel_case(attribute: str) -> str:
    return re.sub("-(.)", lambda found: found[1].upper(), attribute)


def manifest(effects: list[Json]) -> str:
    attributes: dict[str, dict[str, list[str]]] = {name: {doc: []} for name, doc in ATTRIBUTES.items()}
    events = dict(EVENTS)
    for effect in effects:
        events |= effect["signal_docs"]
        for param in effect["params"]:
            attributes.setdefault(param["name"].replace("_", "-"), {}).setdefault(param["doc"], []).append(
                effect["name"]
            )

    def described(docs: dict[str, list[str]]) -> str:
        return " ".join(f"{', '.join(who)}: {doc}" if 0 < len(who) < len(effects) else doc for doc, who in docs.items())

    element = {
        "kind": "class",
        "name": "WordMatterElement",
        "customElement": True,
        "tagName": "word-matter",
        "attributes": [{"name": name, "description": described(docs)} for name, docs in attributes.items()],
        "members": [{"kind": "method", "name": name} for name in METHODS]
        + [{"kind": "field", "name": name} for name in (*FIELDS, *map(camel_case, ATTRIBUTES))],
        "events": [{"name": name, "description": doc, "type": {"text": "CustomEvent"}} for name, doc in events.items()],
        "slots": [{"name": "", "description": "The text. Each block or data-passage child is a passage."}],
    }
    reference = {"name": "WordMatterElement"}
    exports = [
        {"kind": "js", "name": "WordMatterElement", "declaration": reference},
        {"kind": "custom-element-definition", "name": "word-matter", "declaration": reference},
    ]
    module = {
        "kind": "javascript-module",
        "path": "web/dist/wordmatter.js",
        "declarations": [element],
        "exports": exports,
    }
    return (
        json.dumps({"schemaVersion": "2.0.0", "modules": [module]}, ensure_ascii=False).replace("}, {", "},\n{") + "\n"
    )


def catalogue(effects: list[Json]) -> str:
    """Describes every effect, so that a page need not fetch its module to know it. Each parameter gets a line."""
    keys = ("name", "summary", "font", "font_weight", "sample", "preset_docs", "preset_params")
    tables = [
        {key: effect[key] for key in keys}
        | {"params": [{key: value for key, value in param.items() if value is not None} for param in effect["params"]]}
        for effect in effects
    ]
    return json.dumps(tables, ensure_ascii=False).replace(', {"name"', ',\n{"name"') + "\n"


def filled(page: str, parts: dict[str, str]) -> str:
    """Puts each part between the page's lines <!-- NAME --> and <!-- end -->."""
    for name, text in parts.items():
        before, marker, rest = page.partition(f"<!-- {name} -->\n")
        if not marker:
            sys.exit(f"The manual has lost its line <!-- {name} -->; put it back, with <!-- end --> below it")
        page = before + marker + text + rest[rest.index("<!-- end -->") :]
    return page


def table(headings: list[str], rows: list[str]) -> str:
    return "\n".join([f"| {' | '.join(headings)} |", "|---" * len(headings) + "|", *rows, ""])


def section_links(effects: list[Json]) -> str:
    return " · ".join(f"[{effect['name'].title()}](#{effect['name']})" for effect in effects) + "\n"


def markdown_tables(effect: Json) -> dict[str, list[str]]:
    """The rows of each table that `describe --markdown` prints, under the heading of its first column."""
    tables = [text.splitlines() for text in ask("describe", effect["name"], "--markdown").strip().split("\n\n")]
    return {lines[0].split()[1]: lines[2:] for lines in tables}


def effects_page(page: str, effects: list[Json]) -> str:
    """Fills in the line of links and each effect's presets. A new effect gets a section, for its author to complete."""
    parts = {"links": section_links(effects)}
    for effect in effects:
        name = effect["name"]
        if f"<!-- describe {name} -->" not in page:
            page += f"\n## {name.title()}\n\n{effect['summary']}\n\n<!-- describe {name} -->\n<!-- end -->\n"
        presets = markdown_tables(effect).get("Preset")
        link = f"See also [the parameters of {name.title()}](parameters.md#{name}).\n"
        parts[f"describe {name}"] = (table(["Preset", "Look"], presets) + "\n" if presets else "") + link
    return filled(page, parts)


def parameters_page(page: str, effects: list[Json]) -> str:
    """A row that is the same in most effects is listed once, under its group. Each effect lists its other rows."""
    headings = ["Parameter", "Default", "Values", "Meaning"]
    tables = [markdown_tables(effect) for effect in effects]
    uses = Counter(row for each in tables for row in each["Parameter"])
    everywhere = set.intersection(*({param["name"] for param in effect["params"]} for effect in effects))

    common: dict[str, dict[str, str]] = {}
    sections = []
    for effect, each in zip(effects, tables):
        own = []
        for param, row in zip(effect["params"], each["Parameter"], strict=True):
            if param["name"] in everywhere and uses[row] > len(effects) / 2:
                common.setdefault(param["group"], {})[param["name"]] = row
            else:
                own.append(row)
        sections += [f"## {effect['name'].title()}\n", table(headings, own)]
        sections += [table([kind, "Meaning"], each[kind]) for kind in ("Key", "Reading") if kind in each]

    groups = [f"### {group}\n\n{table(headings, list(rows.values()))}" for group, rows in common.items()]
    return filled(page, {"links": section_links(effects), "common": "\n".join(groups), "effects": "\n".join(sections)})


def template_table(heading: str, listed: list[Json]) -> str:
    rows = [
        f"| `{each['name']}` | {', '.join(f'`{field}`' for field in each['fields'])} | {each['summary']} |"
        for each in listed
    ]
    return table([heading, "Fields", "What it is"], rows)


def read(name: str) -> str:
    return (ROOT / name).read_text(encoding="utf-8")


def main() -> int:
    effects = [json.loads(ask("describe", each["name"], "--json")) for each in json.loads(ask("list", "--json"))]
    listed = json.loads(ask("list", "--templates", "--json"))
    styles = [each for each in listed if each["scene"].get("captions")]
    pieces = [each for each in listed if each not in styles]
    files = {
        "docs/effects.md": effects_page(read("docs/effects.md"), effects),
        "docs/parameters.md": parameters_page(read("docs/parameters.md"), effects),
        "docs/templates.md": filled(read("docs/templates.md"), {"templates": template_table("Template", pieces)}),
        "docs/captions.md": filled(read("docs/captions.md"), {"styles": template_table("Style", styles)}),
        "web/effects.ts": typescript(effects),
        "web/templates.ts": templates(),
        "web/custom-elements.json": manifest(effects),
        "web/effects.json": catalogue(effects),
    }
    stale = [name for name, text in files.items() if read(name) != text]
    if stale and "--check" in sys.argv:
        print(f"{', '.join(stale)}: out of date; run scripts/generate.py", file=sys.stderr)
        return 1
    for name in stale:
        (ROOT / name).write_text(files[name], encoding="utf-8")
    return 0


if __name__ == "__main__":
    sys.exit(main())
