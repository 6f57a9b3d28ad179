"""`batch`: a render for each row of a table."""

import os
import shutil
import signal
from pathlib import Path

from program import PATIENCE, ROOT, ProgramTest, wait_for
from test_bad_input import BAD_INPUT, FAILURE, Refusals

SMALL = "--size 96x54 --fps 2 --duration 2"
BATCH = f"batch dissolution rows.csv {SMALL}"

CLEAN = """name,text,speed,particles,mute
one,"Hello, you",1.5,1200,true
two,"Café
au ""lait""\",,900,false
"""
SAVED = {
    "a byte order mark and CRLF": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "CR alone, and none at the end": CLEAN.strip().replace("\n", "\r"),
    "semicolons and decimal commas": 'name;text;speed;particles;mute\none;Hello, you;1,5;1.200;TRUE\ntwo;"Café\nau ""lait""";;900;FALSE\n',
    "tabs": 'name\ttext\tspeed\tparticles\tmute\none\tHello, you\t1,5\t1,200\tyes\ntwo\t"Café\nau ""lait"""\t\t900\n',
    "another case, and spaces": CLEAN.replace("name,text,speed", " Name , TEXT,Speed\u00a0").replace("1.5", '" 1,5"'),
    "blank rows and columns": CLEAN.replace("mute\n", "mute,,\n\n,,,,\n").replace("true\n", "true,,\n  \n") + ",,\n\n",
    "UTF-16, as Excel's Unicode text": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 with the high byte first": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "a title": "sep=,\nText\nNames; for the spring show,,,\n\n" + CLEAN,
}


