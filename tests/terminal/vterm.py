"""libvterm's screen, and a picture of it."""

import ctypes as c
from typing import NamedTuple

import numpy as np

library = c.CDLL("libvterm.so.0")
for name in ("vterm_new", "vterm_obtain_screen", "vterm_obtain_state"):
    getattr(library, name).restype = c.c_void_p

PROPERTIES = {1: "cursor", 3: "other screen", 8: "mouse"}
QUADRANTS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"
CELL = (8, 16)

Rgb = tuple[int, int, int]


class Place(c.Structure):
    _fields_ = [("row", c.c_int), ("column", c.c_int)]


class Rect(c.Structure):
    _fields_ = [(name, c.c_int) for name in ("top", "bottom", "left", "right")]


class RawCell(c.Structure):
    _fields_ = [
        ("codes", c.c_uint32 * 6),
        ("width", c.c_uint8),
        ("attributes", c.c_uint32),
        ("ink", c.c_uint8 * 4),
        ("paper", c.c_uint8 * 4),
    ]


class Cell(NamedTuple):
    text: str  # empty under the right half of a wide one
    ink: Rgb
    paper: Rgb
    is_default_paper: bool


OnProperty = c.CFUNCTYPE(c.c_int, c.c_int, c.POINTER(c.c_int), c.c_void_p)
OnScroll = c.CFUNCTYPE(c.c_int, c.c_int, c.POINTER(RawCell), c.c_void_p)


def text_of(cell: RawCell) -> str:
    codes = list(cell.codes)
    return "" if codes[0] == 0xFFFFFFFF else "".join(map(chr, codes[: (codes + [0]).index(0)])) or " "


def cover_of(text: str) -> np.ndarray:
    """Where a glyph's ink is. A letter is an even grey."""
    cover = np.zeros(CELL[::-1], np.float32)
    code = ord((text or " ")[0])
    if chr(code) in QUADRANTS:
        for bit in range(4):
            cover[bit // 2 * 8 :, bit % 2 * 4 :][:8, :4] = QUADRANTS.index(chr(code)) >> bit & 1
    elif 0x2581 <= code <= 0x2587:
        cover[16 - 2 * (code - 0x2580) :] = 1
    elif text == "▔":
        cover[:2] = 1
    elif 0x2589 <= code <= 0x258F:
        cover[:, : 0x2590 - code] = 1
    elif 0x2800 <= code <= 0x28FF:
        for dot, bit in enumerate((0, 3, 1, 4, 2, 5, 6, 7)):
            cover[dot // 2 * 4 + 1 :, dot % 2 * 4 + 1 :][:2, :2] = code >> bit & 1
    else:
        cover[:] = (code - 0x2590) / 4 if text in ("░", "▒", "▓") else 0.25
    return cover


class Screen:
    def __init__(self, columns: int, rows: int, ground: Rgb) -> None:
        self.columns, self.rows = columns, rows
        self.modes = {"cursor": 1, "other screen": 0, "mouse": 0}
        self.scrollback: list[str] = []
        self.terminal = c.c_void_p(library.vterm_new(rows, columns))
        library.vterm_set_utf8(self.terminal, 1)
        self.screen = c.c_void_p(library.vterm_obtain_screen(self.terminal))
        self.state = c.c_void_p(library.vterm_obtain_state(self.terminal))
        self.hooks = OnProperty(self.on_property), OnScroll(self.on_scroll)
        self.callbacks = (c.c_void_p * 8)()
        self.callbacks[3], self.callbacks[6] = (c.cast(hook, c.c_void_p) for hook in self.hooks)
        library.vterm_screen_set_callbacks(self.screen, self.callbacks, None)
        library.vterm_screen_enable_altscreen(self.screen, 1)
        library.vterm_state_set_default_colors(self.state, bytes((0, 200, 200, 200)), bytes((0, *ground)))
        library.vterm_screen_reset(self.screen, 1)

    def on_property(self, number, value, _) -> int:
        if number in PROPERTIES:
            self.modes[PROPERTIES[number]] = value[0]
        return 1

    def on_scroll(self, count, cells, _) -> int:
        self.scrollback.append("".join(text_of(cells[column]) for column in range(count)).rstrip())
        return 1

    def feed(self, data: bytes) -> None:
        library.vterm_input_write(self.terminal, data, c.c_size_t(len(data)))

    def replies(self) -> bytes:
        """Answers to queries, and reports of the mouse."""
        buffer = c.create_string_buffer(4096)
        count = library.vterm_output_read(self.terminal, buffer, c.c_size_t(4096))
        return buffer.raw[:count]

    def resize(self, columns: int, rows: int) -> None:
        self.columns, self.rows = columns, rows
        library.vterm_set_size(self.terminal, rows, columns)

    def move_mouse(self, column: int, row: int) -> None:
        library.vterm_mouse_move(self.terminal, row, column, 0)

    def press_mouse(self, is_down: bool) -> None:
        library.vterm_mouse_button(self.terminal, 1, is_down, 0)

    def cursor(self) -> tuple[int, int]:
        place = Place()
        library.vterm_state_get_cursorpos(self.state, c.byref(place))
        return place.column, place.row

    def cell(self, column: int, row: int) -> Cell:
        raw = RawCell()
        library.vterm_screen_get_cell(self.screen, Place(row, column), c.byref(raw))
        is_default = bool(raw.paper[0] & 4)
        for colour in (raw.ink, raw.paper):
            library.vterm_screen_convert_color_to_rgb(self.screen, colour)
        return Cell(text_of(raw), tuple(raw.ink[1:]), tuple(raw.paper[1:]), is_default)

    def line(self, row: int) -> str:
        text = c.create_string_buffer(24 * self.columns)  # six code points to a cell
        length = library.vterm_screen_get_text(
            self.screen, text, c.c_size_t(len(text)), Rect(row, row + 1, 0, self.columns)
        )
        return text.raw[:length].decode().rstrip()

    def lines(self) -> list[str]:
        return [self.line(row) for row in range(self.rows)]

    def text(self) -> str:
        return "\n".join(self.lines())

    def picture(self, cover=cover_of) -> np.ndarray:
        cells = [self.cell(column, row) for row in range(self.rows) for column in range(self.columns)]
        covers = {text: cover(text) for text in {cell.text for cell in cells}}
        share = np.array([covers[cell.text] for cell in cells])[..., None]
        ink, paper = (np.array([cell[at] for cell in cells], np.float32)[:, None, None] for at in (1, 2))
        pixels = (paper + (ink - paper) * share).astype(np.uint8).reshape(self.rows, self.columns, *CELL[::-1], 3)
        return pixels.swapaxes(1, 2).reshape(self.rows * CELL[1], self.columns * CELL[0], 3)
