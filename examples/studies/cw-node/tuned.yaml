# The study's smallest size, with each side's rate and width tuned. The sides have the same
# parameters, and train for the same FLOPs.
name: cw-node-tuned
data:                         # ../fetch.py shakespeare
  train: ../data/shakespeare/input.txt
  tokenizer: chars
recipe:                       # the study's, less its rate
  context: 64
  batch: 4
  budget: 6 TFLOPs            # about 2M characters, where the study has 5M
  lr_curve: constant
  warmup: 0
  betas: [0.9, 0.999]
  weight_decay: 0.01
  clip: 0
architectures:                # the pools are solved for each width
  dense: {family: cw_node, layers: 2, parameters: 500K, external_share: 1}
  70-30: {family: cw_node, layers: 2, parameters: 500K, external_share: 0.7}
  30-70: {family: cw_node, layers: 2, parameters: 500K, external_share: 0.3}
tune:
  lr: {log: [1e-4, 1e-2]}
  width: {log_int: [16, 192]}
tuning: {trials: 18, rounds: {min: 3, max: 5}}
compare:
  - {candidate: {architecture: 70-30}, against: {architecture: dense}}
  - {candidate: {architecture: 30-70}, against: {architecture: dense}}
