# Do two newer architectures beat a transformer of the same size?
name: quickstart
data:
  train: opticks.txt    # the last 5% is held out for validation
recipe:
  context: 64
  batch: 16
  lr: 1e-2
architectures:
  wide:   {family: transformer, layers: 1, width: 32, ffn: 88}
  deep:   {family: transformer, layers: 3, width: 24, ffn: 48}
  routed: {family: routed, layers: 3, width: 36}
  gated:  {family: gated_ssm, layers: 1, width: 36, ffn: 72}
grid:
  budget: 500K
seeds: 3
