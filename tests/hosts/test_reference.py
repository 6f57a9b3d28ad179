"""`list`, `describe`, `schema` and help, and the examples that they give."""

import json
import re

from jsonschema import Draft202012Validator  # type: ignore[import]

from program import ROOT, ProgramTest

MANUAL = ROOT / "docs/command-line.md"


class Reference(ProgramTest):
    def test_list_gives_each_effect_a_line(self) -> None:
        effects = json.loads(self.succeed("list --json"))
        self.assertLessEqual({"dissolution", "thermal"}, {effect["name"] for effect in effects})
        lines = self.succeed("list").decode().splitlines()
        self.assertEqual([line.split(maxsplit=1) for line in lines], [[e["name"], e["summary"]] for e in effects])

    def test_every_form_of_describe_has_every_name(self) -> None:
        for effect in self.effects():
            described = json.loads(self.succeed(f"describe {effect} --json"))
            plain = self.succeed(f"describe {effect}").decode()
            markdown = self.succeed(f"describe {effect} --markdown").decode()
            for param in described["params"]:
                self.assertLessEqual({"name", "type", "default", "min", "max", "unit", "choices", "doc"}, set(param))
                self.assertTrue(param["label"] and param["group"], param["name"])
                self.assertIn(param["change"], ("redraw", "simulation", "layout"))
            for name in [param["name"] for param in described["params"]] + described["presets"] + described["readings"]:
                self.assertRegex(plain, rf"\n  {name}[ =]")
                self.assertIn(f"\n| `{name}` | ", markdown)
            for table in markdown.strip().split("\n\n"):
                self.assertEqual(len({len(re.findall(r"(?<!\\)\|", row)) for row in table.splitlines()}), 1)

    def test_the_described_defaults_are_the_defaults(self) -> None:
        for effect in self.effects():
            settings = re.findall(r"^  (\w+=.*?)  \(", self.succeed(f"describe {effect}").decode(), re.MULTILINE)
            self.assertGreater(len(settings), 10)
            still = f"render {effect} Hi --size 160x90 --at 3 -o -"
            self.assertSameBytes(self.succeed(" --set ".join([still, *settings])), self.succeed(still))

    def test_version_is_the_projects(self) -> None:
        (version,) = re.findall(r"project\(wordmatter VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())
        self.assertEqual(self.succeed("--version").decode(), f"wordmatter {version}\n")

    def test_the_manual_has_every_flag_that_help_has(self) -> None:
        overview = self.succeed("--help").decode()
        general = MANUAL.read_text()
        commands = re.findall(r"^  (\S+)", overview.split("Commands:\n")[1].split("\n\n")[0], re.MULTILINE)
        self.assertLessEqual({"render", "play", "list", "describe", "schema"}, set(commands))
        for command in commands:
            # Its row in the table of commands may lead to pages of its own.
            (row,) = re.findall(rf"^\| (?:`[^`|]*`, )?`{command}[ `].*", general, re.MULTILINE)
            manual = general + "".join((MANUAL.parent / page).read_text() for page in re.findall(r"\((\S+\.md)", row))
            text = self.succeed(f"{command} --help").decode()
            self.assertEqual(self.succeed(f"help {command}").decode(), text)
            self.assertIn(f"\n  wordmatter {command}", text)
            for flag in re.findall(r"--[a-z]+", text):
                self.assertTrue(flag in manual, f"{command} {flag}")

    def test_the_examples_in_help_render(self) -> None:
        self.write("take.json", {"effect": "thermal"})
        examples = re.findall(r"^  wordmatter (render .*)", self.succeed("render --help").decode(), re.MULTILINE)
        self.assertTrue(examples)
        for example in examples:
            self.succeed(f"{example} --size 64x36 --duration 0.1")


class Schema(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        schema = json.loads(self.succeed("schema"))
        Draft202012Validator.check_schema(schema)
        self.validator = Draft202012Validator(schema)

    def test_the_examples_validate_and_render_without_a_warning(self) -> None:
        scenes = sorted([*ROOT.glob("examples/*.json"), *ROOT.glob("templates/*.json")])
        self.assertTrue(scenes)
        for scene in scenes:
            with self.subTest(scene.name):
                self.validator.validate(json.loads(re.sub(r"(?m)^//.*", "", scene.read_text())))
                result = self.attempt(f"render '{scene}' -o out.png")
                self.assertRegex(result.stderr.decode(), r"\AWrote 1 frame [^\n]*\n\Z")

    def test_the_schema_refuses_what_the_program_does(self) -> None:
        mistakes: tuple[dict[str, object], ...] = (
            {"effect": "termal"},
            {"durration": 2},
            {"size": [8193, 100]},
            {"preset": "nonesuch"},
            {"params": {"half_life": -2}},
            {"params": {"particles": 1000}},
        )
        for mistake in mistakes:
            with self.subTest(mistake):
                scene: dict[str, object] = {"effect": "thermal", **mistake}
                self.write("scene.json", scene)
                self.assertFalse(self.validator.is_valid(scene))
                self.assertEqual(self.attempt("render scene.json -o out.png").returncode, 2)
