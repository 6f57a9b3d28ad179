"""A picture has the colours and the orientation that a browser gives it."""

import struct
import zlib

import numpy as np
from PIL import Image

from program import ProgramTest

RED = (0xE3, 0x06, 0x13)
RED_IN_P3 = (208, 45, 39)  # the same colour, by CSS Color 4's matrices
P3_POINTS = (31270, 32900, 68000, 32000, 26500, 69000, 15000, 6000)


def fixed(*numbers: float) -> bytes:
    return b"".join(struct.pack(">i", round(65536 * number)) for number in numbers)


def profile(space: bytes, tags: dict[bytes, bytes], connection: bytes = b"XYZ ") -> bytes:
    """ICC version 2."""
    table, data, start = b"", b"", 132 + 12 * len(tags)
    for name, content in tags.items():
        table += name + struct.pack(">II", start + len(data), len(content))
        data += content + bytes(-len(content) % 4)
    kind = b"prtr" if space == b"CMYK" else b"mntr"
    head = struct.pack(">I4xI4s4s4s12x4s28x", start + len(data), 0x2100000, kind, space, connection, b"acsp")
    return (head + fixed(0.9642, 1, 0.8249)).ljust(128, b"\0") + struct.pack(">I", len(tags)) + table + data


SRGB_CURVE = b"para" + struct.pack(">4xH2x", 3) + fixed(2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045)
P3_COLUMNS = {b"r": (0.5151, 0.2412, -0.0011), b"g": (0.292, 0.6922, 0.0419), b"b": (0.1571, 0.0666, 0.7841)}
P3 = profile(
    b"RGB ",
    {name + b"XYZ": b"XYZ \0\0\0\0" + fixed(*column) for name, column in P3_COLUMNS.items()}
    | {name + b"TRC": SRGB_CURVE for name in P3_COLUMNS},
)
LINEAR_GREY = profile(b"GRAY", {b"kTRC": b"curv" + bytes(8)})
# A press whose paper is white and whose every solid ink is the grey of L* 20, which is 48 in sRGB.
LEVELS = bytes(range(256))
CORNERS = bytes([255, 128, 128] + [51, 128, 128] * 15)
TABLE = b"mft1" + struct.pack(">4x3Bx", 4, 3, 2) + fixed(1, 0, 0, 0, 1, 0, 0, 0, 1) + LEVELS * 4 + CORNERS + LEVELS * 3
PRESS = profile(b"CMYK", {b"A2B0": TABLE}, b"Lab ")


def chunk(name: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))


