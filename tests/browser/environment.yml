# The browser that `./dev test` opens reports and live pages in.
name: fairsweep-browser
channels: [conda-forge, nodefaults]
dependencies:
  - firefox=157.0
  - geckodriver=0.37.1
  - selenium=4.51.0
  - python=3.13
  # The linter of the live pages' script.
  - biome=2.4.10
  # Firefox loads these, even with no display, and its package does not ask for them.
  - gtk3=3.24.52
  - alsa-lib=1.2.16.1
