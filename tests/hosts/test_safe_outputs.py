"""No output replaces an input, a take, or a file that the user did not name."""

import json
import os
import shutil
import signal
import wave

from program import PATIENCE, ProgramTest, wait_for
from test_bad_input import BAD_INPUT, FAILURE, Refusals

TINY = "--size 32x18 --fps 10"
LOST = "is an input, which would be lost"
LOGO = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4" cy="4" r="3"/></svg>'


class Inputs(Refusals):
    def setUp(self):
        super().setUp()
        self.environment["SDL_VIDEODRIVER"] = "dummy"
        self.succeed(f"render thermal Hi {TINY} --at 0 -o wall.png")
        self.write("logo.svg", LOGO)
        self.write("scene.json", {"effect": "thermal", "text": "Hi", "background": "wall.png"})

    def test_however_an_input_is_spelled_or_linked(self):
        (self.folder / "soft.png").symlink_to("wall.png")
        (self.folder / "here").symlink_to(".")
        os.link(self.folder / "wall.png", self.folder / "hard.png")
        for name in (
            "wall.png",
            "frames/../wall.png",
            "here/wall.png",
            "soft.png",
            "hard.png",
            self.folder / "wall.png",
        ):
            self.refuse(BAD_INPUT, f"render thermal {TINY} --background wall.png -o {name}", str(name), LOST)
        self.refuse(BAD_INPUT, f"render thermal {TINY} --background soft.png -o wall.png", "soft.png", LOST)

    def test_each_kind_of_input_in_each_command(self):
        shutil.copy(self.tool("fc-match --format %{file} 'DejaVu Sans'").decode(), self.folder / "font")
        with wave.open(str(self.folder / "song.mp4"), "wb") as song:
            song.setparams((1, 2, 8000, 0, "NONE", ""))
            song.writeframes(bytes(1600))
        for command in (
            f"render thermal {TINY} --audio song.mp4 -o song.mp4",
            f"render thermal {TINY} --image logo.svg -o new.png --readings logo.svg",
            f"render thermal {TINY} --font ./font -o new.png --readings font",
            f"render scene.json {TINY} -o new.png --readings scene.json",
            f"render scene.json {TINY} -o wall.png",
            f"render scene.json {TINY} --background red -o wall.png",
            f"demo {TINY} --duration 0.1 --audio song.mp4 --mute -o song.mp4",
            "play scene.json --record scene.json",
            "play scene.json --readings wall.png",
            "term scene.json --record scene.json",
        ):
            with self.subTest(command):
                self.refuse(BAD_INPUT, command, LOST)

    def test_a_page_spares_its_inputs_and_names_its_logo(self):
        (self.folder / "page.html").symlink_to("scene.json")
        self.refuse(BAD_INPUT, "page scene.json -o page.html", LOST)
        page = self.succeed("page thermal Acme --image logo.svg -o -")
        self.assertIn(b"<title>Acme</title>", page)

    def test_a_font_that_a_family_may_lead_to(self):
        self.refuse(BAD_INPUT, f"render thermal {TINY} -o new.png --readings Brand.ttf", "fonts are inputs")

    def test_redirected_streams(self):
        with open(self.folder / "out.jsonl", "rb") as text:
            self.refuse(BAD_INPUT, f"render thermal - {TINY} -o new.png --readings out.jsonl", LOST, stdin=text)
        with open(self.folder / "scene.json", "ab") as scene:
            self.refuse(BAD_INPUT, f"render scene.json {TINY} -o -", LOST, stdout=scene)

    def test_a_pattern_that_covers_an_input_or_the_readings(self):
        (self.folder / "frames/0090.png").symlink_to("../wall.png")
        clip = "render thermal Hi --size 96x54 --in 0.1 --hold 0.1 --out 0.1 --fps 10"
        for output in ("frames/%04d.png", "new/../frames/%04d.png"):
            self.refuse(BAD_INPUT, f"{clip} --background wall.png -o {output}", "0090.png", LOST)
        for readings in ("frames/0000.png", "frames/0002.png"):
            self.refuse(BAD_INPUT, f"{clip} -o frames/%04d.png --readings {readings}", "both name it")

    def test_two_outputs_that_are_one_file(self):
        os.link(self.folder / "out.png", self.folder / "hard")
        (self.folder / "soft").symlink_to("new.png")
        for outputs in ("-o out.png --readings hard", "-o new.png --readings soft"):
            self.refuse(BAD_INPUT, f"render thermal {TINY} {outputs}", "both name it")
        self.refuse(BAD_INPUT, "play thermal --record new.json --readings ./new.json", "both name it")
        self.succeed(f"render thermal {TINY} --at 0 -o /dev/null --readings /dev/null")

    def test_a_batch_spares_the_inputs_of_every_row_in_every_shard(self):
        self.write("rows.csv", "name,text,background\nwall,A,\nother,B,wall.png\n")
        batch = f"batch thermal rows.csv {TINY}"
        for flags in ("-o '{name}.png'", "-o '{name}.png' --shard 1/2", "-o 'new/../{name}.png' --force"):
            self.refuse(BAD_INPUT, f"{batch} {flags}", "rows.csv:2: ", LOST)
        (self.folder / "other.png").symlink_to("rows.csv")
        self.write("rows.csv", "name,text,background\nA,A,\nother,B,wall.png\n")
        self.refuse(BAD_INPUT, f"{batch} -o '{{name}}.png'", "rows.csv:3: ", LOST)
        os.link(self.folder / "wall.png", self.folder / "frames/A-7.png")
        self.refuse(BAD_INPUT, f"{batch} --duration 0.2 -o 'frames/{{name}}-%d.png' --shard 1/2", "A-7.png", LOST)

    def test_rows_whose_frames_run_into_each_other(self):
        self.write("rows.csv", "text\nA\nA1\n")
        command = f"batch thermal rows.csv {TINY} --duration 1.2 -o '{{text}}%d.png'"
        self.refuse(BAD_INPUT, command, "A10.png is also the output of line 3")


