"""A frei0r host of the tests' own, which loads the built plug-ins into this process."""

import contextlib
import ctypes
import os
import tempfile
from pathlib import Path
from typing import Iterator

from program import PROGRAM

BUILD = Path(PROGRAM).parent
WIDTH, HEIGHT = 96, 56


class ParamInfo(ctypes.Structure):
    _fields_ = [("name", ctypes.c_char_p), ("type", ctypes.c_int), ("explanation", ctypes.c_char_p)]


class Instance:
    def __init__(self, effect: str, size: tuple[int, int] = (WIDTH, HEIGHT), **values: str | bytes) -> None:
        self.plugin = ctypes.CDLL(str(BUILD / f"frei0r-1/wordmatter_{effect}.so"))
        self.plugin.f0r_init()
        self.plugin.f0r_construct.restype = ctypes.c_void_p
        self.handle = ctypes.c_void_p(self.plugin.f0r_construct(*size))
        self.bytes = size[0] * size[1] * 4
        self.names: list[str] = []
        info = ParamInfo()
        while self.plugin.f0r_get_param_info(ctypes.byref(info), len(self.names)) is not None and info.name:
            self.names.append(info.name.decode())
        self.set(**values)

    def set(self, **values: str | bytes) -> None:
        for name, value in values.items():
            text = ctypes.c_char_p(value.encode() if isinstance(value, str) else value)
            self.plugin.f0r_set_param_value(self.handle, ctypes.byref(text), self.names.index(name))

    def frame(self, time: float) -> bytes:
        pixels = ctypes.create_string_buffer(b"\xab" * self.bytes, self.bytes)
        self.plugin.f0r_update(self.handle, ctypes.c_double(time), None, pixels)
        return pixels.raw

    def __del__(self) -> None:
        self.plugin.f0r_destruct(self.handle)


@contextlib.contextmanager
def standard_error() -> Iterator[list[str]]:
    lines: list[str] = []
    with tempfile.TemporaryFile("w+", errors="replace") as file:
        usual = os.dup(2)
        os.dup2(file.fileno(), 2)
        try:
            yield lines
        finally:
            os.dup2(usual, 2)
            os.close(usual)
            file.seek(0)
            lines += file.read().splitlines()
