"""--audio and --image, through the real program."""

import http.server
import json
import os
import threading
import wave

import numpy as np
from numpy.typing import NDArray

from libav import write_png
from program import ProgramTest, wait_for
from test_window import WindowTest

Samples = NDArray[np.float64]

RATE = 44100
SECONDS = 4
KICKS = [0.31, 0.8, 1.293, 1.66, 2.25, 2.741, 3.23]
TINY = "--size 96x54 --threads 1"
WIDTH, HEIGHT = 160, 90

# A ring and a bar, with the ring's hole at (30, 30).
LOGO = (
    '<circle cx="30" cy="30" r="22" fill="none" stroke="{0}" stroke-width="16"/><path d="M80 0h20v60H80z" fill="{0}"/>'
)


def svg(content: str, page: str = 'viewBox="-20 -20 140 100"') -> str:
    return f'<svg xmlns="http://www.w3.org/2000/svg" xmlns:xi="http://www.w3.org/2001/XInclude" {page}>{content}</svg>'


def song() -> Samples:
    """Kicks under a held bass, bass notes between them, a pad and hi-hats."""
    time = np.arange(SECONDS * RATE) / RATE
    hiss = np.diff(np.random.default_rng(1).normal(size=time.size + 2), 2)
    mix = 0.2 * np.sin(2 * np.pi * 49 * time) * np.minimum(time / 0.2, 1) + 0.04 * hiss * np.exp(-(time % 0.125) / 0.02)
    for hertz in (220, 261.6, 329.6, 221.1):
        mix += 0.05 * np.sin(2 * np.pi * hertz * time)
    for kick in KICKS:
        age = np.maximum(time - kick, 0)
        mix += 0.55 * np.sin(2 * np.pi * (48 * age + 3.5 * (1 - np.exp(-30 * age)))) * np.exp(-14 * age)
        age = np.maximum(time - kick - 0.22, 0)
        mix += 0.2 * np.sin(2 * np.pi * 98 * age) * np.clip(np.minimum(age / 0.005, (0.14 - age) / 0.02), 0, 1)
    return np.asarray(0.9 * mix / abs(mix).max())


class MediaTest(ProgramTest):
    def write_sound(self, name: str, samples: Samples, rate: int = RATE) -> None:
        with wave.open(str(self.folder / name), "wb") as file:
            file.setparams((samples.ndim, 2, rate, 0, "NONE", ""))
            file.writeframes(np.round(samples * 32767).astype("<i2").tobytes())

    def refuse(self, flags: str, words: str, status: int = 2) -> None:
        result = self.attempt(f"render thermal {flags} {TINY} -o out.png")
        self.assertEqual(result.returncode, status, result.stderr)
        self.assertRegex(result.stderr.decode(), rf"\Awordmatter: {words}[^\n]*\n\Z")
        self.assertFalse((self.folder / "out.png").exists())


