# Every cell that Veldanda reports (arXiv:2609.29397): 6 billion bytes of training, a job for a GPU
# or a few dozen cores. It shares its runs with 16m.yaml and 130m.yaml.
name: ternary-full
data:                         # ../fetch.py tinystories
  train: ../data/tinystories/train.txt
  valid: ../data/tinystories/valid.txt
recipe:
  context: 256
  batch: 256
  lr: 3e-4
architectures:
  gated:   {family: gated_ssm, layers: 3, width: 44}
  routed:  {family: routed, layers: 4, width: 64}
  tf-1x52: {family: transformer, layers: 1, width: 52, ffn: 104}
  tf-2x36: {family: transformer, layers: 2, width: 36}
  tf-3x32: {family: transformer, layers: 3, width: 32}
  tf-4x28: {family: transformer, layers: 4, width: 28}
  tf-6x24: {family: transformer, layers: 6, width: 24}
grid:
  budget: [16M, 130M]
  precision: [fp32, ternary]
  schedule: [scratch, 90/10]  # applies to ternary cells only
  stage2_lr: [1e-4, 3e-3]     # applies to 90/10 only
exclude:
  - {architecture: [tf-4x28, tf-6x24], budget: 130M}
  - {schedule: 90/10, budget: 16M}
  - {schedule: 90/10, architecture: [gated, tf-2x36, tf-3x32]}
seeds: 3
compare:
  - {candidate: {architecture: routed}, against: {family: transformer}}
  - {candidate: {architecture: gated}, against: {architecture: routed}}
  - {candidate: {schedule: 90/10}, against: {schedule: scratch}}
