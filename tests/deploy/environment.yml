# What `./dev check-deploy` runs the checks with. Slurm and systemd come from install_debian.sh.
name: fairsweep-deploy
channels: [conda-forge, nodefaults]
dependencies:
  - docker-compose=5.5.1
  - etcd=3.4.16
  - kubernetes-client=1.34.3
  - kubernetes-server=1.34.3
  - patchelf=0.19.2
  - prometheus=2.34.0
  - pytest=9.1.1
  - python=3.13
  - pyyaml=6.0.3
