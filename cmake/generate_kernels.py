"""Turns kernel files into C++: a struct of arguments, a SIMD loop and a GLSL call for each SHADE or SCATTER."""

import argparse
import json
import re
import sys
from dataclasses import dataclass
from pathlib import Path

from check_glsl import check_glsl
from glsl_text import stripped

CHANNELS = {"real": 1, "real2": 2, "real3": 3, "real4": 4}
SWIZZLES = {1: ".x", 2: ".xy", 3: ".xyz", 4: ""}
UNIFORM_WORDS = {"float": 1, "int": 1, "uint": 1, "float2": 2, "float3": 3, "float4": 4}
PRODUCTS = {"Disc": "discs", "Streak": "streaks", "Sprite": "sprites"}
INCLUDE = re.compile(r'^#include "(.+)"$', re.MULTILINE)
ENTRY = re.compile(r"\b(SHADE|SCATTER)\s+(\w+)\s+(\w+)\s*\(([^)]*)\)")
STRUCT = re.compile(r"\bstruct\s+(\w+)\s*\{([^}]*)\}")
MOST_WORDS = 96  # max_uniform_words in kernel/kernel.hpp

# Each struct's declarations, as their words.
Structs = dict[str, list[list[str]]]


@dataclass
class Argument:
    """One parameter of a kernel, in each of the forms that the generated code needs."""

    cpp: str
    glsl: str
    member: str = ""
    setup: str = ""
    input: str = ""
    sparse: bool = False


@dataclass
class Result:
    """One output: how to reach it in the returned value, and its channels."""

    access: str
    channels: int


def with_includes(path: Path, roots: list[Path], found: dict[Path, str]) -> None:
    """Adds a file's text to `found`, once, after everything that it includes."""
    if path in found:
        return
    text = path.read_text(encoding="utf-8")
    for name in INCLUDE.findall(text):
        places = [root / name for root in roots if (root / name).exists()]
        if not places:
            sys.exit(f"{path}: cannot find {name}")
        with_includes(places[0], roots, found)
    found[path] = INCLUDE.sub("", text) + "\n"


def declarations_in(body: str) -> list[list[str]]:
    return [each.replace(",", ", ").split() for each in body.split(";") if each.strip()]


def cpp_type(kind: str) -> str:
    return "std::uint32_t" if kind == "uint" else kind


def uniform_fault(kind: str, structs: Structs) -> str:
    """Why a struct cannot be a uniform. It is empty if it can."""
    for member in structs.get(kind, []):
        declared = " ".join(member)
        if member[0] not in UNIFORM_WORDS:
            return f'its member "{declared}" is not a float, float2, float3, float4, int or uint'
        if len(member) != 2 or not member[1].isidentifier():
            return f'"{declared}" is not one type and one name; declare each member on its own'
    return ""


def uniform_struct(name: str, members: list[list[str]]) -> str:
    return f"struct {name} {{\n" + "".join(f"    {cpp_type(kind)} {each}{{}};\n" for kind, each in members) + "};\n"


def uniform_in_glsl(kind: str, word: int, structs: Structs) -> tuple[str, int]:
    """The expression for the uniform that starts at this word, and the word after its last."""
    if kind in UNIFORM_WORDS:
        return f"WM_{kind}({word})", word + UNIFORM_WORDS[kind]
    members = []
    for member_kind, _ in structs[kind]:
        member, word = uniform_in_glsl(member_kind, word, structs)
        members.append(member)
    return f"{kind}({', '.join(members)})", word


def uniform_argument(kind: str, name: str, word: int, glsl: str) -> Argument:
    return Argument(
        cpp=name,
        glsl=glsl,
        member=f"{cpp_type(kind)} {name};",
        setup=f"{name} = uniform_at<{cpp_type(kind)}>(row_, {word})",
    )


def field_argument(kind: str, name: str, qualifiers: list[str], slot: int, words: int) -> Argument:
    member = f"FieldRef {name};"
    if kind in CHANNELS:
        access = "cubic" if "CUBIC" in qualifiers else "value"
        return Argument(
            cpp=f"load_{kind}({name}, x_)" if access == "cubic" else f"load_mixed<load_{kind}>({name}, x_)",
            glsl=f"value_{slot}{SWIZZLES[CHANNELS[kind]]}",
            member=member,
            setup=f"{name} = row_.values[{slot}]" if access == "cubic" else f"{name} = mixed_rows(row_, {slot})",
            input=f"{{Access::{access}, {CHANNELS[kind]}, {str('SPARSE' in qualifiers).lower()}, {words}}}",
            sparse="SPARSE" in qualifiers,
        )
    if kind == "Cross":
        return Argument(
            cpp=f"load_cross({name}, x_)",
            glsl=f"cross_at(field_{slot}, cell)",
            member=member,
            setup=f"{name} = row_.values[{slot}]",
            input=f"{{Access::table, 1, false, {words}}}",
        )
    return Argument(
        cpp=name,
        glsl=f"field_{slot}",
        member=member,
        setup=f"{name} = row_.tables[{slot}]",
        input=f"{{Access::table, 0, false, {words}}}",
    )


