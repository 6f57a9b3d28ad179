#!/usr/bin/env bash
#SBATCH --job-name=wordmatter
#SBATCH --cpus-per-task=4
#SBATCH --output=wordmatter-%A-%a.log
# Renders one part, as a task of a Slurm job array. The nodes need wordmatter, the same fonts and this folder.
#   sbatch --array=1-PARTS slurm.sh PARTS SCENE.json                      the frames, into parts/ for join.sh
#   sbatch --array=1-PARTS slurm.sh PARTS SCENE.json TABLE.csv PATTERN    the rows of a table
# FORMAT=mov makes ProRes parts. To do only some parts again, list them: --array=3,7.
set -euo pipefail
parts=$1 scene=$2 part=$SLURM_ARRAY_TASK_ID

if (($# > 2)); then
    job=(batch "$scene" "$3" --output="$4")
else
    mkdir -p parts
    job=(render "$scene" --output="parts/$part.${FORMAT:-mkv}")
fi
exec wordmatter "${job[@]}" --shard "$part/$parts" --threads "${SLURM_CPUS_PER_TASK:-1}"
