# Is it better to train ternary weights from scratch, or in fp32 for 90% of the steps first?
# The study tuned the second stage's rate alone, and its best was the highest that it tried.
name: ternary-split
data:                         # ../fetch.py tinystories
  train: ../data/tinystories/train.txt
  valid: ../data/tinystories/valid.txt
recipe:
  context: 256
  batch: 256
  budget: 16M
  precision: ternary
architectures:
  routed: {family: routed, layers: 4, width: 64}
grid:
  schedule: [scratch, 90/10]
  lr: [1e-2, 3e-2]            # of scratch, and of the fp32 stage, which is trained once for each
  stage2_lr: [3e-3, 1e-2]
bracket: true                 # go on until no best rate is at an edge
seeds: 3
compare:
  - {candidate: {schedule: 90/10}, against: {schedule: scratch}}