def parse_arguments(kernel: str, declaration: str, structs: Structs) -> tuple[list[Argument], int]:
    """The arguments, and how many words of uniforms they take."""
    arguments: list[Argument] = []
    words = 0
    for parameter in filter(str.strip, declaration.split(",")):
        *qualifiers, kind, name = parameter.split()
        if kind == "Cell":
            arguments.append(Argument(cpp="cell_at(grid_, area_, x_, y_)", glsl="cell"))
        elif kind in UNIFORM_WORDS or kind in structs:
            if fault := uniform_fault(kind, structs):
                sys.exit(f"{kernel}: {name} cannot be a {kind}, because {fault}")
            glsl, end = uniform_in_glsl(kind, words, structs)
            arguments.append(uniform_argument(kind, name, words, glsl))
            words = end
        elif kind in CHANNELS or kind in ("Table", "Cross"):
            slot = sum(1 for argument in arguments if argument.input)
            arguments.append(field_argument(kind, name, qualifiers, slot, words))
        else:
            sys.exit(f"{kernel}: {name} cannot be a {kind}; use Cell, Cross, Table, a real, a uniform type or a struct")
    if words > MOST_WORDS:
        sys.exit(f"{kernel}: its uniforms are {words} numbers, and the limit is {MOST_WORDS}; put some in a Table")
    return arguments, words


def parse_results(kernel: str, returned: str, structs: Structs) -> list[Result]:
    if returned in CHANNELS:
        return [Result("", CHANNELS[returned])]
    members = structs.get(returned, [])
    if not members or any(member[0] not in CHANNELS or len(member) != 2 for member in members):
        sys.exit(f"{kernel}: a SHADE returns real to real4, or a struct of them with one member to a declaration")
    return [Result(f".{name}", CHANNELS[kind]) for kind, name in members]


class Entry:
    """A SHADE or SCATTER function."""

    def __init__(self, match: re.Match[str], structs: Structs) -> None:
        role, self.returned, self.name, declaration = match.groups()
        if role == "SCATTER" and self.returned not in PRODUCTS:
            sys.exit(f"{self.name}: a SCATTER returns a Disc, Streak or Sprite")
        self.struct = self.name.title().replace("_", "")
        if self.struct in structs and not uniform_fault(self.struct, structs):
            sys.exit(f"{self.name}: its call and the struct {self.struct} would have one name in C++; rename either")
        self.arguments, self.words = parse_arguments(self.name, declaration, structs)
        self.results = parse_results(self.name, self.returned, structs) if role == "SHADE" else []

    def declaration(self) -> str:
        members = [argument.member for argument in self.arguments if argument.member]
        lines = [*members, "static const Kernel kernel;"]
        return f"struct {self.struct} {{\n" + "".join(f"    {line}\n" for line in lines) + "};\n"

    def loop(self) -> str:
        """The arguments are copied before the loop, since its stores could otherwise alias them."""
        stores = [f"store(&out_[{4 * n}], x_, result_{result.access});" for n, result in enumerate(self.results)]
        taken = ["out_ = row_.results", "grid_ = row_.grid", "y_ = row_.y"]
        taken += ["area_ = row_.area", "scale_ = row_.mark_scale"]
        before = after = ""
        if [result.channels for result in self.results] == [4]:
            before, after = "ColourWriter writer_(row_);", "writer_.finish();"
            stores = [f"writer_.put(x_, result_{self.results[0].access});"]
        taken += [argument.setup for argument in self.arguments if argument.setup]
        setup = " ".join(f"[[maybe_unused]] const auto {each};" for each in taken)
        call = f"{self.name}({', '.join(argument.cpp for argument in self.arguments)})"
        # Several sparse inputs are seldom all empty within a tile, and asking costs more than it saves.
        sparse = [argument.cpp for argument in self.arguments if argument.sparse]
        if len(sparse) == 1 and self.results:
            # Empty braces would not give zeros on ARM, where Highway's vectors have a constructor that does nothing.
            kinds = {channels: kind for kind, channels in CHANNELS.items()}
            zeros = ", ".join(f"{kinds[result.channels]}(0.0F)" for result in self.results)
            call = f"anywhere(set_bits({sparse[0]}) != 0U) ? {call} : {self.returned}{{{zeros}}}"
        return f"""
void run_{self.name}(const KernelRow& row_) {{
    {setup} {before}
    for (int x_ = row_.begin, end_ = row_.end; x_ < end_; x_ += lane_count) {{
        const {self.returned} result_ = {call};
        {" ".join(stores) or "store_mark(out_.data(), x_, result_, area_.corner(), scale_);"}
    }}
    {after}
}}
"""

    def glsl_call(self) -> str:
        call = f"{self.name}({', '.join(argument.glsl for argument in self.arguments)})"
        stores = [f"result_{n}{SWIZZLES[each.channels]} = made{each.access};" for n, each in enumerate(self.results)]
        return f"{self.returned} made = {call}; {' '.join(stores)}" if stores else f"mark = {call};"

    def definition(self) -> str:
        inputs = [argument.input for argument in self.arguments if argument.input]
        channels = [str(result.channels) for result in self.results]
        return f"""
HWY_EXPORT(run_{self.name});
static_assert({len(inputs)} <= max_kernel_inputs && {self.words} <= max_uniform_words, "{self.name} takes too much");
constexpr std::array<KernelInput, {len(inputs)}> {self.name}_inputs{{{{{", ".join(inputs)}}}}};
constexpr std::array<int, {len(channels)}> {self.name}_outputs{{{", ".join(channels)}}};
const Kernel {self.struct}::kernel{{
    "{self.name}", Product::{PRODUCTS.get(self.returned, "cells")}, {self.name}_inputs, {self.name}_outputs,
    {self.words}, [](const KernelRow& row) {{ HWY_DYNAMIC_DISPATCH(run_{self.name})(row); }},
    glsl_source, {json.dumps(self.glsl_call())}}};
"""


