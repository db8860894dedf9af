#!/usr/bin/env bash
# The images' build steps: leaves in PREFIX the programs and all that they load. Needs no Docker.
set -euo pipefail

if [[ $# -lt 1 || $# -gt 2 || $1 == -* || ${2---cuda} != --cuda ]]; then
  echo "usage: build.sh PREFIX [--cuda]" >&2
  exit 2
fi
prefix=$1

# The images' user does not own these files, and must be able to read them.
umask 022
"$(dirname "${BASH_SOURCE[0]}")/../../dev" install "${@:2}" "$prefix"

# A library that is missing fails the build, and not the first container.
for program in fairsweep fairsweep-server fairsweep-worker; do
  env -i "$prefix/bin/$program" --version
done
env -i "$prefix/bin/fairsweep-trainer" --describe
