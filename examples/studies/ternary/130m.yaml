# The same question at eight times the budget, in full precision. The transformer is the shape that
# the study found best there.
name: ternary-130m
data:                         # ../fetch.py tinystories
  train: ../data/tinystories/train.txt
  valid: ../data/tinystories/valid.txt
recipe:
  context: 256
  batch: 256
  lr: 3e-4
  budget: 130M
architectures:
  gated:   {family: gated_ssm, layers: 3, width: 44}
  routed:  {family: routed, layers: 4, width: 64}
  tf-3x32: {family: transformer, layers: 3, width: 32}
seeds: 3
compare:
  - {candidate: {architecture: routed}, against: {family: transformer}}
  - {candidate: {architecture: gated}, against: {architecture: routed}}
