name: installed
data: {train: opticks.txt}
recipe: {context: 16, batch: 4, lr: 3e-4}
architectures:
  plain: {family: transformer, layers: 1, width: 8}
  gated: {family: gated_ssm, layers: 1, width: 8}
grid: {budget: 1280}
seeds: 3
