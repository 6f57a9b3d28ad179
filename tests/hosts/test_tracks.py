"""Which of a file's tracks is heard, and from which of its channels."""

import numpy as np

from test_media import KICKS, RATE, TINY, MediaTest, Samples, song

SONG = song()[: int(1.6 * RATE)]
SILENCE = np.zeros(SONG.size)


class Tracks(MediaTest):
    def write_channels(self, name: str, *channels: Samples) -> None:
        self.write(f"{name}.raw", np.stack(channels, axis=1).astype("<f4").tobytes())
        self.tool(f"ffmpeg -v error -f f32le -ar {RATE} -ac {len(channels)} -i {name}.raw {name}")

    def assertKicksAreSeenAndHeard(self, name: str, delay: float = 0.0) -> None:
        self.succeed(f"render sidechain Beat --audio {name} {TINY} --fps 30 --readings r.jsonl -o out.mkv")
        lines = self.readings("r.jsonl")
        seen = [now["time"] for before, now in zip(lines, lines[1:]) if now["kicks"] > before["kicks"]]
        np.testing.assert_allclose(seen, np.add(KICKS[:3], delay + 1 / 60), rtol=0, atol=1 / 30)

        heard = np.frombuffer(self.tool(f"ffmpeg -v error -i out.mkv -ar {RATE} -f f32le -"), "<f4").reshape(-1, 2)
        part = heard[round(delay * RATE) :][:RATE]
        self.assertGreater(max(abs(np.corrcoef(side, SONG[:RATE])[0, 1]) for side in part.T if side.any()), 0.95)

    def test_the_default_track_is_chosen_or_else_the_first(self) -> None:
        self.write_channels("song.wav", SONG)
        self.write_channels("silence.wav", *[SILENCE] * 6)
        for name, first, second, marks in (
            ("second.mkv", "silence", "song", ("0", "default")),
            ("both.mkv", "song", "silence", ("default", "default")),
            ("second.mov", "silence", "song", ("0", "default")),
        ):
            with self.subTest(name):
                tracks = f"-map 0 -map 1 -c copy -disposition:0 {marks[0]} -disposition:1 {marks[1]}"
                self.tool(f"ffmpeg -v error -i {first}.wav -i {second}.wav {tracks} {name}")
                self.assertKicksAreSeenAndHeard(name)

    def test_kicks_count_in_any_channel(self) -> None:
        for name, channels in {
            "opposed.wav": [SONG, -SONG],
            "right.wav": [SILENCE, SONG],
            "lfe.wav": [SILENCE] * 3 + [SONG] + [SILENCE] * 2,
            "tenth.wav": [SILENCE] * 9 + [SONG],
        }.items():
            with self.subTest(name):
                self.write_channels(name, *channels)
                self.assertKicksAreSeenAndHeard(name)

    def test_sound_that_begins_after_its_picture_keeps_its_place(self) -> None:
        self.write_channels("song.wav", SONG)
        self.tool("ffmpeg -v error -f lavfi -i color=s=16x16:d=2 -itsoffset 0.5 -i song.wav -c:v ffv1 -c:a copy a.mkv")
        self.assertKicksAreSeenAndHeard("a.mkv", delay=0.5)
