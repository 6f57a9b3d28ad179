"""On a machine that has only DejaVu."""

from pathlib import Path

from program import ProgramTest


class MissingFonts(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        fonts = Path(self.tool("fc-match --format %{file} 'DejaVu Sans'").decode()).parent
        self.write("fonts.conf", f"<fontconfig><dir>{fonts}</dir><cachedir>{self.folder}</cachedir></fontconfig>")
        self.environment["FONTCONFIG_FILE"] = str(self.folder / "fonts.conf")

    def warnings(self, effect: str, text: str) -> str:
        result = self.attempt(f"render {effect} '{text}' --size 160x90 --at 0 -o -")
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stderr.decode()

    def test_every_effect_names_japanese_once_and_says_what_to_install(self) -> None:
        for effect in self.effects():
            said = self.warnings(effect, "Hi 日本の日")
            self.assertEqual(said.count('no font has "日本の" (U+65E5 U+672C U+306E)'), 1, said)
            self.assertIn("try fonts-noto-cjk)", said)

    def test_the_advice_suits_the_characters(self) -> None:
        said = self.warnings("sidechain", "कखगघ🦊")
        self.assertIn("U+0918 and 1 more", said)
        self.assertIn("fonts-noto-core and fonts-noto-color-emoji", said)
        self.assertNotIn("install", self.warnings("sidechain", "\U0010fffd"))
