#!/usr/bin/env bash
# Checks that two builds of print_frames draw an effect alike: same_bytes.sh EFFECT NATIVE_PROGRAM EMULATED_COMMAND...
# It leaves both sets of frames in the working folder, to be looked at if they differ.
set -euo pipefail

"$2" "$1" >"$1.native.rgba"
"${@:3}" "$1" >"$1.emulated.rgba"
cmp "$1.native.rgba" "$1.emulated.rgba"