class Rows(ProgramTest):
    def outputs(self) -> dict[str, bytes | None]:
        """Without the fingerprints of finished rows."""
        files = self.contents().items()
        return {name: content for name, content in files if name.startswith("out/") and ".wordmatter-batch" not in name}

    def test_a_row_is_the_render_with_its_cells_as_flags(self) -> None:
        self.write("rows.csv", CLEAN)
        result = self.attempt(f"{BATCH} --speed 2 -o 'out/{{name}}-{{row}}.rgba'")
        self.assertRegex(result.stderr.decode(), r"\ARendered 2 rows in [\d.]+ s; 0 skipped as finished, 0 failed\n\Z")
        render = f"render dissolution {SMALL} -o -"
        expected = {
            "out/one-1.rgba": self.succeed(f"{render} 'Hello, you' --speed 1.5 --set particles=1200"),
            "out/two-2.rgba": self.succeed(f"{render} 'Café\nau \"lait\"' --speed 2 --set particles=900"),
        }
        self.assertEqual(self.outputs(), expected)

    def test_a_table_from_a_spreadsheet_gives_the_same_files(self) -> None:
        def files_from(table: str | bytes, flags: str = "") -> dict[str, bytes | None]:
            self.write("rows.csv", table)
            self.succeed(f"{BATCH} {flags} -o 'out/{{name}}.rgba'")
            files = self.outputs()
            shutil.rmtree(self.folder / "out")
            return files

        clean = files_from(CLEAN)
        for how, table in SAVED.items():
            with self.subTest(how):
                self.assertTrue(files_from(table) == clean)
        for encoding in ("cp1252", "utf-8-sig"):  # a mark wins over the flag
            self.assertTrue(files_from(CLEAN.encode(encoding), "--encoding windows-1252") == clean)

    def test_a_cell_turns_off_what_the_scene_turns_on(self) -> None:
        self.write("rows.csv", "loop\nfalse\n")
        self.write("scene.json", {"effect": "dissolution", "text": "Hi", "loop": True})
        self.succeed(f"batch scene.json rows.csv {SMALL} -o out/once.rgba")
        self.assertTrue(self.outputs() == {"out/once.rgba": self.succeed(f"render dissolution Hi {SMALL} -o -")})

    def test_cells_stay_text(self) -> None:
        texts = ["Hello, you", 'A 12" single', "-", "--seed=4", "$(touch x)"]
        self.write("rows.csv", "\n".join(["Text", *texts]))
        self.succeed(f"{BATCH} -o '{{row}}.rgba'")
        for row, text in enumerate(texts, 1):
            self.write("scene.json", {"effect": "dissolution", "text": text})
            self.assertSameBytes(
                (self.folder / f"{row}.rgba").read_bytes(), self.succeed(f"render scene.json {SMALL} -o -")
            )

    def test_effects_more_passages_and_files_beside_the_table(self) -> None:
        self.write("in/rows.csv", "Effect,Text 1,Text 2,Half life,Background\nThermal,One,Two,9,wall.png\n")
        self.tool("ffmpeg -v error -f lavfi -i color=0x204060:8x8 -frames:v 1 in/wall.png")
        self.succeed(f"batch dissolution in/rows.csv {SMALL} -o '{{effect}}.rgba'")
        alone = self.succeed(f"render thermal One Two {SMALL} --set half_life=9 --background in/wall.png -o -")
        self.assertSameBytes((self.folder / "Thermal.rgba").read_bytes(), alone)

    def test_the_example_renders_without_a_warning(self) -> None:
        shutil.copy(ROOT / "examples/names.csv", self.folder)
        said = self.attempt("batch thermal names.csv --size 320x180 -o 'out/{name}.png'").stderr
        self.assertRegex(said.decode(), r"\ARendered 3 rows")

    def test_a_column_that_does_nothing_gets_a_warning(self) -> None:
        self.write("rows.csv", "text,partikles\nHi,900\n")
        result = self.attempt(f"{BATCH} -o out.png")
        self.assertEqual(result.returncode, 0)
        self.assertRegex(result.stderr.decode(), r'warning: rows.csv:1: column 2 .* did you mean "particles"')
        self.write("rows.csv", "name\nAnn\nBo\n")
        self.write("scene.json", {"effect": "thermal", "text": "Your name"})
        said = self.attempt(f"batch scene.json rows.csv {SMALL} --at 0 -o '{{name}}.png'").stderr
        self.assertIn(b"all rows look alike", said)

    def test_no_cell_leads_out_of_the_folder(self) -> None:
        cells = [
            "..",
            "../up",
            str(self.folder / "root"),
            "-i",
            ".hidden",
            "file:a|b",
            "100%d",
            '"two\nlines"',
            "é" * 300,
        ]
        self.write("rows.csv", "\n".join(["name,text", *(f"{cell},Hi" for cell in cells)]))
        self.succeed(f"{BATCH} --at 0 -o 'out/{{name}}/{{name}}.png'")
        files = [Path(name) for name, content in self.outputs().items() if content]
        self.assertEqual(sorted(os.listdir(self.folder)), ["out", "rows.csv"])
        self.assertEqual(len(files), len(cells))
        for file in files:
            self.assertEqual(file.parent.parent, Path("out"))
            self.assertRegex(file.name, r"\A[^-.\n][^\n:|%]*\Z")

    def test_shards_share_out_the_rows(self) -> None:
        self.write("rows.csv", "text\nA\nB\nC\n")
        made = []
        for part in range(1, 5):
            self.succeed(f"{BATCH} --shard {part}/4 -o 'out/{{row}}.mp4'")
            made.append(len(self.outputs()))
        self.assertEqual(made, [0, 1, 2, 3])
        parts = self.outputs()
        self.succeed(f"{BATCH} --force -o 'out/{{row}}.mp4'")
        self.assertTrue(self.outputs() == parts)

    def test_only_what_is_unfinished_is_rendered_again(self) -> None:
        self.write("rows.csv", "text\nA\nB\n")
        command = f"{BATCH} -o 'out/{{text}}/%d.png'"
        self.succeed(command)
        whole = self.outputs()
        self.write("out/A/1.png", "retouched")
        (self.folder / "out/B/3.png").unlink()
        self.assertRegex(self.attempt(command).stderr.decode(), "Rendered 1 row in .* 1 skipped")
        self.assertTrue(self.outputs() == whole | {"out/A/1.png": b"retouched"})
        self.succeed(f"{command} --force")
        self.assertTrue(self.outputs() == whole)

    def test_a_row_that_fails_does_not_stop_the_others(self) -> None:
        self.write("rows.csv", "text,format\nA,mp4\nB,png\n")
        self.environment["PATH"] = str(self.folder)
        result = self.attempt(f"{BATCH} --threads 1 -o 'out/{{text}}.{{format}}'")
        self.assertEqual(result.returncode, FAILURE)
        self.assertRegex(
            result.stderr.decode(), r"\Awordmatter: rows.csv:2: out/A.mp4: .*ffmpeg.*\nRendered 1 row.* 1 failed\n\Z"
        )
        self.assertEqual(list(self.outputs()), ["out/B.png"])

    def test_a_killed_batch_keeps_what_is_finished_and_leaves_no_half_file(self) -> None:
        self.write("rows.csv", "text,duration\nShort,1\nLong,80000\nLonger,80001\n")

        def drafts() -> list[Path]:
            return list(self.folder.glob("out/.*.part"))

        for number in (signal.SIGINT, signal.SIGKILL):
            process = self.start(f"{BATCH} --threads 2 -o 'out/{{text}}.mp4'", start_new_session=True)
            wait_for("two rows at once", lambda: (self.folder / "out/Short.mp4").exists() and len(drafts()) == 2)
            os.killpg(process.pid, number)
            _, said = process.communicate(timeout=PATIENCE)
            if number == signal.SIGINT:
                self.assertEqual(process.returncode, FAILURE)
                self.assertRegex(said.decode(), "interrupted; rendered 1 row .* 2 left")
            wait_for("the renders to tidy up", lambda: not list(self.folder.glob("out/.wordmatter-locks")))
            self.assertEqual(list(self.outputs()), ["out/Short.mp4"])
            self.assertEqual(len(self.decode("out/Short.mp4")), 2 * 96 * 54 * 4)


