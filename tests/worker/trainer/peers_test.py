"""The benchmark is fair only if its PyTorch models compute what reference/ does."""

import random
import re
import sys
import unittest
from dataclasses import replace
from pathlib import Path

import reference
import torch
from torch import Tensor

sys.path.append(str(Path(__file__).resolve().parents[3] / "bench" / "trainer"))

from cases import GROUPS, Case
from corpora import make_corpus
from peer_training import Peer, mean_loss, ternarized

# `cw_node`'s peer has other names, and lays the internal pool out for batched products.
CW_NODE_NAMES = {
    r"internal\.(input|output)$": r"internal.\1.weight",
    r"internal\.(input|output)_bias$": r"internal.\1.bias",
    r"internal\.hidden$": "internal.hidden.0.weight",
    r"internal\.hidden_bias$": "internal.hidden.0.bias",
    r"internal\.gain$": "internal.norms.0.weight",
    r"internal\.shift$": "internal.norms.0.bias",
    r"(\d)\.(input|output)\.": r"\1.external.\2.",
    r"(\d)\.hidden\.": r"\1.external.hidden.0.",
    r"(\d)\.hidden_norm\.": r"\1.external.norms.0.",
}


def as_in_reference(case: Case, tensors: dict[str, Tensor]) -> dict[str, Tensor]:
    """Flat, so that dimensions of one do not matter."""
    result = {}
    for name, tensor in tensors.items():
        flat = (tensor.mT if name.endswith("internal.hidden") else tensor).flatten()
        for pattern, replacement in CW_NODE_NAMES.items() if case.family == "cw_node" else []:
            name = re.sub(pattern, replacement, name)
        result[name] = flat
    return result


class PeersTest(unittest.TestCase):
    def test_every_case_has_the_references_loss_and_gradients(self) -> None:
        for group in GROUPS.values():
            for case in group.cases if group.rival == "PyTorch" else []:
                with self.subTest(case.name, precision=case.precision):
                    # No power of two, so that the scan has ragged ends.
                    self.check(replace(case, workload=replace(case.workload, context=21)))

    def check(self, case: Case) -> None:
        torch.manual_seed(0)
        random.seed(0)
        workload = case.workload
        peer = Peer(case, make_corpus(workload, "cpu"), "cpu", compiled=False, micro=4)
        peer.model.eval()
        weights = dict(peer.model.named_parameters())
        for weight in weights.values():  # So that no part is idle for starting at zero.
            weight.data += 0.05 * torch.randn_like(weight)
        [(tokens, targets)] = peer.corpus.draw(batch=4, micro=4)
        with ternarized(peer.ternary):
            loss = mean_loss(peer.model, tokens, targets)
            loss.backward()

        shape = reference.Shape(workload.vocabulary, workload.context, workload.classes)
        model = reference.MODELS[case.family](case.options, shape)
        shapes = {name: weight.shape for name, weight in model.named_parameters()}
        values = as_in_reference(case, weights)
        model.load_state_dict({name: value.view(shapes[name]) for name, value in values.items()})
        batch = [
            {"tokens": (row[row != 0] if workload.classes else row).tolist(), "targets": wanted}
            for row, wanted in zip(tokens, targets.tolist(), strict=True)
        ]
        expected = model.loss(batch, case.precision)
        expected.backward()

        self.assertAlmostEqual(loss.item() / expected.item(), 1, delta=2e-6)
        gradients = as_in_reference(case, {name: weight.grad for name, weight in weights.items()})
        for name, weight in model.named_parameters():
            error = (gradients[name] - weight.grad.flatten()).norm() / weight.grad.norm()
            self.assertLess(error.item(), 1e-4, name)


if __name__ == "__main__":
    torch.set_num_threads(1)
    unittest.main()
