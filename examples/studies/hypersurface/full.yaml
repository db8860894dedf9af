# Can three looped blocks, whose weights change from loop to loop, stand in for 24? The sizes of
# LoopSLM (github.com/morgengramlich/LoopSLM). This needs GPUs, and a shared folder for checkpoints.
name: hypersurface-full
device: cuda
data:                         # ../fetch.py tinystories gpt2; the study has 10B tokens of FineWeb-Edu
  train: ../data/tinystories/train.txt
  valid: ../data/tinystories/valid.txt
  tokenizer: {gpt2: ../data/gpt2}
recipe:                       # the context is the study's, and the rest is ours
  context: 1024
  batch: 64
  budget: 1 epoch
  precision: bf16
architectures:
  deep:      {family: decoder, layers: 24, width: 768, heads: 12, ffn: 2048, embedding: {frozen: ../data/gpt2}}
  looped:    {family: decoder, layers: 3, loops: 8, width: 768, heads: 12, ffn: 2048, embedding: {frozen: ../data/gpt2}}
  surface:   {family: hypersurface, layers: 3, loops: 8, width: 768, heads: 12, ffn: 2048, embedding: {frozen: ../data/gpt2}}
  modulated: {family: hypersurface, layers: 3, loops: 8, width: 768, heads: 12, ffn: 2048, embedding: {frozen: ../data/gpt2}, modulation: true}
grid:
  lr: [3e-4, 1e-3]
bracket: true
seeds: 3
compare:
  - {candidate: {architecture: modulated}, against: {architecture: looped}}  # the study's claim
  - {candidate: {architecture: surface}, against: {architecture: looped}}
  - {candidate: {architecture: modulated}, against: {architecture: deep}}
