"""What `term` puts on the screen."""

import itertools
import json
import re
import shlex
import unicodedata

import numpy as np

from emulator import TerminalTest
from vterm import CELL

COLD_PLATE = "--pointer live --set intro=false"
SENTENCE = "Far too many words to be made of blocks on so small a screen as this one, so they are printed instead"
SMALL = {"columns": 60, "rows": 16}


def words_on(terminal) -> str:
    return " ".join(re.findall(r"[A-Za-z,]+", terminal.screen.text()))


class Words(TerminalTest):
    def test_every_effect_is_legible_in_blocks(self) -> None:
        for effect in self.effects():
            for columns, rows in ((80, 24), (200, 50)):
                with self.subTest(effect=effect, columns=columns):
                    terminal = self.poster(f"{effect} HOME", columns=columns, rows=rows)
                    self.assertNotIn("HOME", terminal.screen.text())
                    self.assertReads(terminal.screen.picture()[:: rows // 24, :: rows // 24], "HOME")

    def test_text_too_small_for_blocks_is_real_and_stands_out(self) -> None:
        for effect, size in itertools.product(self.effects(), (SMALL, {"columns": 200, "rows": 50})):
            with self.subTest(effect=effect, size=size):
                screen = self.poster(f"{effect} '{SENTENCE}' --set text_size=0.04", **size).screen
                lines = screen.lines()
                for word in SENTENCE.split():
                    self.assertIn(word, " ".join(lines))
                row = next(row for row, line in enumerate(lines) if "printed" in line)
                cell = screen.cell(lines[row].index("printed"), row)
                self.assertGreater(abs(np.mean(cell.ink) - np.mean(cell.paper)), 100)

    def test_text_that_is_a_little_too_small_is_enlarged(self) -> None:
        terminal = self.poster("vapor HOME --set text_size=0.16")
        self.assertNotIn("HOME", terminal.screen.text())
        # The reader takes the street's lamps for writing, so it gets only the middle.
        picture = terminal.screen.picture()
        height, width = picture.shape[:2]
        self.assertReads(picture[height // 3 : 3 * height // 5, width // 3 : 7 * width // 10], "HOME")

    def test_a_long_fortune_fits_on_the_glass_and_a_longer_one_warns(self) -> None:
        for count, fits in ((13, True), (40, False)):
            lines = [f"line {number:02} {'of words ' * 7}".strip() for number in range(count)]
            terminal = self.term(
                f"vapor {shlex.join(lines)} --pointer none --set fog_delay=0 --set fog_time=0.5 --speed 3"
            )
            terminal.until(
                "the lines", lambda: all(line in terminal.screen.text() for line in lines) if fits else terminal.updates
            )
            terminal.type(b"q")
            self.assertEqual(terminal.finish(), 0)
            self.assertEqual("did not fit" not in terminal.screen.text(), fits)

    def test_real_letters_show_only_where_the_pointer_passed(self) -> None:
        terminal = self.term(f"thermal 'left {'.' * 30} right' {COLD_PLATE} --set text_size=0.05")
        terminal.until_frames(1)
        self.assertEqual(words_on(terminal), "")
        terminal.point(21, 12)
        terminal.until_shown("left")
        self.assertNotIn("right", terminal.screen.text())

    def test_vortex_is_its_own_glyphs_even_where_there_are_pixels(self) -> None:
        terminal = self.term("vortex 'one letter to each cell' --set glyphs=+=#", graphics="kitty")
        terminal.until_shown("one letter to each cell")
        field = terminal.screen.text().replace("one letter to each cell", "")
        self.assertEqual(set(field), set("+=# \n"))
        self.assertEqual(terminal.images.count, 0)

    def test_captions_and_the_hud_are_real_text(self) -> None:
        for graphics in (None, "sixel", "kitty"):
            terminal = self.term("sidechain GO --set caption='Said softly' --set hud=true", graphics=graphics, **SMALL)
            terminal.until_shown("Said softly")
            row, line = next((row, line) for row, line in enumerate(terminal.screen.lines()) if "BPM" in line)
            if graphics == "kitty":
                cover = terminal.images.pixels[:: CELL[1], line.index("BPM") * CELL[0], 3]
                self.assertEqual((cover[row], cover[0]), (0, 255))

    def test_wide_characters_keep_the_grid(self) -> None:
        text = "Cafe\u0301 日本語のテキスト 🙂 end " * 3
        for effect in ("dissolution", "vortex --set glyphs=アイウ+"):
            terminal = self.poster(f"{effect} '{text}' --set text_size=0.04", columns=41, rows=14)
            lines = terminal.screen.lines()
            self.assertEqual((terminal.screen.scrollback, lines[-1]), ([], ""))
            for line in lines:
                widths = [1 + (unicodedata.east_asian_width(c) == "W") - bool(unicodedata.combining(c)) for c in line]
                self.assertLessEqual(sum(widths), 41)
            for piece in ("Cafe\u0301", "🙂", "end", *"日本語のテキスト"):
                self.assertEqual("".join(lines).count(piece), 3, piece)

    def test_wide_letters_leave_nothing_behind(self) -> None:
        terminal = self.term("dissolution '日本語 🙂 日本' ' plain words' --set text_size=0.04 --pointer live", **SMALL)
        terminal.until_shown("日本語 🙂 日本")
        terminal.type(b"n")
        terminal.until("the next alone", lambda: re.sub("[▀-▟⠀-⣿\\s]", "", terminal.screen.text()) == "plainwords")


class Input(TerminalTest):
    def test_a_drag_heats_the_place_that_it_touched_and_is_recorded(self) -> None:
        terminal = self.term(f"thermal Warm {COLD_PLATE} --record take.json --readings lines")
        terminal.until_frames(1)
        terminal.point(10, 3)
        terminal.press(True)
        for column in range(11, 21):
            terminal.point(column, 3)
            terminal.read_for(0.02)
        terminal.until("heat", lambda: terminal.screen.cell(20, 3).paper[0] > 200)
        terminal.press(False)
        self.assertGreater(terminal.screen.cell(15, 3).paper[0], 40)
        for column, row in ((60, 3), (20, 20)):
            self.assertLess(terminal.screen.cell(column, row).paper[0], 20)
        terminal.type(b"q")
        self.assertEqual(terminal.finish(), 0)

        last = self.readings("lines")[-1]
        np.testing.assert_allclose(last["pointer"], (20.5 / 80, 3.5 / 24), atol=1e-3)
        replayed = self.succeed(f"render take.json --at {last['time']} -o /dev/null --readings -")
        self.assertAlmostEqual(json.loads(replayed)["heat"], last["heat"], delta=0.01 * last["heat"])

    def test_clicks_and_keys_reach_the_effect(self) -> None:
        terminal = self.term("vortex --pointer live --set hud=true --set pattern_time=3600", **SMALL)
        terminal.until_shown("ripples 0")
        terminal.point(5, 5)
        terminal.press(True)
        terminal.until_shown("ripples 1")
        pattern = lambda: re.findall(r"[a-z]+  960 cells", terminal.screen.text())
        first = pattern()
        terminal.type(b"p")
        terminal.until("another pattern", lambda: pattern() not in (first, []))
        terminal.type(b"\x1b")
        self.assertEqual(terminal.finish(), 0)

    def test_a_resize_lays_out_again_even_in_a_pause(self) -> None:
        terminal = self.term("sidechain 'in the middle' --set text_size=0.03 --set wait=true --pointer none", **SMALL)
        terminal.until_shown("in the middle")
        terminal.type(b" ")
        for columns, rows in ((101, 31), (15, 4), (41, 11)):
            terminal.resize(columns, rows)
            column, row = ((columns - 13) // 2, int(0.49 * rows)) if columns > 20 else (0, 0)
            terminal.until("the words", lambda: terminal.screen.lines()[row][column:].startswith("in the middle"))
            is_painted = lambda: not terminal.screen.cell(columns - 1, rows - 1).is_default_paper
            terminal.until("the corner", lambda: is_painted() == (columns > 20))


class Colours(TerminalTest):
    def test_a_transparent_scene_leaves_the_terminals_background(self) -> None:
        ground = (250, 240, 200)
        terminal = self.poster("dissolution HOME --background transparent --set ink=black", ground=ground)
        self.assertTrue(terminal.screen.cell(0, 0).is_default_paper)
        picture = terminal.screen.picture()
        self.assertReads(picture, "HOME")
        self.assertGreater(np.all(picture == ground, axis=2).mean(), 0.5)

    def test_without_24_bit_colour_it_keeps_to_the_palette(self) -> None:
        del self.environment["COLORTERM"]
        terminal = self.poster("thermal HOME")
        drawn = terminal.log[terminal.log.index(b"\x1b[?2026h") :]
        self.assertNotRegex(drawn, rb"(\[|8;5;\d+;)[34]8;2;")
        self.assertReads(terminal.screen.picture(), "HOME")

    def test_no_color_gives_glyphs_alone(self) -> None:
        self.environment["NO_COLOR"] = "1"
        for effect in self.effects():
            with self.subTest(effect):
                terminal = self.poster(f"{effect} HOME", graphics="kitty")
                self.assertNotRegex(terminal.log, rb"\x1b\[[0-9;]+m")
                self.assertReads(terminal.screen.picture(), "HOME")

    def test_each_kind_of_graphics_keeps_to_its_glyphs(self) -> None:
        for kind, glyphs in (("halves", "▀▄"), ("quadrants", "▀▄▌▐▖-▟"), ("braille", "⠀-⣿")):
            text = self.poster(f"sidechain HOME --graphics {kind}", **SMALL).screen.text()
            self.assertRegex(text, f"\\A[{glyphs}\\s]*[{glyphs}]{{3}}[{glyphs}\\s]*\\Z")


class Pixels(TerminalTest):
    def compare(self, graphics: str, scene: str, rows: int = 12) -> np.ndarray:
        """After some frames, so that the tiles which were not sent again count too."""
        terminal = self.term(f"{scene} --once --rows {rows} --duration 0.4", graphics=graphics, ground=(40, 0, 80))
        self.assertEqual(terminal.finish(), 0)
        self.assertAsFound(terminal)
        self.assertLessEqual(len(terminal.images.placed), 8)
        width, height = 80 * CELL[0], rows * CELL[1]
        self.succeed(f"render {scene} --size {width}x{height} -o frame.png")
        frame = np.frombuffer(self.decode("frame.png"), np.uint8).reshape(height, width, 4).astype(float)
        shown = terminal.images.pixels[:height].astype(float)
        for picture in (frame, shown):
            picture[..., :3] *= picture[..., 3:] / 255
        return np.abs(shown - frame)

    def test_kitty_shows_the_frame(self) -> None:
        for scene in ("thermal HOME", "thermal HOME --background transparent"):
            difference = self.compare("kitty", scene)
            self.assertLess(difference.mean(), 1)
            self.assertLessEqual(difference.max(), 22)

    def test_sixel_shows_the_frame(self) -> None:
        for scene in ("thermal HOME", "vapor HOME"):
            difference = self.compare("sixel", scene, rows=13)[..., :3]
            self.assertLess(difference.mean(), 2.5)
            self.assertLess(np.percentile(difference, 99.9), 20)
