"""A font of the user's own draws the text, or a warning says that it did not."""

import numpy as np

import icon_font
from program import ProgramTest

HELD = "--size 96x54 --in 0 --at 0.2 --threads 1 --background transparent -o -"


class ChosenFonts(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        icon_font.write(self.folder / "icons.ttf")

    def warnings(self, words: str) -> str:
        result = self.attempt(f"render thermal {words} {HELD}")
        self.assertEqual(result.returncode, 0, result.stderr)
        return "".join(line for line in result.stderr.decode().splitlines() if "warning" in line)

    def test_an_icon_is_drawn_whatever_the_tracking(self) -> None:
        for effect in self.effects():
            with self.subTest(effect):
                frame = self.succeed(f"render {effect} box --font icons.ttf --set tracking=0.1 {HELD}")
                self.assertGreater(np.frombuffer(frame, np.uint8).reshape(54, 96, 4)[22:32, 43:53, 3].mean(), 128)
        self.assertEqual(self.warnings("box --font icons.ttf"), "")

    def test_text_that_draws_nothing_is_named(self) -> None:
        self.assertIn('"ox" draws nothing', self.warnings("ox --font icons.ttf"))

    def test_text_with_no_letter_in_the_font_is_named(self) -> None:
        self.assertIn('none of the letters of "Hi all!"', self.warnings("'Hi all!' --font icons.ttf"))
        self.assertIn("none of the letters", self.warnings("'שלום!' --font Anton"))
        for words in (
            "שלום",
            "שלום --font serif",
            "'Hi שלום' --font Anton",
            "Łódź --font 'Recursive 850'",
            "🦊 --font Anton",
        ):
            self.assertEqual(self.warnings(words), "", words)
