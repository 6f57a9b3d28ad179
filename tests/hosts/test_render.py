"""What `render` writes."""

import contextlib
import json
import os
import pty
from fractions import Fraction

from program import PATIENCE, ProgramTest, pixel

WIDTH, HEIGHT = 160, 90
FRAME = WIDTH * HEIGHT * 4
SMALL = f"--size {WIDTH}x{HEIGHT}"
CLIP = f"render thermal Warm {SMALL} --fps 10 --duration 2"


class Formats(ProgramTest):
    def test_raw_output_is_the_frames_and_nothing_else(self) -> None:
        for fps, seconds, count in (("30", 0.5, 15), ("29.97", 1, 30), ("24000/1001", 0.5, 12), ("10", 0.26, 3)):
            frames = self.succeed(f"render thermal {SMALL} --fps {fps} --duration {seconds} -o -")
            self.assertEqual(len(frames), count * FRAME)

    def test_large_frames_stay_whole_however_long_a_reader_keeps_their_pages(self) -> None:
        # As `pv` does, it passes the pipe's pages on without reading them. It keeps the start of each frame.
        clip, length = (
            "render thermal Warm --size 1031x541 --fps 4 --duration 1 --in 0.5 --set box=0,0,1,1 --set hud=true",
            1031 * 541 * 4,
        )
        self.succeed(f"{clip} -o out.rgba")
        process = self.start(f"{clip} -o -")
        assert process.stdout
        kept, keeper = (self.enterContext(open(end, mode, 0)) for end, mode in zip(os.pipe(), ("rb", "wb")))
        pieces = []
        for _ in range(4):
            count = os.splice(process.stdout.fileno(), keeper.fileno(), 4096)
            rest = b""
            while left := length - count - len(rest):
                rest += os.read(process.stdout.fileno(), left) or self.fail("a frame is cut short")
            pieces.append((count, rest))
        self.assertEqual(process.wait(PATIENCE), 0)
        piped = b"".join(kept.read(count) + rest for count, rest in pieces)
        self.assertSameBytes(piped, (self.folder / "out.rgba").read_bytes())

    def test_numbered_pngs_hold_the_raw_frames(self) -> None:
        for background in ("backdrop", "transparent"):
            clip = f"render thermal Warm {SMALL} --fps 40 --duration 0.5 --background {background}"
            self.succeed(f"{clip} -o {background}/%04d.png")
            self.assertEqual(sorted(os.listdir(self.folder / background)), [f"{n:04}.png" for n in range(20)])
            raw = self.succeed(f"{clip} -o -")
            self.assertSameBytes(self.decode(f"{background}/%04d.png"), raw)

    def test_alpha_is_straight(self) -> None:
        frame = self.succeed(f"render dissolution . {SMALL} --background '#ff660080' --at 3 --pointer none -o -")
        for found, asked in zip(pixel(frame, WIDTH, 0, 0), (255, 102, 0, 128)):
            self.assertAlmostEqual(found, asked, delta=2)  # a premultiplied level is two at this alpha

    def test_a_transparent_poster_has_a_clear_corner_and_partly_clear_glow(self) -> None:
        for effect in self.effects():
            with self.subTest(effect):
                self.succeed(f"render {effect} Hi {SMALL} --background transparent -o out.png")
                alphas = self.decode("out.png")[3::4]
                self.assertEqual(alphas[0], 0)
                self.assertGreater(sum(0 < alpha < 255 for alpha in alphas), 100)

    def test_the_top_row_comes_first(self) -> None:
        self.succeed(f"render dissolution Hi {SMALL} --set box=0,0,0.5,0.5 --background transparent -o out.png")
        alphas = self.decode("out.png")[3::4]
        self.assertGreater(sum(alphas[: len(alphas) // 2]), 10 * sum(alphas[len(alphas) // 2 :]))

    def test_mp4_has_the_asked_size_rate_and_length(self) -> None:
        self.succeed(f"render thermal {SMALL} --fps 29.97 --duration 2 -o out.mp4")
        (stream,) = json.loads(self.tool("ffprobe -v error -show_streams -of json out.mp4"))["streams"]
        self.assertEqual((stream["codec_name"], stream["pix_fmt"], stream["color_space"]), ("h264", "yuv420p", "bt709"))
        self.assertEqual((stream["width"], stream["height"], stream["nb_frames"]), (WIDTH, HEIGHT, "60"))
        self.assertEqual(Fraction(stream["r_frame_rate"]), Fraction(30000, 1001))

    def test_the_gl_device_needs_no_display(self) -> None:
        cpu, gl = (
            self.succeed(f"render thermal Warm {SMALL} --in 0.5 --at 0.5 --device {name} -o -")
            for name in ("cpu", "gl")
        )
        self.assertGreater(len(set(gl)), 100)
        self.assertLess(sum((a - b) ** 2 for a, b in zip(cpu, gl)) / FRAME, 255**2 / 10**3.5)  # 35 dB


class Times(ProgramTest):
    def test_frames_and_at_give_frames_of_the_whole(self) -> None:
        whole = self.succeed(f"{CLIP} -o -")
        self.assertNotEqual(whole[12 * FRAME : 13 * FRAME], whole[13 * FRAME : 14 * FRAME])
        self.assertSameBytes(self.succeed(f"{CLIP} --frames 12:15 -o -"), whole[12 * FRAME : 15 * FRAME])
        self.assertSameBytes(self.succeed(f"{CLIP} --frames 18: -o -"), whole[18 * FRAME :])
        self.succeed(f"{CLIP} --at 1.3 -o out.png")
        self.assertSameBytes(self.decode("out.png"), whole[13 * FRAME : 14 * FRAME])

    def test_a_part_keeps_its_own_numbers(self) -> None:
        self.succeed(f"{CLIP} --frames 9:11 -o f%d.png --readings part.jsonl")
        self.assertEqual(sorted(self.contents()), ["f10.png", "f9.png", "part.jsonl"])
        self.assertEqual([(line["frame"], line["time"]) for line in self.readings("part.jsonl")], [(9, 0.9), (10, 1)])

    def test_one_png_is_the_first_passages_poster(self) -> None:
        for effect in self.effects():
            with self.subTest(effect):
                self.succeed(
                    f"render {effect} One Two {SMALL} --background transparent -o out.png --readings out.jsonl"
                )
                (line,) = self.readings("out.jsonl")
                self.assertEqual(line["passage"], 0)
                self.assertGreater(sum(alpha > 64 for alpha in self.decode("out.png")[3::4]), WIDTH * HEIGHT / 50)

    def test_readings_follow_the_track_and_hold_what_describe_lists(self) -> None:
        track = [{"t": 0.5, "x": 0.25, "y": 0.5}, {"t": 1.5, "x": 0.75, "y": 0.5}, {"t": 1.75, "leave": True}]
        for effect in self.effects():
            self.write("scene.json", {"effect": effect, "pointer": track, "fps": 4, "duration": 2.5})
            self.succeed(f"render scene.json {SMALL} -o /dev/null --readings out.jsonl")
            lines = self.readings("out.jsonl")
            own = json.loads(self.succeed(f"describe {effect} --json"))["readings"]
            self.assertEqual(list(lines[0]), ["frame", "time", "pointer", "passage", *own])
            self.assertEqual([line["time"] for line in lines], [n / 4 for n in range(10)])
            self.assertEqual([lines[n]["pointer"] for n in (1, 4, 9)], [None, [0.5, 0.5], None])

    def test_a_terminal_sees_progress_and_a_log_sees_one_line(self) -> None:
        terminal, its_end = pty.openpty()
        self.addCleanup(os.close, terminal)
        process = self.start(f"{CLIP} -o out.rgba", stderr=its_end)
        os.close(its_end)
        shown = b""
        with contextlib.suppress(OSError):  # a terminal's end of file
            while more := os.read(terminal, 4096):
                shown += more
        self.assertEqual(process.wait(PATIENCE), 0)
        self.assertRegex(shown.decode(), r"1/20 frames.*100% \[#+\] 20/20 frames, 0:00 left")
        self.assertRegex(self.attempt(f"{CLIP} -o out.rgba").stderr.decode(), r"\AWrote 20 frames [^\r\n]*\n\Z")


class Input(ProgramTest):
    def still(self, arguments: str, piped: bytes = b"") -> bytes:
        return self.succeed(f"render {SMALL} --at 0.5 -o - {arguments}", input=piped)

    def test_each_flag_changes_the_frame_as_its_scene_key_does(self) -> None:
        preset = json.loads(self.succeed("describe dissolution --json"))["presets"][-1]
        plain = self.still("dissolution Hi")
        cases: tuple[tuple[str, dict[str, object]], ...] = (
            ("--seed 7", {"seed": 7}),
            ("--speed 0.5", {"speed": 0.5}),
            ("--font Anton", {"font": "Anton"}),
            (f"--preset {preset}", {"preset": preset}),
            ("--background navy", {"background": "navy"}),
            ("--set particles=900 --set ink=red", {"params": {"particles": 900, "ink": "red"}}),
        )
        for flag, key in cases:
            with self.subTest(flag):
                self.write("scene.json", dict(key, effect="dissolution", text="Hi"))
                frame = self.still(f"dissolution Hi {flag}")
                self.assertTrue(frame != plain)
                self.assertSameBytes(self.still("scene.json"), frame)

    def test_later_wins(self) -> None:
        scene = {"effect": "thermal", "text": "Old", "size": [64, 64], "params": {"half-life": 9, "intro": False}}
        self.write("scene.json", scene | {"pointer": "none"})
        self.assertSameBytes(
            self.still("scene.json New --pointer auto --set half_life=5 --set half_life=0.3"),
            self.still("thermal New --set intro=false --set half_life=0.3"),
        )

    def test_the_number_of_threads_changes_nothing(self) -> None:
        self.assertSameBytes(self.still("dissolution --threads 1"), self.still("dissolution --threads 5"))

    def test_a_scenes_files_are_found_beside_it(self) -> None:
        self.write("scenes/scene.json", {"effect": "dissolution", "text": ".", "background": "wall.png"})
        self.tool("ffmpeg -v error -f lavfi -i color=0x204060:8x8,format=rgb24 -frames:v 1 scenes/wall.png")
        for found, asked in zip(pixel(self.still("scenes/scene.json"), WIDTH, 0, 0), (0x20, 0x40, 0x60, 255)):
            self.assertAlmostEqual(found, asked, delta=1)  # dither

    def test_piped_lines_are_passages_however_they_were_saved(self) -> None:
        clip = "render dissolution --size 64x36 --fps 10 --in 0.1 --hold 0.1 --out 0.1 --set particles=500 -o -"
        typed = self.succeed(f"{clip} One 'Café two' Three")
        for piped in (
            "One\nCafé two\n",
            "\ufeffOne\r\n\r\nCafé two",
            "One\rCafé two\r",
            "\x1b[01;31m\x1b[KOne\x1b[m\x1b[K\n  Café two \n\n",
        ):
            self.assertSameBytes(self.succeed(f"{clip} - Three", input=piped.encode()), typed)

    def test_text_stays_text(self) -> None:
        for text, before in (("[a, b]", ""), ("-5", ""), ("- item", ""), ("play", ""), ("--seed", "--"), ("--", "--")):
            with self.subTest(text):
                self.write("scene.json", {"effect": "dissolution", "text": text})
                self.assertSameBytes(self.still(f"dissolution {before} '{text}'"), self.still("scene.json"))


class Files(ProgramTest):
    def test_a_name_is_only_a_name(self) -> None:
        names = ["$(touch x) `y`; 100%.mp4", "-i.mp4", "concat:a|b.MP4", "pipe:1.gif", "two words %d.webm"]
        for name in names:
            self.succeed(f"{CLIP} --frames 0:2 '--output={name}'")
            self.assertEqual(len(self.decode(name)), 2 * FRAME)
        self.assertEqual(sorted(self.contents()), names)

    def test_replacing_a_file_keeps_its_link_and_permissions(self) -> None:
        self.write("real.png", "earlier")
        (self.folder / "real.png").chmod(0o600)
        (self.folder / "link.png").symlink_to("real.png")
        self.succeed(f"{CLIP} --at 0 -o link.png")
        self.assertTrue((self.folder / "link.png").is_symlink())
        self.assertEqual((self.folder / "real.png").stat().st_mode & 0o777, 0o600)
        self.assertEqual(len(self.decode("real.png")), FRAME)
