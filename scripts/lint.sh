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

# Prints the sources that differ from $FAIRSWEEP_LINT_BASE (default: where this branch left
# origin/main, or the last commit when it has not), and those that include a header that does.
changed_sources() {
  local base=${FAIRSWEEP_LINT_BASE:-} file
  if [[ -z $base ]]; then
    base=$(git merge-base HEAD origin/main 2>/dev/null || git rev-parse HEAD)
    [[ $base != "$(git rev-parse HEAD)" ]] || base=$(git rev-parse --quiet --verify HEAD~1) || {
      project_files '*.cc'
      return
    }
  fi
  {
    git diff --name-only --diff-filter=d "$base" -- '*.cc' '*.h'
    git ls-files --others --exclude-standard -- '*.cc' '*.h'
  } | while read -r file; do
    if [[ $file == *.cc ]]; then
      echo "$file"
    else
      git grep --untracked -lF "#include \"$file\"" -- '*.cc' || true
    fi
  done | sort -u
}

# Runs clang-tidy on the files named on standard input.
tidy() {
  # Clang cannot read GCC's precompiled headers, so it gets a configuration without them. That
  # also shows any include that a precompiled header was hiding.
  local folder=${build:?}/tidy
  configure "$folder" -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON
  ninja -C "$folder" --quiet generated_headers
  xargs -d '\n' --no-run-if-empty -n 1 -P "$(nproc)" clang-tidy -p "$folder" --quiet \
    --extra-arg=-Wno-unknown-warning-option --extra-arg=-fno-caret-diagnostics \
    --extra-arg=-isystem"${prefix:?}/include"
}

lint() {
  cd "$root" || return
  project_files '*.cc' '*.h' | xargs -d '\n' clang-format --dry-run --Werror
  buf lint proto
  buf format --diff --exit-code proto
  project_files dev .ci/run '*.sh' | xargs -d '\n' shellcheck --external-sources
  ruff check --quiet
  ruff format --quiet --check
  case ${1:-} in
    --all) project_files '*.cc' | tidy ;;
    "") changed_sources | tidy ;;
    *) printf '%s\n' "$@" | tidy ;;
  esac
  echo "lint: clean"
}
