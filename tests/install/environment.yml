# What a user of tests/install/check.sh has besides fairsweep.
name: fairsweep-install-check
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.13
  - pip=26.2.1
  - fish=4.6.0
  - zsh=5.9
