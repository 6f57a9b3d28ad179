"""No released name disappears, and no saved scene stops opening."""

import json
import shutil
import wave

from program import ProgramTest
from promises import SCENES, effects, lacking, of_scenes, offered, released

ADVICE = "run tests/hosts/promises.py to promise these too"
LOGO = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 30 20"><path d="M5 5h20v10H5z"/></svg>'
FRAME = 160 * 90 * 4
FRAMES = 20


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
    def test_each_effect_has_one_that_uses_every_key_parameter_and_action(self) -> None:
        for effect in effects():
            with self.subTest(effect["name"]):
                scene = json.loads((SCENES / f"{effect['name']}.json").read_text())
                used = {
                    f"scene {key} keys": {name for item in scene[key] if isinstance(item, dict) for name in item}
                    for key in ("text", "pointer", "events")
                }
                used |= {"scene keys": set(scene), "params": set(scene["params"])}
                used["actions"] = {event["key"] for event in scene["events"] if "key" in event}
                wanted = of_scenes() | {kind: {each["name"] for each in effect[kind]} for kind in ("params", "actions")}
                self.assertEqual(lacking(wanted, used), [], ADVICE)

    def test_each_plays_whole_and_again_with_its_words_in_place_of_its_logo(self) -> None:
        self.write("logo.svg", LOGO)
        with wave.open(str(self.folder / "song.wav"), "wb") as song:
            song.setparams((1, 2, 8000, 0, "NONE", ""))
            song.writeframes(bytes(32000))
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
