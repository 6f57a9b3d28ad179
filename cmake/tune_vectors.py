"""Rewrites two kinds of SIMD instruction in a WebAssembly module, which LLVM prefers and V8 runs slowly."""

import argparse
import re
import subprocess
from pathlib import Path

# Four equal lanes. All zeros and all ones are left, since they take one instruction.
CONSTANT = re.compile(r"\(v128\.const i32x4(?! 0x0{8}| 0xf{8})( 0x\w{8})\1\1\1\)")


def with_constants_in_globals(text: str) -> str:
    """V8 builds a constant from integers each time round a loop, in three instructions. A global is one load."""
    names: dict[str, str] = {}
    text = CONSTANT.sub(lambda found: f"(global.get {names.setdefault(found[0], f'$vector{len(names)}')})", text)
    definitions = "".join(f"\n (global {name} v128 {value})" for value, name in names.items())
    return text.replace("\n (memory ", f"{definitions}\n (memory ", 1)


def with_signed_conversions(text: str) -> str:
    """The dialect's to_real is signed. LLVM makes it unsigned where that is the same, and x86 then takes eight times
    as many instructions."""
    return text.replace("(f32x4.convert_i32x4_u", "(f32x4.convert_i32x4_s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("module", type=Path, help="is rewritten")
    parser.add_argument("wasm_opt", nargs=argparse.REMAINDER, help="the program, and the module's features")
    options = parser.parse_args()
    listing = options.module.with_suffix(".wat")
    rewrite = [*options.wasm_opt, "--quiet"]
    subprocess.run([*rewrite, options.module, "--emit-text", "-o", listing], check=True)
    text = with_signed_conversions(with_constants_in_globals(listing.read_text(encoding="utf-8")))
    listing.write_text(text, encoding="utf-8")
    subprocess.run([*rewrite, listing, "-o", options.module], check=True)


if __name__ == "__main__":
    main()
