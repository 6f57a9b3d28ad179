"""What captions look like, frame by frame."""

import json

import numpy as np

from program import ProgramTest

FPS = 30
WORDS = "Nobody knew where the river went, so we followed it all day. It reached the sea before dark.".split()
STARTS = [0.5 + 0.31 * index for index in range(len(WORDS))]
STYLES = [
    "clean",
    "karaoke",
    "pill",
    "one-word",
    "ember",
    "fire-captions",
    "neon-captions",
    "handwriting-captions",
    "lyrics",
]
RED = "--set accent=red --set keyword_colour=blue --set ink=white"


def is_red(frame):
    return (frame[..., 0] > 200) & (frame[..., 1] < 90) & (frame[..., 2] < 90)


def is_white(frame):
    return frame.min(axis=-1) > 215


def centre(mask):
    return np.argwhere(mask).mean(axis=0)


class Captions(ProgramTest):
    def setUp(self):
        super().setUp()
        words = [{"word": word, "start": start, "end": start + 0.28} for word, start in zip(WORDS, STARTS)]
        self.write("a.json", {"segments": [{"words": words}]})

    def film(self, flags, size=(480, 270), captions="a.json"):
        rest = f"--captions {captions} --background transparent --size {size[0]}x{size[1]} --fps {FPS} --threads 1"
        return np.frombuffer(self.succeed(f"render {flags} {rest} -o -"), np.uint8).reshape(-1, size[1], size[0], 4)

    def line(self, words):
        self.write("line.srt", f"00:00:00,000 --> 00:00:03,000\n{words}")
        return "line.srt"

    def test_each_word_lights_in_the_first_frame_of_its_time(self):
        film = self.film(f"clean {RED}")
        self.assertFalse(is_red(film[14]).any())
        for start in STARTS:
            frame = int(np.ceil(start * FPS - 1e-6))
            newly = is_red(film[frame]) & ~is_red(film[frame - 1])
            self.assertGreater(newly.sum(), 0.4 * is_red(film[frame + 4]).sum(), start)

    def test_no_frame_of_speech_is_blank_and_all_stay_in_the_safe_area(self):
        for style in STYLES:
            for size, safe in [
                ((320, 180), (0.05, 0.95, 0.05, 0.95)),
                ((240, 240), (0.05, 0.95, 0.05, 0.95)),
                ((216, 384), (0.07, 0.93, 0.1, 0.78)),
            ]:
                with self.subTest(f"{style} at {size}"):
                    film = self.film(style, size)
                    solid = (film[..., 3] > 200) & (film[..., :3].max(axis=-1) > 150)
                    self.assertGreater(solid[15 : int(STARTS[-1] * FPS) + 8].sum(axis=(1, 2)).min(), 25)
                    self.assertFalse(film[0].any() or film[-1].any())
                    _, rows, columns = np.nonzero(is_white(film))
                    self.assertTrue(safe[0] <= columns.min() / size[0] and columns.max() / size[0] <= safe[1])
                    self.assertTrue(safe[2] <= rows.min() / size[1] and rows.max() / size[1] <= safe[3])

    def test_a_seek_gives_the_frame_that_playing_does(self):
        for flags in ("ember", "bounce --keywords river --keyword-effect thermal --out-effect vortex"):
            film = self.film(flags)
            for frame in (58, 127):
                np.testing.assert_array_equal(self.film(f"{flags} --frames {frame}:{frame + 1}")[0], film[frame])

    def test_any_effect_takes_the_current_word_keywords_and_exits(self):
        plain = self.film("bounce --font Anton --set word_strength=0 --set word_pop=0 --duration 8")
        for effect in self.effects():
            for flags, frame in [
                (f"{effect} --set word_pop=0", 30),
                (f"bounce --set word_strength=0 --set word_pop=0 --keywords knew --keyword-effect {effect}", 30),
                (f"bounce --set word_strength=0 --set word_pop=0 --out-effect {effect}", 202),
            ]:
                with self.subTest(flags):
                    [shown] = self.film(f"{flags} --font Anton --duration 8 --frames {frame}:{frame + 1}")
                    self.assertGreater(np.abs(shown[..., 3].astype(int) - plain[frame, ..., 3]).sum(), 1000)
                    self.assertGreater(is_white(shown).sum() + 100 * (frame > 100), 99)

    def test_the_highlight_runs_the_way_that_the_script_does(self):
        for words, way in [("one two three", 1), ("אחת שתיים שלוש", -1), ("واحد اثنان ثلاثة", -1), ("今日は良い天気です", 1)]:
            for style in ("clean", "karaoke"):
                with self.subTest(f"{style} {words}"):
                    film = self.film(f"{style} {RED}", (640, 360), self.line(words))
                    early, late = (centre(is_red(film[frame]))[1] for frame in (8, 85))
                    self.assertGreater(way * (late - early), 12)
                    self.assertLess(way * (early - 320), -20)

    def test_keywords_ignore_case_and_punctuation_and_one_that_is_not_said_is_named(self):
        def blue(keywords):
            [frame] = self.film(
                f"clean {RED} --keywords '{keywords}' --at 0.1", (960, 540), self.line("Go, Élan goes now!")
            )
            return ((frame[..., 2] > 200) & (frame[..., 0] < 60)).sum()

        self.assertEqual(blue("oe"), 0)
        self.assertGreater(blue("éLAN"), 100)
        self.assertEqual(blue("élan goes"), blue("goes,élan"))
        self.assertAlmostEqual(blue("now,élan"), blue("now") + blue("élan"), delta=5)
        said = self.attempt(
            "render clean --captions a.json --keywords river,lake --size 64x64 -o a.png"
        ).stderr.decode()
        self.assertIn('the keyword "lake" is not among', said)
        self.assertNotIn("river", said)

    def test_letters_do_not_hang_beyond_a_panel_that_is_closing(self):
        flags = "clean --set panel=blue --set outline=0 --set shadow_colour=none --out 1 --frames 112:128"
        widths = set()
        for frame in self.film(flags, captions=self.line("Nobody knew where")):
            panel = np.flatnonzero((frame[..., 3] == 255).any(axis=0))
            drawn = np.flatnonzero(frame[..., 3].any(axis=0))
            self.assertLessEqual(len(drawn), len(panel) + 4)
            widths.add(len(panel))
        self.assertGreater(len(widths), 8)

    def test_a_burning_keyword_stays_as_bright_as_a_plain_one(self):
        flags = "clean --keywords knew --set word_pop=0 --at 1.5"
        line = self.line("Nobody knew where")
        [plain], [burning] = (self.film(flags + more, (960, 540), line) for more in ("", " --keyword-effect fire"))
        letters = (plain[..., 1] > 230) & (plain[..., 0] < 110)
        self.assertGreater(letters.sum(), 200)
        self.assertGreater(burning[letters][:, 1].mean(), 0.9 * plain[letters][:, 1].mean())

    def test_cues_that_overlap_show_one_above_the_other(self):
        self.write("two.srt", "00:00:00,000 --> 00:00:03,000\nIIII\n\n00:00:01,000 --> 00:00:03,000\nIIII")
        film = self.film(f"clean {RED} --set word_pop=0", captions="two.srt")
        self.assertAlmostEqual(is_red(film[60]).sum() / is_red(film[15]).sum(), 2, delta=0.4)

    def test_flags_move_it_and_a_layer_keeps_its_own_start(self):
        self.assertLess(centre(is_white(self.film("clean --set valign=top --at 1")[0]))[0], 60)
        self.write("scene/a.json", {"layers": [{"effect": "bounce", "captions": "../a.json", "at": 1}], "speed": 2})
        self.succeed("render scene/a.json --size 64x64 --fps 10 --readings r.txt -o out.rgba")
        passages = [reading["passage"] for reading in self.readings("r.txt")]
        self.assertEqual((passages[13], passages[15]), (None, 0))
        self.assertAlmostEqual(len(passages) / 10, 1 + STARTS[-1] + 0.8, delta=0.3)

    def test_text_and_captions_do_not_go_together(self):
        for command, words in [
            ("clean Hello --captions a.json", 'the text "Hello" would not show'),
            ("lower-third --captions a.json", "no layer of this scene takes them"),
            ("bounce Hello --keywords a", "there are no captions to stress"),
        ]:
            result = self.attempt(f"render {command} -o a.png")
            self.assertEqual(result.returncode, 2)
            self.assertIn(words, result.stderr.decode())

    def test_a_batch_captions_each_rows_video(self):
        self.tool("ffmpeg -v error -f lavfi -i color=gray:160x90:d=1 one.mp4")
        self.write("rows.csv", "background,captions\none.mp4,a.json\n")
        self.succeed("batch pill rows.csv -o '{row}.mkv'")
        self.succeed("caption one.mp4 a.json --style pill -o direct.mkv")
        self.assertSameBytes(self.decode("1.mkv"), self.decode("direct.mkv"))
        self.assertIn(b"1 skipped", self.attempt("batch pill rows.csv -o '{row}.mkv'").stderr)
        self.write("a.json", json.dumps({"words": [{"word": "New", "start": 0, "end": 1}]}))
        self.assertIn(b"0 skipped", self.attempt("batch pill rows.csv -o '{row}.mkv'").stderr)
