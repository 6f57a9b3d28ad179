"""Each mistake ends with one line that names it and the right status, and changes no file."""

import os
import pty
import resource
import signal
from pathlib import Path
from typing import Any

from program import PATIENCE, ProgramTest, wait_for

BAD_INPUT = 2
FAILURE = 1

SHORT = "--size 320x180 --fps 30 --duration 3"


class Refusals(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        for name in ("out.png", "out.mp4", "out.rgba", "out.jsonl", "take.json", "frames/0000.png"):
            self.write(name, f"the earlier {name}")

    def assertOneLine(self, said: bytes, *words: str) -> None:
        self.assertRegex(said.decode(), r"\Awordmatter: [^\x00-\x1f]+\n\Z")
        for word in words:
            self.assertIn(word, said.decode())

    def refuse(self, status: int, command: str, *words: str, **options: Any) -> str:
        before = self.contents()
        result = self.attempt(command, **options)
        self.assertEqual(result.returncode, status, f"{command}: {result.stderr!r}")
        self.assertOneLine(result.stderr, *words)
        self.assertFalse(result.stdout)
        self.assertEqual(self.contents(), before)
        return result.stderr.decode()

    def refuse_render(self, arguments: str, *words: str, **options: Any) -> str:
        return self.refuse(BAD_INPUT, f"render -o out.png --readings out.jsonl {arguments}", *words, **options)


class BadInput(Refusals):
    def test_an_unknown_name_gives_the_nearest_one(self) -> None:
        self.refuse_render("termal", '"termal"', 'did you mean "thermal"')
        self.refuse(BAD_INPUT, "describe disolution", 'did you mean "dissolution"')
        self.refuse_render("thermal --set halflife=2", '"halflife"', 'did you mean "half_life"')
        self.assertNotIn("did you mean", self.refuse_render("thermal --preset nonesuch", '"nonesuch". Use '))
        self.refuse_render("thermal --sise=64x64", '"--sise"', 'did you mean "--size"')
        self.refuse_render("thermal --device gpu", '"gpu"', "auto, cpu or gl")
        self.refuse_render("thermal --pointer asist", 'did you mean "assist"')
        self.refuse(BAD_INPUT, "rendr thermal", 'did you mean "render"')

    def test_a_mistake_in_a_scene_names_the_file(self) -> None:
        for scene, words in (
            ({"effect": "termal"}, 'did you mean "thermal"'),
            ({"effect": "thermal", "durration": 2}, 'did you mean "duration"'),
            ({"effect": "thermal", "params": {"halflife": 2}}, 'did you mean "half_life"'),
            ({"effect": "thermal", "events": [{"t": 1, "set": {"halflife": 2}}]}, 'did you mean "half_life"'),
            ({"effect": "thermal", "pointer": [{"t": 0, "x": 7, "y": 0}]}, "pointer[0].x"),
            ({"text": "Hello"}, '"effect" is missing'),
        ):
            with self.subTest(scene):
                self.write("scene.json", scene)
                self.refuse_render("scene.json", "scene.json: ", words)

    def test_a_mistake_in_a_flag_does_not_blame_the_scene(self) -> None:
        self.write("scene.json", {"effect": "thermal"})
        for flag in ("--size 1x1", "--set halflife=2", "--preset nonesuch", "--font gone.ttf", "' '"):
            self.assertNotIn("scene.json", self.refuse_render(f"scene.json {flag}"))

    def test_broken_json_names_the_file_and_line(self) -> None:
        self.write("scene.json", '{\n"effect": "thermal",\n"seed": 1 2\n}')
        self.assertRegex(self.refuse_render("scene.json"), r"scene\.json(:|, line |: line )3\b")
        self.refuse_render("gone.json", "gone.json", "No such file")

    def test_nan_is_no_number(self) -> None:
        for flag in ("--set half_life=", "--duration ", "--fps ", "--speed ", "--seed ", "--at ", "--threads "):
            for value in ("NaN", "inf"):
                self.refuse_render(f"thermal {flag}{value}", flag.strip("-= ").split()[-1], f'"{value}" is not')
        self.write("scene.json", '{"effect": "thermal",\n"speed": NaN}')
        self.refuse_render("scene.json", "scene.json")

    def test_a_value_out_of_range_gives_the_range(self) -> None:
        self.refuse_render("thermal --set half_life=-2", "thermal.half_life: -2 s is out of range; use ")
        self.refuse_render("thermal --fps 241", "1 to 240")
        self.refuse_render("thermal --duration 86401", "24 hours")
        self.refuse_render("thermal --at -1", "--at", "0 to 86400 s")
        self.refuse_render("thermal --threads 0", "--threads", "1 to ")
        self.refuse_render("dissolution --set particles=4000001", "4000000")
        self.refuse(BAD_INPUT, f"render thermal Warm {SHORT} --frames 80:91 -o out.mp4", "90 frames")

    def test_a_size_past_the_limit(self) -> None:
        for size in ("8193x1080", "1920x15", "99999999999x99999999999"):
            self.refuse_render(f"thermal --size {size}", "16 to 8192")

    def test_a_missing_or_damaged_font(self) -> None:
        self.refuse_render("thermal --font gone.ttf", "gone.ttf", "No such file")
        self.refuse_render("thermal --font 'Nonesuch Grotesk'", "Nonesuch Grotesk")
        whole = Path(self.tool("fc-match --format %{file} 'DejaVu Sans'").decode()).read_bytes()
        for name, content in (("cut.ttf", whole[:2000]), ("empty.otf", b""), ("noise.woff2", b"wOF2" + bytes(200))):
            self.write(name, content)
            self.refuse_render(f"thermal --font {name}", name)

    def test_a_missing_or_damaged_background(self) -> None:
        self.refuse_render("thermal --background gone.png", "gone.png", "No such file")
        self.refuse_render("thermal --background frames/0000.png", "frames/0000.png", "not a PNG")

    def test_blank_text(self) -> None:
        for text in ("''", "'  \t '", "Hello ''"):
            self.refuse_render(f"thermal {text}", "blank")
        for piped in (b"", b"\n \r\n"):
            self.refuse_render("thermal -", "standard input", "blank", input=piped)

    def test_too_much_text(self) -> None:
        self.refuse_render("thermal " + "x" * 20001, "20000 characters")
        self.refuse_render("thermal -", "limit of 1000", input=b"word\n" * 1001)
        with open("/dev/zero", "rb") as endless:
            self.refuse_render("thermal -", "20000 characters", stdin=endless)

    def test_piped_text_in_another_encoding_names_the_line(self) -> None:
        self.refuse_render("thermal -", "line 2", "UTF-8", input="one\r\ncafé\r\n".encode("latin-1"))

    def test_a_wrong_call(self) -> None:
        for command, words in (
            ("thermal Hello", "put render or play before it"),
            ("render -o out.png", "thermal"),
            ("render thermal", "add -o"),
            ("render thermal -o", "-o needs a value"),
            ("render thermal -o ''", "empty"),
            ("render thermal -o out.avi", "use .mp4"),
            ("render thermal -o frames", "use .mp4"),
            ("render thermal -o frames/%d-%d.png", "one number"),
            ("render thermal -o out.png --set half_life", "NAME=VALUE"),
            ("render thermal -o out.png --at 1 --frames 0:1", "use one"),
            ("render thermal -o out.png --frames 0:2", "frames/%04d.png"),
            ("render thermal -o out.mp4 --frames 5", "A:B"),
            ("render thermal -o out.mp4 --shard 0/4", "counting from 1"),
            ("render thermal -o out.mp4 --shard 5/4", "I/N"),
            ("render thermal -o out.mp4 --shard 1/4 --frames 0:3", "at most 3"),
            ("render thermal -o out.png --shard 1/4 --at 1", "use one"),
            ("render thermal -o out.mp4 --quality 80", "draft, normal, high or best"),
            ("render thermal -o out.mp4 --motion-blur 400", "0 to 360 degrees"),
            ("batch thermal -o out.png", "table"),
            ("batch thermal gone.csv -o out.png", "No such file"),
            ("render thermal -o out.mp4 --frames 5:5", "A:B"),
            ("render thermal -o out.mp4 --readings ./out.mp4", "both name it"),
            ("render thermal -o - --readings -", "both name it"),
            ("render thermal -o out.mp4 -yes", "after --"),
            ("play thermal --record take.json --set halflife=2", "half_life"),
            ("describe", "thermal"),
            ("list thermal", 'did not expect "thermal"'),
        ):
            with self.subTest(command):
                self.refuse(BAD_INPUT, command, words)

    def test_mp4_refuses_what_it_cannot_hold_with_advice(self) -> None:
        for background in ("transparent", "'#00000080'"):
            command = f"render thermal --background {background} -o out.mp4"
            self.refuse(BAD_INPUT, command, "out.mp4: H.264 has no transparency", ".mov, .webm", "PNG sequence")
        self.refuse(BAD_INPUT, "render thermal --size 321x180 -o out.mp4", "--size 322x180")

    def test_raw_frames_are_kept_off_a_terminal(self) -> None:
        for end in (ends := pty.openpty()):
            self.addCleanup(os.close, end)
        self.refuse(BAD_INPUT, f"render thermal Warm {SHORT} -o -", "terminal", stdout=ends[1])

    def test_a_name_cannot_break_the_line_or_drive_the_terminal(self) -> None:
        self.refuse_render("'two\nlines\x1b[2J.json'", "No such file")


class Failures(Refusals):
    def test_no_ffmpeg(self) -> None:
        self.environment["PATH"] = str(self.folder)
        self.refuse(FAILURE, f"render thermal Warm {SHORT} -o out.mp4", "ffmpeg", "install")

    def test_ffmpeg_gives_up(self) -> None:
        self.write("ffmpeg", "#!/bin/sh\necho \"Unknown encoder 'libx264'\" >&2\necho More >&2\nexit 1\n")
        (self.folder / "ffmpeg").chmod(0o755)
        self.environment["PATH"] = str(self.folder)
        self.refuse(FAILURE, f"render thermal Warm {SHORT} -o out.mp4", "out.mp4", "Unknown encoder 'libx264'")

    def test_ffmpeg_dies_midway(self) -> None:
        for ending, words in (("kill -KILL $$", "ffmpeg was ended by a signal"), ("exit 0", "before the last frame")):
            self.write("bin/ffmpeg", f"#!/bin/sh\nhead -c 500000 >/dev/null\n{ending}\n")
            (self.folder / "bin/ffmpeg").chmod(0o755)
            self.environment["PATH"] = f"{self.folder}/bin:{os.defpath}"
            for output in ("out.mp4", "out.gif"):
                self.refuse(FAILURE, f"render thermal Warm {SHORT} -o {output}", output, words)

    def test_no_display(self) -> None:
        self.refuse(FAILURE, "play thermal --record take.json --readings new.jsonl", "no display", "render")

    def test_a_missing_folder(self) -> None:
        self.refuse(FAILURE, f"render thermal Warm {SHORT} -o gone/out.mp4", "gone/out.mp4", "No such file")

    def test_a_full_disk(self) -> None:
        for name in ("full.png", "full.mp4", "full.rgba", "frames/0007.png"):
            (self.folder / name).symlink_to("/dev/full")
        for output in ("full.png", "full.mp4", "full.rgba", "frames/%04d.png", "out.mp4 --readings full.rgba"):
            with self.subTest(output):
                self.refuse(FAILURE, f"render thermal Warm {SHORT} -o {output}", "No space left on device")

    def test_a_disk_that_fills_part_way(self) -> None:
        # A limit on a file's size fails a write half done, as a filling disk does, and needs no privilege.
        def limit() -> None:
            resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000))

        for output in ("out.png", "out.mp4", "out.rgba", "frames/%04d.png", "new/folder/%04d.png"):
            with self.subTest(output):
                self.refuse(FAILURE, f"render thermal Warm {SHORT} -o {output}", "File too large", preexec_fn=limit)

    def has_begun_to_write(self) -> bool:
        return any(draft.stat().st_size > 0 for draft in self.folder.rglob(".*.part"))

    def test_ctrl_c(self) -> None:
        before = self.contents()
        for number, output in (
            (signal.SIGINT, "out.mp4"),
            (signal.SIGINT, "frames/%04d.png"),
            (signal.SIGINT, "new/%04d.png"),
            (signal.SIGTERM, "out.rgba"),
            (signal.SIGTERM, "out.mov"),
        ):
            with self.subTest(output):
                command = f"render thermal Warm --size 160x90 --duration 80000 -o {output} --readings out.jsonl"
                process = self.start(command, start_new_session=True)
                wait_for("the first bytes", self.has_begun_to_write)
                children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
                self.assertEqual(len(children), output.startswith("out.m"))
                os.killpg(process.pid, number)  # as a terminal does
                _, said = process.communicate(timeout=PATIENCE)
                self.assertEqual(process.returncode, FAILURE)
                self.assertOneLine(said, "interrupted")
                self.assertFalse(any(Path("/proc", child).exists() for child in children))
                self.assertEqual(self.contents(), before)

    def test_a_reader_that_leaves_ends_it_quietly(self) -> None:
        process = self.start("render thermal Warm --size 160x90 --duration 80000 -o -")
        assert process.stdout and process.stderr
        process.stdout.read(1)
        process.stdout.close()
        self.assertEqual(process.wait(PATIENCE), FAILURE)
        self.assertEqual(process.stderr.read(), b"")