class EarlierFiles(ProgramTest):
    def test_each_take_is_kept_and_the_newest_has_the_name(self):
        self.environment["SDL_VIDEODRIVER"] = "dummy"
        for word in ("One", "Two", "Three"):
            said = self.attempt(f"play thermal {word} {TINY} --device cpu --duration 0.1 --record take.json").stderr
        self.assertIn(b"Kept the earlier take.json as take-2.json", said)
        takes = {name: json.loads(content)["text"] for name, content in self.contents().items()}
        self.assertEqual(takes, {"take.json": ["Three"], "take-1.json": ["One"], "take-2.json": ["Two"]})

    def test_demo_leaves_a_demo_mp4_alone(self):
        self.write("demo.mp4", "mine")
        self.assertIn(b"to demo-1.mp4", self.attempt(f"demo Hi {TINY} --duration 0.1 --mute").stderr)
        self.assertEqual(self.contents()["demo.mp4"], b"mine")
        self.assertEqual(len(self.decode("demo-1.mp4")), len(self.effects()) * 32 * 18 * 4)


class Sequences(ProgramTest):
    def render(self, flags):
        self.succeed(f"render thermal Hi {TINY} {flags}")
        return sorted(self.contents())

    def test_a_shorter_one_removes_the_frames_past_its_end_and_no_other_file(self):
        others = ["f4.png", "f004.png", "f04.jpg", "f04.png.bak", "g04.png", "f-4.png", "f20240101.png", "f100.png"]
        for name in others:
            self.write(name, "mine")
        self.render("--duration 0.6 -o f%02d.png")
        before = self.render("--duration 2 --frames 15:17 -o f%02d.png")
        for part in ("--frames 0:", "--shard 1/1", "--at 0"):
            self.assertEqual(self.render(f"--duration 0.2 {part} -o f%02d.png"), before)
        self.assertEqual(self.render("--duration 0.2 -o f%02d.png"), sorted(others + ["f00.png", "f01.png"]))

    def test_old_frames_with_more_digits_go_too(self):
        self.render("--duration 1.3 -o %d.png")
        self.assertEqual(self.render("--duration 0.2 -o %d.png"), ["0.png", "1.png"])

    def test_a_failed_render_removes_nothing(self):
        before = self.render("--duration 0.4 -o %d.png")
        result = self.attempt(f"render thermal Hi {TINY} --duration 0.2 -o %d.png --readings /dev/full")
        self.assertEqual((result.returncode, sorted(self.contents())), (FAILURE, before))

    def test_frames_may_be_hard_links_to_each_other(self):
        self.write("0.png", "blank")
        os.link(self.folder / "0.png", self.folder / "1.png")
        self.assertEqual(self.render("--duration 0.2 -o %d.png"), ["0.png", "1.png"])

    def test_a_per_cent_sign_in_words_is_no_pattern(self):
        posters = ["50%discount.png", "my%20dog.png", "plan%20d.png", "10%déduit.png", "100%.png"]
        for name in posters:
            self.render(f"--in 0.1 --hold 0.1 --out 0.1 -o {name}")
        self.assertEqual(sorted(self.contents()), sorted(posters))
        for pattern, first in (
            ("a%04dleft.png", "a0000left.png"),
            ("b%d_left.png", "b0_left.png"),
            ("50%%%3d.png", "50%000.png"),
        ):
            self.assertIn(first, self.render(f"--duration 0.1 -o {pattern}"))

    def stopped_run(self, output):
        """It has hidden drafts, and goes no further until its readings are read."""
        before = set(self.folder.glob(".*.part"))
        process = self.start(f"render thermal Hi {TINY} --duration 80000 --frames 100: -o {output} --readings -")
        wait_for("a draft", lambda: set(self.folder.glob(".*.part")) - before)
        process.send_signal(signal.SIGSTOP)
        os.waitid(os.P_PID, process.pid, os.WSTOPPED)
        return process, set(self.folder.glob(".*.part")) - before

    def test_the_next_run_clears_a_killed_ones_drafts_and_spares_a_running_ones(self):
        running, its_drafts = self.stopped_run("%d.png")
        killed, _ = self.stopped_run("%d.png")
        killed.kill()
        killed.wait(PATIENCE)
        self.render("--duration 0.2 -o %d.png")
        self.assertEqual(set(self.folder.glob(".*.part")), its_drafts)
        running.kill()
        running.wait(PATIENCE)
        self.assertEqual(self.render("--duration 0.2 -o %d.png"), ["0.png", "1.png"])

    def test_the_drafts_of_another_machine_stay_while_they_are_fresh(self):
        theirs = [".wordmatter-locks/elsewhere", ".wordmatter-elsewhere-0.part"]
        for name in theirs:
            self.write(name, "")
        os.utime(self.folder / theirs[0], (0, 0))
        self.assertLessEqual(set(theirs), set(self.render("--at 0 -o a.png")))
        os.utime(self.folder / theirs[1], (0, 0))
        self.assertEqual(self.render("--at 0 -o a.png"), ["a.png"])


