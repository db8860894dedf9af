# Does it pay to give each channel an MLP of its own? The CW-Node study's twelve cells, with three
# seeds in place of one, and its author's proposed follow-up: the same totals with the width freed.
# github.com/mohamedhossammohamed/cw-node-empirical-research
name: cw-node-full
data:                         # ../fetch.py shakespeare; the study has 5M characters of another text
  train: ../data/shakespeare/input.txt
  tokenizer: chars
recipe:                       # the study's
  context: 64
  batch: 4
  budget: 5M
  lr: 3e-3
  lr_curve: constant
  warmup: 0
  betas: [0.9, 0.999]
  weight_decay: 0.01
  clip: 0
architectures:                # external_share is the shared MLP's part of the feed-forward parameters
  dense-2:      {family: cw_node, layers: 2, parameters: [500K, 1M], external_share: 1, width: 16}
  dense-3:      {family: cw_node, layers: 3, parameters: [3M, 5M], external_share: 1, width: 16}
  node-2:       {family: cw_node, layers: 2, parameters: [500K, 1M], external_share: [0.7, 0.3], width: 16}
  node-3:       {family: cw_node, layers: 3, parameters: [3M, 5M], external_share: [0.7, 0.3], width: 16}
  free-dense-2: {family: cw_node, layers: 2, parameters: [500K, 1M], external_share: 1, solve: width}
  free-dense-3: {family: cw_node, layers: 3, parameters: [3M, 5M], external_share: 1, solve: width}
  free-node-2:  {family: cw_node, layers: 2, parameters: [500K, 1M], external_share: [0.7, 0.3], solve: width}
  free-node-3:  {family: cw_node, layers: 3, parameters: [3M, 5M], external_share: [0.7, 0.3], solve: width}
seeds: 3
compare:                      # each gives a verdict for each size
  - {candidate: {architecture: [node-2, node-3]}, against: {architecture: [dense-2, dense-3]}}
  - candidate: {architecture: [free-node-2, free-node-3]}
    against: {architecture: [free-dense-2, free-dense-3]}
