"""A batch skips a row only if all that makes it is unchanged."""

import re
import shutil

from program import ProgramTest

BATCH = "batch scene.json rows.csv --size 48x27 --at 0.5 -o 'out/{row}.png'"
LOGO = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><rect width="9" height="{}"/><path d="M0 8h1v1z"/></svg>'
)


class Again(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("scene.json", {"effect": "thermal", "in": 0.2})
        self.write("rows.csv", "text\nA\nB\n")

    def rendered(self, flags="", **options):
        result = self.attempt(f"{BATCH} {flags}", **options)
        self.assertEqual(result.returncode, 0, result.stderr)
        return int(re.search(rb"Rendered (\d+) row", result.stderr)[1])

    def copy_font(self, family, name):
        shutil.copy(self.tool(f"fc-match --format %{{file}} '{family}'").decode(), self.folder / name)

    def test_an_edited_or_inserted_row(self):
        self.assertEqual((self.rendered(), self.rendered()), (2, 0))
        second = self.contents()["out/2.png"]
        self.write("rows.csv", "text\nA\nNew\nB\n")
        self.assertEqual(self.rendered(), 2)
        self.assertEqual(self.contents()["out/3.png"], second)
        self.assertNotEqual(self.contents()["out/2.png"], second)
        self.write("rows.csv", "seed;Text\r\n2;A\r\n;New\r\n;B\r\n")
        self.assertEqual(self.rendered(), 1)

    def test_the_scene_and_the_flags(self):
        self.rendered()
        self.write("scene.json", {"in": 0.2, "effect": "thermal"})
        self.assertEqual(self.rendered("--threads 1 --progress"), 0)
        self.write("scene.json", {"effect": "thermal", "in": 0.3})
        self.assertEqual(self.rendered(), 2)
        for flag in ("--set half_life=9", "--at 0.4", "--motion-blur 90"):
            self.assertEqual(self.rendered(flag), 2, flag)

    def test_the_contents_of_files_count_and_their_places_do_not(self):
        self.write("rows.csv", "text,font,image\nA,brand.ttf,\n,,logo.svg\n")
        self.copy_font("DejaVu Sans", "brand.ttf")
        self.write("logo.svg", LOGO.format(3))
        self.rendered()
        self.copy_font("DejaVu Serif", "brand.ttf")
        self.assertEqual(self.rendered(), 1)
        self.write("logo.svg", LOGO.format(4))
        self.assertEqual(self.rendered(), 1)
        shutil.copytree(
            self.folder, self.folder / "moved", ignore=shutil.ignore_patterns("moved"), copy_function=shutil.copy
        )
        command = "batch moved/scene.json moved/rows.csv --size 48x27 --at 0.5 -o 'moved/out/{row}.png'"
        self.assertIn(b"2 skipped", self.attempt(command).stderr)

    def test_a_family_that_leads_to_another_font(self):
        (self.folder / "fonts").mkdir()
        for name, family in (("sans.ttf", "DejaVu Sans"), ("serif.ttf", "DejaVu Serif")):
            self.copy_font(family, name)
        self.write(
            "fonts.conf", f"<fontconfig><dir>{self.folder}/fonts</dir><cachedir>/dev/null/none</cachedir></fontconfig>"
        )
        self.environment["FONTCONFIG_FILE"] = str(self.folder / "fonts.conf")
        for name in ("sans.ttf", "serif.ttf"):
            shutil.copy(self.folder / name, self.folder / "fonts/only.ttf")
            self.assertEqual((self.rendered("--font cursive"), self.rendered("--font cursive")), (2, 0))

    def test_shards_finish_rows_for_each_other(self):
        self.assertEqual([self.rendered(flags) for flags in ("--shard 2/2", "", "--shard 1/2")], [1, 1, 0])

    def test_a_file_that_something_else_made(self):
        self.write("out/1.png", "not from this batch")
        self.assertEqual(self.rendered(), 2)
        self.succeed("render thermal Other --size 48x27 --at 0 -o out/2.png")
        self.assertEqual(self.rendered(), 1)

    def test_progress_while_it_checks(self):
        lines = self.attempt(f"{BATCH} --progress").stderr.decode().splitlines()
        self.assertLess(lines.index('{"done":0,"total":2,"checked":2}'), lines.index('{"done":2,"total":2}'))
