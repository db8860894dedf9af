#!/usr/bin/env bash
# Checks what is under deploy/ against the real things. See docs/internals/contributing.md.
# FAIRSWEEP_BIN names the folder of the four programs; the default is build/bin.
set -euo pipefail
shopt -s inherit_errexit

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
root=$(cd "$here/../.." && pwd)

die() {
  echo "check-deploy: $*" >&2
  exit 1
}

# shellcheck source=scripts/environment.sh
source "$root/scripts/environment.sh"

usual=(systemd deployment compose kubernetes slurm)
(($# > 0)) || set -- "${usual[@]}"
for name; do
  if [[ " ${usual[*]} image-build " != *" $name "* ]]; then
    echo "check-deploy: unknown check '$name'; there are ${usual[*]} and image-build" >&2
    exit 2
  fi
done
((EUID == 0)) || die "the checks make machines out of namespaces, which needs root"
type -P apt-get >/dev/null || die "the checks need Debian or Ubuntu"
cgroups=$(findmnt --noheadings --first-only --types cgroup2 --output TARGET) ||
  die "the checks boot systemd, which needs cgroup2"

umask 022
use_environment
tools=$(install_environment "$here/environment.yml")
debian=$("$here/install_debian.sh" "$cache")

scratch=$(mktemp --directory --tmpdir fairsweep-deploy.XXXXXX)
cgroup=$cgroups$(sed -n 's/^0:://p' /proc/self/cgroup)/${scratch##*/}
mkdir "$cgroup"

clean_up() {
  # After an interruption the machines may still be there. They are all in this script's cgroup.
  echo 1 >"$cgroup/cgroup.kill"
  until grep -qx 'populated 0' "$cgroup/cgroup.events"; do sleep 0.1; done
  find "$cgroup" -depth -type d -delete
  rm -rf --one-file-system "$scratch"
}
trap clean_up EXIT

# run_check NAME PROGRAMS: runs it in namespaces of its own, with which all its processes and
# mounts end. The shell stays as their first process, to reap orphans.
run_check() (
  echo "$BASHPID" >"$cgroup/cgroup.procs" || exit
  exec env --ignore-environment PATH="$tools/bin:$prefix/bin:/usr/sbin:/usr/bin:/sbin:/bin" \
    HOME="$scratch" LANG=C.UTF-8 PYTEST_ADDOPTS="${PYTEST_ADDOPTS:-}" \
    unshare --cgroup --mount --net --pid --kill-child --mount-proc bash -c '"$@"; exit' check \
    python -B -m pytest "$here/test_$1.py" --quiet --tb=short -p no:cacheprovider \
    --basetemp="$scratch/$1" --debian="$debian" --programs="$2" --environment="$prefix"
)

# Builds from a copy of what Docker would send, and deletes the copy before the programs run.
check_image_build() {
  mkdir "$scratch/source"
  (cd "$root" && sed -n 's/^!//p' .dockerignore | xargs -d '\n' cp -a --parents -t "$scratch/source") &&
    "$scratch/source/deploy/docker/build.sh" "$scratch/prefix" &&
    rm -rf "$scratch/source" &&
    run_check compose "$scratch/prefix/bin"
}

programs=$(realpath "${FAIRSWEEP_BIN:-$root/build/bin}")
failed=()
for name; do
  echo "== $name"
  if [[ $name == image-build ]]; then
    check_image_build || failed+=("$name")
  else
    run_check "$name" "$programs" || failed+=("$name")
  fi
done
((${#failed[@]} == 0)) || die "failed: ${failed[*]}"
echo "check-deploy: passed: $*"
