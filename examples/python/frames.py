#!/usr/bin/env python3
"""Writes raw RGBA frames through the C library, and prints each one's readings: frames.py EFFECT TEXT OUT.rgba

ffplay -f rawvideo -pixel_format rgba -video_size 640x360 -framerate 30 OUT.rgba
"""

import json
import sys
from ctypes import CDLL, POINTER, Structure, byref, c_char_p, c_double, c_int, c_size_t, c_void_p
from ctypes import cast, create_string_buffer, sizeof

WIDTH, HEIGHT, FPS, SECONDS = 640, 360, 30, 2


class Desc(Structure):
    _fields_ = [
        ("struct_size", c_size_t),
        ("scene_file", c_char_p),
        ("scene_json", c_char_p),
        ("effect", c_char_p),
        ("text", POINTER(c_char_p)),
        ("text_count", c_size_t),
        ("font", c_char_p),
        ("preset", c_char_p),
        ("background", c_char_p),
        ("width", c_int),
        ("height", c_int),
        ("keys", c_void_p),
        ("key_count", c_size_t),
        ("params", c_void_p),
        ("param_count", c_size_t),
        ("device", c_int),
        ("threads", c_int),
        ("checkpoint_bytes", c_size_t),
    ]


class Pixels(Structure):
    _fields_ = [
        ("struct_size", c_size_t),
        ("data", c_void_p),
        ("bytes", c_size_t),
        ("stride", c_size_t),
        ("format", c_int),
        ("reserved", c_int),
    ]


library = CDLL("libwordmatter.so.0")
library.wordmatter_error.restype = c_char_p


def check(status: int) -> None:
    if status != 0:
        sys.exit(library.wordmatter_error().decode(errors="replace"))


if len(sys.argv) != 4:
    sys.exit(__doc__)
effect, text, output = sys.argv[1:]

# A scene as JSON can say all that a scene file can.
scene = {"effect": effect, "text": text, "size": [WIDTH, HEIGHT], "duration": SECONDS}
player = c_void_p()
check(library.wordmatter_create(byref(Desc(sizeof(Desc), scene_json=json.dumps(scene).encode())), byref(player)))

frame = create_string_buffer(WIDTH * HEIGHT * 4)
pixels = Pixels(sizeof(Pixels), cast(frame, c_void_p), len(frame))
readings = c_char_p()
with open(output, "wb") as file:
    for number in range(FPS * SECONDS):
        check(library.wordmatter_seek(player, c_double(number / FPS)))
        check(library.wordmatter_draw(player, byref(pixels)))
        check(library.wordmatter_get_readings_json(player, byref(readings)))
        file.write(frame)
        print((readings.value or b"").decode())
library.wordmatter_destroy(player)
