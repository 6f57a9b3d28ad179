"""Scenes and piped text, however they were saved, give the clean result or name the cause."""

import json
import unicodedata

from test_bad_input import Refusals

SMALL = "--size 96x54 --at 1 -o -"
LINES = "Café à minuit\nДва\n"
SCENE = {"effect": "sidechain", "text": LINES.splitlines(), "params": {"tracking": 0.25}}


class SavedFiles(Refusals):
    def test_a_scene(self) -> None:
        clean = self.succeed(f"render sidechain - --set tracking=0.25 {SMALL}", input=LINES.encode())
        text = json.dumps(SCENE, ensure_ascii=False, indent=1)
        for name, content in {
            "windows.json": "\ufeff" + text.replace("\n", "\r\n") + "\r\n\r\n",
            "notes.json": "// mine\r" + text.replace("\n", " /* why */ // and how\r"),
            "Mes scènes (2)/Été 日本.JSON": text,
            "decomposed.json": unicodedata.normalize("NFD", text),
        }.items():
            with self.subTest(name):
                self.write(name, content)
                self.environment["LC_ALL"] = "C"
                self.assertSameBytes(self.succeed(f"render '{name}' {SMALL}"), clean)

    def test_piped_text(self) -> None:
        clean = self.succeed(f"render sidechain 'Café à minuit' Два {SMALL}")
        for piped in ("\ufeff" + LINES.replace("\n", " \r\n") + "\r\n \r\n", LINES.strip().replace("\n", "\r")):
            self.assertSameBytes(self.succeed(f"render sidechain - {SMALL}", input=piped.encode()), clean)

    def test_another_encoding(self) -> None:
        # In UTF-16 with no mark, the last is all bytes that UTF-8 allows.
        for words, encoding in (("Café", "cp1252"), ("日本", "shift_jis"), ("Два", "utf-16"), ("Два", "utf-16-le")):
            with self.subTest(encoding):
                self.refuse_render(
                    "vapor -", "standard input, line ", "as UTF-8", input=f"{words}\r\n".encode(encoding)
                )
                self.write("scene.json", f'{{"effect": "vapor", "text": "{words}"}}'.encode(encoding))
                self.refuse_render("scene.json", "scene.json", "as UTF-8")

    def test_a_heading_is_found_however_its_accents_are_stored(self) -> None:
        self.write("rows.csv", unicodedata.normalize("NFD", "text,Prénom\nA,one\n"))
        self.succeed("batch sidechain rows.csv --size 96x54 --at 0 -o '{prénom}.png'")
        self.assertIn("one.png", self.contents())
