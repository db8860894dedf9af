# What `./dev package` builds the conda packages with.
name: fairsweep-packaging
channels: [conda-forge, nodefaults]
dependencies:
  - rattler-build=0.63.0
  - patchelf=0.19.2
