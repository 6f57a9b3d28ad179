"""SVG as design tools write it, and colour fonts, through the real program."""

import base64

import numpy as np
from fontTools.fontBuilder import FontBuilder

from icon_font import rectangle
from libav import write_png
from program import ProgramTest, pixel

RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 128, 0), (0, 0, 255), (255, 255, 255)


def svg(content):
    """The content fills the left half, beside a green square."""
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 200 100">{content}<path d="M100 0h100v100H100z" fill="green"/></svg>'


def image(kind, data):
    return f'<image width="100" height="100" href="data:image/{kind};base64,{base64.b64encode(data).decode()}"/>'


class Artwork(ProgramTest):
    def draw(self, words):
        result = self.attempt(
            f"render bounce {words} --size 240x120 --set box=0,0,1,1 --background white --set shadow_colour=none -o a.png"
        )
        self.assertEqual(result.returncode, 0, result.stderr)
        self.said = result.stderr.decode()
        self.frame = self.decode("a.png")

    def logo(self, content):
        self.write("a.svg", svg(content))
        self.draw("--image a.svg")

    def assertColour(self, x, y, wanted, within=3):
        np.testing.assert_allclose(pixel(self.frame, 240, x, y)[:3], wanted, atol=within)

    def test_variables_and_newer_colours(self):
        for style, fill in (
            ("", "var(--fill-0, #f00)"),
            ("<style>:root { --brand: red }</style>", "var(--brand, blue)"),
            ("", "oklch(62.8% 0.2577 29.23)"),
            ("", "color(srgb 1 0 0)"),
        ):
            with self.subTest(fill):
                self.logo(f'{style}<rect width="100" height="100" style="fill: {fill}"/>')
                self.assertColour(60, 60, RED)
                self.assertColour(180, 60, GREEN)

    def test_a_conic_gradient(self):
        style = "width: 100%; height: 100%; background: conic-gradient(from 90deg, red 0deg, red 180deg, blue 180deg)"
        self.logo(
            f'<foreignObject width="100" height="100"><div xmlns="http://www.w3.org/1999/xhtml" style="{style}"/></foreignObject>'
        )
        self.assertColour(60, 100, RED)
        self.assertColour(60, 20, BLUE)

    def test_an_embedded_webp(self):
        self.tool("ffmpeg -f lavfi -i color=blue:s=16x16,format=bgra -frames:v 1 -lossless 1 a.webp")
        self.logo(image("webp", (self.folder / "a.webp").read_bytes()))
        self.assertColour(60, 60, BLUE)

    def test_an_embedded_picture_of_over_ten_megabytes(self):
        noise = np.random.default_rng(1).integers(0, 256, (1700, 1700, 4), np.uint8)
        noise[:, :, 3] = 255
        write_png(self.folder / "noise.png", noise)
        self.logo(image("png", (self.folder / "noise.png").read_bytes()))
        self.assertGreater((self.folder / "a.svg").stat().st_size, 10_500_000)
        self.assertColour(60, 60, (128, 128, 128), 20)

    def test_a_part_that_cannot_be_drawn_is_named(self):
        self.logo('\n<image width="100" height="100" href="photo.png"/>')
        self.assertRegex(self.said, r"warning: a\.svg: the <image> on line 2 is left out")

    def test_a_colr_version_1_glyph_has_its_gradient_and_with_ink_its_cut_out(self):
        font = FontBuilder(1000)
        glyphs = {".notdef": rectangle(0), "emoji": rectangle(0), "card": rectangle(800)}
        font.setupGlyphOrder(list(glyphs))
        font.setupCharacterMap({0xE000: "emoji"})
        font.setupGlyf(glyphs)
        font.setupHorizontalMetrics({name: (1000, 100) for name in glyphs})
        font.setupHorizontalHeader(ascent=900, descent=-100)
        font.setupNameTable({"familyName": "Painted", "styleName": "Regular"})
        font.setupOS2()
        font.setupPost()
        font.setupCPAL([[(1, 0, 0, 1), (0, 0, 1, 1), (1, 1, 0, 1)]])
        line = {"ColorStop": [(0, 0), (1, 1)]}
        gradient = {"Format": 4, "ColorLine": line, "x0": 300, "y0": 0, "x1": 700, "y1": 0, "x2": 300, "y2": 100}
        mark = {"Format": 10, "Glyph": "card", "Paint": {"Format": 2, "PaletteIndex": 2, "Alpha": 1}}
        shrunk = {"Format": 22, "scale": 0.25, "centerX": 500, "centerY": 400, "Paint": mark}
        font.setupCOLR({"emoji": {"Format": 1, "Layers": [{"Format": 10, "Glyph": "card", "Paint": gradient}, shrunk]}})
        font.save(str(self.folder / "painted.ttf"))

        self.draw("\ue000 --font painted.ttf")
        self.assertColour(75, 60, RED)
        self.assertColour(165, 60, BLUE)
        self.assertColour(120, 60, (255, 255, 0))
        self.draw("\ue000 --font painted.ttf --set ink=green")
        self.assertColour(75, 60, GREEN)
        self.assertColour(120, 60, WHITE)
