# Does a Fourier encoder lose less accuracy than BERT when the text is corrupted? Both sizes of
# "Rethinking Scaling: Robustness Tradeoffs in Parameter-Matched NLP Models".
name: sst2-full
task: classification
data:                         # ../fetch.py sst2
  train: ../data/sst2/train.tsv
  valid: ../data/sst2/dev.tsv
  tokenizer: {wordpiece: ../data/tokenizers/bert-base-uncased-vocab.txt}
corruption: [10%, 20%, 30%, 45%]
recipe:                       # ours: the study gives none
  context: 128
  batch: 64
  budget: 3 epochs
architectures:                # 123K solves to the study's width of 4; it gives no shape for 5M
  bert:       {family: bert, layers: 4, heads: 2, ffn: 8, parameters: [123K]}
  fourier:    {family: fourier, layers: 4, ffn: 8, parameters: [123K]}
  bert-5m:    {family: bert, layers: 4, heads: 2, parameters: [5M]}
  fourier-5m: {family: fourier, layers: 4, parameters: [5M]}
grid:
  lr: [3e-4, 1e-3, 3e-3]
bracket: true                 # the rate is picked by clean accuracy
seeds: 5
compare:
  - {candidate: {family: fourier}, against: {family: bert}}
  - {candidate: {family: fourier}, against: {family: bert}, metric: accuracy_at_10}
  - {candidate: {family: fourier}, against: {family: bert}, metric: accuracy_at_20}
  - {candidate: {family: fourier}, against: {family: bert}, metric: accuracy_at_30}
  - {candidate: {family: fourier}, against: {family: bert}, metric: accuracy_at_45}
  - {candidate: {family: fourier}, against: {family: bert}, metric: accuracy_slope}
correction: sweep             # six questions of the same runs, so they are corrected together
