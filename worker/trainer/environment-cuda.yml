# What builds the trainer against CUDA's LibTorch. `./dev cuda` installs it.
name: fairsweep-cuda
channels: [conda-forge, nodefaults]
dependencies:
  - libtorch=2.10.0=cuda129_mkl*
  - nlohmann_json=3.12.0
  - libhwy=1.4.0
  - zlib=1.3.2
  - sysroot_linux-64=2.34
  # The newest that CUDA 12.9 takes. LibTorch's CMake files try nvcc, though no source needs it.
  - gxx=14.4.0
  - cuda-nvcc=12.9.86
  - cuda-cudart-dev=12.9.79
  - cuda-nvrtc-dev=12.9.86
  - libcublas-dev=12.9.2.10
