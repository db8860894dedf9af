# shellcheck shell=bash
# The linters and formatters. Sourced by ./dev, which sets $root, $build and $prefix.

# Prints the project's files that match the patterns, one a line.
project_files() {
  local file
  git ls-files --cached --others --exclude-standard -- "$@" | while read -r file; do
    if [[ -e $file ]]; then echo "$file"; fi
  done
}

# format [FILE...]: each file goes to its own language's formatter.
format() {
  if (($# == 0)); then
    cd "${root:?}" || return
    local files
    mapfile -t files < <(project_files)
    set -- "${files[@]}"
  fi
  printf '%s\n' "$@" | sed -nE '/\.(cc|h)$/p' | xargs -rd '\n' clang-format -i
  printf '%s\n' "$@" | sed -n '/\.proto$/p' | xargs -rd '\n' -n1 buf format --write
  printf '%s\n' "$@" | sed -n '/\.py$/p' | xargs -rd '\n' ruff format --quiet
}

# tidy [--all | FILE...]: runs clang-tidy; scripts/tidy.py says how.
tidy() {
  local folder=${build:?}/tidy
  # Clang cannot read GCC's precompiled headers, so it gets a configuration without them, and one
  # precompiled header of its own.
  configure "$folder" -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON -DCMAKE_UNITY_BUILD=OFF
  ninja -C "$folder" --quiet generated_headers
  if [[ ! $folder/tidy.pch -nt $folder/.environment ]]; then
    printf '#include <%s>\n' absl/log/log.h absl/status/statusor.h absl/strings/str_format.h \
      absl/strings/str_join.h filesystem gmock/gmock.h google/protobuf/map_field.h \
      google/protobuf/struct.pb.h grpcpp/grpcpp.h nlohmann/json.hpp pqxx/pqxx ranges thread \
      >"$folder/tidy.h"
    clang-22 --driver-mode=g++ --target=x86_64-conda-linux-gnu -std=c++20 -O2 -DNDEBUG \
      -isystem "${prefix:?}/include" -fpch-instantiate-templates -x c++-header "$folder/tidy.h" \
      -o "$folder/tidy.pch"
  fi
  python -B scripts/tidy.py --build "$folder" --include "$prefix/include" \
    --stamps "${cache:?}/tidy-${prefix##*-}" --jobs "$(job_count)" "$@"
}

check_types() {
  local mypy=(mypy --strict --no-error-summary) python stubs=$build/python-stubs
  project_files 'bench/*.py' 'deploy/*.py' 'scripts/*.py' |
    xargs -d '\n' "${mypy[@]}" --ignore-missing-imports --cache-dir "$build/mypy"
  # One at a time, since their files have the same names.
  project_files 'examples/*.py' |
    xargs -d '\n' -n1 "${mypy[@]}" --ignore-missing-imports --cache-dir "$build/mypy"
  # The package is checked against its own dependencies, and stubs made as its wheel's are.
  python=$(install_environment "$root/tests/python/environment.yml")/bin/python
  "$python" -B client/python/hatch_build.py "$stubs"
  MYPYPATH=$stubs "${mypy[@]}" --config-file client/python/mypy.ini --python-version 3.11 \
    --python-executable "$python" --cache-dir "$build/mypy-package" \
    client/python/hatch_build.py client/python/src/fairsweep/{,_runner/}*.py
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
  project_files '*.js' | xargs -d '\n' \
    "$(install_environment "$root/tests/browser/environment.yml")/bin/biome" check --error-on-warnings \
    --indent-style=space --line-width=100
  check_types
  tidy "$@"
  echo "lint: clean"
}
