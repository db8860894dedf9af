# The peer that `./dev bench` runs beside fairsweep.
name: fairsweep-bench
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.13
  - optuna=4.8.0
  - psycopg2=2.9.11
  - pytorch=2.10.0=cpu_mkl*
