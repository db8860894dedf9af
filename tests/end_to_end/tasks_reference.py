"""Prints what SciPy makes of a table of game, agent, run and return, and the scale that it took.

Each game's lowest return counts as 0 and its highest as 1, whichever agent had them.
"""

import csv
import itertools
import json
import sys
from collections import defaultdict

import numpy as np
from scipy import stats

returns = defaultdict(lambda: defaultdict(list))
with open(sys.argv[1]) as table:
    for row in sorted(csv.DictReader(table), key=lambda row: int(row["run"])):
        returns[row["agent"]][row["game"]].append(float(row["return"]))

games = sorted(returns["DQN"])
every = np.array([[by_game[game] for game in games] for by_game in returns.values()])
low, high = every.min(axis=(0, 2))[:, None], every.max(axis=(0, 2))[:, None]
high = np.where(high > low, high, low + 1)
scores = dict(zip(returns, (every - low) / (high - low), strict=True))

pairs = {}
for ours, theirs in itertools.permutations(scores, 2):
    a, b = scores[ours], scores[theirs]
    test = stats.ttest_ind(a.mean(0), b.mean(0), equal_var=False)
    pairs[f"{ours} {theirs}"] = {
        "delta": a.mean() - b.mean(),
        "p": test.pvalue,
        "interval": list(test.confidence_interval()),
        "chance": stats.mannwhitneyu(a, b, axis=1).statistic.mean() / a.shape[1] ** 2,
        # Of each game's first run alone.
        "signed_rank_p": stats.wilcoxon((a - b)[:, 0][(a - b)[:, 0] != 0], method="exact").pvalue,
    }
scale = dict(zip(games, np.hstack([low, high]).tolist(), strict=True))
print(json.dumps({"scale": scale, "pairs": pairs}))
