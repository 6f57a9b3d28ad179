"""Puts like functions of a WebAssembly module next to each other, where repeats are cheapest to pack.

This only chooses the order. wasm-opt moves the functions, by names that count up, and then drops the names.
"""

import argparse
import subprocess
from collections import defaultdict
from pathlib import Path

IMPORTS, CODE = 2, 10  # sections
RUN = 4  # bytes that two functions must share to count as alike
HALF_LIFE = 10000  # bytes after which a likeness counts for half


def number_at(data: bytes, at: int) -> tuple[int, int]:
    """A LEB128 number, and where it ends."""
    if data[at] < 128:
        return data[at], at + 1
    higher, end = number_at(data, at + 1)
    return (data[at] & 127) + (higher << 7), end


def encoded(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + encoded(number >> 7)


def sized(data: bytes) -> bytes:
    return encoded(len(data)) + data


def functions_of(module: bytes) -> tuple[int, list[bytes]]:
    """How many are imported, and the bodies of the rest."""
    sections, at = {}, 8
    while at < len(module):
        size, start = number_at(module, at + 1)
        sections[module[at]], at = module[start : start + size], start + size
    count, at = number_at(sections[CODE], 0)
    bodies = []
    for _ in range(count):
        size, start = number_at(sections[CODE], at)
        at = start + size
        bodies.append(sections[CODE][start:at])
    return number_at(sections[IMPORTS], 0)[0], bodies


def by_likeness(bodies: list[bytes]) -> list[int]:
    """Each is the one that has most in common with those just before; rare runs count most."""
    runs = [dict.fromkeys(body[at : at + RUN] for at in range(len(body) - RUN + 1)) for body in bodies]
    holders = defaultdict(list)
    for function, own in enumerate(runs):
        for run in own:
            holders[run].append(function)

    order = []
    left = list(range(len(bodies)))
    likeness = [0.0] * len(bodies)
    while left:
        chosen = max(left, key=lambda function: likeness[function] / (len(runs[function]) + 20))
        left.remove(chosen)
        order.append(chosen)
        fading = 0.5 ** (len(bodies[chosen]) / HALF_LIFE)
        likeness = [each * fading for each in likeness]
        for run in runs[chosen]:
            share = 1 / len(holders[run])
            for function in holders[run]:
                likeness[function] += share
    return order


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("module", type=Path, help="is rewritten")
    parser.add_argument("wasm_opt", nargs=argparse.REMAINDER, help="the program, and the module's features")
    options = parser.parse_args()
    rewrite = [*options.wasm_opt, options.module, "-o", options.module]

    module = options.module.read_bytes()
    imported, bodies = functions_of(module)
    order = by_likeness(bodies)
    places = sorted((imported + function, place) for place, function in enumerate(order))
    names = encoded(len(places)) + b"".join(encoded(index) + sized(b"f%06d" % place) for index, place in places)
    options.module.write_bytes(module + b"\0" + sized(sized(b"name") + b"\1" + sized(names)))
    subprocess.run([*rewrite, "--reorder-functions-by-name", "--strip-debug"], check=True)


if __name__ == "__main__":
    main()
