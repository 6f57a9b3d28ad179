"""The sound of `render` and `play`, and the reel of `demo`."""

import shlex
import wave

import numpy as np
from libav import kinds_of_stream, samples_of
from program import ProgramTest

RATE = 48000
KICKS = {"effect": "sidechain", "text": "Hi", "size": [64, 36], "fps": 10, "duration": 3, "pointer": "none"}
KICKS |= {"params": {"bpm": 0}, "events": [{"t": 1.5, "beat": 1}, {"t": 2.25, "beat": 1}]}


def onsets(samples: np.ndarray) -> list[float]:
    """Times at which the samples, of full scale 1, grow loud after a fifth of a second of quiet."""
    loud = np.flatnonzero(abs(samples) > 0.2)
    return list(loud[np.diff(loud, prepend=-RATE) > RATE // 5] / RATE)


class SoundTest(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("kicks.json", KICKS)

    def heard_in(self, name: str) -> list[float]:
        return onsets(samples_of(self.folder / name).mean(axis=1) / 32768)

    def assertTimes(self, found: list[float], expected: list[float], within: float) -> None:
        self.assertEqual(len(found), len(expected), found)
        for time, wanted in zip(found, expected):
            self.assertAlmostEqual(time, wanted, delta=within)


class Videos(SoundTest):
    def test_kicks_sound_when_they_happen(self) -> None:
        for flags, expected in (("", [1.5, 2.25]), ("--frames 20:30", [0.25]), ("--speed 0.8", [1.875, 2.8125])):
            self.succeed(f"render kicks.json {flags} -o out.mp4")
            self.assertTimes(self.heard_in("out.mp4"), expected, 0.005)

    def test_a_part_has_the_tails_of_the_sounds_before_it(self) -> None:
        scene = KICKS | {"size": [32, 18], "fps": 2, "duration": 8, "params": {"bpm": 0, "ring_time": 2}}
        scene["events"] = [{"t": time, "beat": 1} for time in (0.5, 5.9, 7.9)]

        def sound_of(frames: str) -> np.ndarray:
            self.succeed(f"render long.json --frames {frames} -o out.mov")
            return samples_of(self.folder / "out.mov")

        for loop in (False, True):
            self.write("long.json", scene | {"loop": loop})
            first, last, whole = (sound_of(frames) for frames in ("0:1", "12:16", "0:16"))
            self.assertEqual([first[:100].any(), last[:100].any()], [loop, True])
            self.assertTrue(np.array_equal(first, whole[: RATE // 2]))
            self.assertTrue(np.array_equal(last, whole[6 * RATE :]))

    def test_sound_does_not_change_the_picture_and_mute_leaves_it_out(self) -> None:
        self.succeed("render kicks.json -o loud.mp4")
        self.succeed("render kicks.json --mute -o quiet.mp4")
        self.assertEqual(kinds_of_stream(self.folder / "quiet.mp4"), ["video"])
        self.assertSameBytes(self.decode("loud.mp4"), self.decode("quiet.mp4"))

    def test_with_no_display_demo_writes_a_reel_of_every_effect(self) -> None:
        self.succeed("demo Hi --size 160x90 --fps 10 --duration 2")
        self.assertEqual(len(self.decode("demo.mp4")), 20 * len(self.effects()) * 160 * 90 * 4)
        self.assertEqual(len({int(time / 2) for time in self.heard_in("demo.mp4")}), 1, "only Sidechain has a sound")

    def test_the_showreel_is_under_a_minute_and_takes_the_users_words(self) -> None:
        frame = 64 * 36 * 4
        own = self.succeed("demo --size 64x36 --fps 1 -o -")
        self.assertLess(len(own) / frame, 60)
        quick = "--size 64x36 --fps 4 --in 0 --hold 0.25 --out 0 -o -"
        shots = len(self.effects())
        same, mixed = (self.succeed(f"demo {words} {quick}") for words in ("H", "H O"))
        differs = [same[n * frame : (n + 1) * frame] != mixed[n * frame : (n + 1) * frame] for n in range(shots)]
        self.assertEqual(differs, [n % 2 == 1 for n in range(shots)])


class Tracks(SoundTest):
    def setUp(self) -> None:
        super().setUp()
        # Loud, and different on each side, so that a shift, a limiter or a downmix would show.
        phases = np.arange(2 * RATE)[:, None] * [220.3, 331.7] * 2 * np.pi / RATE
        self.track = (30000 * np.sin(phases)).astype(np.int16)
        self.write_track("track.wav", self.track)

    def write_track(self, name: str, samples: np.ndarray) -> None:
        with wave.open(str(self.folder / name), "wb") as file:
            file.setparams((2, 2, RATE, 0, "NONE", ""))
            file.writeframes(samples.tobytes())

    def sound_of(self, arguments: str, name: str = "out.mkv") -> np.ndarray:
        self.succeed(f"render {arguments} --size 64x36 -o {name}")
        return samples_of(self.folder / name)

    def test_the_track_goes_into_every_format_that_has_sound(self) -> None:
        clip = "thermal Hi --fps 5 --audio track.wav"
        for name in ("out.mkv", "out.mov"):
            np.testing.assert_array_equal(self.sound_of(clip, name), self.track)
        for name in ("out.mp4", "out.webm"):
            self.assertLess(abs(self.sound_of(clip, name)[: 2 * RATE] - self.track).mean(), 600)
        for name, flags in (("out.gif", ""), ("out.mov", "--mute")):
            self.succeed(f"render {clip} --size 64x36 {flags} -o {name}")
            self.assertEqual(kinds_of_stream(self.folder / name), ["video"])

    def test_parts_meet_to_the_sample(self) -> None:
        # The parts meet while the first kick rings, and before the track ends.
        for flags in ("--duration 3.1", "--audio track.wav --duration 3.1"):
            clip = f"kicks.json --fps 29.97 {flags}"
            whole = self.sound_of(clip)
            self.assertEqual(len(whole), round(93 * 1001 / 30000 * RATE))
            first, second = (self.sound_of(f"{clip} --shard {part}/2") for part in (1, 2))
            self.assertGreater(abs(second[:1000]).max(), 3000)
            np.testing.assert_array_equal(np.concatenate([first, second]), whole)

    def test_a_track_takes_the_place_of_the_effects_own_sound(self) -> None:
        np.testing.assert_array_equal(self.sound_of("kicks.json --audio track.wav --duration 2"), self.track)

    def test_a_tracks_name_is_only_a_name(self) -> None:
        for name in ("-i.wav", "concat:track.wav|x.wav", "pipe:0"):
            self.write_track(name, short := self.track[: RATE // 5] // 2)
            np.testing.assert_array_equal(self.sound_of(f"thermal --fps 5 {shlex.quote('--audio=' + name)}"), short)

    def test_in_a_loop_a_kicks_tail_wraps_round(self) -> None:
        self.write("kicks.json", KICKS | {"duration": 2, "events": [{"t": 1.9, "beat": 1}]})
        once = self.sound_of("kicks.json --duration 4")
        self.assertGreater(abs(once[2 * RATE :]).max(), 3000)
        np.testing.assert_array_equal(self.sound_of("kicks.json --loop"), once[: 2 * RATE] + once[2 * RATE :])


class Windows(SoundTest):
    def setUp(self) -> None:
        super().setUp()
        self.environment |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": "heard.raw"}

    def test_play_sounds_its_kicks_unless_it_is_muted(self) -> None:
        self.succeed("play kicks.json --device cpu --mute")
        self.assertFalse((self.folder / "heard.raw").exists())
        self.succeed("play kicks.json --device cpu")
        self.assertEqual(len(onsets(np.fromfile(self.folder / "heard.raw", np.float32))), 2)

    def test_with_no_sound_device_it_plays_and_does_not_complain(self) -> None:
        self.write("no-cards.conf", "")
        self.environment |= {"SDL_AUDIODRIVER": "alsa", "ALSA_CONFIG_PATH": str(self.folder / "no-cards.conf")}
        result = self.attempt("play kicks.json --device cpu")
        self.assertEqual(result.returncode, 0)
        self.assertRegex(result.stderr.decode(), r"\AKeys: [^\n]*M mute[^\n]*\n\Z")
