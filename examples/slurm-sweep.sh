#!/usr/bin/env bash
# Runs a sweep as a Slurm job array, and then writes its tables in a last job.
#
#     examples/slurm-sweep.sh 8 meadow --vary wolves.birth_chance=0.1:0.9:0.1 --runs 100 --out study
#
# The first argument is the number of shards, and the rest go to `pasture sweep`. They are checked
# before anything is submitted. Every node must see `pasture` and the working folder. Choose a
# partition, account or time limit with sbatch's own variables, such as SBATCH_PARTITION.
#
# To submit only some shards again, write 3/8 or 3,5-7/8 in place of the 8.
#
#SBATCH --job-name=pasture
#SBATCH --cpus-per-task=1
set -euo pipefail

case ${1:-} in
  --as-shard)
    exec pasture sweep "${@:3}" --threads "${SLURM_CPUS_PER_TASK:-1}" \
      --shard "$SLURM_ARRAY_TASK_ID/$2"
    ;;
  --as-last)
    exec pasture sweep "${@:2}" --threads "${SLURM_CPUS_PER_TASK:-1}"
    ;;
esac

refuse() {
  echo "$1" >&2
  exit 2
}

number='[1-9][0-9]{0,8}'
[[ ${1:-} =~ ^($number([,-]$number)*/)?$number$ ]] ||
  refuse "usage: $0 [WHICH/]SHARDS [arguments of pasture sweep]"
shards=${1#*/}
[[ $1 == */* ]] && which=${1%/*} || which=1-$shards
for shard in ${which//[,-]/ }; do
  ((shard <= shards)) || refuse "error: there is no shard $shard of $shards"
done
shift

no_input="error: a job cannot read standard input or a pipe; give the name of a file"
for argument; do
  case $argument in
    --threads | --threads=*)
      refuse "error: leave out --threads; a job uses the cores of --cpus-per-task in $0"
      ;;
    --shard | --shard=* | --dry-run | --help | -h) refuse "error: leave out $argument" ;;
    - | *=- | */dev/stdin* | */dev/fd/* | */proc/self/fd/*) refuse "$no_input" ;;
  esac
done

# A job has no standard input, so the sweep must be the same without it.
in_a_job=$(pasture sweep "$@" --dry-run 2>&1 </dev/null) || refuse "$in_a_job"
[[ $(pasture sweep "$@" --dry-run 2>&1) == "$in_a_job" ]] || refuse "$no_input"
echo "$in_a_job" >&2

array=$(sbatch --parsable --array="$which" "$0" --as-shard "$shards" "$@")
# After any ending: the last job also does whatever a failed shard left undone.
sbatch --dependency="afterany:${array%%;*}" "$0" --as-last "$@"
