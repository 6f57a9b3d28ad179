"""Files as their viewers see them: arrays of frames × rows × columns × straight RGBA."""

import ctypes
import shlex

import numpy as np
from program import ProgramTest

WEBP_DEMUX_VERSION = 0x0107


def play_webp(content: bytes, shape: tuple[int, ...]) -> tuple[np.ndarray, int]:
    """The frames and their length in ms, by libwebp's own player. ffmpeg 5 cannot read an animation."""
    webp = ctypes.CDLL("libwebpdemux.so.2")
    webp.WebPAnimDecoderNewInternal.restype = ctypes.c_void_p
    data = (ctypes.c_void_p * 2)(ctypes.cast(content, ctypes.c_void_p), len(content))
    player = ctypes.c_void_p(webp.WebPAnimDecoderNewInternal(data, None, WEBP_DEMUX_VERSION))
    assert player, "libwebp cannot read it"
    frames, canvas, end = [], ctypes.POINTER(ctypes.c_uint8)(), ctypes.c_int()
    while webp.WebPAnimDecoderGetNext(player, ctypes.byref(canvas), ctypes.byref(end)):
        frames.append(np.ctypeslib.as_array(canvas, shape).copy())
    webp.WebPAnimDecoderDelete(player)
    return np.array(frames), end.value


def over(frames: np.ndarray, level: float) -> np.ndarray:
    """Laid over a grey, as an editor does it."""
    alpha = frames[..., 3:] / 255
    return frames[..., :3] * alpha + level * (1 - alpha)


def from_afar(frames: np.ndarray, side: int) -> np.ndarray:
    """The mean of each square, which is what the eye makes of dither."""
    count, height, width, channels = frames.shape
    whole = frames[:, : height // side * side, : width // side * side]
    return whole.reshape(count, height // side, side, width // side, side, channels).mean(axis=(2, 4))


class DecodedTest(ProgramTest):
    width, height = 160, 90

    def render(self, arguments: str, name: str = "-") -> np.ndarray:
        shape = (self.height, self.width, 4)
        raw = self.succeed(f"render {arguments} --size {self.width}x{self.height} -o {shlex.quote(name)}")
        if name.endswith(".webp"):
            return play_webp((self.folder / name).read_bytes(), shape)[0].astype(float)
        return np.frombuffer(raw if name == "-" else self.decode(name), np.uint8).reshape(-1, *shape).astype(float)