def header(namespace: str, structs: Structs, entries: list[Entry]) -> str:
    uniforms = [uniform_struct(name, members) for name, members in structs.items() if not uniform_fault(name, structs)]
    declarations = "\n".join(uniforms + [entry.declaration() for entry in entries])
    return f'#pragma once\n#include "device/pass.hpp"\n\nnamespace {namespace} {{\n\n{declarations}\n}}\n'


def source(namespace: str, output: Path, files: dict[Path, str], entries: list[Entry]) -> str:
    glsl = stripped("".join(files.values()))
    kernels = "".join(f"#line 1 {json.dumps(str(path))}\n{text}" for path, text in files.items())
    return f"""#include "{output.name}.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "{output}.cpp"
#include <hwy/foreach_target.h>

#include "kernel/dialect.hpp"

HWY_BEFORE_NAMESPACE();
namespace {namespace}::HWY_NAMESPACE {{
using namespace ::wm::HWY_NAMESPACE;
{kernels}
#line 1 "loops generated from the kernels"
{"".join(entry.loop() for entry in entries)}
}}
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace {namespace} {{
constexpr const char* glsl_source = {json.dumps(glsl)};
{"".join(entry.definition() for entry in entries)}
}}
#endif
"""


def write_if_changed(path: Path, text: str) -> None:
    """Leaving an unchanged header alone spares everything that includes it a rebuild."""
    if not path.exists() or path.read_text(encoding="utf-8") != text:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--namespace", required=True, help="wm, or one inside it")
    parser.add_argument("--output", type=Path, required=True, help="gets .hpp, .cpp and .d added")
    parser.add_argument("--root", type=Path, action="append", required=True, help="where includes are found")
    parser.add_argument("--validator", type=Path, help="glslangValidator, to check the files as GLSL")
    parser.add_argument("files", type=Path, nargs="+")
    options = parser.parse_args()

    files: dict[Path, str] = {}
    for path in options.files:
        with_includes(path, options.root, files)
    glsl = stripped("".join(files.values()))
    structs = {name: declarations_in(body) for name, body in STRUCT.findall(glsl)}
    entries = [Entry(match, structs) for match in ENTRY.finditer(glsl)]
    if options.validator:
        check_glsl(options.validator, files)

    output: Path = options.output
    write_if_changed(output.with_suffix(".hpp"), header(options.namespace, structs, entries))
    write_if_changed(output.with_suffix(".cpp"), source(options.namespace, output, files, entries))
    needs = " ".join(str(path).replace(" ", "\\ ") for path in [output.with_suffix(".cpp"), *files])
    write_if_changed(output.with_suffix(".d"), needs.replace(".cpp ", ".cpp: ", 1) + "\n")


if __name__ == "__main__":
    main()