class Music(MediaTest):
    def kick_times(self, name: str) -> list[float]:
        self.succeed(f"render sidechain Beat --audio={name} {TINY} --readings r.jsonl -o -")
        lines = self.readings("r.jsonl")
        self.assertAlmostEqual(len(lines), SECONDS * 60, delta=3)
        struck = [(before, now) for before, now in zip(lines, lines[1:]) if now["kicks"] > before["kicks"]]
        self.assertEqual(len(struck), lines[-1]["kicks"])
        for before, now in struck:
            self.assertGreater(now["pulse"][0], before["pulse"][0] + 0.25)
        return [now["time"] for _, now in struck]

    def test_pulses_land_within_a_frame_of_the_kicks_loud_quiet_and_as_mp3(self) -> None:
        self.write_sound("loud.wav", song())
        self.write_sound("quiet.wav", song() * 10 ** (-30 / 20))
        self.tool("ffmpeg -v error -i loud.wav -ac 2 -b:a 96k small.mp3")
        for name in ("loud.wav", "quiet.wav", "small.mp3"):
            with self.subTest(name):
                np.testing.assert_allclose(self.kick_times(name), KICKS, rtol=0, atol=1 / 60)

    def test_silence_fires_none(self) -> None:
        self.write_sound("silence.wav", np.zeros(SECONDS * RATE))
        self.assertEqual(self.kick_times("silence.wav"), [])

    def test_every_effect_answers_the_kicks(self) -> None:
        self.write_sound("song.wav", song()[:RATE])
        self.write_sound("silence.wav", np.zeros(RATE))
        for effect in self.effects():
            with self.subTest(effect):
                heard, silent = (
                    self.succeed(f"render {effect} Beat --audio {name}.wav {TINY} --in 0.2 --at 0.9 -o -")
                    for name in ("song", "silence")
                )
                self.assertTrue(heard != silent)

    def test_a_name_is_never_an_option_or_a_protocol(self) -> None:
        for name in ("-version", "concat:a|b", "pipe:0", "50%d.wav"):
            with self.subTest(name):
                self.write_sound(name, song()[:RATE])
                self.succeed(f"render sidechain Beat '--audio={name}' {TINY} --at 0.9 --readings r.jsonl -o -")
                self.assertEqual(self.readings("r.jsonl")[0]["kicks"], 2)

    def test_what_cannot_be_heard_is_named(self) -> None:
        self.write_sound("good.wav", song()[:RATE])
        whole = (self.folder / "good.wav").read_bytes()
        self.write("junk.mp3", np.random.default_rng(1).bytes(5000))
        self.write("head.wav", whole[:44])
        self.write("list.wav", "ffconcat version 1.0\nfile good.wav\n")
        self.write("list.m3u8", "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\ngood.wav\n#EXT-X-ENDLIST\n")
        for name in ("junk.mp3", "head.wav", "list.wav", "list.m3u8"):
            self.refuse(f"--audio {name}", f"{name}: is damaged")
        self.write_sound("endless.wav", np.zeros(25 * 3600 * 100), 100)
        self.refuse("--audio endless.wav", "endless.wav: is longer than the limit of 24 hours")
        self.refuse("--audio none.wav", "none.wav: cannot be read: No such file")
        os.mkfifo(self.folder / "pipe.wav")
        self.refuse("--audio pipe.wav", "pipe.wav: is not a plain file")

        self.write("cut.wav", whole[: len(whole) // 2])
        result = self.attempt(f"render thermal Hi --audio cut.wav {TINY} --at 0 -o -")
        self.assertEqual(result.returncode, 0)
        self.assertIn(b"warning: cut.wav: is damaged or cut short; the 0.5 s", result.stderr)

        self.environment["PATH"] = str(self.folder)
        self.refuse("--audio good.wav", "good.wav: the ffprobe program is needed.*comes with ffmpeg", status=1)


class ClockTest(MediaTest):
    """SDL writes what is heard to a file. The track's left channel tells the time, and the right is its opposite."""

    def setUp(self) -> None:
        super().setUp()
        self.environment |= {"SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": "heard.raw"}
        ramp = 0.1 + 0.02 * np.arange(40 * 48000) / 48000
        self.write_sound("clock.wav", np.stack([ramp, -ramp], axis=1), 48000)

    def clock(self) -> Samples:
        """For each sample so far, to within a millisecond. Silence reads below zero."""
        path = self.folder / "heard.raw"
        heard = np.fromfile(path, np.float32) if path.exists() else np.zeros(0)
        left, right = heard[: heard.size // 2 * 2].reshape(-1, 2).T
        np.testing.assert_array_equal(left, -right)
        return np.asarray((left - 0.1) / 0.02)

    def times_heard(self) -> Samples:
        clock = self.clock()
        return np.asarray(clock[clock > -1])


class Keys(ClockTest, WindowTest):
    def until_silent(self) -> int:
        """Gives the count of samples heard."""
        wait_for("silence", lambda: bool((self.clock()[-4800:] < -1).all()))
        return self.times_heard().size

    def next_heard(self, count: int) -> float:
        wait_for("the track", lambda: self.times_heard().size > count)
        return float(self.times_heard()[count])

    def test_the_track_keeps_in_step_through_pause_mute_and_restart(self) -> None:
        self.play("thermal Hi --audio clock.wav --device cpu --threads 1")
        self.next_heard(4800)
        self.pause()
        count, paused_at = self.until_silent(), self.lines[-1]["time"]
        self.press("space")
        self.assertGreaterEqual(self.next_heard(count), paused_at - 0.002)

        self.press("m")
        count = self.until_silent()
        later = self.lines[-1]["time"] + 1.2
        self.until("time to pass unheard", lambda line: line["time"] > later)
        self.press("m")
        self.assertGreater(self.next_heard(count), later - 0.002)

        self.press("r")
        wait_for("the track's beginning", lambda: bool((self.times_heard()[count:] < 1.05).any()))


class Playing(ClockTest):
    def setUp(self) -> None:
        super().setUp()
        self.environment["SDL_VIDEODRIVER"] = "dummy"

    def test_the_track_is_heard_in_stereo_unless_it_is_muted(self) -> None:
        play = f"play thermal Hi --audio clock.wav {TINY} --device cpu --fps 20 --duration 1"
        self.succeed(f"{play} --mute")
        self.assertFalse((self.folder / "heard.raw").exists())
        self.succeed(play)
        times = self.times_heard()
        self.assertLess(times[0], 0.5)
        self.assertGreater(times.max(), 0.5)
        self.assertLess(times.max(), 1.002)

    def test_the_track_begins_again_with_each_lap_of_a_loop(self) -> None:
        player = self.start(f"play thermal Hi --audio clock.wav {TINY} --device cpu --fps 20 --duration 1 --loop")

        def has_come_round() -> bool:
            self.assertIsNone(player.poll())
            return bool((np.diff(self.times_heard()) < -0.9).any())

        wait_for("the second lap", has_come_round)
        self.assertLess(self.times_heard().max(), 1.002)

    def test_a_recording_keeps_its_image_and_audio_wherever_it_is_saved(self) -> None:
        self.write("logo.svg", svg(LOGO.format("red")))
        (self.folder / "takes").mkdir()
        self.succeed(f"play thermal --image logo.svg --audio clock.wav {TINY} --duration 0.1 --record takes/a.json")
        scene = json.loads((self.folder / "takes/a.json").read_text())
        self.assertEqual((scene["image"], scene["audio"]), ("../logo.svg", "../clock.wav"))
        self.succeed("render takes/a.json --at 0 -o -")


class Logos(MediaTest):
    def poster(self, name: str, effect: str = "dissolution") -> Samples:
        """Its alpha, from 0 to 1."""
        size = f"--size {WIDTH}x{HEIGHT} --set box=0.1875,0.1667,0.625,0.6667"  # the logo's units are pixels
        self.succeed(f"render {effect} --image {name} {size} --background transparent -o out.png")
        return np.frombuffer(self.decode("out.png"), np.uint8).reshape(HEIGHT, WIDTH, 4)[..., 3] / 255

    def assertShowsTheLogo(self, alpha: Samples) -> None:
        y, x = np.mgrid[:HEIGHT, :WIDTH] + 0.5 - np.array([15, 30])[:, None, None]
        radius = np.hypot(x - 30, y - 30)
        ink = (abs(radius - 22) < 6) | ((abs(x - 90) < 8) & (abs(y - 30) < 28))
        holes = (radius < 9) | ((abs(x - 70) < 5) & (abs(y - 30) < 28))
        self.assertGreater(alpha[ink].mean(), alpha[holes].mean() + 0.15)

    def test_every_effect_shows_it(self) -> None:
        self.write("logo.svg", svg(LOGO.format("#123")))
        for effect in self.effects():
            with self.subTest(effect):
                self.assertShowsTheLogo(self.poster("logo.svg", effect))

    def test_it_is_found_however_it_was_saved(self) -> None:
        logo = LOGO.format("#fc0")
        self.write("card.svg", svg(f'<path d="M-20-20h140v100H-20z" fill="white"/>{logo}'))
        self.write("page.svg", "\ufeff<?xml version='1.0'?>\r\n" + svg(logo, 'width="210mm" height="297mm"'))
        self.write("sizeless.svg", svg(logo, ""))
        y, x = np.mgrid[-40:160, -40:240] / 2
        ink = ((abs(np.hypot(x - 30, y - 30) - 22) < 8) | ((abs(x - 90) < 10) & (abs(y - 30) < 30)))[..., None]
        for name, colour, ground in (
            ("alpha.png", (0, 0, 0, 255), (0, 0, 0, 0)),
            ("dark.png", (255, 255, 255, 255), (10, 10, 40, 255)),
            ("rough.png", (220, 30, 30, 255), (255, 255, 255, 255)),
        ):
            write_png(self.folder / name, np.where(ink, colour, ground))
        self.tool("ffmpeg -v error -i rough.png -q:v 12 rough.jpg")
        for name in ("card.svg", "page.svg", "sizeless.svg", "alpha.png", "dark.png", "rough.jpg"):
            with self.subTest(name):
                self.assertShowsTheLogo(self.poster(name))

    def test_an_svg_loads_nothing_from_other_files_or_the_network(self) -> None:
        asked: list[str] = []

        class Witness(http.server.BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                asked.append(self.path)
                self.send_error(404)

        server = self.enterContext(http.server.HTTPServer(("127.0.0.1", 0), Witness))
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        self.addCleanup(server.shutdown)
        self.write("other.svg", svg('<path id="a" d="M0 0h50v50z"/>'))
        self.write("other.css", "path { fill: red !important }")
        for base in ("", f"file://{self.folder}/", f"http://127.0.0.1:{server.server_port}/"):
            links = f'<image href="{base}other.svg" width="50" height="50"/><use href="{base}other.svg#a"/>'
            styled = f'<style>@import url("{base}other.css");</style><path d="M0 0h50v50z" fill="none"/>'
            included = f'<xi:include href="{base}other.svg"><xi:fallback/></xi:include>'
            for content in (links + styled, included):
                self.write("logo.svg", svg(content))
                self.refuse("--image logo.svg", "logo.svg: the SVG (draws nothing|is damaged)")
        self.assertEqual(asked, [])

    def test_what_cannot_be_shown_is_named(self) -> None:
        write_png(self.folder / "white.png", np.full((40, 40, 3), 255))
        write_png(self.folder / "wide.png", np.full((2, 16386, 3), 255))
        self.write("cut.png", (self.folder / "white.png").read_bytes()[:60])
        self.write("cut.svg", svg(LOGO)[:-20])
        self.write("flat.svg", svg(LOGO, 'width="0" height="1e30"'))
        self.write("a.gif", "GIF89a")
        self.write("huge.svg", "")
        os.truncate(self.folder / "huge.svg", 65 << 20)
        for name, words in {
            "white.png": "the image has no shape",
            "wide.png": "16386x2 is past the limit of 16384",
            "cut.png": "the picture is damaged",
            "cut.svg": "the SVG is damaged",
            "flat.svg": "the SVG draws nothing",
            "a.gif": "is not a PNG, JPEG, WebP or SVG",
            "huge.svg": "is larger than the limit of 64 MB",
            "none.svg": "cannot be read",
        }.items():
            self.refuse(f"--image {name}", f"{name}: {words}")
