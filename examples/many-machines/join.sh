#!/usr/bin/env bash
# Joins parts/1.mkv to parts/PARTS.mkv, with their sound, and encodes nothing again: join.sh PARTS OUT.mkv
# ProRes parts join in the same way into OUT.mov.
set -euo pipefail
parts=$1 whole=$2
format=${whole##*.}

list=$(mktemp parts/list-XXXXXX)
trap 'rm "$list"' EXIT
for part in $(seq "$parts"); do
    [[ -s parts/$part.$format ]] || { echo "parts/$part.$format is missing" >&2 && exit 1; }
    echo "file $part.$format" >>"$list"
done
ffmpeg -nostdin -loglevel error -f concat -i "$list" -c copy -y "file:$whole"
