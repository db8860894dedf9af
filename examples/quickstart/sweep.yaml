# Does a gated state-space model beat a transformer of the same size?
name: quickstart
data:
  train: opticks.txt    # the last 5% is held out for validation
recipe: {context: 64, batch: 16, budget: 300K}
architectures:
  tf:    {family: transformer, layers: [1, 3], parameters: 28K}
  gated: {family: gated_ssm, layers: 1, parameters: 28K}
grid:
  lr: [3e-3, 1e-2]
bracket: true           # go on to further rates until the best is not at an edge
seeds: {min: 3, max: 8} # add seeds until the verdict is decided
