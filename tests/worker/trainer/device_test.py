"""What the trainer makes of this machine's devices, whichever it has."""

import json
import math
import unittest
from itertools import product
from pathlib import Path

from harness import CLASSIFIES, Json, TrainerTestCase, call, messages, series

HAS_GPU = len(json.loads(call("--describe", check=True).stdout)["devices"]) > 1
DONE = '{"done":true}\n'


def output_of(*runs: Json) -> str:
    return call(input="\n".join(map(json.dumps, runs)), check=True).stdout


@unittest.skipIf(HAS_GPU, "LibTorch finds a GPU")
class NoGpuTest(TrainerTestCase):
    def test_auto_falls_back_to_the_cpu_and_says_why(self) -> None:
        output = output_of(self.make_run() | {"device": "auto"})
        self.assertRegex(output, r"the trainer has no GPU \(.+\), so it falls back to the CPU")
        self.assertEqual(messages(output)[-1], {"done": True})

    def test_a_run_that_names_a_gpu_is_refused_with_the_reason(self) -> None:
        [refusal] = messages(output_of(self.make_run() | {"device": "cuda"}))
        self.assertRegex(refusal["error"], r"no device 'cuda'; this trainer has cpu \(.+\)")


class GraphTest(TrainerTestCase):
    """These run on a CPU too, where nothing is captured, so that they cannot break unseen."""

    def assert_logged_on_a_gpu(self, text: str, output: str) -> None:
        if HAS_GPU:
            self.assertIn(text, output)
        else:
            self.assertNotIn("CUDA graph", output)

    def test_one_process_captures_every_language_model_in_each_precision(self) -> None:
        cases = list(product(CLASSIFIES, ["fp32", "bf16", "ternary"]))
        # With so many tokens LibTorch sorts them for the embedding's gradient on a GPU.
        batch = 256 if HAS_GPU else 3
        runs = [
            self.make_run(family, batch=batch, precision=precision) | {"device": "auto"}
            for family, precision in cases
        ]
        everything = output_of(*runs)
        self.assertEqual([message for message in messages(everything) if "error" in message], [])
        for (family, precision), output in zip(cases, everything.split(DONE)[:-1], strict=True):
            with self.subTest(family=family, precision=precision):
                expected = "vary in shape" if CLASSIFIES[family] else "CUDA graph from step 3"
                self.assert_logged_on_a_gpu(expected, output)
                self.assertTrue(math.isfinite(series(messages(output), "val_loss")[4]))

    def test_a_resumed_run_is_captured_again_and_follows_the_unbroken_one(self) -> None:
        folder = Path(self.folder, "checkpoints")
        folder.mkdir()
        run = self.make_run("transformer", steps=9, lr=0.01) | {"device": "auto"}
        saving = {"folder": str(folder), "every_seconds": 0}
        unbroken = series(messages(output_of(run | {"checkpoints": saving})), "train_loss")
        resuming = {"folder": str(folder), "resume_from": str(folder / "step-4")}
        output = output_of(run | {"checkpoints": resuming})
        self.assert_logged_on_a_gpu("CUDA graph from step 7", output)
        resumed = series(messages(output), "train_loss")
        self.assertEqual(list(resumed), [5, 6, 7, 8, 9])
        for step, loss in resumed.items():
            self.assertTrue(math.isclose(loss, unbroken[step], rel_tol=1e-5), step)


if __name__ == "__main__":
    unittest.main()
