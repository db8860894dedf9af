"""What is measured, and the targets."""

from dataclasses import dataclass, replace
from typing import Any

type Json = dict[str, Any]


@dataclass(frozen=True)
class Workload:
    """A recipe and its data. The defaults are the trainer's."""

    vocabulary: int = 256
    classes: int = 0  # A classifier's.
    context: int = 256
    batch: int = 256
    lr: float = 3e-4
    betas: tuple[float, float] = (0.9, 0.95)
    weight_decay: float = 0.1
    clip: float = 1
    # A side's steps in one round on a CPU, which make about a second.
    trainer_steps: int = 6
    peer_steps: int = 1


@dataclass(frozen=True)
class Case:
    name: str
    family: str
    options: Json
    precision: str = "fp32"
    workload: Workload = Workload()


@dataclass(frozen=True)
class Target:
    """For the geometric mean of a group's ratios, and for the lowest."""

    mean: float
    lowest: float


@dataclass(frozen=True)
class Group:
    """Its targets hold on a CPU, with AVX-512 and without."""

    cases: list[Case]
    avx512: Target
    other: Target
    rival: str = "PyTorch"  # In its faster mode. Or else the trainer itself, in `fp32`.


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
        trainer_steps=100,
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
# The other families, as their studies' small sweeps have them.
SST2 = Workload(
    vocabulary=30522, classes=2, context=128, batch=64, trainer_steps=300, peer_steps=100
)
ENCODER = {"layers": 4, "width": 4, "ffn": 8}
STORIES = Workload(context=64, batch=16, trainer_steps=80, peer_steps=30)
DECODER = {"width": 32, "heads": 2, "ffn": 88}
SURFACE = DECODER | {"layers": 2, "loops": 4, "waves": 12}
OTHER_FAMILIES = [
    cw_node("70/30", 399, 65),
    cw_node("30/70", 255, 100),
    Case("bert", "bert", ENCODER | {"heads": 2}, workload=SST2),
    Case("fourier", "fourier", ENCODER, workload=SST2),
    Case("decoder", "decoder", DECODER | {"layers": 8}, workload=STORIES),
    Case("hypersurface", "hypersurface", SURFACE, workload=STORIES),
    Case("modulated", "hypersurface", SURFACE | {"modulation": True}, workload=STORIES),
]


def four_models(precision: str) -> list[Case]:
    return [replace(case, precision=precision) for case in FOUR_MODELS]


GROUPS = {
    "fp32": Group(FOUR_MODELS, Target(4.7, 2.9), Target(3, 2.1)),
    "ternary": Group(four_models("ternary"), Target(4.7, 2.9), Target(3, 2.1)),
    # Without dot products of bf16 it has no target.
    "bf16": Group(four_models("bf16"), Target(1, 1), Target(0, 0), rival="fp32"),
    "families": Group(OTHER_FAMILIES, Target(2, 1.3), Target(2, 1.3)),
    "shapes": Group(OTHER_SHAPES, Target(2.5, 1.6), Target(2.5, 1.6)),
}
DEFAULT_GROUPS = ["fp32", "ternary", "bf16", "families"]
NAMES = [*GROUPS, *dict.fromkeys(case.name for group in GROUPS.values() for case in group.cases)]


def select(names: list[str]) -> dict[str, list[Case]]:
    """By group, the cases that are named or whose group is."""
    chosen = {
        name: [case for case in group.cases if name in names or case.name in names]
        for name, group in GROUPS.items()
    }
    return {name: cases for name, cases in chosen.items() if cases}
