"""What is measured, and the targets."""

from dataclasses import dataclass, replace
from typing import Any

type Json = dict[str, Any]


@dataclass(frozen=True)
class Workload:
    """A recipe and its data. The defaults are the trainer's."""

    vocabulary: int = 256
    context: int = 256
    batch: int = 256
    lr: float = 3e-4
    betas: tuple[float, float] = (0.9, 0.95)
    weight_decay: float = 0.1
    clip: float = 1
    # A side's steps in one round on a CPU, which make about a second.
    trainer_steps: int = 4
    peer_steps: int = 1

    @property
    def step_tokens(self) -> int:
        return self.batch * self.context


@dataclass(frozen=True)
class Case:
    name: str
    family: str
    options: Json
    precision: str = "fp32"
    workload: Workload = Workload()


@dataclass(frozen=True)
class Group:
    """Its targets are for the ratios to the faster mode of PyTorch, on a CPU."""

    cases: list[Case]
    least_mean: float
    least_ratio: float


def byte_level(family: str, layers: int, width: int, **options: Any) -> Case:
    name = f"{family}-{layers}x{width}" + ("-rope" if options.get("positions") == "rope" else "")
    return Case(name, family, {"layers": layers, "width": width} | options)


def cw_node(shares: str, external: int, internal: int) -> Case:
    """With 500K parameters, at the CW-Node study's recipe."""
    options = {"layers": 2, "width": 16, "external_width": external, "internal_width": internal}
    study = Workload(
        vocabulary=113,
        context=64,
        batch=4,
        lr=3e-3,
        betas=(0.9, 0.999),
        weight_decay=0.01,
        clip=0,
        trainer_steps=40,
        peer_steps=40,
    )
    return Case(f"cw_node-{shares}", "cw_node", options, workload=study)


FOUR_MODELS = [
    byte_level("transformer", 1, 52, ffn=104),
    byte_level("transformer", 3, 32),
    byte_level("gated_ssm", 3, 44),
    byte_level("routed", 4, 64),
]
OTHER_SHAPES = [
    byte_level("transformer", 2, 36),
    byte_level("transformer", 6, 24),
    byte_level("transformer", 2, 48, positions="rope"),
    byte_level("gated_ssm", 2, 96),
    byte_level("routed", 2, 128),
]
GROUPS = {
    "fp32": Group(FOUR_MODELS, 2.5, 1.6),
    "ternary": Group([replace(case, precision="ternary") for case in FOUR_MODELS], 2.5, 1.6),
    "shapes": Group(OTHER_SHAPES, 2.5, 1.6),
    "cw_node": Group([cw_node("70/30", 399, 65), cw_node("30/70", 255, 100)], 1, 1),
}
DEFAULT_GROUPS = ["fp32", "ternary"]
NAMES = [*GROUPS, *dict.fromkeys(case.name for group in GROUPS.values() for case in group.cases)]


def select(names: list[str]) -> dict[str, list[Case]]:
    """By group, the cases that are named or whose group is."""
    chosen = {
        name: [case for case in group.cases if name in names or case.name in names]
        for name, group in GROUPS.items()
    }
    return {name: cases for name, cases in chosen.items() if cases}
