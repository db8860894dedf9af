# Does AdamW beat SGD with momentum, when both are tuned?
name: optimizers
data:
  train: ../quickstart/opticks.txt
metric: val_loss        # picks among trials
architectures:
  adamw:
    command: >-
      python train.py adamw --lr {lr} --beta2 {beta2} --decay {decay}
      --seed {seed} --steps {steps} --train {train} --valid {valid} --device {device}
    files: [train.py]
    tune:
      lr:    {log: [1e-3, 0.3]}
      beta2: {uniform: [0.9, 0.999]}
      decay: {log: [1e-4, 1]}
  sgd:
    command: >-
      python train.py sgd --lr {lr} --momentum {momentum} --decay {decay}
      --seed {seed} --steps {steps} --train {train} --valid {valid} --device {device}
    files: [train.py]
    tune:
      lr:       {log: [0.01, 3]}
      momentum: {uniform: [0, 0.98]}
      decay:    {log: [1e-6, 0.01]}
tuning: {steps: 1800}
compare:
  - {candidate: {architecture: adamw}, against: {architecture: sgd}, metric: test_loss}
