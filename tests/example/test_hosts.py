"""An effect that has only a folder and a line in the registry reaches every native host. WORDMATTER has Pool."""

import json
import re
import sys
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

from emulator import TerminalTest
from program import PROGRAM, ROOT
from sites import stand_in_for_sites

FOLDER = Path(PROGRAM).parent
SMALL = "--size 96x56 --background transparent"


class Hosts(TerminalTest):
    def setUp(self):
        super().setUp()
        stand_in_for_sites(FOLDER)
        self.environment |= {"WORDMATTER": PROGRAM, "LD_LIBRARY_PATH": str(FOLDER), "XDG_CONFIG_HOME": str(self.folder)}
        self.environment["XDG_STATE_HOME"] = str(self.folder)

    def assert_reads(self, picture, words):
        self.tool(f"'{FOLDER}/tests/support/read_words' reads {picture} '{words}'")

    def post(self, command, path, body):
        address, token = re.split("[?#]token=", self.start(command).stdout.readline().decode().strip())
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        request = Request(address + path, json.dumps(body).encode(), headers)
        return build_opener(ProxyHandler({})).open(request)

    def test_the_reference_the_schema_and_the_completions(self):
        self.assertIn("pool", self.effects())
        for command in ("describe pool", "schema", "manual", "completions bash", "completions zsh", "completions fish"):
            with self.subTest(command):
                self.assertIn(b"wavelength" if command != "manual" else b"pool", self.succeed(command))

    def test_render_and_batch(self):
        self.write("rows.csv", "text,swell\nAfloat,0.5\n")
        self.succeed("batch pool rows.csv --size 640x360 -o {row}.png")
        self.assert_reads("1.png", "Afloat")
        self.succeed("render pool Afloat --set swell=0.5 --size 640x360 -o still.png")
        self.assertSameBytes(self.decode("1.png"), self.decode("still.png"))

    def test_the_window(self):
        self.environment["SDL_VIDEODRIVER"] = "dummy"
        lines = self.succeed("play pool --set rain=60 --size 96x56 --device cpu --fps 30 --duration 0.3 --readings -")
        self.assertGreater(json.loads(lines.splitlines()[-1])["peak"], 0.1)

    def test_the_terminal_in_pixels_and_in_real_letters(self):
        self.assertReads(self.poster("pool AFLOAT", graphics="kitty").images.pixels, "AFLOAT")
        self.assertIn("small print", self.poster("pool 'small print' --set text_size=0.03").screen.text())

    def test_a_page_holds_the_scene(self):
        self.succeed("page pool Afloat --preset lido -o page.html")
        self.assertRegex((self.folder / "page.html").read_text(), "pool[^<]*lido")

    def test_the_overlay_takes_its_parameters(self):
        reply = self.post("overlay pool --port 0", "say", {"text": "Hi", "params": {"swell": 2}})
        self.assertEqual(reply.status, 202)

    def test_the_studio_exports_it(self):
        scene = {"effect": "pool", "text": "Afloat", "size": [96, 56]}
        reply = self.post("studio --port 0 --no-open", "api/export", {"scene": scene, "format": "png"}).read()
        self.succeed("render pool Afloat --size 96x56 -o still.png")
        self.assertTrue(reply.endswith((self.folder / "still.png").read_bytes()), reply[:200])

    def test_the_c_library(self):
        self.tool(f"'{sys.executable}' '{ROOT}/examples/python/frames.py' pool Afloat out.rgba")
        last = self.succeed("render pool Afloat --size 640x360 --fps 30 --duration 2 --frames 59: -o -")
        self.assertSameBytes((self.folder / "out.rgba").read_bytes()[-len(last) :], last)

    def test_the_plug_in(self):
        self.environment["FREI0R_PATH"] = str(FOLDER / "frei0r-1")
        frames = self.tool(
            "ffmpeg -v error -f lavfi -i frei0r_src=96x56:30:wordmatter_pool:Go -frames:v 40 -f rawvideo -"
        )
        self.assertTrue(any(frames))
        self.assertSameBytes(frames, self.succeed(f"render pool Go {SMALL} --fps 30 --frames 0:40 -o -"))

    def test_the_types_the_manifest_the_studios_table_and_the_reference_follow(self):
        made = ("docs/effects.md", "web/effects.ts", "web/custom-elements.json", "web/effects.json")
        for name in ("scripts/generate.py", *made):
            self.write(name, (ROOT / name).read_bytes())
        self.tool(f"'{sys.executable}' scripts/generate.py")
        for name in made:
            self.assertIn("wavelength", (self.folder / name).read_text(), name)
        # Thermal has a reading of this name too, and TypeScript refuses a member that is declared twice.
        self.assertEqual((self.folder / "web/effects.ts").read_text().count(" peak?:"), 1)
