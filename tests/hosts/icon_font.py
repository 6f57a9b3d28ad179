"""Writes a font in which "box" is a square: icon_font.py FILE. Its letters alone are blank, as many icon fonts' are."""

import sys

from fontTools.fontBuilder import FontBuilder  # type: ignore[import]
from fontTools.pens.ttGlyphPen import TTGlyphPen  # type: ignore[import]


def rectangle(width: int) -> object:
    pen = TTGlyphPen(None)
    if width:
        pen.moveTo((100, 0))
        for corner in ((100, 800), (100 + width, 800), (100 + width, 0)):
            pen.lineTo(corner)
        pen.closePath()
    return pen.glyph()


def write(path: object) -> None:
    widths = {".notdef": 0, "space": 0, "b": 0, "o": 0, "x": 0, "square": 800}
    font = FontBuilder(1000)
    font.setupGlyphOrder(list(widths))
    font.setupCharacterMap({ord(" "): "space"} | {ord(letter): letter for letter in "box"})
    font.setupGlyf({name: rectangle(width) for name, width in widths.items()})
    font.setupHorizontalMetrics({name: (1000, 100 if width else 0) for name, width in widths.items()})
    font.setupHorizontalHeader(ascent=900, descent=-100)
    font.setupNameTable({"familyName": "Icons", "styleName": "Regular"})
    font.setupOS2()
    font.setupPost()
    font.addOpenTypeFeatures("feature liga { sub b o x by square; } liga;")
    font.save(str(path))


if __name__ == "__main__":
    write(sys.argv[1])
