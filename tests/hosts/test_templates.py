"""Templates, fields, markup and layers, through the real program."""

import json

import numpy as np

from program import ROOT, ProgramTest

LONG = "Alexandria Featherstonehaugh-Cholmondeley"
SMALL = "--size 320x180 --threads 1"


class Templates(ProgramTest):
    def templates(self):
        return json.loads(self.succeed("list --templates --json"))

    def still(self, command):
        return self.succeed(f"render {command} {SMALL} --fps 10 --frames 35:36 -o -")

    def refusal(self, command):
        result = self.attempt(command)
        self.assertEqual(result.returncode, 2, result.stderr)
        return result.stderr.decode()

    def pieces(self):
        """Those that are not styles of captions."""
        return [
            one for one in self.templates() if '"captions"' not in (ROOT / f"templates/{one['name']}.json").read_text()
        ]

    def test_each_fits_either_shape_with_long_words_and_takes_a_colour(self):
        self.assertEqual(len(self.templates()), len(list(ROOT.glob("templates/*.json"))))
        for template in self.pieces():
            words = " ".join(
                f"--field '{name}={LONG}'" for name in template["fields"] if name not in ("colour", "time")
            )
            for width, height in ((960, 540), (540, 960)):
                with self.subTest(template["name"], width=width):
                    flags = f"--size {width}x{height} --background transparent --fps 10 --frames 35:36"
                    result = self.attempt(f"render {template['name']} {words} {flags} -o -")
                    self.assertEqual(result.returncode, 0, result.stderr)
                    self.assertNotIn(b"warning", result.stderr)
                    rows, columns = np.nonzero(
                        np.frombuffer(result.stdout, np.uint8)[3::4].reshape(height, width) > 200
                    )
                    self.assertTrue(0.04 * width < columns.min() and columns.max() < 0.96 * width)
                    self.assertTrue(0.04 * height < rows.min() and rows.max() < 0.96 * height)
        for template in self.templates():
            with self.subTest(template["name"]):
                clip = f"render {template['name']} {SMALL} --fps 2 --frames 0:6 -o -"
                self.assertTrue(self.succeed(clip) != self.succeed(f"{clip} --field colour=lime"))

    def test_a_value_is_text_and_never_markup_or_another_field(self):
        words = "{role} <b>x</b>"
        self.write("plain.json", {"effect": "bounce", "text": words})
        self.write("filled.json", {"effect": "bounce", "text": "{name}", "fields": {"name": "", "role": "Cook"}})
        wanted = self.still("plain.json")
        self.assertSameBytes(self.still(f"filled.json --field 'name={words}'"), wanted)
        self.assertSameBytes(self.still(f"filled.json '{words}'"), wanted)

    def test_a_column_fills_the_field_of_its_name(self):
        self.write("guests.csv", "name,role,colour\nAda,{name},\nGrace,<i>Admiral</i>,teal\n")
        self.succeed(f"batch lower-third guests.csv {SMALL} -o {{name}}.png")
        self.succeed(f"render lower-third {SMALL} --field name=Ada --field role={{name}} -o one.png")
        self.succeed(
            f"render lower-third {SMALL} --field name=Grace --field 'role=<i>Admiral</i>' --field colour=teal -o two.png"
        )
        self.assertSameBytes(self.decode("Ada.png"), self.decode("one.png"))
        self.assertSameBytes(self.decode("Grace.png"), self.decode("two.png"))

    def test_a_flag_reaches_every_layer_or_one_by_name(self):
        self.assertFalse(any(self.still("lower-third --set opacity=0")))
        self.assertSameBytes(self.still("lower-third --set role.opacity=0"), self.still("lower-third --field role="))

    def test_markup_gives_what_spans_do(self):
        self.write(
            "spans.json", {"effect": "bounce", "text": {"spans": ["A ", {"text": "b", "ink": "red", "size": 2}]}}
        )
        self.assertSameBytes(self.still("bounce --markup 'A <span ink=red size=2>b</span>'"), self.still("spans.json"))

    def test_mistakes_are_named(self):
        self.assertRegex(self.refusal("render lower-third --field nmae=Ada -o a.png"), 'field "nmae".*"name"')
        self.assertIn("lower-third", self.refusal("render lower-thrid -o a.png"))
        self.assertIn("<b> is never closed", self.refusal("render bounce --markup '<b>a' -o a.png"))
        keys = [{"t": 0, "value": 1}, {"t": 1, "value": 99}]
        self.write("a.json", {"layers": [{"effect": "bounce"}, {"effect": "bounce", "animate": {"scale": keys}}]})
        self.assertIn("a.json: layers[1].animate.scale[1].value", self.refusal("render a.json -o a.png"))
        self.assertEqual(list(self.contents()), ["a.json"])

    def test_a_still_can_be_a_jpeg_where_it_is_opaque(self):
        self.succeed(f"render quote {SMALL} -o a.jpg")
        self.succeed(f"render quote {SMALL} -o a.png")
        lossy, exact = (np.frombuffer(self.decode(name), np.uint8).astype(int) for name in ("a.jpg", "a.png"))
        self.assertLess(np.abs(lossy - exact).mean(), 2)
        self.assertIn("--background", self.refusal("render lower-third -o b.jpg"))
