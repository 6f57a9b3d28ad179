"""Optimises a WebAssembly module, and rewrites two kinds of SIMD instruction that LLVM prefers and V8 runs slowly."""

import argparse
import re
import subprocess
from pathlib import Path

FEATURES = ("simd", "bulk-memory", "nontrapping-float-to-int", "sign-ext", "mutable-globals")
# Four equal lanes. All zeros and all ones are left, since they take one instruction.
CONSTANT = re.compile(r"\(v128\.const i32x4(?! 0x0{8}| 0xf{8})( 0x\w{8})\1\1\1\)")
HEADER_BYTES = 8


def with_constants_in_globals(text: str) -> str:
    """V8 builds a constant from integers each time round a loop, in three instructions. A global is one load."""
    names: dict[str, str] = {}
    text = CONSTANT.sub(lambda found: f"(global.get {names.setdefault(found[0], f'$vector{len(names)}')})", text)
    definitions = "".join(f"\n (global {name} v128 {value})" for value, name in names.items())
    return text.replace("\n (export ", f"{definitions}\n (export ", 1)


def with_signed_conversions(text: str) -> str:
    """The dialect's to_real is signed. LLVM makes it unsigned where that is the same, and x86 then takes eight times
    as many instructions."""
    return text.replace("(f32x4.convert_i32x4_u", "(f32x4.convert_i32x4_s")


def linking_section(module: bytes) -> bytes:
    """An effect's module begins with what it needs of the core. That has no text form, and is under 128 bytes long."""
    section = module[HEADER_BYTES : HEADER_BYTES + 2 + module[HEADER_BYTES + 1]]
    return section if b"dylink.0" in section else b""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wasm_opt", help="Binaryen's program")
    parser.add_argument("module", type=Path, help="is rewritten")
    options = parser.parse_args()
    module: Path = options.module
    wasm_opt = [options.wasm_opt, "--quiet", *(f"--enable-{feature}" for feature in FEATURES)]
    linking = linking_section(module.read_bytes())

    listing = module.with_suffix(".wat")
    subprocess.run([*wasm_opt, module, "-Os", "--emit-text", "-o", listing], check=True)
    text = with_signed_conversions(with_constants_in_globals(listing.read_text(encoding="utf-8")))
    listing.write_text(text, encoding="utf-8")
    subprocess.run([*wasm_opt, listing, "-o", module], check=True)
    listing.unlink()

    tuned = module.read_bytes()
    module.write_bytes(tuned[:HEADER_BYTES] + linking + tuned[HEADER_BYTES:])


if __name__ == "__main__":
    main()