class Words(Refusals):
    def test_text_beside_an_image_is_refused_but_in_a_scene(self):
        self.write("logo.svg", LOGO)
        self.write("scene.json", {"effect": "thermal", "text": "Acme", "image": "logo.svg"})
        for call in ("thermal Acme --image logo.svg", "scene.json Acme"):
            for command in (f"render {call} -o new.png", f"play {call}", f"term {call}"):
                self.refuse(BAD_INPUT, command, '"Acme" would not show', "logo.svg")
        self.refuse(BAD_INPUT, "demo Acme --image logo.svg", "would not show")
        self.succeed(f"render scene.json {TINY} --at 0 -o new.png")

    def test_a_row_shows_the_users_words_or_is_refused(self):
        self.write("logo.svg", LOGO)
        for table, flags, words in (
            ("name,ink\nAnn,red\n", "", 'rows.csv:1: has no "text" column'),
            ("name,image\nAnn,logo.svg\nBo,\n", "", 'rows.csv:3: column 2 ("image"): is blank'),
            ("name,text,image\nAnn,Hi,logo.svg\n", "", "would not show"),
            ("name,text\nAnn,Hi\n", "--image logo.svg", "would not show"),
        ):
            self.write("rows.csv", table)
            self.refuse(BAD_INPUT, f"batch thermal rows.csv {TINY} {flags} -o '{{name}}.png'", words)
        self.write("rows.csv", "name,ink\nAnn,red\n")
        self.write("scene.json", {"effect": "thermal", "text": "Hi"})
        for what in ("scene.json", "thermal --image logo.svg"):
            self.succeed(f"batch {what} rows.csv {TINY} --at 0 -o '{{name}}.png'")
