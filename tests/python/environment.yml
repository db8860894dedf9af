# What builds, tests and type-checks the Python package in client/python.
name: fairsweep-python
channels: [conda-forge, nodefaults]
dependencies:
  # The oldest that pyproject.toml allows.
  - python=3.11
  # As in pyproject.toml. It brings the oldest grpcio and protobuf that its code can run on.
  - grpcio-tools=1.71.0
  - pandas=3.0.6
  - cloudpickle=3.1.2
  - hatchling=1.32.4
  - pip=26.2.1
  - pytest=9.1.1
  # For the notebook under examples/.
  - ipykernel=7.4.0
  - nbclient=0.11.0
  - scikit-learn=1.9.1
  - pandas-stubs=3.0.0.260204
  - types-protobuf=5.29.1.20250208
