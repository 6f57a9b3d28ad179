"""What Kdenlive and Shotcut do with the plug-ins, repeated in melt: fill in a dialogue, save a clip, and render it."""

import shlex
from pathlib import Path
from xml.etree import ElementTree

from frei0r_host import BUILD, Instance, standard_error
from program import ROOT, ProgramTest

MENU = BUILD / "editors/kdenlive/generators"
SIZE = (320, 180)
PROFILE = """description=small\nwidth=320\nheight=180\nframe_rate_num=2\nframe_rate_den=1\nprogressive=1\ncolorspace=709
sample_aspect_num=1\nsample_aspect_den=1\ndisplay_aspect_num=16\ndisplay_aspect_den=9\n"""


def dialogue(entry: Path) -> tuple[str, dict[str, str]]:
    """The plug-in that an entry of Kdenlive's menu opens, and the values that its dialogue begins with."""
    generator = ElementTree.parse(entry).getroot()
    values = {
        widget.attrib["name"]: widget.attrib["value" if widget.get("type") == "fixed" else "default"]
        for widget in generator.iter("parameter")
    }
    return generator.attrib["tag"].removeprefix("frei0r.wordmatter_"), values


class MltProjectTest(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.environment["FREI0R_PATH"] = str(BUILD / "frei0r-1")
        self.write("profile", PROFILE)
        self.write("talk.srt", "1\n00:00:01,000 --> 00:00:03,000\nOpen late\n")

    def save(self, plugin: str, values: dict[str, str]) -> dict[str, str]:
        """Writes clip.mlt, and gives the properties that MLT kept in it."""
        settings = shlex.join(f"{name}={value}" for name, value in values.items())
        self.tool(f"melt -silent -profile ./profile frei0r.wordmatter_{plugin} {settings} -consumer xml:clip.mlt")
        properties = ElementTree.parse(self.folder / "clip.mlt").iterfind("producer/property")
        return {saved.attrib["name"]: saved.text or "" for saved in properties}

    def assert_saved_clip_is(self, entry: str, typed: dict[str, str], command: str) -> None:
        """The clip begins 3 s into a timeline, and is compared 2 s later with what the command renders."""
        plugin, values = dialogue(MENU / f"{entry}.xml")
        self.save(plugin, values | typed | {"length": "10", "out": "9"})
        output = f"avformat:{self.folder}/%d.png vcodec=png pix_fmt=rgba mlt_image_format=rgba start_number=0 real_time=-1 an=1"
        # From another working folder, as when the project is opened again from a file manager.
        self.tool(
            f"env -C / melt -silent -profile {self.folder}/profile -blank 5 {self.folder}/clip.mlt -consumer {output}"
        )
        expected = self.succeed(f"render {command} --size 320x180 --at 2 -o -")
        self.assertGreater(len(set(expected)), 16, "the words are there")
        self.assertSameBytes(self.decode("10.png"), expected)

    def test_mlt_neither_sets_nor_drops_any_control(self) -> None:
        for plugin in [*self.effects(), "template"]:
            with self.subTest(plugin):
                names = set(Instance(plugin).names)
                self.assertEqual(names & set(self.save(plugin, {})), {"resource"}, "which only MLT sets")
                values = {name: f"a {name}" for name in names}
                saved = self.save(plugin, values)
                self.assertEqual({name for name in names if saved.get(name) != values[name]}, {"_preview"})

    def test_a_parameter_with_one_of_mlts_names_lasts_under_another(self) -> None:
        flags = "--duration 5 --background transparent --set height=-0.25 --in 2.5 --out 1.4"
        typed = {"text": "Go", "bounce_height": "-0.25", "in_time": "2.5"}
        self.assert_saved_clip_is("wordmatter_bounce", typed, f"bounce Go {flags}")

    def test_a_saved_template_has_its_fields_and_leaves_out_an_emptied_one(self) -> None:
        typed = {"fields.name": "0xdeadbeef", "fields.role": "", "fields.colour": "0x20ff80ff"}
        flags = "--field name=0xdeadbeef --field role= --field colour=#20ff80 --duration 5"
        self.assert_saved_clip_is("wordmatter-lower-third", typed, f"lower-third {flags}")

    def test_a_saved_countdown_counts_real_seconds(self) -> None:
        self.assert_saved_clip_is("wordmatter-countdown", {"fields.time": "0:30"}, "countdown --field time=0:30")

    def test_saved_captions_find_their_file_and_keep_its_times(self) -> None:
        typed = {"captions": str(self.folder / "talk.srt"), "scene": "pill"}
        self.assert_saved_clip_is("wordmatter-captions", typed, "pill --captions talk.srt")

    def test_every_template_is_in_kdenlives_menu_and_plays_as_its_dialogue_opens(self) -> None:
        offered = []
        for entry in MENU.glob("wordmatter-*.xml"):
            plugin, values = dialogue(entry)
            scene = ElementTree.parse(entry).find("parameter[@name='scene']")
            assert scene is not None
            for template in scene.get("paramlist", values["scene"]).split(";"):
                offered.append(template)
                with self.subTest(template):
                    with standard_error() as said:
                        frame = Instance(plugin, SIZE, **values | {"scene": template, "_preview": ""}).frame(1.5)
                    self.assertEqual([line for line in said if "warning" not in line], [])
                    duration = f"--duration {values['duration']}" if "duration" in values else ""
                    self.assertSameBytes(
                        frame, self.succeed(f"render {template} {duration} --size 320x180 --at 1.5 -o -")
                    )
        self.assertCountEqual(offered, [file.stem for file in ROOT.glob("templates/*.json")])

    def test_the_dialogues_preview_shows_the_words_at_time_zero(self) -> None:
        plugin, values = dialogue(MENU / "wordmatter_sand.xml")
        self.succeed("render sand Go --duration 5 --out 1.4 --background transparent --size 320x180 -o poster.png")
        preview = Instance(plugin, SIZE, **values | {"text": "Go"}).frame(0)
        self.assertSameBytes(preview[3::4], self.decode("poster.png")[3::4])
