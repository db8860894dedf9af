# Ternary or fp32, in 16 KB of flash? Each side gets the largest model that fits, and its own rate
# and depth.
name: ternary-16kb
data:
  train: ../data/tinystories/train.txt
  valid: ../data/tinystories/valid.txt
  tokenizer: chars   # an embedding and a head for 256 bytes would leave fp32 room for little else
recipe: {context: 128, batch: 32, budget: 8M}
architectures:
  gated: {family: gated_ssm, bytes: 16KB, tune: {layers: {int: [1, 4]}}}
grid:
  precision: [fp32, ternary]
tune: {lr: {log: [2e-3, 0.2]}}
