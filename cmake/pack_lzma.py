"""Packs standard input as raw LZMA, for web/engine/packing/: pack_lzma.py CONTEXT_BITS PHASE_BITS"""

import lzma
import sys

context_bits, phase_bits = map(int, sys.argv[1:])
settings = {"lc": context_bits, "lp": phase_bits, "pb": phase_bits, "nice_len": 273, "depth": 200, "dict_size": 1 << 20}
filters = [{"id": lzma.FILTER_LZMA1, **settings}]
sys.stdout.buffer.write(lzma.compress(sys.stdin.buffer.read(), lzma.FORMAT_RAW, filters=filters))
