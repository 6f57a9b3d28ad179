"""Video as a background: its frames, their times, its colours and its sound are kept."""

import json
import os
import signal
from pathlib import Path

import numpy as np

from program import ProgramTest, wait_for

W, H = 128, 96
# Each frame is one grey, by which its number can be told.
COUNTING = f"color=black:{W}x{H}:rate={{rate}}:d=2,format=yuv420p,geq=20+3*N:128:128"
BT709 = "-colorspace bt709 -color_primaries bt709 -color_trc bt709"
COLOURS = np.array([[200, 40, 40], [40, 170, 60], [50, 70, 210], [224, 172, 140]])
TONE = "-f lavfi -i sine=440:r=48000:d=2"


class Footage(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("a.srt", "1\n00:00:00,500 --> 00:00:01,500\nHello there\n")

    def make(self, name, flags="", rate=25, filters="", inputs=""):
        source = COUNTING.format(rate=rate) + filters
        self.tool(f"ffmpeg -v error -f lavfi -i '{source}' {inputs} {flags} file:{name}")

    def make_colours(self, name, filters, flags=""):
        self.write("bars.rgb", np.broadcast_to(COLOURS.repeat(W // 4, 0), (H, W, 3)).astype(np.uint8).tobytes())
        self.tool(f"ffmpeg -v error -y -f rawvideo -pix_fmt rgb24 -s {W}x{H} -i bars.rgb -vf {filters} {flags} {name}")

    def probe(self, name, entries, streams="v"):
        return json.loads(
            self.tool(f"ffprobe -v error -select_streams {streams} -of json -show_entries {entries} {name}")
        )

    def times(self, name):
        frames = self.probe(name, "frame=best_effort_timestamp_time")["frames"]
        return np.array([float(frame["best_effort_timestamp_time"]) for frame in frames])

    def frames(self, name):
        exactly = "scale=flags=accurate_rnd+full_chroma_int"
        stream = self.probe(name, "stream=width,height")["streams"][0]
        raw = self.tool(f"ffmpeg -v error -i {name} -vf {exactly} -fps_mode passthrough -f rawvideo -pix_fmt rgb24 -")
        return np.frombuffer(raw, np.uint8).reshape(-1, stream["height"], stream["width"], 3).astype(int)

    def numbers(self, name):
        return [round((grey * 219 / 255 - 4) / 3) for grey in self.frames(name)[:, :8, :8].mean(axis=(1, 2, 3))]

    def sound(self, name, track=0):
        return self.tool(f"ffmpeg -v error -i {name} -map a:{track} -c copy -f data -")

    def caption(self, source, output, flags=""):
        result = self.attempt(f"caption {source} a.srt --threads 1 -o {output} {flags}")
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stderr.decode()

    def refusal(self, command):
        before = self.contents()
        result = self.attempt(command)
        self.assertEqual(result.returncode, 2, result.stderr)
        self.assertEqual(self.contents().keys(), before.keys())
        return result.stderr.decode()

    def test_every_frame_keeps_its_place_at_any_rate_and_in_any_container(self):
        for name, rate in [
            ("a.mp4", "30000/1001"),
            ("a.mkv", "24000/1001"),
            ("a.ts", 25),
            ("a.avi", 25),
            ("a.mpg", 25),
        ]:
            with self.subTest(name):
                self.make(name, "-q:v 1 -g 12 -bf 2", rate)
                self.caption(name, "out.mp4", "--quality high")
                count = len(self.frames(name))
                self.assertEqual(self.numbers("out.mp4"), list(range(count)))
                self.assertEqual(
                    self.probe("out.mp4", "stream=r_frame_rate")["streams"][0]["r_frame_rate"].removesuffix("/1"),
                    str(rate),
                )
                self.caption(name, "part.mkv", "--frames 31:34")
                self.assertEqual(self.numbers("part.mkv"), [31, 32, 33])

    def test_a_variable_rate_is_kept_and_its_shards_join(self):
        uneven = ",settb=1/9000,setpts=N*360+mod(N*N\\,7)*31+4500*gt(N\\,9)"
        self.make("a.mp4", f"-fps_mode passthrough -enc_time_base 1/9000 -crf 4 {BT709}", filters=uneven)
        for output in ("out.mp4", "out.mov", "out.webm", "out.mkv"):
            with self.subTest(output):
                self.caption("a.mp4", output, "--quality high")
                np.testing.assert_allclose(self.times(output), self.times("a.mp4"), atol=0.0006)
                self.assertEqual(self.numbers(output), list(range(50)))
        for kind in ("mkv", "mov"):
            for shard in (1, 2, 3, 4, 5):
                self.caption("a.mp4", f"{shard}.{kind}", f"--shard {shard}/5 --quality high")
            self.write("list.txt", "".join(f"file {shard}.{kind}\n" for shard in (1, 2, 3, 4, 5)))
            self.tool(f"ffmpeg -v error -f concat -i list.txt -c copy joined.{kind}")
            np.testing.assert_allclose(self.times(f"joined.{kind}"), self.times("a.mp4"), atol=0.003)
            np.testing.assert_array_equal(self.frames(f"joined.{kind}"), self.frames(f"out.{kind}"))

    def test_a_word_shows_by_the_time_of_its_frame_and_not_by_its_number(self):
        self.make("a.mp4", "-fps_mode passthrough", filters=",setpts=N+20*gt(N\\,3)")
        self.caption("a.mp4", "out.mkv")
        has_words = np.ptp(self.frames("out.mkv"), axis=(1, 2, 3)) > 60
        times = self.times("a.mp4")
        self.assertTrue(has_words[(times >= 0.5) & (times <= 1.5)].all())
        self.assertFalse(has_words[(times < 0.3) | (times > 2.0)].any())

    def test_colours_do_not_shift(self):
        exactly = "flags=accurate_rnd+full_chroma_int"
        for name, filters, flags in [
            ("709", f"scale={exactly}:out_color_matrix=bt709,format=yuv420p", BT709),
            ("601", f"scale={exactly}:out_color_matrix=bt601,format=yuv420p", "-colorspace smpte170m"),
            ("untagged", f"scale={exactly}:out_color_matrix=bt601,format=yuv420p", ""),
            ("full", f"scale={exactly}:out_color_matrix=bt709:out_range=pc,format=yuvj420p", BT709),
            ("ten bits", f"scale={exactly}:out_color_matrix=bt709,format=yuv422p10le", BT709),
        ]:
            self.make_colours("a.mp4", filters, flags + " -qp 0")
            for output in ("out.mp4", "out.mov", "out.mkv"):
                with self.subTest(f"{name} to {output}"):
                    self.caption("a.mp4", output, "--quality best")
                    np.testing.assert_allclose(self.frames(output)[0, 16, W // 8 :: W // 4], COLOURS, atol=3)

    def test_hdr_is_tone_mapped(self):
        for transfer in ("smpte2084", "arib-std-b67"):
            with self.subTest(transfer):
                to_hdr = f"zscale=tin=bt709:pin=bt709:t={transfer}:p=bt2020:m=bt2020nc:npl=203,format=yuv420p10le"
                self.make_colours(
                    "a.mp4", to_hdr, f"-qp 0 -color_trc {transfer} -color_primaries bt2020 -colorspace bt2020nc"
                )
                self.assertIn("a.mp4: is HDR, so it is tone-mapped", self.caption("a.mp4", "out.mp4", "--quality best"))
                found = self.frames("out.mp4")[0, 16, W // 8 :: W // 4]
                np.testing.assert_allclose(found, COLOURS, atol=14)
                self.assertEqual(
                    self.probe("out.mp4", "stream=color_transfer")["streams"][0]["color_transfer"], "bt709"
                )

    def test_it_is_turned_upright_stretched_to_square_pixels_and_padded(self):
        self.make_colours("a.mp4", "format=yuv420p")
        self.tool("ffmpeg -v error -i a.mp4 -c copy -metadata:s:v rotate=90 turned.mp4")
        self.caption("turned.mp4", "out.mp4")
        self.assertEqual(self.frames("out.mp4").shape, (1, W, H, 3))
        np.testing.assert_allclose(self.frames("out.mp4")[0, W // 8 :: W // 4, 8], COLOURS[::-1], atol=6)
        self.assertNotIn("rotation", self.tool("ffprobe -v error -show_streams out.mp4").decode())

        self.make_colours("wide.mp4", "format=yuv420p,setsar=3/2")
        self.caption("wide.mp4", "out.mp4")
        self.assertEqual(self.frames("out.mp4").shape, (1, H, 3 * W // 2, 3))

        self.make_colours("odd.mp4", "format=yuv444p,crop=127:95")
        for output in ("out.mp4", "out.mkv"):
            self.assertIn("is 127x95, so it is padded to the even size 128x96", self.caption("odd.mp4", output))
            np.testing.assert_allclose(self.frames(output)[0, -1, -1], COLOURS[-1], atol=6)

    def test_sound_is_copied_where_it_can_be_and_every_track_is_kept(self):
        tracks = (
            "-map 0 -map 1 -map 1 -c:a:0 aac -c:a:1 pcm_s16le -metadata:s:a:1 language=fra -metadata location=+1+2/"
        )
        self.make("a.mov", tracks, inputs=TONE)
        for output, codecs in [("out.mp4", "aac aac"), ("out.mov", "aac pcm_s16le"), ("out.webm", "opus opus")]:
            with self.subTest(output):
                self.caption("a.mov", output)
                found = self.probe(output, "stream=codec_name:stream_tags=language:format_tags", "a")
                self.assertEqual([stream["codec_name"] for stream in found["streams"]], codecs.split())
                self.assertIn(found["streams"][1]["tags"]["language"], ("fra", "fre"))
                self.assertNotIn("location", found["format"].get("tags", {}))
        self.assertSameBytes(self.sound("out.mp4"), self.sound("a.mov"))
        self.assertSameBytes(self.sound("out.mov", 1), self.sound("a.mov", 1))
        self.caption("a.mov", "slow.mov", "--fps 7")
        self.assertSameBytes(self.sound("slow.mov", 1), self.sound("a.mov", 1))
        self.caption("a.mov", "mute.mp4", "--mute")
        self.assertEqual(self.probe("mute.mp4", "stream=codec_name", "a")["streams"], [])

    def test_every_track_is_kept_when_the_video_is_cut_or_repeated(self):
        tracks = "-map 0 -map 1 -map 1 -filter:a:1 volume=0.5 -ac 2 -c:a pcm_s16le -metadata:s:a:1 language=fra"
        self.make("a.mov", tracks, inputs=TONE)
        second = 4 * 48000  # bytes
        for flags, first, end in [("--duration 1", 0, 1), ("--duration 3", 0, 3), ("--shard 2/2", 1, 2)]:
            with self.subTest(flags):
                self.caption("a.mov", "out.mov", flags)
                for track in (0, 1):
                    twice = 2 * self.sound("a.mov", track)
                    self.assertSameBytes(self.sound("out.mov", track), twice[first * second : end * second])
                found = self.probe("out.mov", "stream_tags=language", "a")
                self.assertEqual(found["streams"][1]["tags"]["language"], "fra")

    def test_sound_and_picture_that_begin_apart_stay_in_step(self):
        self.make("b.mkv")
        self.tool(f"ffmpeg -v error -itsoffset 0.2 -i b.mkv {TONE} -c copy a.mkv")
        self.caption("a.mkv", "out.mp4")
        starts = [float(self.probe("out.mp4", "stream=start_time", kind)["streams"][0]["start_time"]) for kind in "va"]
        np.testing.assert_allclose(starts, [0.2, 0], atol=0.002)

    def test_the_sound_of_shards_joins(self):
        self.make("a.mkv", "-c:a pcm_s16le -ac 2", inputs=TONE)
        parts = b""
        for shard in (1, 2, 3):
            self.caption("a.mkv", "part.mov", f"--shard {shard}/3")
            parts += self.sound("part.mov")
        self.assertSameBytes(parts, self.sound("a.mkv"))

    def test_any_scene_plays_over_it_and_it_repeats_under_a_longer_one(self):
        self.make("a.mp4", "-crf 4")
        self.succeed("render lower-third --background a.mp4 --threads 1 -o third.mkv")
        self.assertEqual(self.numbers("third.mkv"), list(range(50)))
        self.succeed("render bounce Hi --in 1 --background a.mp4 --duration 3 --fps 5 --size 64x64 -o long.mkv")
        self.assertEqual(self.numbers("long.mkv"), [*range(0, 50, 5), *range(0, 25, 5)])

    def test_laying_frames_over_it_gives_what_drawing_on_it_does(self):
        self.make_colours("a.mp4", "loop=24:1,scale=640:480:out_color_matrix=bt709,format=yuv420p", BT709 + " -qp 0")
        for output in ("laid.mp4", "drawn.mkv"):
            self.caption("a.mp4", output, "--style ember --quality best")
        laid, drawn = self.frames("laid.mp4")[20], self.frames("drawn.mkv")[20]
        self.assertGreater(np.abs(drawn - self.frames("a.mp4")[20]).mean(), 0.5)
        self.assertLess(np.abs((laid - drawn) @ [0.21, 0.72, 0.07])[380:440, 220:420].mean(), 2)

    def test_an_effect_that_refracts_sees_it(self):
        halves = "color=red:320x180:d=2,drawbox=y=90:color=blue:t=fill"
        self.tool(f"ffmpeg -v error -f lavfi -i {halves} a.mp4")
        self.succeed(
            "render vapor O --in 0.2 --hold 1.8 --set tint=0 --background a.mp4 --frames 40:41 --quality best -o out.mp4"
        )
        # A drop turns the view over, so those in the red half show some blue.
        upper = self.frames("out.mp4")[0, :84]
        self.assertGreater((upper[..., 2] > upper[..., 0] + 15).sum(), 0)

    def test_mistakes_are_named_and_leave_nothing(self):
        self.make("a.mp4", "-movflags +faststart -qp 0", filters=",noise=alls=20:allf=t")
        whole = (self.folder / "a.mp4").read_bytes()
        self.write("short.mp4", whole[: len(whole) // 2])
        self.write("words.mp4", "hello")
        self.tool(f"ffmpeg -v error {TONE} song.mp4")
        self.assertIn("short.mp4: is cut short", self.refusal("caption short.mp4 a.srt -o out.mp4"))
        self.assertIn("words.mp4: is damaged, or is not a video", self.refusal("caption words.mp4 a.srt -o out.mp4"))
        self.assertIn("song.mp4: has no picture", self.refusal("caption song.mp4 a.srt -o out.mp4"))
        self.assertIn("name the video first", self.refusal("caption a.srt a.mp4 -o out.mp4"))
        self.assertIn("a.mp4", self.refusal("caption a.mp4 a.srt -o a.mp4"))
        self.assertSameBytes((self.folder / "a.mp4").read_bytes(), whole)
        self.write("a.srt", "1\n00:00:00,500 --> 00:00:01,500\nHello\n\n2\n00:00:05,000 --> 00:00:06,000\nLate\n")
        self.assertIn(
            "the captions go on to 6 s, but the video ends at 2 s, so the rest", self.caption("a.mp4", "out.mp4")
        )

    def test_either_ffmpeg_dying_leaves_no_file(self):
        self.tool("ffmpeg -v error -f lavfi -i color=gray:640x360:d=2 -preset ultrafast two.mp4")
        self.tool("ffmpeg -v error -stream_loop 200 -i two.mp4 -c copy a.mp4")
        before = self.contents()
        for mark in ("-copyts", "libx264"):
            with self.subTest(mark):
                process = self.start("caption a.mp4 a.srt --progress -o out.mp4")
                process.stderr.readline()

                def child():
                    pids = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
                    lines = {int(pid): Path(f"/proc/{pid}/cmdline").read_text() for pid in pids}
                    return any("libx264" in line for line in lines.values()) and next(
                        p for p in lines if mark in lines[p]
                    )

                os.kill(wait_for("ffmpeg", child), signal.SIGKILL)
                self.assertIn("ffmpeg was ended by a signal", process.stderr.read().decode())
                self.assertEqual(process.wait(), 1)
                self.assertEqual(self.contents().keys(), before.keys())
