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

# The work is done in the cache: conda's compilers cannot build under a path with spaces, and ccache
# needs the same path each time.
package() {
  (($# == 0)) || die "usage: ./dev package"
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
