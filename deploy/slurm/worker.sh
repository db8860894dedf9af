#!/bin/bash
# Runs a fairsweep worker on each node of a Slurm job. See docs/reference/slurm.md.
#
#   sbatch --gpus-per-node=2 worker.sh --server sweeps:7466 --tls-ca server.crt --token-file worker.token
#
# Options before the script are sbatch's, and replace those below. Those after it are the worker's.
#
#SBATCH --job-name=fairsweep
#SBATCH --ntasks-per-node=1
#SBATCH --cpus-per-task=4
#SBATCH --time=4:00:00
#SBATCH --signal=TERM@60
#SBATCH --requeue
#SBATCH --open-mode=append

# Runs on each node, since only there does Slurm say what the job has of it.
start_worker() {
  set -euo pipefail
  local options=("$@")
  is_given() {
    local option
    for option in "${options[@]}"; do
      if [[ $option == "$1" || $option == "$1="* ]]; then return; fi
    done
    false
  }
  default() { is_given "$1" || options+=("$1=$2"); }

  default --name "$SLURMD_NODENAME/$SLURM_JOB_ID"
  default --exit-when-idle 5m
  if [[ -n ${SLURM_STEP_GPUS:-} ]]; then
    # Not auto, on which a trainer that cannot use the GPUs would hold them and train on the CPU.
    default --device cuda
  else
    # A cluster may leave other jobs' GPUs and cores in sight.
    default --device cpu
    default --slots "$SLURM_CPUS_ON_NODE"
  fi
  if ! is_given --cache; then
    # On the node, since a cluster's file system may not pass locks between nodes.
    local cache=${TMPDIR:-/tmp}/fairsweep-cache-$UID
    (umask 077 && mkdir -p "$cache")
    if [[ -L $cache || ! -O $cache ]]; then
      echo "$cache is not a folder of your own; name another with --cache" >&2
      exit 1
    fi
    options+=("--cache=$cache")
  fi
  exec fairsweep-worker "${options[@]}"
}

if [[ -z ${SLURM_JOB_ID:-} ]]; then
  echo "usage: sbatch [SBATCH_OPTIONS] worker.sh [WORKER_OPTIONS]" >&2
  exit 2
fi

# A worker that is idle or fails leaves the others training. Some releases of srun do not inherit
# --cpus-per-task.
exec srun --ntasks-per-node=1 --cpus-per-task="${SLURM_CPUS_PER_TASK:-1}" --export=ALL \
  --wait=0 --kill-on-bad-exit=0 --no-kill --mpi=none --label \
  bash -c "$(declare -f start_worker)"'; start_worker "$@"' fairsweep-worker "$@"
