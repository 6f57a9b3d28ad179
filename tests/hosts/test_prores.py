"""A MOV keeps to SMPTE RDD 36 in the places where ffmpeg's own decoder would forgive it."""

import struct

from libav import opened
from program import ProgramTest

CLIP = "render sidechain Hi --set text_size=0.9 --background transparent --in 0.1 --fps 10 --frames 2:5 --duration 1"


def slices_of(frame):
    """Each slice's width in pixels and its coded alpha."""
    header, _, _, width, height = struct.unpack_from(">HH4sHH", frame, 8)
    picture = frame[8 + header :]
    count, longest = struct.unpack_from(">HB", picture, 5)
    at = picture[0] // 8 + 2 * count
    columns = -(-width // 16)
    length = 1 << (longest >> 4)
    row = [length] * (columns // length) + [size for size in (4, 2, 1) if columns % length & size]
    sizes = struct.unpack_from(f">{count}H", picture, picture[0] // 8)
    for macroblocks, size in zip(row * -(-height // 16), sizes, strict=True):
        colour = picture[at] // 8 + sum(struct.unpack_from(">3H", picture, at + 2))
        yield 16 * macroblocks, picture[at + colour : at + size]
        at += size


def samples_in(alpha, wanted):
    """How many its runs cover, reading no more runs than `wanted` needs. Each is a difference and then a length."""
    bits = "".join(f"{byte:08b}" for byte in alpha)
    at = samples = 0
    while samples < wanted:
        at += 9 if bits[at] == "1" else 5
        if bits[at] == "1":
            more, at = 0, at + 1
        elif more := int(bits[at + 1 : at + 5], 2):
            at += 5
        else:
            more, at = int(bits[at + 5 : at + 16], 2), at + 16
            assert more > 0, "a run is missing, and padding stands in its place"
        samples += 1 + more
    return samples


class ProRes(ProgramTest):
    def frames(self, name):
        with opened(self.folder / name) as file:
            return [bytes(packet) for packet in file.demux(video=0) if packet.size]

    def test_each_frame_declares_version_1_and_each_slice_ends_with_a_run(self):
        for size in ("240x120", "250x131"):
            self.succeed(f"{CLIP} --size {size} -o out.mov")
            frames = self.frames("out.mov")
            # The version, and 8-bit alpha with no reserved bit set.
            self.assertEqual([(frame[10:12], frame[25]) for frame in frames], [(b"\0\1", 1)] * 3)
            slices = [each for frame in frames for each in slices_of(frame)]
            self.assertGreater(sum(len(alpha) > 100 for _, alpha in slices), 10)
            for width, alpha in slices:
                self.assertEqual(samples_in(alpha, 16 * width), 16 * width)

    def test_a_pipe_gets_the_same_file(self):
        for name in ("out.mov", "out.webp"):
            self.succeed(f"{CLIP} --size 64x36 -o {name}")
            (self.folder / f"pipe-{name}").symlink_to("/dev/stdout")
            piped = self.succeed(f"{CLIP} --size 64x36 -o pipe-{name}")
            self.assertSameBytes(piped, (self.folder / name).read_bytes())
