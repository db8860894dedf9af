"""SciPy's Welch test between the groups of a Weights & Biases export.

Usage: welch_reference.py FILE METRIC BY SEED. Prints {group: {other group: [delta, p]}}.
Finished rows with a value count, and a repeated seed counts once with its mean.
"""

import csv
import json
import sys
from collections import defaultdict
from statistics import fmean

from scipy.stats import t, ttest_ind


def p_value(ours, theirs):
    """Unequal counts take the degrees of freedom of the smaller."""
    test = ttest_ind(ours, theirs, equal_var=False)
    if len(ours) == len(theirs):
        return test.pvalue
    return 2 * t.sf(abs(test.statistic), min(len(ours), len(theirs)) - 1)


path, metric, by, seed = sys.argv[1:]
values = defaultdict(lambda: defaultdict(list))
with open(path, newline="", encoding="utf-8") as file:
    for row in csv.DictReader(file):
        if row["State"] == "finished" and row[metric]:
            values[row[by]][row[seed]].append(float(row[metric]))
groups = {name: [fmean(repeats) for repeats in seeds.values()] for name, seeds in values.items()}
tests = {
    name: {
        other: [fmean(ours) - fmean(theirs), p_value(ours, theirs)]
        for other, theirs in groups.items()
        if other != name
    }
    for name, ours in groups.items()
}
json.dump(tests, sys.stdout)
