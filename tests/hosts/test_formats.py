"""What each format keeps, judged on decoded files."""

import json

import numpy as np
from decoded import DecodedTest, from_afar, over, play_webp
from libav import gif_delays

# The word is breaking up, so there is glow, and what was drawn before is no longer there.
EMBERS = "dissolution Hi --set particles=2000 --in 0.1 --hold 0.1 --out 1.2 --fps 10 --frames 4:12"
CLEAR = "--background transparent"
EXACT = ("out.mkv", "out.apng", "frames/%d.png")
LOSSY = ("out.mov", "out.webm", "out.webp")


class Transparency(DecodedTest):
    width, height = 161, 91  # only MP4 needs an even size

    def test_lossless_formats_hold_the_raw_frames(self) -> None:
        for background in (CLEAR, ""):
            clip = f"{EMBERS} --frames 0:3 {background}"
            raw = self.render(clip)
            for name in EXACT:
                with self.subTest(name):
                    np.testing.assert_array_equal(self.render(clip, name), raw)
        np.testing.assert_array_equal(
            over(self.render(f"{EMBERS} {CLEAR} --quality best", "out.webp"), 0),
            over(self.render(f"{EMBERS} {CLEAR}"), 0),
        )

    def test_lossy_formats_have_a_clear_corner_and_partly_clear_glow_and_leave_no_trails(self) -> None:
        raw = self.render(f"{EMBERS} {CLEAR}")
        for name in LOSSY:
            with self.subTest(name):
                frames = self.render(f"{EMBERS} {CLEAR}", name)
                alpha = frames[..., 3]
                self.assertEqual(alpha[:, -4:, :4].max(), 0)
                self.assertGreater(((alpha > 16) & (alpha < 128)).mean(), 0.02)
                for level in (0, 255):
                    self.assertLess(abs(from_afar(over(frames, level) - over(raw, level), 8)).mean(), 1)

    def test_glow_has_alpha_and_over_black_it_matches_the_render_on_black(self) -> None:
        # Light without alpha would be lost from a straight file, and be missed here. A title has one look on both,
        # once it is given colours: its own would be changed to suit a known background.
        for effect in self.effects():
            with self.subTest(effect):
                clip = f"{effect} Hi --in 0.5 --hold 0.25 --out 0.5 --fps 4 --set ink=white --set accent=orange"
                on_black = self.render(f"{clip} --background black")[..., :3]
                overlay = self.render(f"{clip} {CLEAR}", "out.mkv")
                self.assertGreater(on_black.max(), 100)
                self.assertLessEqual((on_black.max(axis=-1) - overlay[..., 3]).max(), 1)
                self.assertLessEqual(abs(over(overlay, 0) - on_black).max(), 2)

    def test_the_colour_of_faint_glow_is_even_and_true(self) -> None:
        # Its dither, magnified by dividing by alpha, would take most of a file's bits.
        self.width, self.height = 480, 270
        clip = f"dissolution Hi --set particles=2000 --in 0.1 --hold 1 --at 0.3 {CLEAR}"
        raw, even = self.render(clip), self.render(f"{clip} --quality best", "out.mov")
        faint = (raw[..., 3] > 5) & (raw[..., 3] < 16)
        pairs = faint[..., 1:] & faint[..., :-1]
        roughness = [abs(np.diff(frames[..., :3], axis=2))[pairs].mean() for frames in (raw, even)]
        self.assertLess(roughness[1], roughness[0] / 2)
        self.assertLess(abs(over(even, 0) - over(raw, 0))[faint].max(), 1.5)

    def test_white_glow_over_white_never_darkens(self) -> None:
        white = f"{EMBERS} {CLEAR} --set ink=white --set accent=white --set peak_colour=white"
        for name in ("out.mkv", "out.gif", *LOSSY):
            with self.subTest(name):
                frames = self.render(white, name)
                self.assertGreater(frames[..., 3].max(), 200)
                self.assertGreaterEqual(over(frames, 255).min(), 252)


