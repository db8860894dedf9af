# Does a plain recurrent network, in a script of our own, beat a built-in transformer?
name: own-program
data:
  train: ../quickstart/opticks.txt
recipe:
  budget: 250K
  context: 64
  batch: 16
  lr: 1e-2
architectures:
  gru:         {command: [python, train.py], files: [train.py], width: 36}
  transformer: {family: transformer, layers: 1, width: 32, ffn: 88}
seeds: 3
compare:
  - {candidate: {architecture: gru}, against: {architecture: transformer}}
