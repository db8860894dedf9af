"""Holds the trainer against reference.py, given the same weights and batches."""

import json
import math
import os
import subprocess
import sys
import tempfile
import unittest
from dataclasses import dataclass
from pathlib import Path

import reference
import safetensors
import torch
from harness import Json, TrainerTestCase, call, series, serve
from torch import Tensor

DEVICE = os.environ["FAIRSWEEP_DEVICE"]
SKIPPED = 77

# The context is no power of two, and spans two blocks of top-k attention. Clipping and decay are
# strong enough to show in ten steps.
RECIPE = {
    "context": 70,
    "batch": 3,
    "steps": 10,
    "lr": 0.01,
    "lr_curve": "cosine",
    "final_lr_ratio": 0.1,
    "warmup": 0.3,
    "betas": [0.9, 0.95],
    "weight_decay": 0.5,
    "clip": 0.5,
    "precision": "fp32",
}
TERNARY = {"precision": "ternary"}
BF16 = {"precision": "bf16"}

CASES: list[tuple[str, Json, Json]] = [
    *((family, {}, recipe) for family in reference.BLOCKS for recipe in [{}, TERNARY]),
    ("transformer", {}, BF16),
    ("gated_ssm", {}, BF16),
    # With every key kept, bf16's rounding cannot send the two sides to different keys.
    ("routed", {"top_k": RECIPE["context"]}, BF16),
    ("transformer", {"positions": "rope", "heads": 2}, {"lr_curve": "linear"}),
    ("transformer", {"positions": "none", "ffn": 7}, {"lr_curve": "constant", "clip": 0}),
    ("transformer", {"quantize_positions": True, "init": "torch"}, TERNARY),
    ("routed", {"pathways": ["sparse", "conv"], "kernel": 2, "top_k": 3, "head_width": 5}, {}),
    ("routed", {"pathways": ["recurrence"]}, {"betas": [0.5, 0.999]}),
    ("routed", {}, {"context": 3}),  # Shorter than the kernel and than top_k.
    ("routed", {}, TERNARY | {"stage1_steps": 5, "stage2_lr": 0.03}),
]


@dataclass(frozen=True)
class Tolerances:
    """Each bounds the size of a difference, relative to the size of the reference's value."""

    logits: float
    gradient: float
    loss: float
    grad_norm: float
    pathway: float


# fp32 rounds to 6e-8 of a value, and bf16 to 4e-3.
FP32_TOLERANCES = Tolerances(logits=2e-6, gradient=1e-5, loss=2e-6, grad_norm=1e-5, pathway=1e-5)
BF16_TOLERANCES = Tolerances(logits=2e-2, gradient=5e-2, loss=2e-3, grad_norm=2e-2, pathway=1e-2)


def to_tensor(traced: Json) -> Tensor:
    return torch.tensor(traced["values"]).view(traced["shape"])


class ParityTest(TrainerTestCase):
    def test_cases(self) -> None:
        runs = [
            self.make_run(family, options, **RECIPE | recipe) | {"seed": 5, "device": DEVICE}
            for family, options, recipe in CASES
        ]
        traces = subprocess.check_output(
            [os.environ["FAIRSWEEP_TRACE"]], input="\n".join(map(json.dumps, runs)), text=True
        ).splitlines()
        for case, run, trace, result in zip(CASES, runs, traces, serve(runs), strict=True):
            with self.subTest(case):
                self.check(run, json.loads(trace), result)

    def test_the_final_weights_give_the_reported_loss(self) -> None:
        cases = CASES[: 2 * len(reference.BLOCKS)] + CASES[-1:]
        runs = [
            self.make_run(family, options, **RECIPE | recipe)
            | {"device": DEVICE, "checkpoints": {"folder": tempfile.mkdtemp(dir=self.folder)}}
            for family, options, recipe in cases
        ]
        for run, result in zip(runs, serve(runs), strict=True):
            path = Path(run["checkpoints"]["folder"], result[-2]["weights"])
            with safetensors.safe_open(path, "pt") as file:
                about = file.metadata()
                weights = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
            context = int(about["context"])
            model = reference.LanguageModel(about["family"], json.loads(about["options"]), context)
            model.load_state_dict(weights)
            self.assertEqual(about["precision"], run["recipe"]["precision"])
            self.assertEqual(len(weights["head"].unique()) == 3, about["precision"] == "ternary")
            # In fp32 even when ternary: the weights are quantized already.
            loss = model.loss(self.validation_windows(context), "fp32").item()
            self.assert_close("val_loss", result[-3]["val_loss"], loss, FP32_TOLERANCES.loss)

    def validation_windows(self, context: int) -> Tensor:
        valid = torch.tensor(list((self.folder / "valid").read_bytes()))
        return valid.unfold(0, context + 1, context)

    def check(self, run: Json, trace: Json, result: list[Json]) -> None:
        recipe = run["recipe"]
        context, precision = recipe["context"], recipe["precision"]
        within = BF16_TOLERANCES if precision == "bf16" else FP32_TOLERANCES
        model = reference.LanguageModel(run["family"], run["options"], context)
        model.load_state_dict({name: to_tensor(w) for name, w in trace["weights"].items()})
        # The trace draws these without a model. So agreeing on every loss below also shows that
        # all cells of a seed train on the same batches.
        batches = [torch.tensor(batch).view(-1, context + 1) for batch in trace["batches"]]

        first = "fp32" if "stage1_steps" in recipe else precision
        logits = model.logits(batches[0], first)
        self.assert_close("logits", to_tensor(trace["logits"]), logits, within.logits)
        model.loss(batches[0], first).backward()
        for name, weight in model.named_parameters():
            gradient = to_tensor(trace["gradients"][name])
            self.assert_close(f"gradient of {name}", gradient, weight.grad, within.gradient)

        bounds = {"lr": 1e-14, "train_loss": within.loss, "grad_norm": within.grad_norm}
        for step, expected in enumerate(reference.train(model, recipe, batches), 1):
            for name, bound in bounds.items():
                actual = series(result, name)[step]
                self.assert_close(f"{name} at step {step}", actual, expected[name], bound)

        loss = model.loss(self.validation_windows(context), precision).item()
        final = result[-2]
        self.assert_close("val_loss", final["val_loss"], loss, within.loss)
        self.assert_close("val_bits", final["val_bits"], loss / math.log(2), within.loss)
        shares = {
            f"pathway/{layer}/{name}": share
            for layer, block in enumerate(model.blocks)
            for name, share in getattr(block, "mean_shares", {}).items()
        }
        self.assertEqual({name for name in final if name.startswith("pathway/")}, set(shares))
        for name, share in shares.items():
            self.assert_close(name, final[name], share, within.pathway)

    def assert_close(
        self, what: str, actual: Tensor | float, expected: Tensor | float, tolerance: float
    ) -> None:
        ours, theirs = (torch.as_tensor(x, dtype=torch.float64) for x in (actual, expected))
        self.assertEqual(ours.shape, theirs.shape, what)
        self.assertLessEqual(((ours - theirs).norm() / theirs.norm()).item(), tolerance, what)


if __name__ == "__main__":
    devices = json.loads(call("--describe", check=True).stdout)["devices"]
    if not any(device["device"].startswith(DEVICE) for device in devices):
        print("skipped: LibTorch finds no GPU")
        sys.exit(SKIPPED)
    torch.set_num_threads(1)
    unittest.main()
