# The smaller size, with each side's rate picked on 5% of the training set, and judged on GLUE's
# development set. A margin lets "no difference" become "equivalent".
name: sst2-tuned
task: classification
data:                         # ../fetch.py sst2
  train: ../data/sst2/train.tsv
  test: ../data/sst2/dev.tsv
  tokenizer: {wordpiece: ../data/tokenizers/bert-base-uncased-vocab.txt}
corruption: [10%, 20%, 30%, 45%]
recipe: {context: 128, batch: 64, budget: 3 epochs}
architectures:
  bert:    {family: bert, layers: 4, width: 4, heads: 2, ffn: 8}
  fourier: {family: fourier, layers: 4, width: 4, ffn: 8}
tune: {lr: {log: [3e-4, 0.1]}}
tuning: {trials: 9, seeds: 5, rounds: {min: 5, max: 20}}
margin: 2%                    # of BERT's figure; the study reads gaps of 2.7% and 4.6% as real
compare:
  - {candidate: {family: fourier}, against: {family: bert}}
  - {candidate: {family: fourier}, against: {family: bert}, metric: test_accuracy_at_10}
  - {candidate: {family: fourier}, against: {family: bert}, metric: test_accuracy_at_20}
  - {candidate: {family: fourier}, against: {family: bert}, metric: test_accuracy_at_30}
  - {candidate: {family: fourier}, against: {family: bert}, metric: test_accuracy_at_45}
  - {candidate: {family: fourier}, against: {family: bert}, metric: test_accuracy_slope}
correction: sweep             # six questions of the same runs, so they are corrected together
