"""Prints a group's rates as a Markdown table, row by row as they come."""

from statistics import geometric_mean, median

from rounds import MODES, Rates


def print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def rate(rounds: list[float]) -> str:
    middle = median(rounds)
    return f"{middle:,.0f}" if middle < 10_000 else f"{middle / 1000:,.{middle < 100_000:d}f}K"


def spread(middle: float, rounds: list[float]) -> str:
    return f"{middle:.2f} ({min(rounds):.2f} to {max(rounds):.2f})"


class Table:
    """`rivals` are modes of PyTorch, of which the faster counts, and other trainers."""

    def __init__(self, title: str, rivals: list[str], peak: float | None) -> None:
        self.modes = [name for name in rivals if name in MODES]
        self.peak = peak
        # Over each rival: by row, then by round.
        self.ratios: dict[str, list[list[float]]] = {
            "PyTorch" if name in MODES else name: [] for name in rivals
        }
        titles = ["Model", "Trainer", *(f"{m.capitalize()} (micro-batch)" for m in self.modes)]
        titles += [f"Over {name}" for name in self.ratios] + ["Of peak"] * bool(peak)
        print(f"\n{title}\n")
        print_row(*titles)
        print("|---" * len(titles) + "|")

    def add(self, name: str, rates: Rates) -> None:
        cells = [name, rate(rates.trainer)]
        cells += [f"{rate(rates.rivals[mode])} ({rates.micro[mode]})" for mode in self.modes]
        for rival, rows in self.ratios.items():
            theirs = max((rates.rivals[n] for n in self.names_of(rival)), key=median)
            rows.append([a / b for a, b in zip(rates.trainer, theirs, strict=True)])
            cells.append(spread(median(rows[-1]), rows[-1]))
        if self.peak:
            cells.append(f"{median(rates.trainer) * rates.flops_per_token / self.peak:.0%}")
        print_row(*cells)

    def names_of(self, rival: str) -> list[str]:
        return self.modes if rival == "PyTorch" else [rival]

    def mean(self, rival: str) -> float:
        return geometric_mean(map(median, self.ratios[rival]))

    def add_mean(self) -> None:
        means = [
            spread(self.mean(rival), [geometric_mean(turn) for turn in zip(*rows, strict=True)])
            for rival, rows in self.ratios.items()
        ]
        print_row("Geometric mean", *[""] * (1 + len(self.modes)), *means, *[""] * bool(self.peak))

    def judge(self, rival: str, least_mean: float | None, least_ratio: float) -> bool:
        """Prints whether the targets are met."""
        checks = [("lowest ratio", min(map(median, self.ratios[rival])), least_ratio)]
        if least_mean:
            checks.insert(0, ("mean", self.mean(rival), least_mean))
        print()
        for name, value, target in checks:
            verdict = "met" if value >= target else "MISSED"
            print(f"{verdict}: the {name} is {value:.2f}, and its target {target:g}", flush=True)
        return all(value >= target for _, value, target in checks)