def png(pixel: tuple[int, ...], *chunks: bytes, bits: int = 8) -> bytes:
    """Of one pixel: grey, grey and alpha, RGB or RGBA."""
    header = struct.pack(">IIBB3x", 1, 1, bits, (0, 4, 2, 6)[len(pixel) - 1])
    row = b"\0" + b"".join(bytes([level]) * (bits // 8) for level in pixel)
    parts = [chunk(b"IHDR", header), *chunks, chunk(b"IDAT", zlib.compress(row)), chunk(b"IEND", b"")]
    return b"\x89PNG\r\n\x1a\n" + b"".join(parts)


def iccp(content: bytes) -> bytes:
    return chunk(b"iCCP", b"name\0\0" + zlib.compress(content))


def gama(gamma: float) -> bytes:
    return chunk(b"gAMA", struct.pack(">I", round(1e5 / gamma)))


class PictureFiles(ProgramTest):
    def shown(self, name: str, size: str = "16x16") -> np.ndarray:
        """The first frame of a title is its background alone."""
        frame = self.succeed(f"render sidechain Hi --in 1 --at 0 --size {size} --threads 1 --background {name} -o -")
        return np.frombuffer(frame, np.uint8).reshape(-1, int(size.split("x")[0]), 4).astype(int)

    def assertShows(self, name: str, colour: tuple[int, ...]) -> None:
        with self.subTest(name):
            np.testing.assert_allclose(self.shown(name)[0, 0, : len(colour)], colour, atol=3)

    def test_a_profile_counts_in_every_format(self) -> None:
        for name in ("p3.jpg", "p3.png", "p3.webp"):
            Image.new("RGB", (8, 8), RED_IN_P3).save(self.folder / name, icc_profile=P3, quality=100, lossless=True)
            self.assertShows(name, RED)
        Image.new("L", (8, 8), 128).save(self.folder / "grey.jpg", icc_profile=LINEAR_GREY)
        self.assertShows("grey.jpg", (188, 188, 188))

    def test_inks_go_by_their_profile_or_else_by_their_shares(self) -> None:
        cyan = Image.new("CMYK", (8, 8), (255, 0, 0, 0))
        cyan.save(self.folder / "press.jpg", icc_profile=PRESS)
        self.assertShows("press.jpg", (48, 48, 48, 255))
        cyan.save(self.folder / "bare.jpg")
        self.assertShows("bare.jpg", (0, 255, 255, 255))

    def test_the_chunks_of_a_png_count_in_their_order(self) -> None:
        p3_points = chunk(b"cHRM", struct.pack(">8I", *P3_POINTS))
        for name, (file, colour) in {
            "codes": (png(RED_IN_P3, chunk(b"cICP", bytes([12, 13, 0, 1])), iccp(P3[:200]), gama(1)), RED),
            "profile": (png(RED_IN_P3, chunk(b"sRGB", b"\0"), iccp(P3), bits=16), RED),
            "srgb": (png(RED, chunk(b"sRGB", b"\0"), gama(1), p3_points), RED),
            "points": (png((160, 29, 23), gama(1), p3_points), (224, 86, 79)),
            "damaged-profile": (png((128,), iccp(b"junk" * 50), gama(1)), (188, 188, 188)),
            "usual-gamma": (png((20,), gama(2.2)), (20, 20, 20)),
            "unsuited-profile": (png(RED, iccp(LINEAR_GREY)), RED),
            "alpha": (png((128, 51), iccp(LINEAR_GREY)), (188, 188, 188, 51)),
            "hdr-white": (png((148,) * 3, chunk(b"cICP", bytes([9, 16, 0, 1]))), (188, 188, 188)),
        }.items():
            self.write(f"{name}.png", file)
            self.assertShows(f"{name}.png", colour)

    def test_each_orientation_is_undone(self) -> None:
        upright = np.kron([[0, 50, 100], [150, 200, 250]], np.ones((16, 16))).astype(np.uint8)
        turns = [upright, upright[:, ::-1], upright[::-1, ::-1], upright[::-1]]
        for number, stored in enumerate(turns + [turn.T for turn in turns], 1):
            exif = Image.Exif()
            exif[0x112] = number
            name = "turned.png" if number % 2 else "turned.jpg"
            Image.fromarray(stored).save(self.folder / name, exif=exif)
            np.testing.assert_allclose(self.shown(name, "48x32")[..., 0], upright, atol=3, err_msg=str(number))

    def test_a_webp_is_a_logo_and_a_moving_one_gives_its_first_frame(self) -> None:
        mark = Image.new("RGBA", (32, 32))
        mark.paste(RED, (0, 0, 16, 16))
        mark.save(self.folder / "a.webp", save_all=True, append_images=[mark.rotate(180)], lossless=True)
        mark.save(self.folder / "a.png")
        self.assertShows("a.webp", (*RED, 255))
        logos = [
            self.succeed(f"render thermal --image {name} --size 32x32 --in 0 --at 0 -o -")
            for name in ("a.png", "a.webp")
        ]
        self.assertSameBytes(*logos)

        self.write("cut.webp", (self.folder / "a.webp").read_bytes()[:60])
        self.assertIn(b"cut.webp: the picture is damaged", self.attempt("render thermal --image cut.webp -o -").stderr)
