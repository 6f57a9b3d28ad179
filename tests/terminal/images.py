"""What a terminal with graphics would show. libsixel decodes the one kind, and the other is zlib in base64."""

import base64
import ctypes as c
import zlib

import numpy as np

from vterm import CELL

libsixel = c.CDLL("libsixel.so.1")


def decode_sixel(sequence: bytes) -> np.ndarray:
    pixels, palette = c.POINTER(c.c_uint8)(), c.POINTER(c.c_uint8)()
    width, height, colours = c.c_int(), c.c_int(), c.c_int()
    outputs = map(c.byref, (pixels, width, height, palette, colours))
    assert libsixel.sixel_decode_raw(sequence, len(sequence), *outputs, None) == 0
    indices = np.ctypeslib.as_array(pixels, (height.value, width.value))
    return np.ctypeslib.as_array(palette, (int(indices.max()) + 1, 3))[indices]


class Images:
    def __init__(self, columns: int, rows: int) -> None:
        self.pixels = np.zeros((rows * CELL[1], columns * CELL[0], 4), np.uint8)
        self.placed: set[str] = set()  # kitty's ids
        self.count = 0
        self.keys: dict[str, str] = {}
        self.payload = b""

    def put(self, image: np.ndarray, column: int, row: int) -> None:
        area = self.pixels[row * CELL[1] :, column * CELL[0] :][: image.shape[0], : image.shape[1]]
        assert area.shape[:2] == image.shape[:2], "an image overflows the screen"
        area[..., 3] = 255
        area[..., : image.shape[2]] = image
        self.count += 1

    def take_kitty(self, command: bytes, column: int, row: int) -> None:
        control, _, chunk = command.partition(b";")
        assert len(chunk) <= 4096 and len(chunk) % 4 == 0
        self.keys |= dict(pair.split("=") for pair in control.decode().split(","))
        self.payload += chunk
        if self.keys.get("m") == "1":
            return
        keys, payload, self.keys, self.payload = self.keys, self.payload, {}, b""
        assert keys["q"] == "2", "a reply would land in the shell"
        if keys["a"] == "d":
            self.placed -= self.placed if keys["d"] == "A" else {keys["i"]}
            return
        assert (keys["a"], keys["o"], keys["C"]) == ("T", "z", "1")
        data = np.frombuffer(zlib.decompress(base64.b64decode(payload, validate=True)), np.uint8)
        image = data.reshape(int(keys["v"]), int(keys["s"]), int(keys["f"]) // 8)
        height, width = int(keys["r"]) * CELL[1], int(keys["c"]) * CELL[0]
        rows, columns = np.arange(height) * image.shape[0] // height, np.arange(width) * image.shape[1] // width
        self.put(image[rows][:, columns], column, row)
        self.placed.add(keys["i"])
