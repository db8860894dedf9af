#!/usr/bin/env bash
# install_promtool.sh PREFIX: puts promtool in PREFIX/bin, since conda-forge's Prometheus lacks it.
# It takes the one on PATH, or else unpacks the distribution's package, which needs no root.
set -euo pipefail

target=${1:?usage: install_promtool.sh PREFIX}/bin/promtool
[[ -x $target ]] && exit
if found=$(type -P promtool); then
  ln -sf "$found" "$target"
  exit
fi
if ! type -P apt-get >/dev/null; then
  echo "promtool is not on PATH, so the tests that need it will be skipped" >&2
  exit
fi

work=$(mktemp -d "$target.XXXXXX")
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir -p lists/partial cache
apt=(-o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work/cache" -o "APT::Sandbox::User=$(id -un)")
apt-get -qq "${apt[@]}" update
# Older releases have it in Prometheus's own package.
apt-get -qq "${apt[@]}" download promtool 2>/dev/null || apt-get -qq "${apt[@]}" download prometheus
dpkg-deb --fsys-tarfile ./*.deb | tar --extract ./usr/bin/promtool
mv usr/bin/promtool "$target"
