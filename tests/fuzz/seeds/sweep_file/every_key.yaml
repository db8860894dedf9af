name: shapes
data: {train: train.txt, tokenizer: bytes}
recipe:
  context: 64
  batch: 8
  lr: 3e-4
  lr_curve: cosine
  final_lr_ratio: 0.1
  warmup: 0.0333
  betas: [0.9, 0.95]
  weight_decay: 0.1
  clip: 1.0
architectures:
  wide: {family: transformer, layers: 1, width: 52, ffn: 104}
  routed: {family: routed, layers: 2, width: 8, pathways: [conv, sparse]}
grid:
  budget: 16M
  precision: [fp32, ternary]
  schedule: 90/10
  stage2_lr: [1e-4, 3e-3]
exclude:
  - {architecture: wide, precision: fp32}
seeds: 3
compare:
  - {candidate: {architecture: routed}, against: {family: transformer}}
metric: val_loss
goal: minimize
rule: welch
alpha: 0.05
correction: claim
priority: 2
device: cpu
timeout: 1h30m
