# full.yaml at its smallest size, with a fifth of its budget.
name: cw-node-small
data:                         # ../fetch.py shakespeare
  train: ../data/shakespeare/input.txt
  tokenizer: chars
recipe:
  context: 64
  batch: 4
  budget: 1M
  lr: 3e-3
  lr_curve: constant
  warmup: 0
  betas: [0.9, 0.999]
  weight_decay: 0.01
  clip: 0
architectures:
  dense-16:   {family: cw_node, layers: 2, parameters: 500K, external_share: 1, width: 16}
  70-30-16:   {family: cw_node, layers: 2, parameters: 500K, external_share: 0.7, width: 16}
  30-70-16:   {family: cw_node, layers: 2, parameters: 500K, external_share: 0.3, width: 16}
  dense-free: {family: cw_node, layers: 2, parameters: 500K, external_share: 1, solve: width}
  70-30-free: {family: cw_node, layers: 2, parameters: 500K, external_share: 0.7, solve: width}
  30-70-free: {family: cw_node, layers: 2, parameters: 500K, external_share: 0.3, solve: width}
seeds: 3
compare:
  - {candidate: {architecture: [70-30-16, 30-70-16]}, against: {architecture: dense-16}}
  - {candidate: {architecture: [70-30-free, 30-70-free]}, against: {architecture: dense-free}}
  - {candidate: {architecture: dense-free}, against: {architecture: dense-16}}
