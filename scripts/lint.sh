# shellcheck shell=bash
# The linters and formatters. Sourced by ./dev, which sets $root, $build and $prefix.

# Prints the project's files that match the patterns, one a line.
project_files() {
  local file
  git ls-files --cached --others --exclude-standard -- "$@" | while read -r file; do
    if [[ -e $file ]]; then echo "$file"; fi
  done
}

format() {
  if (($# > 0)); then
    clang-format -i "$@"
    return
  fi
  cd "${root:?}" || return
  project_files '*.cc' '*.h' | xargs -d '\n' clang-format -i
  buf format --write proto
  ruff format --quiet
}

# Prints a source and, transitively, the project's headers that it includes.
source_and_headers() {
  awk -v start="$1" 'BEGIN {
    queue[count = 1] = start
    for (i = 1; i <= count; i++) {
      for (exists = 0; (getline line <queue[i]) > 0; exists = 1) {
        if (split(line, parts, "\"") == 3 && parts[1] == "#include " && !seen[parts[2]]++) {
          queue[++count] = parts[2]
        }
      }
      close(queue[i])
      if (exists) print queue[i]
    }
  }'
}

# tidy_file FILE: runs clang-tidy, unless it has passed on exactly this input before.
tidy_file() {
  local stamp
  stamp=$(source_and_headers "$1" | xargs -d '\n' sha256sum .clang-tidy | sha256sum | cut -c1-32)
  stamp=$tidy_stamps/$stamp
  [[ -e $stamp && -z $tidy_again ]] && return
  local arguments=(--extra-arg=-isystem"$tidy_include" --extra-arg=-fno-caret-diagnostics)
  case $1 in
    *worker/trainer/* | *common/architectures/*) ;; # These use none of the precompiled headers.
    */clock_shift/* | */mock_driver/*) ;;           # Shared libraries have other flags.
    *) arguments+=(--extra-arg=-include-pch --extra-arg="$tidy_build/tidy.pch") ;;
  esac
  clang-tidy -p "$tidy_build" --quiet "${arguments[@]}" "$1" && touch "$stamp"
}

# tidy [again]: runs tidy_file on the files named on standard input.
tidy() {
  export tidy_again=${1:-} tidy_build=${build:?}/tidy tidy_include=${prefix:?}/include
  export tidy_stamps=${cache:?}/tidy-${prefix##*-}
  mkdir -p "$tidy_stamps"
  # Clang cannot read GCC's precompiled headers, so it gets a configuration without them, and one
  # precompiled header of its own, which halves the time.
  configure "$tidy_build" -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON </dev/null
  ninja -C "$tidy_build" --quiet generated_headers </dev/null
  if [[ ! $tidy_build/tidy.pch -nt $tidy_build/.environment ]]; then
    printf '#include <%s>\n' absl/log/log.h absl/status/statusor.h absl/strings/str_format.h \
      absl/strings/str_join.h filesystem gmock/gmock.h google/protobuf/map_field.h \
      google/protobuf/struct.pb.h grpcpp/grpcpp.h nlohmann/json.hpp pqxx/pqxx ranges thread \
      >"$tidy_build/tidy.h"
    clang-22 --driver-mode=g++ --target=x86_64-conda-linux-gnu -std=c++20 -O2 -DNDEBUG \
      -isystem "$tidy_include" -fpch-instantiate-templates -x c++-header "$tidy_build/tidy.h" \
      -o "$tidy_build/tidy.pch"
  fi
  export -f source_and_headers tidy_file
  # shellcheck disable=SC2016  # The inner shell expands it.
  xargs -d '\n' --no-run-if-empty -n 1 -P "$(job_count)" bash -c 'tidy_file "$0"'
}

check_types() {
  local mypy=(mypy --strict --no-error-summary) python stubs=$build/python-stubs
  project_files 'bench/*.py' 'deploy/*.py' 'examples/*.py' 'scripts/*.py' |
    xargs -d '\n' "${mypy[@]}" --ignore-missing-imports --cache-dir "$build/mypy"
  # The package is checked against its own dependencies, and stubs made as its wheel's are.
  python=$(install_environment "$root/tests/python/environment.yml")/bin/python
  "$python" -B client/python/hatch_build.py "$stubs"
  MYPYPATH=$stubs "${mypy[@]}" --config-file client/python/mypy.ini --python-version 3.11 \
    --python-executable "$python" --cache-dir "$build/mypy-package" \
    client/python/hatch_build.py client/python/src/fairsweep/*.py
}

lint() {
  cd "$root" || return
  project_files '*.cc' '*.h' | xargs -d '\n' clang-format --dry-run --Werror
  buf lint proto
  buf breaking proto --against proto/baseline.binpb
  buf format --diff --exit-code proto
  project_files dev .ci/run '*.sh' | xargs -d '\n' shellcheck --external-sources
  ruff check --quiet
  ruff format --quiet --check
  check_types
  local sources=('*.cc' ':!worker/trainer/gpu/cuda.cc') # The pinned environment has no CUDA.
  case ${1:-} in
    --all) project_files "${sources[@]}" | tidy again ;;
    "") project_files "${sources[@]}" | tidy ;;
    *) printf '%s\n' "$@" | tidy ;;
  esac
  echo "lint: clean"
}
