"""A class's name says which class is meant, whatever its namespace."""

import re
import unittest
from collections import defaultdict

from program import ROOT

# What is inside a namespace is not indented, and what is inside a class or a function is.
DEFINITION = re.compile(
    r"^(?:template <.*> )?(?:class|struct) (?:\S+[)\]] )*(\w+)(?: final)?(?:\s+:[^;{]+)?\s*\{", re.M
)


def shared_names(sources):
    """Of {path within src: text}, the names that are defined more than once, with their files."""
    places = defaultdict(list)
    for path, text in sorted(sources.items()):
        effect = re.match(r"effects/(?!toolkit/)(\w+)/", path)
        for name in DEFINITION.findall(text):
            places[f"{effect[1]}::Params" if effect and name == "Params" else name].append(path)
    return {name: paths for name, paths in places.items() if len(paths) > 1}


class ClassNames(unittest.TestCase):
    maxDiff = None

    def test_no_two_classes_share_a_name(self):
        src = ROOT / "src"
        self.assertEqual(
            shared_names({str(file.relative_to(src)): file.read_text() for file in src.rglob("*.[ch]pp")}), {}
        )

    def test_each_form_of_definition_counts(self):
        for form in (
            "class A final : public B {",
            "class A\n    : public B {",
            "template <int n>\nstruct A {",
            "template <int n> struct A {",
            "struct alignas(16) A {",
            "class [[nodiscard]] A {",
        ):
            self.assertEqual(shared_names({"a": "struct A {};", "b": form}), {"A": ["a", "b"]}, form)

    def test_declarations_members_and_an_effects_own_params_do_not(self):
        others = "class A;\nstruct B::A {};\nstruct C {\n    struct A {};\n};\ntemplate <>\nstruct A<int> {};"
        self.assertEqual(shared_names({"a": "struct A {};", "b": others}), {})
        for folders, count in ((("effects/a", "effects/b"), 0), (("effects/toolkit", "core"), 1)):
            self.assertEqual(len(shared_names({f"{folder}/a.hpp": "struct Params {};" for folder in folders})), count)
