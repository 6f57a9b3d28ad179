"""Pictures, videos and sounds, through ffmpeg's libraries. The program itself takes a fifth of a second to start."""

from pathlib import Path

import av  # type: ignore[import]
import numpy as np


def opened(path: Path, **options: str) -> av.container.InputContainer:
    return av.open(f"file:{path}", options=options)


def frames_of(path: Path) -> bytes:
    """As RGBA, by the file's colour tags. The path may be a pattern of numbered files."""
    with opened(path) as file:
        (stream,) = file.streams.video
        # ffmpeg's own VP9 decoder drops the alpha.
        decoder = av.CodecContext.create("libvpx-vp9", "r") if path.suffix == ".webm" else stream.codec_context
        frames = [frame for packet in file.demux(stream) for frame in decoder.decode(packet)]
        graph = av.filter.Graph()
        first = frames[0]
        chain = [
            graph.add_buffer(width=first.width, height=first.height, format=first.format, time_base=stream.time_base),
            graph.add("scale", "flags=accurate_rnd+full_chroma_int"),
            graph.add("format", "rgba"),
            graph.add("buffersink"),
        ]
        for before, after in zip(chain, chain[1:]):
            before.link_to(after)
        graph.configure()
        converted = []
        for frame in frames:
            graph.push(frame)
            converted.append(graph.pull().to_ndarray())
    return b"".join(frame.tobytes() for frame in converted)


def samples_of(path: Path) -> np.ndarray:
    """Pairs of 16-bit samples at 48 kHz."""
    resampler = av.AudioResampler("s16", "stereo", 48000)
    with opened(path) as file:
        frames = [part for frame in [*file.decode(audio=0), None] for part in resampler.resample(frame)]
    return np.concatenate([frame.to_ndarray().reshape(-1, 2) for frame in frames]).astype(int)


def kinds_of_stream(path: Path) -> list[str]:
    with opened(path) as file:
        return [stream.type for stream in file.streams]


def gif_delays(path: Path) -> list[int]:
    """In hundredths of a second, as they were written, however short."""
    with opened(path, min_delay="0") as file:
        return [packet.duration for packet in file.demux() if packet.size]


def write_png(path: Path, pixels: np.ndarray) -> None:
    """From rows × columns × RGB or RGBA."""
    layout = "rgb24" if pixels.shape[2] == 3 else "rgba"
    encoder = av.CodecContext.create("png", "w")
    encoder.height, encoder.width, encoder.pix_fmt = *pixels.shape[:2], layout
    encoder.options = {"compression_level": "1"}
    frame = av.VideoFrame.from_ndarray(np.ascontiguousarray(pixels, np.uint8), layout)
    path.write_bytes(b"".join(map(bytes, encoder.encode(frame) + encoder.encode(None))))
