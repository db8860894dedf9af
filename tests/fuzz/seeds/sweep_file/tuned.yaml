recipe: {budget: 20K, context: 16}
architectures:
  tf: {family: transformer, parameters: 20K, tune: {layers: {int: [1, 4]}, positions: {choice: [rope, learned]}}}
  gated: {family: gated_ssm, layers: 1, width: 16}
grid: {precision: [fp32, ternary]}
tune: {lr: {log: [1e-4, 0.1]}, warmup: {uniform: [0, 0.2]}, batch: {log_int: [2, 32]}}
tuning: {trials: 9, rounds: {min: 2, max: 5}, seeds: 1, halving: true, seed: 3, sampler: tpe}
