"""Prepares GLSL to be embedded: readable for a native program, and as short as it goes for the web module."""

from __future__ import annotations

import itertools
import re
import string
from collections.abc import Iterator
from pathlib import Path

TOKEN = re.compile(r"#.*|\d+\.\d*(?:e[-+]?\d+)?f?|\d+e[-+]?\d+f?|\w+|\+\+|--|\S")
TYPE = re.compile(r"float|[iu]?vec[234]|u?int|bool|void|sampler2D|[A-Z][a-z]\w*")
ALIAS = re.compile(r"^#define (\w+) ?(\w*)$", re.MULTILINE)
PRELUDE = Path(__file__).parents[1] / "src/kernel/prelude.glsl"
ALIASES = dict(ALIAS.findall(PRELUDE.read_text(encoding="utf-8")))  # types, and marks that mean nothing in GLSL


def stripped(glsl: str) -> str:
    """Without comments, indentation and blank lines."""
    lines = (line.split("//")[0].strip() for line in glsl.splitlines())
    return "".join(line + "\n" for line in lines if line)


def tokens_of(glsl: str) -> list[str]:
    """In plain GLSL, which has fewer words for one type and so packs smaller."""
    plain = (ALIASES.get(token, token) for token in TOKEN.findall(ALIAS.sub("", stripped(glsl))))
    return [token for token in plain if token]


def short_names(first_letters: str, taken: set[str]) -> Iterator[str]:
    for rest in ["", *string.digits, *string.ascii_uppercase]:
        yield from (letter + rest for letter in first_letters if letter + rest not in taken)


def declarations(tokens: list[str]) -> Iterator[list[str]]:
    """The tokens of each function, struct, constant or directive."""
    start = depth = 0
    for end, token in enumerate(tokens, 1):
        depth += (token == "{") - (token == "}")
        if depth == 0 and (token == ";" or token[0] == "#" or (token == "}" and tokens[start] != "struct")):
            yield tokens[start:end]
            start = end


def is_function(tokens: list[str]) -> bool:
    return tokens[-1] == "}"


def with_short_locals(function: list[str]) -> list[str]:
    """Each function starts again from "a", which also makes them compress alike."""
    declared = [name for kind, name in zip(function[2:], function[3:]) if TYPE.fullmatch(kind) and name.isidentifier()]
    names = dict(zip(dict.fromkeys(declared), short_names(string.ascii_lowercase, set(function) - set(declared))))
    return [
        token if before == "." or after == "(" else names.get(token, token)
        for before, token, after in zip(["", *function], function, [*function[1:], ""])
    ]


def short_number(token: str) -> str:
    if token[0].isdigit() and not token.startswith("0x"):
        token = re.sub(r"^0(?=\.\d*[1-9])|(?<=\.)0+$", "", token.removesuffix("f"))
    return token


def joined(tokens: list[str]) -> str:
    text = ""
    for token in map(short_number, tokens):
        if token[0] == "#":
            text += f"\n{token}\n"
        else:
            text += " " * bool(re.fullmatch(r"\w\w|\+\+|--", text[-1:] + token[0])) + token
    return text.replace("\n\n", "\n")


def minified(glsl: str, calls: list[str] | None = None) -> tuple[str, list[str]]:
    """Given all the `calls` that use it, it also drops what they do not reach and renames the functions in both."""
    tokens = tokens_of(glsl)
    parts = [with_short_locals(part) if is_function(part) else part for part in declarations(tokens)]
    if calls is None:
        return joined(list(itertools.chain(*parts))), []

    # Before anything is dropped, so that a file which many include comes out alike for all.
    functions = dict.fromkeys(part[1] for part in parts if is_function(part))
    names = dict(zip(functions, short_names(string.ascii_uppercase, set(tokens))))

    def renamed(old: list[str]) -> list[str]:
        return [names.get(token, token) if after == "(" else token for token, after in zip(old, [*old[1:], ""])]

    used = set(TOKEN.findall(" ".join(calls)))
    kept: list[str] = []
    for part in reversed(parts):
        if not (is_function(part) or part[0] == "struct") or part[1] in used:
            used.update(part)
            kept[:0] = part
    return joined(renamed(kept)), [joined(renamed(tokens_of(call))) for call in calls]
