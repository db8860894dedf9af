# shellcheck shell=bash
# `./dev package`. Sourced by ./dev, which sets $root, $build and $cache.

# Prints the variant file of deploy/conda/recipe.yaml, so that the recipe repeats no version.
recipe_variants() {
  sed -nE 's/^project\(fairsweep VERSION ([0-9.]+) .*/fairsweep_version: ["\1"]/p' \
    "${root:?}/CMakeLists.txt"
  awk -F= '/^  - / {
    name = substr($1, 5)
    pin = "[\"" $2 ($3 == "" ? "" : " " $3) "\"]"
    if (name == "gxx") print "c_compiler_version: " pin "\ncxx_compiler_version: " pin
    else if (name == "sysroot_linux-64") print "c_stdlib: [sysroot]\nc_stdlib_version: " pin
    else if (name != "cxx-compiler" && name != "python") print name ": " pin
  }' "$root/environment.yml"
}

# The wheel for Linux, which carries all but the trainer.
package_wheel() {
  use_environment
  local patchelf python bundle=${build:?}/bundle
  patchelf=$(install_environment "$root/scripts/environment-install.yml")/bin/patchelf
  python=$(install_environment "$root/tests/python/environment.yml")/bin/python
  build_targets fairsweep fairsweep-server fairsweep-worker
  rm -rf "$bundle" "$build/wheel"
  python -I "$root/scripts/bundle.py" "${prefix:?}" "$patchelf" "$bundle" \
    "$build"/bin/fairsweep{,-server,-worker}
  (cd "$root/client/python" && FAIRSWEEP_WHEEL_PROGRAMS=$bundle \
    "$python" -B -m hatchling build --target wheel --directory "$build/wheel" >&2)
  rm -rf "$bundle"
  printf 'Next: pip install %q\n' "$build"/wheel/*.whl
}

package() {
  case ${1:-}:$# in
    :0)
      "$root/dev" package wheel
      package_conda
      ;;
    wheel:1 | conda:1) "package_$1" ;;
    *) die "usage: ./dev package [wheel | conda]" ;;
  esac
}

# The work is done in the cache: conda's compilers cannot build under a path with spaces, and ccache
# needs the same path each time.
package_conda() {
  local tools work=${cache:?}/packaging channel=${build:?}/channel
  tools=$(install_environment "$root/deploy/conda/environment.yml")
  exec 8>"$work.lock"
  flock 8
  # rattler-build would reuse its last compile, whatever has changed in the sources.
  rm -rf "$work"
  mkdir -p "$work"
  recipe_variants >"$work/variants.yaml"
  PATH=$tools/bin:$PATH CCACHE_DIR=${CCACHE_DIR:-$cache/ccache} \
    CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(job_count)} \
    rattler-build build --recipe "$root/deploy/conda/recipe.yaml" --channel conda-forge \
    --variant-config "$work/variants.yaml" --output-dir "$work" --no-build-id --log-style plain >&2
  rm -rf "$channel"
  mkdir -p "$channel"
  cp -R "$work/linux-64" "$work/noarch" "$channel"
  chmod -R a+rX "$channel" # rattler-build leaves its packages to their owner alone.
  rm -rf "$work"
  ls "$channel"/linux-64/*.conda
  printf 'Next: conda create --name fairsweep --channel %q --channel conda-forge fairsweep\n' "$channel"
}
