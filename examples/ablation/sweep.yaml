name: ablation
architectures:
  scaled: {command: "python3 train.py --lr {lr} --decay {decay} --seed {seed} --scale", files: [train.py]}
  raw:    {command: "python3 train.py --lr {lr} --decay {decay} --seed {seed}", files: [train.py]}
tune:
  lr:    {log: [0.01, 10]}
  decay: {log: [1e-6, 0.01]}
metric: val_loss        # picks each side's best trial
compare:
  - {candidate: {architecture: scaled}, against: {architecture: raw}, metric: test_loss}
