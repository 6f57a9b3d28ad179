"""The plug-ins, in melt, in ffmpeg and in a host of the test's own."""

import ctypes
import math
import shutil
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

from frei0r_host import BUILD, HEIGHT, WIDTH, Instance, standard_error
from program import ProgramTest

BYTES = WIDTH * HEIGHT * 4
CLEAR = bytes(BYTES)
SMALL = f"--size {WIDTH}x{HEIGHT} --background transparent"


class PluginTest(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.environment["FREI0R_PATH"] = str(BUILD / "frei0r-1")

    def test_frames_in_any_order_from_two_threads_are_those_of_render(self) -> None:
        for effect in self.effects():
            with self.subTest(effect):
                film = self.succeed(f"render {effect} Go {SMALL} --fps 23.976 --frames 0:40 -o -")

                def scrub(numbers: list[int]) -> dict[int, bytes]:
                    instance = Instance(effect, text="Go")
                    return {number: instance.frame(number * 1001 / 24000) for number in numbers}

                with ThreadPoolExecutor() as pool:
                    for frames in pool.map(scrub, [[39, 12, 13, 0], [25, 2, 37, 24]]):
                        for number, frame in frames.items():
                            self.assertSameBytes(frame, film[number * BYTES : (number + 1) * BYTES])
                self.assertNotEqual(film[-BYTES:], CLEAR)

    def test_controls_mean_what_the_flags_do(self) -> None:
        instance = Instance(
            "sidechain",
            text=r"A\nB\n\nC\\n",
            font="Manrope",
            preset="dub",
            duration="3",
            accent="0x20ff80ff",
            ink="0xf6f3ffff",  # the default, as Kdenlive sends it, which must not undo the preset
            bpm="118.00",
            params="tracking 0.1; align=left",
            in_time="0.2",
            seed="5",
        )
        flags = "--font Manrope --preset dub --duration 3 --set accent=#20ff80 --set tracking=0.1 --set align=left"
        for time in (0.7, 2.0):
            still = self.succeed(f"render sidechain 'A\nB' 'C\\n' {SMALL} {flags} --in 0.2 --seed 5 --at {time} -o -")
            self.assertNotEqual(still, CLEAR)
            self.assertSameBytes(instance.frame(time), still)

    def test_a_template_takes_fields_and_a_layers_parameter(self) -> None:
        instance = Instance("bounce", scene="lower-third", params="fields.name Ada; fields.role Cook; role.panel red")
        flags = "--field name=Ada --field role=Cook --set role.panel=red"
        still = self.succeed(f"render lower-third {SMALL} {flags} --at 2 -o -")
        self.assertNotEqual(still, self.succeed(f"render lower-third {SMALL} --at 2 -o -"))
        self.assertSameBytes(instance.frame(2), still)

    def test_the_frame_is_clear_after_the_duration_unless_it_loops(self) -> None:
        instance = Instance("sidechain", text="Go", duration="2", background="red")
        self.assertNotEqual(instance.frame(1.9), CLEAR)
        self.assertEqual(instance.frame(2), CLEAR)
        instance.set(loop="true")
        self.assertNotEqual(instance.frame(2), CLEAR)

    def test_a_bad_value_is_told_once_and_the_last_good_one_stays(self) -> None:
        instance = Instance("sidechain", text="Go", ink="red")
        good = instance.frame(1)
        mistakes: dict[str, str | bytes] = {
            "text": b"caf\xe9",
            "font": "No Such Family",
            "preset": "nope",
            "duration": "-1",
            "ink": "blurple",
            "params": "bpm 9999",
            "scene": "/no/such.json",
            "time_unit": "frames",
        }
        for name, value in mistakes.items():
            with self.subTest(name), standard_error() as said:
                instance.set(**{name: value})
                self.assertSameBytes(instance.frame(1), good)
                self.assertSameBytes(instance.frame(1), good)
            self.assertEqual(len(said), 1, said)

    def test_good_values_are_taken_even_when_they_come_with_a_bad_one(self) -> None:
        with standard_error() as said:
            frame = Instance("sidechain", text="Go", ink="blurple", accent="lime").frame(1)
        self.assertRegex(said[0], '^wordmatter_sidechain: sidechain.ink: no colour "blurple"')
        self.assertSameBytes(frame, Instance("sidechain", text="Go", accent="lime").frame(1))

    def test_words_that_cannot_be_read_are_not_replaced_by_the_sample(self) -> None:
        for plugin, good, bad in [
            ("template", {"scene": "clean"}, {"captions": "/no/such.srt"}),
            ("sidechain", {}, {"captions": "/no/such.srt"}),
            ("sidechain", {}, {"image": "/no/such.png"}),
            ("sidechain", {}, {"scene": "/no/such.json"}),
            ("sidechain", {}, {"text": b"caf\xe9"}),
        ]:
            with self.subTest(f"{plugin} {bad}"), standard_error():
                instance = Instance(plugin, **good, **bad)
                self.assertEqual(instance.frame(1), CLEAR)
                instance.set(**dict.fromkeys(bad, ""))
                self.assertNotEqual(instance.frame(1), CLEAR)

    def test_wild_calls_do_not_take_the_host_down(self) -> None:
        instance = Instance("sidechain")
        for time in (math.nan, -1, math.inf, 1e12):
            self.assertEqual(instance.frame(time), CLEAR)
        text = ctypes.c_char_p(b"x")
        for index in (-1, 9999):
            instance.plugin.f0r_set_param_value(instance.handle, ctypes.byref(text), index)
        instance.plugin.f0r_set_param_value(instance.handle, ctypes.byref(ctypes.c_char_p()), 0)
        instance.plugin.f0r_set_param_value(None, None, 0)
        instance.plugin.f0r_update(None, ctypes.c_double(0), None, None)
        self.assertSameBytes(instance.frame(1), Instance("sidechain").frame(1))
        with standard_error() as said:
            self.assertEqual(Instance("sidechain", (8, 8)).frame(1), bytes(256))
        self.assertIn("size", said[0])

    def test_the_places_that_ffmpeg_goes_by_stay(self) -> None:
        first = """text font preset duration params ink accent background box in_time hold_time out_time speed seed loop
                   image audio scene time_unit""".split()
        for effect in self.effects():
            names = Instance(effect).names
            self.assertEqual(names[: len(first)], first)
            self.assertFalse({"in", "out", "threads", "disable", "hide"} & set(names), "MLT acts on these")

    def test_ffmpeg_gets_the_frames_of_render(self) -> None:
        source = f"frei0r_src={WIDTH}x{HEIGHT}:30:wordmatter_sidechain:Go"
        frames = self.tool(f"ffmpeg -v error -f lavfi -i {source} -frames:v 40 -f rawvideo -pix_fmt rgba -")
        self.assertSameBytes(frames, self.succeed(f"render sidechain Go {SMALL} --fps 30 --frames 0:40 -o -"))

    def test_ffmpeg_gives_a_template_and_its_fields_first(self) -> None:
        source = f"frei0r_src={WIDTH}x{HEIGHT}:1:wordmatter_template:lower-third|fields.name Ada"
        frames = self.tool(f"ffmpeg -v error -f lavfi -i '{source}' -frames:v 3 -f rawvideo -pix_fmt rgba -")
        self.assertSameBytes(frames[-BYTES:], self.succeed(f"render lower-third {SMALL} --field name=Ada --at 2 -o -"))

    def make_clip(self) -> None:
        """It goes on well past the frame that is read: a threaded melt on a busy machine has ended early."""
        self.tool("ffmpeg -v error -f lavfi -i color=0x204060:640x360:2:d=8 -c:v ffv1 clip.mkv")

    def assert_words_over_clip(self, name: str) -> None:
        self.tool(f"'{BUILD}/tests/support/read_words' reads {name} 'Open late'")
        for found, expected in zip(self.decode(name)[:3], (0x20, 0x40, 0x60)):
            self.assertAlmostEqual(found, expected, delta=8, msg="the clip shows in the corner")

    def test_ffmpeg_puts_it_over_a_clip(self) -> None:
        self.make_clip()
        graph = (
            "frei0r_src=640x360:2:wordmatter_dissolution:'Open late|||3|||||||2'[words];[0][words]overlay=shortest=1"
        )
        self.tool(f'ffmpeg -v error -i clip.mkv -filter_complex "{graph}" -start_number 0 %d.png')
        self.assert_words_over_clip("3.png")

    def assert_melt_puts_it_late_over_a_clip(self, words: str) -> None:
        """From two threads, and later than its own duration."""
        self.make_clip()
        output = "avformat:%d.png vcodec=png start_number=0 real_time=-2 an=1"
        self.tool(f"melt -silent clip.mkv -track -blank 6 {words} -transition composite -consumer {output}")
        self.assert_words_over_clip("10.png")

    def test_melt_plays_it_from_where_it_is_placed(self) -> None:
        controls = "'producer.text=Open late' producer.duration=3 producer.hold_time=2"
        self.assert_melt_puts_it_late_over_a_clip(f"consumer:frei0r.wordmatter_thermal out=5 {controls}")

    def test_an_mlt_file_plays_from_where_it_is_placed_at_the_projects_rate(self) -> None:
        words = "frei0r.wordmatter_thermal 'text=Open late' duration=3 hold_time=2"
        ends = "length=00:00:03.000 out=00:00:02.960"
        self.tool(f"melt -silent {words} {ends} -consumer xml:title.mlt no_profile=1 time_format=clock")
        self.assert_melt_puts_it_late_over_a_clip("title.mlt")

    def test_mlt_reads_its_descriptions(self) -> None:
        shutil.copytree("/usr/share/mlt-7", self.folder / "mlt", ignore=shutil.ignore_patterns("lumas", "presets"))
        shutil.copytree(BUILD / "editors/mlt-7", self.folder / "mlt", dirs_exist_ok=True)
        self.environment["MLT_DATA"] = str(self.folder / "mlt")
        told = self.tool("melt -query producer=frei0r.wordmatter_thermal").decode()
        for name in set(Instance("thermal").names) - {"_preview", "resource"}:
            self.assertIn(f"identifier: {name}\n", told)
        self.assertIn("- glacier\n", told)

    def test_kdenlives_defaults_are_good_and_leave_a_preset_alone(self) -> None:
        for effect in self.effects():
            generator = ElementTree.parse(BUILD / f"editors/kdenlive/generators/wordmatter_{effect}.xml").getroot()
            self.assertEqual(generator.get("tag"), f"frei0r.wordmatter_{effect}")
            widgets = {widget.attrib["name"]: widget.attrib for widget in generator.iter("parameter")}
            chosen = {"text": "Go", "preset": widgets["preset"]["paramlist"].split(";")[-1]}
            defaults = {name: widget["default"] for name, widget in widgets.items() if name != "_preview"}
            with standard_error() as said:
                frame = Instance(effect, **defaults | chosen).frame(0.5)
            self.assertEqual(said, [])
            times = {name: defaults[name] for name in ("duration", "out_time")}
            self.assertSameBytes(frame, Instance(effect, (WIDTH, HEIGHT), **times | chosen).frame(0.5))
