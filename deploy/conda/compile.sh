#!/usr/bin/env bash
# The build step of recipe.yaml.
set -euo pipefail

export CCACHE_SLOPPINESS=pch_defines,time_macros
read -ra toolchain <<<"${CMAKE_ARGS:?}"
cmake -S . -B build -G Ninja "${toolchain[@]}" -DBUILD_TESTING=OFF \
  -DCMAKE_CXX_COMPILER_LAUNCHER=ccache -DCMAKE_CXX_FLAGS_RELEASE="-O2 -DNDEBUG" \
  -DCMAKE_INSTALL_PREFIX="${PREFIX:?}" -DPostgreSQL_ROOT="$PREFIX"
cmake --build build --target fairsweep fairsweep-server fairsweep-worker fairsweep-trainer
cmake --install build --strip
# It would be copied once for each package.
rm -rf build
