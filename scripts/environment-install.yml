# What `./dev install` needs besides the build's tools.
name: fairsweep-install
channels: [conda-forge, nodefaults]
dependencies:
  - patchelf=0.19.2
