# Everything that builds, tests and lints fairsweep. `./dev` installs it.
# LibTorch 2.10 is the newest release with both a CPU and a CUDA build on conda-forge.
name: fairsweep
channels: [conda-forge, nodefaults]
dependencies:
  # Toolchain
  - cxx-compiler=2.0.0
  - gxx=15.3.0
  # The oldest glibc with posix_spawn_file_actions_addclosefrom_np, and so that the programs run on.
  - sysroot_linux-64=2.34
  - cmake=4.4.4
  - ninja=1.13.2
  - ccache=4.14
  - mold=2.40.4
  - pkg-config=0.29.2
  # Libraries
  - libtorch=2.10.0=cpu_mkl*
  - libgrpc=1.80.0
  - libprotobuf=6.33.5
  - libabseil=20260107.1
  - libpqxx=8.0.1
  - prometheus-cpp=1.3.0
  - yaml-cpp=0.8.0
  - cli11=2.7.2
  - nlohmann_json=3.12.0
  - libboost-headers=1.91.0
  - libutf8proc=2.11.3
  - pcre2=10.47
  - libcurl=8.23.0
  - cpp-httplib=0.43.2
  - libhwy=1.4.0
  - icu=78.3
  - openssl=3.6.5
  - zlib=1.3.2
  # The local stack's database
  - postgresql=18.6
  # Tests
  - gtest=1.17.0
  - gmock=1.17.0
  - grpcurl=1.9.3
  - python=3.13
  - safetensors=0.7.0
  - scipy=1.18.1
  - tokenizers=0.22.2
  - transformers=5.9.0
  - pytorch=2.10.0=cpu_mkl*
  # Linters
  - clang-tools=22.1.0
  # Clang has the headers that clang-tidy needs, and libFuzzer.
  - clang-22=22.1.0
  - mypy=1.20.0
  - buf=1.66.0
  - shellcheck=0.11.0
  - ruff=0.16.9
