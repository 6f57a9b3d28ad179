"""No released name disappears, and no saved scene stops opening."""

import json
import shutil
import wave

import numpy as np

from program import ProgramTest
from promises import LAYERED_SCENE, SCENES, effects, lacking, of_scenes, offered, released

ADVICE = "run tests/hosts/promises.py to promise these too"
LOGO = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 30 20"><path d="M5 5h20v10H5z"/></svg>'
FRAME = 160 * 90 * 4
FRAMES = 20
CAPTIONED_SCENE = LAYERED_SCENE.with_name("captions.json")


def names_within(value):
    if isinstance(value, dict):
        yield from value
        value = list(value.values())
    for item in value if isinstance(value, list) else ():
        yield from names_within(item)


class Names(ProgramTest):
    def test_every_released_name_is_still_there_and_every_name_is_listed(self) -> None:
        now = offered()
        self.assertEqual(lacking(released(), now), [], "these were released, and must go on working")
        self.assertEqual(lacking(now, released()), [], ADVICE)

    def test_a_lost_name_or_group_and_a_narrower_range_are_noticed(self) -> None:
        before = {"flags": {"--fps", "--size"}, "ranges": {"glow=0..2", "rise=-1..1", "haze=0..3"}, "list": set()}
        after = {"flags": {"--size"}, "ranges": {"glow=0..4", "rise=0..1", "haze=0..2.5"}}
        self.assertEqual(lacking(before, after), ["list", "flags: --fps", "ranges: haze=0..3", "ranges: rise=-1..1"])
        self.assertEqual(lacking(after, before), ["ranges: glow=0..4"])


class Scenes(ProgramTest):
    def test_they_use_every_key(self):
        scenes = [json.loads(file.read_text()) for file in (SCENES / "thermal.json", LAYERED_SCENE, CAPTIONED_SCENE)]
        layers = scenes[1]["layers"]
        used = {
            f"scene {key} keys": set(names_within([part.get(key) for part in scenes + layers]))
            for key in ("text", "pointer", "events", "animate", "out_effect", "keyword_effect")
        }
        used |= {"scene keys": set().union(*scenes), "scene layers keys": set().union(*layers)}
        self.assertEqual(lacking(of_scenes(), used), [], f"add them to {LAYERED_SCENE.name}")

    def test_each_effect_has_one_that_uses_every_parameter_and_action(self) -> None:
        for effect in effects():
            with self.subTest(effect["name"]):
                scene = json.loads((SCENES / f"{effect['name']}.json").read_text())
                used = {"params": set(scene["params"])}
                used["actions"] = {event["key"] for event in scene["events"] if "key" in event}
                wanted = {kind: {each["name"] for each in effect[kind]} for kind in ("params", "actions")}
                self.assertEqual(lacking(wanted, used), [], ADVICE)

    def setUp(self):
        super().setUp()
        self.write("logo.svg", LOGO)
        self.write("talk.srt", "00:00:00,000 --> 00:00:02,000\nOpen late")
        with wave.open(str(self.folder / "song.wav"), "wb") as song:
            song.setparams((1, 2, 8000, 0, "NONE", ""))
            song.writeframes(bytes(32000))

    def test_every_layer_of_the_second_version_plays(self):
        shutil.copy(LAYERED_SCENE, self.folder / "a.json")
        frames = np.frombuffer(self.succeed("render a.json -o -"), np.uint8).reshape(FRAMES, 2, 45, 2, 80, 4)
        for row, column in np.ndindex(2, 2):
            self.assertGreater(
                len(np.unique(frames[4, row, :, column])), 40, f"nothing shows in quarter {row}, {column}"
            )

    def test_captions_at_the_top_level_play(self):
        shutil.copy(CAPTIONED_SCENE, self.folder / "a.json")
        self.assertGreater(len(set(self.succeed("render a.json --at 1 -o -"))), 100)

    def test_each_plays_whole_and_again_with_its_words_in_place_of_its_logo(self) -> None:
        for file in sorted(SCENES.glob("*.json")):
            with self.subTest(file.name):
                shutil.copy(file, self.folder / "whole.json")
                scene = json.loads(file.read_text())
                self.write("words.json", {key: scene[key] for key in scene if key not in ("image", "audio")})
                clips = [self.succeed(f"render {name}.json --threads 1 -o -") for name in ("whole", "words")]
                for clip in clips:
                    self.assertEqual(len(clip), FRAMES * FRAME)
                    self.assertGreater(len(set(clip[7 * FRAME : 8 * FRAME])), 40, "the first title is not showing")
                self.assertTrue(clips[0] != clips[1])
