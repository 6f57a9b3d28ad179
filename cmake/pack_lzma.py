"""Packs standard input for web/engine/packing/, with whichever settings make it shortest."""

import lzma
import sys


def packed(data: bytes, context_bits: int, place_bits: int) -> bytes:
    """The odds of a byte go by the high bits of the one before, and by the low bits of its place."""
    settings = {"lc": context_bits, "lp": place_bits, "pb": place_bits, "nice_len": 273, "depth": 200}
    filters = [{"id": lzma.FILTER_LZMA1, "dict_size": 1 << 20, **settings}]
    return bytes([(1 << place_bits) - 1 << 4 | context_bits]) + lzma.compress(data, lzma.FORMAT_RAW, filters=filters)


if __name__ == "__main__":
    given = sys.stdin.buffer.read()
    tries = [packed(given, context, place) for context, place in [(0, 0), (1, 0), (2, 0), (0, 2)]]
    sys.stdout.buffer.write(min(tries, key=len))
