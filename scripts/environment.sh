# shellcheck shell=bash
# Installs the packages of environment.yml. Sourced by ./dev, which sets $root.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/fairsweep

# Prints the path of a conda client, fetching micromamba from its makers if none is on PATH.
find_conda_client() {
  local name
  for name in micromamba mamba conda; do
    if type -P "$name"; then return; fi
  done
  # Under another name it cannot run packages' install scripts.
  local client=$cache/micromamba-$micromamba_version/micromamba
  [[ -x $client ]] || fetch_micromamba "$client" >&2
  echo "$client"
}

fetch_micromamba() {
  local target=$1 download
  local url=https://github.com/mamba-org/micromamba-releases/releases/download
  url+=/$micromamba_version/micromamba-linux-64
  echo "Fetching micromamba $micromamba_version"
  mkdir -p "${target%/*}"
  download=$(mktemp "$target.XXXXXX")
  if type -P curl >/dev/null; then
    curl --fail --silent --show-error --location --output "$download" "$url"
  elif type -P wget >/dev/null; then
    wget --quiet --output-document "$download" "$url"
  else
    false
  fi || {
    rm -f "$download"
    die "could not download $url; put micromamba, mamba or conda on PATH and try again"
  }
  if [[ $(sha256sum <"$download") != "$micromamba_sha256  -" ]]; then
    rm -f "$download"
    die "the download of $url does not match its checksum"
  fi
  chmod +x "$download"
  mv "$download" "$target"
}

# create_environment FOLDER FILE: FILE is an environment.yml, or an explicit list of packages.
create_environment() {
  local client create=(create)
  client=$(find_conda_client)
  [[ $client != *micromamba* && $2 == *.yml ]] && create=(env create)
  rm -rf "$1"
  CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true \
    "$client" "${create[@]}" --quiet --prefix "$1" --file "$2" >&2
}

# install_environment FILE: installs it unless that is done, and prints where. The folder is named
# after the file's content, so checkouts share it and a changed pin gets a fresh one.
install_environment() {
  [[ $(uname -sm) == "Linux x86_64" ]] || die "the pinned environment is for Linux on x86-64"
  local pins=$1 prefix
  prefix=$cache/env-$(grep -v '^ *#' "$pins" | sha256sum | cut -c1-12)
  mkdir -p "$cache"
  (
    flock 9
    [[ -e $prefix/.complete ]] && exit
    echo "Installing $pins in $prefix" >&2
    create_environment "$prefix" "$pins"
    touch "$prefix/.complete"
  ) 9>"$cache/install-${prefix##*-}.lock"
  echo "$prefix"
}

# Sets $prefix to the main environment, and puts its programs on PATH.
use_environment() {
  prefix=$(install_environment "${root:?}/environment.yml")
  export PATH=$prefix/bin:$PATH
}

micromamba_version=2.3.2-0
micromamba_sha256=ffc3cb8d52d4d6b354bdbb979c407719c485392b74e462cbd50811aa88e58f85