class Colours(DecodedTest):
    def test_colours_decode_within_three_levels(self) -> None:
        for colour in ("008800", "FF5A2C"):
            plain = f"thermal --pointer none --set intro=false --fps 10 --duration 0.2 --background '#{colour}'"
            for name in ("out.mp4", "out.gif", *LOSSY):
                with self.subTest(name, colour=colour):
                    corner = self.render(plain, name)[:, :8, :8, :3]
                    self.assertLessEqual(abs(corner - list(bytes.fromhex(colour))).max(), 3)

    def test_a_dark_backdrop_does_not_band_in_an_mp4(self) -> None:
        self.width, self.height = 640, 360
        clip = "dissolution . --set text_size=0.05 --set particles=500 --fps 30 --duration 1"
        error = from_afar(self.render(clip, "out.mp4") - self.render(clip), 16)[[0, -1], :6, :, :3]
        # Undithered, a step of U or V is two levels, and a sawtooth of that height has a deviation of 0.6.
        self.assertLess(error.std(axis=(1, 2)).max(), 0.3)

    def test_more_quality_is_larger_and_truer(self) -> None:
        raw = self.render(EMBERS)
        for name in ("out.mp4", "out.mov", "out.webm", "out.webp"):
            with self.subTest(name):
                errors, sizes = [], []
                for quality in ("draft", "normal", "high", "best"):
                    errors.append(((self.render(f"{EMBERS} --quality {quality}", name) - raw) ** 2).mean())
                    sizes.append((self.folder / name).stat().st_size)
                self.assertEqual(errors, sorted(set(errors), reverse=True))
                self.assertEqual(sizes, sorted(set(sizes)))

    def test_quality_leaves_a_pngs_pixels_alone(self) -> None:
        clip = f"{EMBERS} {CLEAR} --frames 0:2"
        np.testing.assert_array_equal(self.render(f"{clip} --quality best", "%d.png"), self.render(clip))


class MovingPictures(DecodedTest):
    def test_a_gifs_delays_are_never_under_20_ms_and_sum_to_the_duration(self) -> None:
        for flags, hundredths in (
            ("--duration 1", 100),
            ("--fps 30 --duration 0.7", 70),
            ("--fps 24 --duration 1", 100),
            ("--fps 144 --duration 0.5", 50),
        ):
            with self.subTest(flags):
                said = self.attempt(f"render thermal Hi --size 64x36 {flags} -o out.gif").stderr
                self.assertEqual(b"50 frames a second" in said, "144" in flags)
                delays = gif_delays(self.folder / "out.gif")
                self.assertGreaterEqual(min(delays), 2)
                self.assertEqual(sum(delays), hundredths)

    def test_they_default_to_a_chats_size_and_rate_and_the_summary_gives_their_bytes(self) -> None:
        self.write("scene.json", {"effect": "thermal", "text": "Hi", "size": [64, 64], "fps": 30})
        for call, name, frames in (
            ("thermal Hi", "out.gif", "4 frames (0.20 s) of 448x252"),
            ("thermal Hi", "out.webp", "5 frames (0.20 s) of 640x360"),
            ("thermal Hi", "out.apng", "3 frames (0.20 s) of 384x216"),
            ("scene.json", "out.gif", "6 frames (0.20 s) of 64x64"),
        ):
            said = self.attempt(f"render {call} --duration 0.2 -o {name}").stderr.decode()
            self.assertIn(f"{frames} to {name} ({(self.folder / name).stat().st_size / 1000:.1f} KB)", said)

    def test_a_webp_lasts_as_long_as_asked(self) -> None:
        self.render("thermal Hi --fps 30 --duration 0.5", "out.webp")
        frames, length = play_webp((self.folder / "out.webp").read_bytes(), (self.height, self.width, 4))
        self.assertEqual(len(frames), 15)
        self.assertAlmostEqual(length, 500, delta=1)

    def test_a_transparent_gif_leaves_no_trails(self) -> None:
        title = f"sidechain Hi --in 0.5 --hold 0.2 --out 0.5 --fps 10 {CLEAR}"
        raw, gif = (self.render(title, name)[..., 3] for name in ("-", "out.gif"))
        self.assertGreater(((raw[:-1] > 128) & (raw[1:] < 16)).sum(), 50)
        self.assertEqual(gif[raw < 16].max(), 0)
        self.assertEqual(gif[raw > 224].min(), 255)

    def test_a_gif_keeps_the_iron_ramp_smooth(self) -> None:
        # The plate is cold at first, so a palette from the first frames would lack the ramp.
        clip = "thermal WARM --set intro=false --fps 4 --duration 4"
        raw, gif = self.render(clip), self.render(clip, "out.gif")
        self.assertGreater(raw[..., 0].max(), 240)
        self.assertLess(np.percentile(abs(from_afar(gif - raw, 8)), 99.9), 3)
        self.assertGreater(len(np.unique(gif.reshape(-1, 4) @ [1, 256, 65536, 0])), 240)


