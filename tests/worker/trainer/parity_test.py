"""Holds the trainer against reference/, given the same weights and batches."""

import importlib.util
import json
import math
import os
import statistics
import subprocess
import sys
import tempfile
import unittest
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import reference
import torch
from harness import (
    CLASSIFIES,
    TRACE,
    Json,
    TrainerTestCase,
    call,
    labelled_examples,
    series,
    serve,
    write_examples,
)
from reference.dropout import Noise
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
SPLIT = TERNARY | {"stage1_steps": 5, "stage2_lr": 0.03}

# Tolerances this tight need cases in which rounding does not snowball. A norm over a head of three
# channels is too steep.
STEADY: dict[str, Json] = {
    "decoder": {"heads": 2},
    "hypersurface": {"heads": 2, "waves": 16},
}

CASES: list[tuple[str, Json, Json]] = [
    *((family, {}, recipe) for family in reference.MODELS for recipe in [{}, TERNARY]),
    *(
        (family, {}, BF16)
        for family in reference.MODELS
        if family not in {"routed", "hypersurface"}
    ),
    # A triangle wave has corners, and in bf16 the two sides soon land on either side of one.
    ("hypersurface", {"surface": "sine", "layers": 1, "loops": 2}, BF16),
    # With every key kept, bf16's rounding cannot send the two sides to different keys.
    ("routed", {"top_k": RECIPE["context"]}, BF16),
    ("transformer", {"positions": "rope", "heads": 2}, {"lr_curve": "linear"}),
    ("transformer", {"positions": "none", "ffn": 7}, {"lr_curve": "constant", "clip": 0}),
    ("transformer", {"quantize_positions": True, "init": "torch"}, TERNARY),
    ("routed", {"pathways": ["sparse", "conv"], "kernel": 2, "top_k": 3, "head_width": 5}, {}),
    ("routed", {"pathways": ["recurrence"]}, {"betas": [0.5, 0.999]}),
    ("routed", {}, {"context": 3}),  # Shorter than the kernel and than top_k.
    ("cw_node", {"internal_width": 0, "external_depth": 1}, {}),
    ("cw_node", {"external_width": 7, "external_depth": 3, "internal_depth": 3}, {}),
    ("cw_node", {"internal_depth": 1, "init": "gpt2"}, {}),
    ("bert", {"heads": 3, "ffn": 5, "dropout_percent": 0, "init": "fan_in"}, {"context": 8}),
    # So many that the short examples get a pass of their own.
    ("bert", {"layers": 1}, {"batch": 80, "steps": 2}),
    ("fourier", {"knots": 3, "dropout_percent": 30, "init": "fan_in"}, {"context": 9}),
    # An even length has a Nyquist bin, and a power of two takes other kernels of cuFFT's.
    ("fourier", {"init": "fan_in"}, {"context": 128}),
    ("decoder", {"loops": 3, "heads": 1, "ffn": 5, "embedding": "frozen"}, TERNARY),
    ("hypersurface", {"surface": "sine", "modulation": False, "embedding": "frozen"}, {}),
    ("hypersurface", {"surface": "none"}, {}),
    ("hypersurface", {"surface": "none"}, TERNARY),
    ("bert", {}, SPLIT),
    ("hypersurface", {}, SPLIT),
    ("routed", {}, SPLIT),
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


def needs(package: str) -> Any:
    """A machine with only PyTorch, as scripts/check_trainer.sh may meet, runs the other tests."""
    return unittest.skipUnless(importlib.util.find_spec(package), f"{package} is not installed")


def to_tensor(traced: Json) -> Tensor:
    return torch.tensor(traced["values"]).view(traced["shape"])


def to_state(traced: Json) -> dict[str, Tensor]:
    return {name: to_tensor(tensor) for name, tensor in traced.items()}


def as_batch(examples: list[tuple[int, list[int]]], context: int) -> list[Json]:
    return [
        {"tokens": [*ids[:-1][: context - 1], ids[-1]], "targets": [label]}
        for label, ids in examples
    ]


def load_weights(run: Json, result: list[Json]) -> tuple[reference.Model, dict[str, str]]:
    """A model from nothing but the run's final weights, and their metadata."""
    import safetensors

    path = Path(run["checkpoints"]["folder"], result[-2]["weights"])
    with safetensors.safe_open(path, "pt") as file:
        about = file.metadata()
        weights = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
    shape = reference.Shape(*(int(about.get(k, 0)) for k in ["vocabulary", "context", "classes"]))
    model = reference.MODELS[about["family"]](json.loads(about["options"]), shape)
    model.load_state_dict(weights)
    return model, about


class ParityTest(TrainerTestCase):
    def test_cases(self) -> None:
        self.check_all(CASES, reference.MODELS)

    @needs("transformers")
    def test_bert_is_hugging_faces(self) -> None:
        from reference.hugging_face import HuggingFaceBert  # Slow, and of no use to a skipped run.

        cases = [
            ("bert", {"layers": 4, "width": 4, "heads": 2, "ffn": 8}, {}),
            ("bert", {"heads": 3, "ffn": 20, "init": "fan_in"}, {}),
        ]
        self.check_all(cases, {"bert": HuggingFaceBert})

    @needs("safetensors")
    def test_the_final_weights_give_the_reported_loss(self) -> None:
        cases = CASES[: 2 * len(reference.MODELS)] + CASES[-1:]
        runs = [
            self.saving(self.make_run(family, STEADY.get(family, {}) | options, **RECIPE | recipe))
            for family, options, recipe in cases
        ]
        for run, result in zip(runs, serve(runs), strict=True):
            model, about = load_weights(run, result)
            self.assertEqual(about["precision"], run["recipe"]["precision"])
            self.assertEqual(len(model.tokens.unique()) == 3, about["precision"] == "ternary")
            # In fp32 even when ternary: the weights are quantized already.
            loss = model.loss(self.validation(run), "fp32").item()
            self.assert_close("val_loss", result[-3]["val_loss"], loss, FP32_TOLERANCES.loss)

    @needs("safetensors")
    def test_a_classifiers_metrics(self) -> None:
        clean = labelled_examples(60, seed=1)
        copies = {0: clean} | {
            rate: [(label, [1] if i < 60 * rate else ids) for i, (label, ids) in enumerate(clean)]
            for rate in [0.125, 0.3, 0.9]
        }
        files = {rate: write_examples(self.folder / str(rate), c) for rate, c in copies.items()}
        run = self.saving(self.make_run("bert", steps=60, batch=16, lr=0.01))
        run["data"] = run["data"] | {
            "train": write_examples(self.folder / "many", labelled_examples(500, seed=2)),
            "valid": files.pop(0),
            "corrupted": [file | {"rate": rate} for rate, file in files.items()],
        }
        [result] = serve([run])
        model, _ = load_weights(run, result)

        def accuracy(examples: list[tuple[int, list[int]]]) -> float:
            guesses = model.logits(as_batch(examples, 16), "fp32").argmax(-1)
            return (
                (guesses == torch.tensor([label for label, _ in examples])).double().mean().item()
            )

        accuracies = [accuracy(examples) for examples in copies.values()]
        names = ["accuracy", "accuracy_at_12.5", "accuracy_at_30", "accuracy_at_90"]
        final = result[-3]
        others = [
            "step",
            "val_loss",
            "accuracy_slope",
            "tokens_per_second",
            "train_seconds",
            "cpu_seconds",
        ]
        self.assertCountEqual(final, names + others)
        self.assertEqual([final[name] for name in names], accuracies)
        self.assertGreater(final["accuracy"], 0.9)
        slope = statistics.linear_regression(list(copies), accuracies).slope
        self.assertLess(slope, -0.3)
        self.assertAlmostEqual(final["accuracy_slope"], slope)
        self.assertEqual(list(series(result, "probe_accuracy")), list(range(6, 61, 6)))

    def saving(self, run: Json) -> Json:
        folder = tempfile.mkdtemp(dir=self.folder)
        return run | {"device": DEVICE, "checkpoints": {"folder": folder}}

    def validation(self, run: Json) -> list[Json]:
        context = run["recipe"]["context"]
        if CLASSIFIES[run["family"]]:
            return as_batch(labelled_examples(9, seed=9), context)
        valid = torch.tensor(list((self.folder / "valid").read_bytes()))
        windows = valid.unfold(0, context + 1, context).tolist()
        return [{"tokens": window[:-1], "targets": window[1:]} for window in windows]

    def check_all(self, cases: list[tuple[str, Json, Json]], models: Json) -> None:
        runs = [
            self.make_run(family, STEADY.get(family, {}) | options, **RECIPE | recipe)
            | {"seed": 5, "device": DEVICE}
            for family, options, recipe in cases
        ]
        traces = subprocess.check_output(
            [TRACE], input="\n".join(map(json.dumps, runs)), text=True
        ).splitlines()
        for case, run, trace, result in zip(cases, runs, traces, serve(runs), strict=True):
            data, context = run["data"], run["recipe"]["context"]
            shape = reference.Shape(data.get("vocabulary", 256), context, data.get("classes", 0))
            model = models[run["family"]](run["options"], shape)
            with self.subTest(case):
                self.check(model, run, json.loads(trace), result)

    def check(self, model: reference.Model, run: Json, trace: Json, result: list[Json]) -> None:
        recipe = run["recipe"]
        precision = recipe["precision"]
        within = BF16_TOLERANCES if precision == "bf16" else FP32_TOLERANCES
        # The trace draws these without a model. So agreeing on every loss below also shows that
        # all cells of a seed train on the same batches.
        batches = trace["batches"]

        initial = to_state(trace["weights"])
        model.load_state_dict(initial | to_state(trace["updated"]))
        first = "fp32" if "stage1_steps" in recipe else precision
        logits = model.logits(batches[1], first)
        self.assert_close("logits", to_tensor(trace["logits"]), logits, within.logits)
        model.loss(batches[1], first, Noise(run["seed"], step=2)).backward()
        self.assertCountEqual(trace["gradients"], dict(model.named_parameters()))
        for name, weight in model.named_parameters():
            gradient = to_tensor(trace["gradients"][name])
            self.assert_close(f"gradient of {name}", gradient, weight.grad, within.gradient)

        model.load_state_dict(initial)
        bounds = {"lr": 1e-14, "train_loss": within.loss, "grad_norm": within.grad_norm}
        for step, expected in enumerate(reference.train(model, recipe, run["seed"], batches), 1):
            for name, bound in bounds.items():
                actual = series(result, name)[step]
                self.assert_close(f"{name} at step {step}", actual, expected[name], bound)

        loss = model.loss(self.validation(run), precision).item()
        final = result[-2]
        self.assert_close("val_loss", final["val_loss"], loss, within.loss)
        if not CLASSIFIES[run["family"]]:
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
