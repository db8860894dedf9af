"""How well a round tunes, beside Optuna and random search at the same cost in training steps.

Usage: regret.py fairsweep-tuning-bench. docs/reference/benchmarks.md describes the method.
"""

import json
import math
import random
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from statistics import fmean, geometric_mean
from typing import Any

import optuna

# In ninths of a run.
RUNGS = (1, 3, 9)
# For each group of landscapes.
THEIR_REPEATS = 240
OUR_REPEATS = 4800


@dataclass(frozen=True)
class Landscape:
    index: int
    group: str
    dimensions: int
    noise: float
    best: float
    middling: float

    def regret(self, loss: float | None) -> float:
        """A pick that blows up counts as a middling one, or it alone would decide a mean."""
        return min(self.middling, math.inf if loss is None else loss) - self.best


class Oracle:
    def __init__(self, process: "subprocess.Popen[str]") -> None:
        assert process.stdin and process.stdout
        self._requests, self._replies = process.stdin, process.stdout
        self.landscapes = [Landscape(**each) for each in json.loads(self._replies.readline())]

    def ask(self, landscape: Landscape, **request: object) -> Any:
        print(
            json.dumps({"landscape": landscape.index, **request}), file=self._requests, flush=True
        )
        return json.loads(self._replies.readline())


# A way to tune gives the true loss of its pick and its cost in full runs, for each repeat.
Method = Callable[[Oracle, Landscape, float], list[tuple[float | None, float]]]


def ours(tuning: str) -> Method:
    return lambda oracle, landscape, share: oracle.ask(
        landscape, tuning=tuning, repeats=round(share * OUR_REPEATS)
    )


def study_once(
    oracle: Oracle, landscape: Landscape, study: optuna.Study, runs: int, draws: random.Random
) -> tuple[float | None, float]:
    """The trial that is under way when the budget ends may finish."""
    spent = 0
    best: tuple[float, float | None] = (math.inf, None)
    while spent < runs * RUNGS[-1]:
        trial = study.ask()
        point = [trial.suggest_float(f"x{i}", 0, 1) for i in range(landscape.dimensions)]
        shared = draws.gauss(0, 0.8)
        for step, loss in zip(RUNGS, oracle.ask(landscape, point=point), strict=True):
            if loss is None:
                # As a failure it would teach the sampler nothing.
                study.tell(trial, math.inf)
                break
            seen = loss + landscape.noise * (shared + draws.gauss(0, 0.6))
            trial.report(seen, step)
            if step == RUNGS[-1]:
                study.tell(trial, seen)
                best = min(best, (seen, loss), key=lambda pick: pick[0])
            elif trial.should_prune():
                study.tell(trial, state=optuna.trial.TrialState.PRUNED)
                break
        spent += step
    return best[1], spent / RUNGS[-1]


def theirs(runs: int, sampler: Callable[..., optuna.samplers.BaseSampler], prunes: bool) -> Method:
    def tune(
        oracle: Oracle, landscape: Landscape, share: float
    ) -> list[tuple[float | None, float]]:
        results = []
        for repeat in range(round(max(share, 1 / 8) * THEIR_REPEATS)):
            seed = 1000 * landscape.index + repeat
            hyperband = optuna.pruners.HyperbandPruner(RUNGS[0], RUNGS[-1], reduction_factor=3)
            study = optuna.create_study(
                study_name=str(seed),
                sampler=sampler(seed=seed),
                pruner=hyperband if prunes else optuna.pruners.NopPruner(),
            )
            results.append(study_once(oracle, landscape, study, runs, random.Random(seed)))
        return results

    return tune


def measure(oracle: Oracle, name: str, method: Method) -> dict[str, float]:
    """Prints and returns each group's regret: the geometric mean of its landscapes' means."""
    groups = defaultdict(list)
    for landscape in oracle.landscapes:
        groups[landscape.group].append(landscape)
    regrets, costs = {}, []
    for group, landscapes in groups.items():
        means = []
        for landscape in landscapes:
            results = method(oracle, landscape, 1 / len(landscapes))
            # A tenth of the seeds' noise is as good as none, and keeps a mean above 0.
            floor = landscape.noise / 10
            means.append(max(floor, fmean(landscape.regret(loss) for loss, _ in results)))
            costs.append(fmean(cost for _, cost in results))
        regrets[group] = geometric_mean(means)
    figures = "".join(f"{regret:16.3g}" for regret in regrets.values())
    print(f"{name:34}{fmean(costs):5.1f}{figures}", flush=True)
    return regrets


def compare(name: str, own: dict[str, float], peer: dict[str, float], target: float) -> bool:
    ratios = [own[group] / peer[group] for group in own]
    mean = geometric_mean(ratios)
    figures = "".join(f"{ratio:16.2f}" for ratio in ratios)
    print(f"{name:39}{figures}   {mean:.2f}, {'within' if mean <= target else 'OVER'} {target}")
    return mean <= target


def main() -> int:
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    tpe, chance = optuna.samplers.TPESampler, optuna.samplers.RandomSampler
    with subprocess.Popen(
        sys.argv[1], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as process:
        oracle = Oracle(process)
        groups = dict.fromkeys(landscape.group for landscape in oracle.landscapes)
        print(f"{'Regret':34}{'cost':>5}" + "".join(f"{group:>16}" for group in groups))
        small = measure(oracle, "27 trials", ours('"trials": 27'))
        hyperband = measure(oracle, "Optuna, TPE and Hyperband", theirs(7, tpe, prunes=True))
        at_random = measure(oracle, "Random search", theirs(7, chance, prunes=False))
        measure(oracle, "108 trials", ours('"trials": 108'))
        large = measure(oracle, "108 trials, tpe", ours('"trials": 108, "sampler": "SAMPLER_TPE"'))
        plain = measure(oracle, "Optuna, TPE", theirs(28, tpe, prunes=False))
        pruned = measure(oracle, "Optuna, TPE and Hyperband", theirs(28, tpe, prunes=True))
    print("\nRatios, and their geometric mean")
    met = [
        compare("27 trials to TPE and Hyperband", small, hyperband, 1),
        compare("27 trials to random search", small, at_random, 0.6),
        compare("tpe to Optuna's", large, plain, 1.1),
        compare("tpe to Optuna's with Hyperband", large, pruned, 1.1),
    ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
