# shellcheck shell=bash
# The sanitizer build and the fuzzers. Sourced by ./dev, which sets $root, $build and $prefix.

sanitized=${build:?}/sanitize
# Of the trainer, which is slow to compile, these need only the kernels and the ops.
sanitized_tests=(tests/client tests/common tests/fuzz tests/server tests/worker/daemon
  tests/worker/trainer/kernels)

build_sanitized() {
  mkdir -p "$sanitized"
  (
    flock 9
    # Clang uses the environment's GCC for its standard library, as the prebuilt libraries do.
    local toolchain=(--target=x86_64-conda-linux-gnu "--gcc-toolchain=${prefix:?}"
      "--sysroot=$prefix/x86_64-conda-linux-gnu/sysroot")
    configure "$sanitized" -DFAIRSWEEP_SANITIZE=ON \
      -DCMAKE_CXX_COMPILER="$prefix/bin/clang++-22" -DCMAKE_CXX_FLAGS="${toolchain[*]}"
    ninja -C "$sanitized" -j "$(nproc)" "$@" >&2 9>&-
  ) 9>"$sanitized/.lock"
}

# The environment has no llvm-symbolizer; without one on PATH, addr2line names the frames.
sanitizer_options=allow_addr2line=1:print_stacktrace=1

# Reports go to files, because a test does not notice every child that dies or leaks.
sanitize() {
  local reports=$sanitized/reports targets status=0
  cd "${root:?}" || return
  mapfile -t targets < <(find "${sanitized_tests[@]}" -name CMakeLists.txt -printf '%h/all\n')
  build_sanitized fairsweep fairsweep-server fairsweep-worker "${targets[@]}"
  rm -rf "$reports"
  mkdir "$reports"
  local options="$sanitizer_options:log_exe_name=1:log_path='$reports/report'"
  local labels
  labels=$(IFS='|' && echo "^(${sanitized_tests[*]})")
  ASAN_OPTIONS=$options UBSAN_OPTIONS=$options ctest --test-dir "$sanitized" \
    --label-regex "$labels" --output-on-failure --no-tests=error --parallel "$(nproc)" "$@" ||
    status=$?
  if [[ -n $(ls "$reports") ]]; then
    tail -v -n +1 "$reports"/* >&2
    die "the sanitizers reported errors, which are kept in $reports"
  fi
  return "$status"
}

# fuzz [SECONDS [NAME...]]. What a fuzzer learns is kept for its next run.
fuzz() {
  local seconds=${1:-60} names=("${@:2}") name work
  [[ $seconds =~ ^[1-9][0-9]*$ ]] || die "fuzz takes a number of seconds, not '$seconds'"
  ((${#names[@]} > 0)) || mapfile -t names < <(ls "$root/tests/fuzz/seeds")
  build_sanitized "${names[@]/%/_fuzzer}"
  for name in "${names[@]}"; do
    work=$sanitized/fuzz/$name
    mkdir -p "$work/corpus"
    ASAN_OPTIONS=$sanitizer_options UBSAN_OPTIONS=$sanitizer_options \
      "$sanitized/test-bin/${name}_fuzzer" -max_total_time="$seconds" -max_len=4096 -timeout=120 \
      -print_final_stats=1 -dict="$root/tests/fuzz/$name.dict" -artifact_prefix="$work/" \
      "$work/corpus" "$root/tests/fuzz/seeds/$name"
  done
}
