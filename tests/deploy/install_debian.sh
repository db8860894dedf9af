#!/usr/bin/env bash
# Makes the Debian system that the checks' machines boot, unless that is done, and prints its folder.
# Slurm and PostgreSQL are installed there, and never on this machine.
set -euo pipefail
shopt -s inherit_errexit

cache=${1:?usage: install_debian.sh CACHE}
packages=(dnsmasq-base iproute2 munge openssh-server openssl postgresql procps slurm-client slurmctld
  slurmd sudo systemd-sysv wget)
folder=$cache/debian-$(grep -v '^ *#' "${BASH_SOURCE[0]}" | sha256sum | cut -c1-12)

exec 9>"$cache/debian.lock"
flock 9
if ! type -P ip mmdebstrap systemd-nspawn >/dev/null; then
  apt-get update -qq >&2
  DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq -y --no-install-recommends iproute2 mmdebstrap systemd-container >&2
fi
if [[ ! -e $folder.complete ]]; then
  echo "Installing Debian 12 in $folder" >&2
  rm -rf --one-file-system "$folder"
  unshare --mount mmdebstrap --quiet --mode=root --variant=apt --include="${packages[*]}" \
    --dpkgopt='path-exclude=/usr/share/doc/*' --dpkgopt='path-exclude=/usr/share/locale/*' \
    --skip=cleanup/apt/lists bookworm "$folder" >&2
  # A machine starts only the services that its check asks for.
  rm -rf "$folder"/etc/systemd/system/{multi-user,timers}.target.wants
  touch "$folder.complete"
fi
echo "$folder"
