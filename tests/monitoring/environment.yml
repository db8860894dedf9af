# Prometheus, and what builds and checks the dashboards. `./dev test` installs it.
name: fairsweep-monitoring
channels: [conda-forge, nodefaults]
dependencies:
  - prometheus=2.34.0
  - python=3.12
  - psycopg=3.3.3
  - pyyaml=6.0.3
  - pip
  - pip:
      - grafana-foundation-sdk==0.0.21
