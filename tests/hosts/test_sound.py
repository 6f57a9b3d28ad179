"""The sound of `render` and `play`, and the reel of `demo`."""

import array
import json

from program import ProgramTest

RATE = 48000
KICKS = {"effect": "sidechain", "text": "Hi", "size": [64, 36], "fps": 10, "duration": 3, "pointer": "none"}
KICKS |= {"params": {"bpm": 0}, "events": [{"t": 1.5, "beat": 1}, {"t": 2.25, "beat": 1}]}


def onsets(raw: bytes) -> list[float]:
    """Times at which float32 samples grow loud after a fifth of a second of quiet."""
    times, last_loud = [], -RATE
    for index, sample in enumerate(array.array("f", raw[: len(raw) // 4 * 4])):
        if abs(sample) > 0.2:
            if index - last_loud > RATE // 5:
                times.append(index / RATE)
            last_loud = index
    return times


class SoundTest(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("kicks.json", KICKS)

    def streams(self, name: str) -> list[dict[str, str]]:
        return list(json.loads(self.tool(f"ffprobe -v error -show_streams -of json {name}"))["streams"])

    def heard_in(self, name: str) -> list[float]:
        return onsets(self.tool(f"ffmpeg -v error -i {name} -f f32le -ac 1 -ar {RATE} -"))

    def assertTimes(self, found: list[float], expected: list[float], within: float) -> None:
        self.assertEqual(len(found), len(expected), found)
        for time, wanted in zip(found, expected):
            self.assertAlmostEqual(time, wanted, delta=within)


class Videos(SoundTest):
    def test_kicks_sound_when_they_happen(self) -> None:
        for flags, expected in (("", [1.5, 2.25]), ("--frames 20:30", [0.25]), ("--speed 0.8", [1.875, 2.8125])):
            self.succeed(f"render kicks.json {flags} -o out.mp4")
            self.assertTimes(self.heard_in("out.mp4"), expected, 0.005)

    def test_sound_does_not_change_the_picture_and_mute_leaves_it_out(self) -> None:
        self.succeed("render kicks.json -o loud.mp4")
        self.succeed("render kicks.json --mute -o quiet.mp4")
        self.assertEqual([stream["codec_type"] for stream in self.streams("quiet.mp4")], ["video"])
        self.assertSameBytes(self.decode("loud.mp4"), self.decode("quiet.mp4"))

    def test_with_no_display_demo_writes_a_reel_of_every_effect(self) -> None:
        self.succeed("demo Hi --size 160x90 --fps 10 --duration 4")
        video, _ = self.streams("demo.mp4")
        effects = self.effects()
        self.assertEqual(int(video["nb_frames"]), 40 * len(effects))
        heard = self.heard_in("demo.mp4")
        self.assertEqual({effects[int(time / 4)] for time in heard}, {"sidechain"})

        reel = self.succeed("demo Hi --size 64x36 --fps 1 --duration 4 -o -")
        alone = [
            self.succeed(f"render {name} Hi --set hud=true --size 64x36 --fps 1 --duration 4 -o -") for name in effects
        ]
        self.assertSameBytes(reel, b"".join(alone))


class Windows(SoundTest):
    def setUp(self) -> None:
        super().setUp()
        self.environment |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": "heard.raw"}

    def test_play_sounds_its_kicks_unless_it_is_muted(self) -> None:
        self.succeed("play kicks.json --device cpu --mute")
        self.assertFalse((self.folder / "heard.raw").exists())
        self.succeed("play kicks.json --device cpu")
        self.assertEqual(len(onsets((self.folder / "heard.raw").read_bytes())), 2)

    def test_with_no_sound_device_it_plays_and_does_not_complain(self) -> None:
        self.write("no-cards.conf", "")
        self.environment |= {"SDL_AUDIODRIVER": "alsa", "ALSA_CONFIG_PATH": str(self.folder / "no-cards.conf")}
        result = self.attempt("play kicks.json --device cpu")
        self.assertEqual(result.returncode, 0)
        self.assertRegex(result.stderr.decode(), r"\AKeys: [^\n]*M mute[^\n]*\n\Z")
