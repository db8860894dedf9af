#!/usr/bin/env bash
# Builds the trainer alone against an installed PyTorch, then tests and measures it. It needs no
# network, and nothing that ./dev installs.
set -euo pipefail
shopt -s inherit_errexit

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

usage() {
  cat <<'USAGE'
usage: scripts/check_trainer.sh [OPTIONS] [-- CMAKE_ARGS]

Builds the trainer against an installed PyTorch, and runs the parity tests and the benchmark on the
GPU, or with none on the CPU. See docs/reference/gpu.md.

  --prepare          only copy nlohmann_json's and zlib's headers to build-json, where ./dev works
  --python PROGRAM   Python 3.12 or later, with torch (default: python3)
  --json DIR         holds nlohmann/json.hpp, if nlohmann_json is not installed (default: build-json)
  --build DIR        where to build (default: build-alone)
  --quick            measure one model and not four, in fewer rounds; on a CPU it always does
USAGE
}

die() {
  echo "check_trainer: $*" >&2
  exit 1
}

bad_usage() {
  echo "check_trainer: $*" >&2
  usage >&2
  exit 2
}

announce() { printf '\n== %s (%d s in)\n' "$*" "$SECONDS"; }

python=python3 build=$root/build-alone cmake_arguments=()
[[ ! -d $root/build-json/nlohmann ]] || cmake_arguments+=("-DJSON_INCLUDE=$root/build-json")
quick=(transformer-1x52 --quick) bench_arguments=(fp32)
while (($# > 0)); do
  case $1 in
    --python | --json | --build) (($# > 1)) || bad_usage "$1 needs a value" ;;&
    --python) python=$2 && shift ;;
    --json)
      [[ -f $2/nlohmann/json.hpp ]] || die "there is no nlohmann/json.hpp in $2"
      cmake_arguments+=("-DJSON_INCLUDE=$(realpath -- "$2")") && shift
      ;;
    --build) build=$(realpath -m -- "$2") && shift ;;
    --prepare)
      tools=$(dirname "$("$root/dev" exec which cmake)")
      mkdir -p "$root/build-json"
      exec cp -r "$tools/../include"/{nlohmann,zlib.h,zconf.h} "$root/build-json/"
      ;;
    --quick) bench_arguments=("${quick[@]}") ;;
    --help | -h) usage && exit ;;
    --) cmake_arguments+=("${@:2}") && break ;;
    *) bad_usage "unknown option '$1'" ;;
  esac
  shift
done

type -P cmake >/dev/null || die "cmake is not on PATH"
python=$("$python" -c 'import sys; sys.version_info < (3, 12) or print(sys.executable)') ||
  die "cannot run Python; name one with --python"
[[ -n $python ]] || die "the tests need Python 3.12 or later; name one with --python"

announce "Building"
# A job for each core, as far as memory goes: compiling LibTorch's headers takes about 2 GB.
jobs=$(awk -v cores="$(nproc)" \
  '/^MemTotal:/ { n = int($2 / 2000000); print (n < 1 ? 1 : n < cores ? n : cores) }' /proc/meminfo)
cmake -S "$root/worker/trainer" -B "$build" --log-level=WARNING -DFAIRSWEEP_PYTHON="$python" \
  -DCMAKE_CXX_FLAGS_RELEASE="-O2 -DNDEBUG" "${cmake_arguments[@]}"
cmake --build "$build" --parallel "$jobs"

export FAIRSWEEP_TRAINER=$build/bin/fairsweep-trainer FAIRSWEEP_TRACE=$build/test-bin/trainer_trace
description=$("$FAIRSWEEP_TRAINER" --describe)
echo "$description"
export FAIRSWEEP_DEVICE=cuda
if [[ $description != *'"cuda:0"'* ]]; then
  echo "The trainer finds no GPU, so what follows runs on the CPU."
  FAIRSWEEP_DEVICE=cpu
  bench_arguments=("${quick[@]}")
fi

# Time on a GPU is scarce, so a failure does not keep the later parts from running.
failed=()
part() {
  announce "$1"
  "${@:2}" || failed+=("$1")
}
part "Devices" "$python" -B "$root/tests/worker/trainer/device_test.py"
part "Parity" "$python" -B "$root/tests/worker/trainer/parity_test.py"
if [[ -x $build/test-bin/trainer_test ]]; then
  part "Unit tests" "$build/test-bin/trainer_test" --gtest_brief=1 --gtest_filter="*/$FAIRSWEEP_DEVICE"
fi
part "Benchmark" "$python" -B "$root/bench/trainer/compare.py" "$FAIRSWEEP_TRAINER" \
  --device "$FAIRSWEEP_DEVICE" "${bench_arguments[@]}"

((${#failed[@]} == 0)) || die "failed on $FAIRSWEEP_DEVICE: $(IFS=, && echo "${failed[*]}")"
announce "Passed on $FAIRSWEEP_DEVICE"
