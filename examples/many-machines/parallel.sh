#!/usr/bin/env bash
# Renders in parts with GNU parallel.
#   parallel.sh PARTS SCENE.json                      the frames, into parts/ for join.sh
#   parallel.sh PARTS SCENE.json TABLE.csv PATTERN    the rows of a table
# FORMAT=mov makes ProRes parts. For other machines that have wordmatter and share this folder:
#   PARALLEL='--sshlogin one,two --workdir .' parallel.sh ...
set -euo pipefail
parts=$1 scene=$2

if (($# > 2)); then
    job=(batch "$scene" "$3" --output="$4")
else
    mkdir -p parts
    job=(render "$scene" --output="parts/{}.${FORMAT:-mkv}")
fi
# parallel runs a job on each core, and puts the part's number in place of {}.
seq "$parts" | parallel --quote wordmatter "${job[@]}" --shard "{}/$parts" --threads 1