class Time(DecodedTest):
    width, height = 96, 54

    def test_a_frame_is_the_same_cold_and_in_order(self) -> None:
        for effect in self.effects():
            for fps, frame in (("23.976", 47), ("60", 77)):
                with self.subTest(effect, fps=fps):
                    clip = f"{effect} Hi --fps {fps} --duration 8"
                    in_order = self.render(f"{clip} --frames {frame - 20}:{frame + 1}")[-1]
                    (cold,) = self.render(f"{clip} --frames {frame}:{frame + 1}", "out.png")
                    np.testing.assert_array_equal(cold, in_order)

    def test_frames_reached_backwards_are_the_same(self) -> None:
        # A GIF's first pass runs to the end, and then it goes back.
        clip = "dissolution Hi --set particles=500 --fps 23.976 --duration 8 --frames 37:50"
        for name in ("rgba", "gif"):
            self.succeed(f"render {clip} --size 64x36 -o out.{name} --readings {name}.jsonl")
        self.assertEqual(self.readings("gif.jsonl"), self.readings("rgba.jsonl"))

    def test_a_gesture_from_a_small_window_is_the_same_performance_at_4k_with_alpha(self) -> None:
        track = [{"t": 0.2, "x": 0.1, "y": 0.3}, {"t": 1, "x": 0.5, "y": 0.6}]
        self.write("take.json", {"effect": "thermal", "text": "WARM", "pointer": track, "params": {"intro": False}})
        self.width, self.height = 320, 180
        small = self.render(f"take.json {CLEAR} --at 1")[..., 3:]
        self.succeed(f"render take.json {CLEAR} --at 1 --size 3840x2160 -o out.mov")
        large = np.frombuffer(self.decode("out.mov"), np.uint8).reshape(1, 2160, 3840, 4)[..., 3:]
        self.assertGreater(small.mean(), 20)
        self.assertLess(abs(from_afar(large, 48) - from_afar(small, 4)).mean(), 1)

    def test_motion_blur_is_the_mean_over_the_open_shutter(self) -> None:
        clip = f"dissolution Hi --set particles=2000 {CLEAR} --in 1 --hold 1 --out 1"
        sharp = over(self.render(f"{clip} --fps 160 --frames 80:88"), 0)
        blurred = over(self.render(f"{clip} --fps 10 --frames 5:6 --motion-blur 180"), 0)[0]
        self.assertGreater(abs(blurred - sharp[0]).max(), 30)
        self.assertLessEqual(abs(blurred - sharp.mean(axis=0)).max(), 1.5)

    def test_progress_for_a_program(self) -> None:
        *lines, last = self.attempt(
            "render thermal --size 64x36 --duration 1 --progress -o out.webm"
        ).stderr.splitlines()
        reports = [json.loads(line) for line in lines if not line.startswith(b"wordmatter: warning")]
        self.assertEqual((reports[0], reports[-1]), ({"done": 0, "total": 60}, {"done": 60, "total": 60}))
        self.assertTrue(last.startswith(b"Wrote 60 frames"))


class Shards(DecodedTest):
    width, height = 96, 54

    def joined(self, clip: str) -> np.ndarray:
        return np.concatenate([self.render(f"{clip} --shard {part}/2") for part in (1, 2)])

    def test_shards_joined_are_the_whole(self) -> None:
        for effect in self.effects():
            with self.subTest(effect):
                clip = f"{effect} Hi --fps 6 --duration 2.5 {CLEAR}"
                np.testing.assert_array_equal(self.joined(f"{clip} --threads 3"), self.render(f"{clip} --threads 1"))

    def test_a_loop_has_no_jump_and_its_shards_are_the_whole(self) -> None:
        for effect in self.effects():
            with self.subTest(effect):
                clip = f"{effect} Hi --loop --fps 30 --duration 4"
                frames = self.render(clip)
                self.assertEqual(len(frames), 120)
                steps = abs(np.roll(frames, -1, axis=0) - frames).mean(axis=(1, 2, 3))
                # The first frame is not shown twice, unless the words have gone and nothing has yet begun to move.
                self.assertTrue(steps[-1] > 0 or steps[0] < 0.001)
                self.assertLessEqual(steps[-1], steps[:-1].max())
                np.testing.assert_array_equal(self.joined(clip), frames)

    def test_shards_of_a_sequence_are_the_same_files_with_motion_blur_too(self) -> None:
        clip = "render thermal Hi --size 64x36 --fps 15 --duration 1 --frames 4: --motion-blur 360 -o %02d.png"
        for part in (1, 2, 3):
            self.succeed(f"{clip} --shard {part}/3")
        parts = self.contents()
        self.succeed(clip)
        self.assertEqual(len(parts), 11)
        self.assertEqual(self.contents(), parts)
