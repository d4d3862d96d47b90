#!/usr/bin/env bash
# Runs a sweep as a Slurm job array, and then writes its tables in a last job.
#
#     examples/slurm-sweep.sh 8 meadow --vary wolves.birth_chance=0.1:0.9:0.1 --runs 100 --out study
#
# The first argument is the number of shards, and the rest go to `pasture sweep`. Every node must
# see `pasture` and the working folder. Choose a partition, account or time limit with sbatch's own
# variables, such as SBATCH_PARTITION.
#
#SBATCH --job-name=pasture
#SBATCH --cpus-per-task=1
set -euo pipefail

case ${1:-} in
  --as-shard)
    exec pasture sweep "${@:2}" --threads "${SLURM_CPUS_PER_TASK:-1}" \
      --shard "$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_COUNT"
    ;;
  --as-last)
    exec pasture sweep "${@:2}" --threads "${SLURM_CPUS_PER_TASK:-1}"
    ;;
  '' | 0 | *[!0-9]*)
    echo "usage: $0 SHARDS [arguments of pasture sweep]" >&2
    exit 2
    ;;
esac

array=$(sbatch --parsable --array="1-$1" "$0" --as-shard "${@:2}")
# After any ending: the last job also does whatever a failed shard left undone.
sbatch --dependency="afterany:${array%%;*}" "$0" --as-last "${@:2}"
