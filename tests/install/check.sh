#!/usr/bin/env bash
# Installs the last commit as a new user would, and uses it. `./dev check-install` runs this.
#
#   check.sh wheel [WHEEL]     with pip: that wheel, or else a new one
#   check.sh conda [CHANNEL]   from the conda packages: those in CHANNEL, or else new ones
#   check.sh clone             from a clone, with `./dev quickstart` and `./dev install`
#   check.sh prefix PREFIX     only the use, of what `./dev install` has put there
#   check.sh                   wheel, conda, then clone
#
# This file sets the scene. as_user.sh is what the user does.
set -euo pipefail
shopt -s inherit_errexit

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)

case ${1:-}:$# in
  :0)
    "$0" wheel
    "$0" conda
    exec "$0" clone
    ;;
  wheel:[12] | conda:[12] | clone:1 | prefix:2) ;;
  *)
    echo "usage: ./dev check-install [wheel [WHEEL] | conda [CHANNEL] | clone | prefix PREFIX]" >&2
    exit 2
    ;;
esac

scratch=$(mktemp -d --tmpdir fairsweep-install.XXXXXX)
trap 'if (($? == 0)); then rm -rf "$scratch"; else echo "FAILED. Its files are in $scratch" >&2; fi' EXIT
mkdir "$scratch"/{home,check}
git clone --quiet --bare "file://$root" "$scratch/fairsweep.git"
(cd "$root" &&
  cp --parents docs/guides/python.md scripts/environment.sh tests/install/*.* "$scratch/check")

arguments=("$1")
case $1:$# in
  prefix:2) arguments+=("$(realpath --canonicalize-existing -- "$2")") ;;
  wheel:2) cp -- "$2" "$scratch" ;;
  wheel:1)
    "$root/dev" package wheel
    cp "$root"/build/wheel/*.whl "$scratch"
    ;;
  conda:2) cp -R -- "$2/." "$scratch/channel" ;;
  conda:1)
    git clone --quiet "file://$scratch/fairsweep.git" "$scratch/checkout"
    "$scratch/checkout/dev" package conda
    mv "$scratch/checkout/build/channel" "$scratch"
    rm -rf "$scratch/checkout"
    if find "$scratch/channel" ! -perm -o=r | grep .; then
      echo "check-install: other users cannot read those" >&2
      exit 1
    fi
    ;;
esac

become=()
if ((EUID == 0)); then
  chown -R 65534:65534 "$scratch"
  become=(setpriv --reuid=65534 --regid=65534 --clear-groups)
fi
# Other variables pass, since proxies and mirrors are set by them.
unset "${!XDG_@}" "${!FAIRSWEEP_@}" "${!CCACHE_@}" "${!CONDA_PREFIX@}" "${!PYTHON@}" \
  MAMBA_ROOT_PREFIX LD_LIBRARY_PATH
cd "$scratch"
"${become[@]}" env HOME="$scratch/home" PATH=/usr/local/bin:/usr/bin:/bin \
  bash check/tests/install/as_user.sh "${arguments[@]}"
echo "check-install $1: passed"
