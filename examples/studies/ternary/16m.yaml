# Does the routed block beat a transformer of its size? It depends on which transformer.
# Veldanda, "Baseline Shape Decides the Verdict" (arXiv:2609.29397), at its short budget.
name: ternary-16m
data:                         # ../fetch.py tinystories
  train: ../data/tinystories/train.txt
  valid: ../data/tinystories/valid.txt
recipe:                       # the study's; the rest of it is fairsweep's default too
  context: 256
  batch: 256
  lr: 3e-4
  budget: 16M
architectures:                # all within 7% of 60K parameters
  gated:   {family: gated_ssm, layers: 3, width: 44}
  routed:  {family: routed, layers: 4, width: 64}
  tf-1x52: {family: transformer, layers: 1, width: 52, ffn: 104}
  tf-2x36: {family: transformer, layers: 2, width: 36}
  tf-3x32: {family: transformer, layers: 3, width: 32}
  tf-4x28: {family: transformer, layers: 4, width: 28}
  tf-6x24: {family: transformer, layers: 6, width: 24}
grid:
  precision: [fp32, ternary]
seeds: 3
compare:
  - {candidate: {architecture: routed}, against: {family: transformer}}  # the best of the five
  - {candidate: {architecture: gated}, against: {architecture: routed}}  # is routing needed?
