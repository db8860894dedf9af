---
architectures:
  a: &a {family: gated_ssm, layers: 2, width: 8}
  "学習/é": {<<: *a, width: 12}
grid: {budget: 1M, lr: [1e-4, 0.0001]}  # One value, twice.
seeds: [7, 9]
