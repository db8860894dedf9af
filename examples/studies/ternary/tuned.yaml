# 16m.yaml with every side tuned, and judged on stories that picked nothing. Does routing still help,
# and do ternary weights still cost some designs more than others?
name: ternary-tuned
data:                         # ../fetch.py tinystories
  train: ../data/tinystories/train.txt
  valid: ../data/tinystories/valid.txt
  test: ../data/tinystories/test.txt
recipe: {context: 256, batch: 256, budget: 16M}
architectures:
  routed: {family: routed, layers: 4, parameters: 60K}
  gated:  {family: gated_ssm, layers: 3, parameters: 60K}
  tf:                         # the study's, with its positions ternary too, for equal coverage
    {family: transformer, parameters: 60K, quantize_positions: true, tune: {layers: {int: [1, 6]}}}
  tf-rope:                    # the same with rotary positions, which the study did not try
    {family: transformer, parameters: 60K, positions: rope, tune: {layers: {int: [1, 6]}}}
grid:
  precision: [fp32, ternary]
tune: {lr: {log: [2e-3, 0.2]}}
tuning: {trials: 18, rounds: {min: 3, max: 5}}
compare:
  - {candidate: {architecture: routed}, against: {architecture: tf}}
  - {candidate: {architecture: routed}, against: {architecture: tf-rope}}
  - {candidate: {architecture: routed}, against: {architecture: gated}}
  - {candidate: {precision: ternary}, against: {precision: fp32}}
