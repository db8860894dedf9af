#!/usr/bin/env bash
# What an ordinary user with an empty home does, in the folder that check.sh has prepared.
set -euo pipefail
shopt -s inherit_errexit

scratch=$PWD
root=$scratch/check
repository=file://$scratch/fairsweep.git
checkout="$scratch/my checkout"
# The last `fairsweep` that may have started a local stack.
fairsweep=true

step() { echo "== $*"; }

die() {
  echo "check-install: $*" >&2
  exit 1
}

# shellcheck source=scripts/environment.sh
source "$root/scripts/environment.sh"
trap '"$fairsweep" down >/dev/null' EXIT
((EUID != 0)) || die "this must not run as root"
# It deletes its home.
[[ $HOME -ef $scratch/home ]] || die "run this through check.sh"

# install_packages FOLDER NAME...
install_packages() {
  {
    echo "channels: ['file://$scratch/channel', conda-forge, nodefaults]"
    echo "dependencies:"
    printf '  - %s\n' "${@:2}"
  } >"$1.yml"
  create_environment "$1" "$1.yml"
}

# check_libraries FOLDER
check_libraries() {
  step "The stack runs on what was installed, and on nothing else but glibc"
  local pid foreign
  for pid in $("$fairsweep" status --json | sed -nE 's/.*"pid": *"?([0-9]+).*/\1/p'); do
    foreign=$(grep ' r-xp .* /' "/proc/$pid/maps" | grep -vF " $1/" |
      grep -vE '/(ld-linux-x86-64|lib(c|m|mvec|dl|rt|pthread|resolv|util|nss_\w+))\.so' || true)
    [[ -z $foreign ]] || die "process $pid uses $foreign"
  done
  [[ ${pid:-} ]] || die "status names no process"
}

# use PREFIX
use() {
  step "A sweep in another folder, with nothing activated"
  fairsweep=$1/bin/fairsweep
  mkdir "$scratch/my study"
  cd "$scratch/my study"
  cp "$1/share/doc/fairsweep/examples/quickstart/opticks.txt" "$root/tests/install/sweep.yaml" .
  env -i HOME="$HOME" "$fairsweep" run sweep.yaml
  "$fairsweep" export installed --output runs.csv
  [[ $(grep -c ,succeeded, runs.csv) == 6 ]] || die "not all six runs succeeded"

  check_libraries "$1"

  step "Completion in bash, zsh and fish"
  tools=$(install_environment "$root/tests/install/environment.yml")
  PATH=$1/bin:$tools/bin:$PATH python "$root/tests/install/completion.py" "$1"
}

# read_with_python NAME REQUIREMENT
read_with_python() {
  step "Python reads that sweep, installed from $1"
  local venv=$scratch/python-$((++venv_count))
  "$tools/bin/python" -m venv --without-pip "$venv"
  "$tools/bin/python" -m pip --python "$venv/bin/python" install --quiet --no-compile "$2"
  "$venv/bin/python" -I "$root/tests/install/read_sweep.py" "$fairsweep"
}

use_python() {
  local venv_count=0
  git clone --quiet "$repository" "$checkout"
  "$tools/bin/python" -m pip wheel --quiet --no-deps --wheel-dir "$scratch/wheel" \
    "$checkout/client/python"
  rm -rf "$checkout"
  read_with_python "its wheel" "$scratch"/wheel/fairsweep-*.whl
  read_with_python "the git URL" "git+$repository#subdirectory=client/python"
}

check_wheel() {
  local wheel venv="$scratch/my venv" start said
  wheel=$(echo "$scratch"/fairsweep-*.whl)
  step "The wheel has $(($(stat --format=%s "$wheel") / 1000000)) MB"
  (($(stat --format=%s "$wheel") < 150000000)) || die "that is over 150 MB"
  tools=$(install_environment "$root/tests/install/environment.yml")
  mkdir "$scratch/my study"
  cd "$scratch/my study"
  # shellcheck disable=SC2016 # Those are Markdown's backticks.
  sed -n '/^```python$/,/^```$/{/^```$/q;/^```/!p}' "$root/docs/guides/python.md" >example.py

  step "A new virtual environment, pip, and the guide's example"
  start=$SECONDS
  fairsweep=$venv/bin/fairsweep
  "$tools/bin/python" -m venv "$venv"
  "$venv/bin/python" -m pip install --quiet "$wheel"
  env -i HOME="$HOME" "$venv/bin/python" example.py | tee verdict.txt
  grep -q 'beyond' verdict.txt || die "it gave no verdict"
  step "That took $((SECONDS - start)) s"
  ((SECONDS - start < 60)) || die "that is over a minute"
  check_libraries "$venv"

  step "It says what a built-in family needs"
  cp "$root/tests/install/sweep.yaml" .
  cp "$root/docs/guides/python.md" opticks.txt
  said=$("$fairsweep" run sweep.yaml 2>&1) && die "it trained with no trainer"
  echo "$said"
  [[ $said == *"need fairsweep-trainer"* ]] || die "that does not say what is missing"
}

check_conda() {
  step "The client and the server install without LibTorch"
  local light=$scratch/light said
  install_packages "$light" fairsweep-client fairsweep-server
  "$light/bin/fairsweep-server" --version
  [[ -z $(find "$light" -iname '*torch*' -o -name 'libmkl*') ]] || die "LibTorch came with them"
  fairsweep=$light/bin/fairsweep
  said=$("$fairsweep" up 2>&1) && die "the local stack started without a worker"
  echo "$said"
  [[ $said == *"fairsweep-worker"*"Install the conda package"* ]] ||
    die "that does not say what to install"

  step "One name installs the rest"
  install_packages "$scratch/whole" fairsweep
  rm -rf "$scratch/channel"
  use "$scratch/whole"
}

check_prefix() {
  step "The prefix is tidy, and open to other users"
  local closed
  closed=$(find "$1"/{bin/fairsweep*,lib/fairsweep,share/doc/fairsweep} ! -type l ! -perm -o=r)
  [[ -z $closed ]] || die "others cannot read $closed"
  [[ -z $(find "$1/lib/fairsweep" -name '*g++*' -o -name 'libgtest*' -o -name 'python3*') ]] ||
    die "build tools were installed"
  use "$1"
  use_python
}

check_clone() {
  local target="$scratch/my prefix" before after
  step "The README's quickstart"
  git clone --quiet "$repository" "$checkout"
  fairsweep=$checkout/build/bin/fairsweep
  (cd "$checkout" && ./dev quickstart)
  "$fairsweep" down

  step "Installing, from a copy with no .git"
  rm -rf "$checkout/.git"
  "$checkout/deploy/docker/build.sh" "$target"
  [[ $(cd "$target" && echo bin/* lib/*) == "$(echo bin/fairsweep{,-server,-trainer,-worker} lib/fairsweep)" ]] ||
    die "$target/bin or $target/lib holds more than fairsweep"

  step "Installing again, while the programs run"
  fairsweep=$target/bin/fairsweep
  before=$("$fairsweep" up)
  "$checkout/dev" install "$target"
  after=$("$fairsweep" up)
  [[ $before != "$after" ]] || die "the local stack did not move to the new programs"
  "$fairsweep" down

  step "Deleting the checkout, and the home with its caches"
  rm -rf "$checkout" "$HOME"
  mkdir "$HOME"
  check_prefix "$target"
}

"check_$1" "${@:2}"
