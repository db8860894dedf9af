# full.yaml scaled down: 8 blocks deep in place of 24, 32 wide in place of 768, and bytes with a
# learned embedding in place of GPT-2's tokens.
name: hypersurface-small
data:                         # ../fetch.py tinystories
  train: ../data/tinystories/train.txt
  valid: ../data/tinystories/valid.txt
recipe:
  context: 64
  batch: 16
  budget: 1M
  lr: 1e-2
architectures:
  deep:      {family: decoder, layers: 8, width: 32, heads: 2, ffn: 88}
  looped:    {family: decoder, layers: 2, loops: 4, width: 32, heads: 2, ffn: 88}
  surface:   {family: hypersurface, layers: 2, loops: 4, width: 32, heads: 2, ffn: 88, waves: 12}
  modulated: {family: hypersurface, layers: 2, loops: 4, width: 32, heads: 2, ffn: 88, waves: 12, modulation: true}
seeds: 3
compare:
  - {candidate: {architecture: modulated}, against: {architecture: looped}}  # the study's claim
  - {candidate: {architecture: surface}, against: {architecture: looped}}
  - {candidate: {architecture: modulated}, against: {architecture: deep}}
