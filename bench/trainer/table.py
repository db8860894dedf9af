"""Prints a group's rates as a Markdown table, row by row as they come."""

from statistics import geometric_mean, median

from cases import Group
from rounds import Rates


def print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def rate(rounds: list[float]) -> str:
    middle = median(rounds)
    return f"{middle:,.0f}" if middle < 100_000 else f"{middle / 1000:,.0f}K"


def spread(middle: float, rounds: list[float]) -> str:
    return f"{middle:.2f} ({min(rounds):.2f} to {max(rounds):.2f})"


class Table:
    def __init__(self, title: str, modes: list[str]) -> None:
        self.modes = modes
        self.ratios: list[list[float]] = []  # By row, then by round.
        print(f"\n{title}\n")
        peers = [f"{mode.capitalize()} (micro-batch)" for mode in modes]
        print_row("Model", "Trainer", *peers, "Times as fast")
        print("|---" * (len(modes) + 3) + "|")

    def add(self, name: str, rates: Rates) -> None:
        faster = max(rates.peers.values(), key=median)
        ratios = [ours / theirs for ours, theirs in zip(rates.trainer, faster, strict=True)]
        self.ratios.append(ratios)
        peers = [f"{rate(rates.peers[mode])} ({rates.micro[mode]})" for mode in self.modes]
        print_row(name, rate(rates.trainer), *peers, spread(median(ratios), ratios))

    def mean(self) -> float:
        return geometric_mean(map(median, self.ratios))

    def add_mean(self) -> None:
        rounds = [geometric_mean(ratios) for ratios in zip(*self.ratios, strict=True)]
        print_row("Geometric mean", *[""] * (1 + len(self.modes)), spread(self.mean(), rounds))

    def judge(self, group: Group) -> bool:
        """Prints whether the targets are met. That of the mean needs the whole group."""
        checks = [("lowest ratio", min(map(median, self.ratios)), group.least_ratio)]
        if len(self.ratios) == len(group.cases) and group.least_mean > group.least_ratio:
            checks.insert(0, ("mean", self.mean(), group.least_mean))
        print()
        for name, value, target in checks:
            verdict = "met" if value >= target else "MISSED"
            print(f"{verdict}: the {name} is {value:.2f}, and its target {target:g}", flush=True)
        return all(value >= target for _, value, target in checks)
