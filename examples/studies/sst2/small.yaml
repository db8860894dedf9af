# full.yaml at its smaller size, for one epoch.
name: sst2-small
task: classification
data:                         # ../fetch.py sst2
  train: ../data/sst2/train.tsv
  valid: ../data/sst2/dev.tsv
  tokenizer: {wordpiece: ../data/tokenizers/bert-base-uncased-vocab.txt}
corruption: [10%, 20%, 30%, 45%]
recipe:
  context: 128
  batch: 64
  budget: 1 epoch
architectures:
  bert:    {family: bert, layers: 4, width: 4, heads: 2, ffn: 8}
  fourier: {family: fourier, layers: 4, width: 4, ffn: 8}
grid:
  lr: [3e-3, 1e-2]
bracket: true
seeds: 5
compare:
  - {candidate: {family: fourier}, against: {family: bert}}
  - {candidate: {family: fourier}, against: {family: bert}, metric: accuracy_at_10}
  - {candidate: {family: fourier}, against: {family: bert}, metric: accuracy_at_20}
  - {candidate: {family: fourier}, against: {family: bert}, metric: accuracy_at_30}
  - {candidate: {family: fourier}, against: {family: bert}, metric: accuracy_at_45}
  - {candidate: {family: fourier}, against: {family: bert}, metric: accuracy_slope}
correction: sweep             # six questions of the same runs, so they are corrected together