class BadTables(Refusals):
    def refuse_table(self, table: str | bytes, *words: str, flags: str = "-o 'out/{row}.mp4'") -> str:
        self.write("rows.csv", table)
        return self.refuse(BAD_INPUT, f"{BATCH} {flags}", *words)

    def test_a_bad_row_is_named_with_its_line_and_column_and_nothing_is_rendered(self) -> None:
        for heading, cell, words in (
            ("duration", "soon", '"soon" is not a number'),
            ("particles", "-4", "out of range"),
            ("particles", "25.000", "thousands or a decimal"),
            ("speed", '"1,500"', "thousands or a decimal"),
            ("font", "Nonesuch Grotesk", "Nonesuch Grotesk"),
            ("image", "gone.png", "No such file"),
            ("audio", "out.mp4", "out.mp4: is damaged"),
            ("background", "transparent", "no transparency; use .mov"),
            ("size", "97x54", "even width"),
            ("loop", "perhaps", '"perhaps"'),
            ("frames", "3:9", "has 4 frames"),
            ("effect", "termal", 'did you mean "thermal"'),
        ):
            with self.subTest(heading):
                table = f'Title\r\n\r\ntext,{heading},seed\r\n"Two\nlines",,1\r\nBad,{cell},2\r\n'
                self.refuse_table(table, f'rows.csv:6: column 2 ("{heading}"): ', words)

    def test_every_bad_row_is_named(self) -> None:
        self.write("rows.csv", "text,seed\nA,x\nB,1\n,2\n")
        result = self.attempt(f"{BATCH} -o 'out/{{row}}.png'")
        self.assertEqual(result.returncode, BAD_INPUT)
        self.assertRegex(result.stderr.decode(), r"\A.*rows.csv:2: column 2.*\n.*rows.csv:4: column 1 .*blank.*\n\Z")

    def test_a_mistake_in_a_flag_does_not_blame_a_row(self) -> None:
        for flag in ("--quality fine", "--set partikles=1", "--shard 0/2"):
            self.assertNotIn("rows.csv", self.refuse_table("text\nA\n", flags=f"{flag} -o out.png"))

    def test_a_mistake_that_every_row_shares_is_given_once(self) -> None:
        self.refuse_table("text\nA\nB\nC\n", "rows.csv:2: 1.avi: unknown format", flags="-o '{row}.avi'")

    def test_two_rows_with_one_output(self) -> None:
        for shard in ("", "--shard 1/2"):
            self.refuse_table(
                "text\na/b\nc\na:b\n", "rows.csv:4", "a_b.png", "line 2", flags=f"{shard} -o '{{text}}.png'"
            )

    def test_a_bad_pattern(self) -> None:
        table = "text,name\nA,\n"
        self.refuse_table(table, 'did you mean "name"', flags="-o '{nmae}.png'")
        self.refuse_table(table, "braces", flags="-o '{name.png'")
        self.refuse_table(table, 'rows.csv:2: column 2 ("name"): is blank', flags="-o '{name}/a.png'")
        self.refuse_table(table, "a batch writes files", flags="-o -")
        (self.folder / "frames/A").symlink_to("..")
        self.refuse_table(table, "outside the output folder", flags="-o 'frames/{text}/a.png'")

    def test_a_table_that_cannot_be_read(self) -> None:
        self.refuse_table("", "no header")
        self.refuse_table("Night,Market\n", "no header")
        self.refuse_table("text\n\n", "no rows")
        self.refuse_table("text,seed,Seed\nA,1,2\n", "rows.csv:1: column 3", "keep one")
        self.refuse_table("seed,text\n1,Hello, you\n", "rows.csv:2: column 3", "put quotes")
        self.refuse_table('seed,text\n1,"Open\n2,B\n', "rows.csv:2: column 2", "never closed")
        self.refuse_table('seed,text\n1,"Open\n2,"B"\n', "rows.csv:2: column 2", "closing quote")
        self.refuse_table("text\nA\nCafé\n".encode("cp1252"), "rows.csv:3", "UTF-8", "--encoding")
        self.refuse_table("text\nA\n".encode("utf-16-le"), "rows.csv:1", "UTF-8")
        self.refuse_table("text\nA\nB".encode("utf-16")[:-1], "rows.csv:3", "is not UTF-16")
        self.refuse_table(b"text\nA\n\x81\n", "rows.csv:3", "is not cp1252", flags="--encoding cp1252 -o a.png")
        self.refuse_table("text\nA\n", '--encoding: no encoding "ansii"', flags="--encoding ansii -o a.png")
        self.refuse_table(b"PK\x03\x04\x14\0\6\0", "rows.csv: is a workbook", ".xlsx", "CSV UTF-8")
        self.refuse_table("text\n" + "A\n" * 100_001, "limit of 100000 rows")
