# small.yaml with twice the budget, each side's rate tuned, and a control: is it the surface that
# helps, or the recurrence that modulates it?
name: hypersurface-tuned
data:                         # ../fetch.py tinystories
  train: ../data/tinystories/train.txt
  valid: ../data/tinystories/valid.txt
  test: ../data/tinystories/test.txt
recipe: {context: 64, batch: 16, budget: 2M}
architectures:
  deep:      {family: decoder, layers: 8, width: 32, heads: 2, ffn: 88}
  looped:    {family: decoder, layers: 2, loops: 4, width: 32, heads: 2, ffn: 88}
  surface:   {family: hypersurface, layers: 2, loops: 4, width: 32, heads: 2, ffn: 88, waves: 12}
  modulated: {family: hypersurface, layers: 2, loops: 4, width: 32, heads: 2, ffn: 88, waves: 12, modulation: true}
  recurrent: {family: hypersurface, layers: 2, loops: 4, width: 32, heads: 2, ffn: 88, surface: none, modulation: true}
tune: {lr: {log: [1e-3, 0.1]}}
tuning: {trials: 9, rounds: {min: 3, max: 8}}
compare:
  - {candidate: {architecture: modulated}, against: {architecture: looped}}     # the study's claim
  - {candidate: {architecture: modulated}, against: {architecture: recurrent}}  # the control
  - {candidate: {architecture: surface}, against: {architecture: looped}}
  - {candidate: {architecture: modulated}, against: {architecture: deep}}
