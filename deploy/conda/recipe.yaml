# Build it with `./dev package`, which sets fairsweep_version from CMakeLists.txt, and pins the
# compiler and the libraries as environment.yml does.
recipe:
  name: fairsweep
  version: ${{ fairsweep_version }}

about:
  license: Apache-2.0

outputs:
  # The one compile. Each package takes some of its files, and names the libraries that they load.
  - staging:
      name: programs
    source:
      path: ../..
      filter:
        exclude: [build/**, build-*/**]
    requirements:
      build:
        - ${{ compiler('c') }}
        - ${{ compiler('cxx') }}
        - ${{ stdlib('c') }}
        - ccache
        - cmake
        - ninja
        - pkg-config
      host:
        - cli11
        - icu
        - libabseil
        - libboost-headers
        - libcurl
        - libgrpc
        - libhwy
        - libpq
        - libpqxx
        - libprotobuf
        - libtorch
        - libutf8proc
        - cpp-httplib
        - nlohmann_json
        - openssl
        - pcre2
        - prometheus-cpp
        - yaml-cpp
        - zlib
    build:
      script:
        file: compile.sh
        env:
          CCACHE_DIR: ${{ env.get("CCACHE_DIR") }}
          CMAKE_BUILD_PARALLEL_LEVEL: ${{ env.get("CMAKE_BUILD_PARALLEL_LEVEL") }}

  - package:
      name: fairsweep-client
    inherit: {from: programs, run_exports: false}
    build:
      files:
        include: [bin/fairsweep, share/**]
        exclude: [share/doc/fairsweep/deploy/**]
      dynamic_linking: {overlinking_behavior: error}
    requirements:
      build:
        - ${{ compiler('cxx') }}
        - ${{ stdlib('c') }}
      host: [cpp-httplib, icu, libabseil, libcurl, libgrpc, libprotobuf, libutf8proc, openssl, pcre2, yaml-cpp, zlib]
    tests:
      - script:
          - test "$(fairsweep --version)" = "fairsweep ${{ fairsweep_version }}"
          - fairsweep families
          - test -s "$PREFIX/share/bash-completion/completions/fairsweep"
          - test ! -e "$PREFIX/lib/libtorch_cpu.so"
    about:
      license_file: LICENSE
      summary: The fairsweep command, for a server that runs elsewhere

  - package:
      name: fairsweep-server
    inherit: {from: programs, run_exports: false}
    build:
      files: [bin/fairsweep-server, share/doc/fairsweep/deploy/**]
      dynamic_linking: {overlinking_behavior: error}
    requirements:
      build:
        - ${{ compiler('cxx') }}
        - ${{ stdlib('c') }}
      host: [libabseil, libgrpc, libpqxx, libprotobuf, libutf8proc, openssl, pcre2, prometheus-cpp]
    tests:
      - script:
          - test "$(fairsweep-server --version)" = "fairsweep-server ${{ fairsweep_version }}"
          - test ! -e "$PREFIX/lib/libtorch_cpu.so"
    about:
      license_file: LICENSE
      summary: fairsweep's server, for a PostgreSQL of your own

  - package:
      name: fairsweep-worker
    inherit: {from: programs, run_exports: false}
    build:
      files: [bin/fairsweep-worker, bin/fairsweep-trainer]
      dynamic_linking: {overlinking_behavior: error}
    requirements:
      build:
        - ${{ compiler('cxx') }}
        - ${{ stdlib('c') }}
      host: [libabseil, libgrpc, libhwy, libprotobuf, libtorch, libutf8proc, openssl, pcre2, prometheus-cpp, zlib]
      run:
        # This trainer is not linked for CUDA, and another BLAS would give a run other bits.
        - libtorch ==${{ libtorch }}
    tests:
      - script:
          - test "$(fairsweep-worker --version)" = "fairsweep-worker ${{ fairsweep_version }}"
          - fairsweep-trainer --describe
    about:
      license_file: LICENSE
      summary: fairsweep's worker, and its trainer for CPUs

  - package:
      name: fairsweep
    requirements:
      run:
        - ${{ pin_subpackage('fairsweep-client', exact=True) }}
        - ${{ pin_subpackage('fairsweep-server', exact=True) }}
        - ${{ pin_subpackage('fairsweep-worker', exact=True) }}
        # Another major version could not read the local stack's database.
        - postgresql ${{ (postgresql | split('.'))[0] }}.*
    tests:
      - script:
          - postgres --version
          - test -s "$PREFIX/share/doc/fairsweep/examples/quickstart/sweep.yaml"
    about:
      summary: Trains grids of small models, and says which differences exceed seed noise
