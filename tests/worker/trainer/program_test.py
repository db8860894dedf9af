"""The trainer as its worker and its users see it."""

import contextlib
import json
import math
import os
import re
import resource
import signal
import subprocess
import sys
import unittest
from pathlib import Path

from harness import (
    ENDLESS,
    FAMILIES,
    TRAINER,
    Json,
    TrainerTestCase,
    call,
    messages,
    series,
    serve,
    without_timing,
)


def kernel_names() -> list[str]:
    """This processor's, which the refusal of any other name lists."""
    refusal = call("--describe", env=os.environ | {"FAIRSWEEP_KERNELS": "best"})
    assert refusal.returncode == 2, refusal
    return re.findall(r" '(\w+)'", refusal.stdout.partition("has only")[2])


class ProtocolTest(TrainerTestCase):
    def test_prints_the_projects_release(self) -> None:
        project = (Path(__file__).resolve().parents[3] / "CMakeLists.txt").read_text()
        [release] = re.findall(r"project\(fairsweep VERSION (\S+)", project)
        self.assertEqual(call("--version", check=True).stdout, f"fairsweep-trainer {release}\n")

    def test_describes_itself(self) -> None:
        description = json.loads(call("--describe", check=True).stdout)
        self.assertEqual(description["numerics_version"], 1)
        self.assertEqual(description["devices"][0]["device"], "cpu")
        self.assertTrue(description["devices"][0]["name"])

    def test_the_example_in_help_trains(self) -> None:
        usage = call("--help", check=True).stdout
        run = json.loads(usage[usage.index("{") : usage.rindex("}") + 1])
        run["data"] = self.make_run()["data"]
        run["recipe"] |= {"context": 16}
        (self.folder / "run.json").write_text(json.dumps(run, indent=2))
        output = call(self.folder / "run.json", check=True).stdout
        self.assertIn("routed with 60800 parameters on cpu for 20 steps", output)
        self.assertLess(series(messages(output), "val_loss")[20], math.log(256) - 1)

    def test_a_long_run_is_thinned(self) -> None:
        [result] = serve([self.make_run("gated_ssm", {"layers": 1}, steps=1003, context=2)])
        self.assertEqual(len(series(result, "train_loss")), 500)
        self.assertEqual(max(series(result, "train_loss")), 1003)
        self.assertEqual(len(series(result, "probe_loss")), 10)
        final, end = result[-2:]
        self.assertAlmostEqual(final["tokens_per_second"] * final["train_seconds"], 1003 * 3 * 2)
        self.assertEqual(end, {"done": True})

    def test_a_test_split_is_scored_like_validation_and_changes_nothing_else(self) -> None:
        for family, names in [
            ("routed", {"test_loss": "val_loss", "test_bits": "val_bits"}),
            ("bert", {"test_loss": "val_loss", "test_accuracy": "accuracy"}),
        ]:
            run = self.make_run(family)
            data = run["data"]
            runs: list[Json | str] = [
                run | {"data": data | more}
                for more in [{}, {"test": data["train"]}, {"valid": data["train"]}]
            ]
            plain, tested, validated = map(without_timing, serve(runs))
            for name, twin in names.items():
                self.assertEqual(tested[-2].pop(name), series(validated, twin)[4])
            self.assertEqual(tested, plain)

    def test_corrupted_copies_of_the_test_split_are_scored_like_those_of_validation(self) -> None:
        run = self.make_run("bert")
        train, valid = run["data"]["train"], run["data"]["valid"]
        runs: list[Json | str] = [
            run | {"data": run["data"] | more}
            for more in [
                {"test": train, "corrupted": [train | {"rate": 0.1, "test": valid}]},
                {"valid": train, "corrupted": [valid | {"rate": 0.1}]},
            ]
        ]
        tested, validated = (result[-2] for result in serve(runs))
        for name in ["accuracy", "accuracy_at_10", "accuracy_slope"]:
            self.assertEqual(tested[f"test_{name}"], validated[name])
            self.assertNotEqual(tested[f"test_{name}"], tested[name])

    def test_divergence_ends_the_run_at_once(self) -> None:
        steps = [1, 100, 5000]  # Seen first by a probe, on a reported step, and between reports.
        results = serve([self.make_run(lr=1e300, steps=count) for count in steps])
        firsts = [(1, "probe_loss"), (2, "train_loss"), (10, "train_loss")]
        for result, (step, name) in zip(results, firsts, strict=True):
            self.assertEqual(result[-2]["step"], step)
            self.assertFalse(math.isfinite(result[-2][name]))
            self.assertEqual(result[-1], {"done": True})

    def test_a_model_too_large_for_any_machine_is_a_plain_error(self) -> None:
        huge = self.make_run("gated_ssm", {"layers": 1024, "width": 65536, "ffn": 2**20})
        (self.folder / "huge.json").write_text(json.dumps(huge))
        finished = call(self.folder / "huge.json")
        self.assertEqual(finished.returncode, 1)
        self.assertRegex(
            messages(finished.stdout)[-1]["error"],
            r"^out of memory: training \d+ parameters on batches of 48 tokens "
            r"takes at least [\d.]+ GiB, and the [a-z' ]+ is [\d.]+ GiB$",
        )

    def test_only_the_run_that_outgrows_a_limit_fails(self) -> None:
        limit = 2 * 2**30
        model, activations, small = serve(
            [
                self.make_run("gated_ssm", {"layers": 1, "width": 4096, "ffn": 8192}),
                # Few parameters, but one activation takes 4 GiB.
                self.make_run(
                    "gated_ssm", {"layers": 1, "width": 1, "ffn": 2**20}, context=512, batch=2
                ),
                self.make_run(),
            ],
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (limit, limit)),
        )
        self.assertRegex(model[-1]["error"], r"^out of memory: training \d+ parameters")
        self.assertRegex(activations[-1]["error"], r"^out of memory: [^\n]* another \d+ bytes$")
        self.assertEqual(small[-1], {"done": True})


class BadInputTest(TrainerTestCase):
    def test_names_the_cause_and_carries_on(self) -> None:
        run = self.make_run()
        (self.folder / "empty").touch()

        bert, frozen = self.make_run("bert"), self.make_run("decoder", {"embedding": "frozen"})
        copy = bert["data"]["valid"] | {"rate": 0.1}

        def with_data(base: Json = run, **data: object) -> Json:
            return base | {"data": base["data"] | data}

        cases: list[tuple[Json | str, str]] = [
            ("{", "not valid JSON"),
            ("[]", "a run must be an object"),
            (run | {"sead": 1}, "unknown key sead"),
            (run | {"numerics_version": 0}, "another version of the trainer's arithmetic"),
            (run | {"seed": -1}, "seed must be a whole number from 0"),
            (run | {"seed": 2**63}, "seed must be a whole number from 0"),
            (run | {"family": "lstm"}, "one of transformer, routed, gated_ssm"),
            (run | {"device": "cuda:99"}, "there is no device 'cuda:99'"),
            (run | {"recipe": {}}, "recipe.steps is missing"),
            (self.make_run("transformer", {"heads": 5}), "heads (5) must divide width (12)"),
            (self.make_run("routed", {"depth": 5}), "routed has no option 'depth'"),
            (self.make_run(budget=5), "unknown key recipe.budget"),
            (self.make_run(steps=1.5), "recipe.steps must be a whole number"),
            (self.make_run(lr="fast"), "recipe.lr must be a number from 0 up"),
            (self.make_run(betas=[0.9, 1]), "recipe.betas[1] must be below 1"),
            (self.make_run(precision="fp8"), "one of fp32, bf16, ternary"),
            (self.make_run(stage1_steps=2), "need the precision ternary"),
            (self.make_run(precision="ternary", stage1_steps=4), "from 1 to 3, not 4"),
            (self.make_run(precision="ternary", stage2_lr=1), "stage1_steps is missing"),
            (self.make_run(context=5000), "one window takes 5001"),
            (run | {"checkpoints": {}}, "checkpoints.folder is missing"),
            (run | {"checkpoints": {"folder": str(self.folder / "absent")}}, "there is no folder"),
            (run | {"checkpoints": {"folder": ".", "every_seconds": -1}}, "a number from 0 up"),
            (with_data(vocabulary=100), "data.vocabulary must be 256"),
            (with_data(tokenizer="words"), "must be one of bytes, chars, wordpiece, gpt2"),
            (with_data(tokenizer="chars"), "data.vocabulary is missing"),
            (with_data(tokenizer="chars", vocabulary=100), "and the vocabulary ends at 99"),
            (with_data(classes=2), "for classifiers, and routed is a language model"),
            (bert | {"data": run["data"]}, "data.classes is missing"),
            (with_data(bert, classes=2), "has the label 2, and the classes end at 1"),
            (with_data(bert, valid=run["data"]["valid"]), "runs past the end of the file"),
            (with_data(bert, corrupted=[copy, copy]), "corrupted[1].rate must be above 0, and"),
            (with_data(bert, corrupted=[copy | {"rate": 0}]), "corrupted[0].rate must be above 0"),
            (with_data(bert, corrupted=[copy | {"path": "absent"}]), "No such file"),
            (frozen | {"data": run["data"]}, "data.embedding is missing"),
            (run | {"data": frozen["data"]}, "only for a model with a frozen embedding"),
            (with_data(frozen, embedding=self.embedding(5)), "of 256 by 12 in fp32 takes 12288"),
            (with_data(train={"path": str(self.folder / "absent")}), "No such file"),
            (with_data(train={"path": str(self.folder)}), "Is a directory"),
            (with_data(valid={"path": str(self.folder / "empty")}), "has 0 tokens"),
        ]
        *refused, last = serve([*(bad for bad, _ in cases), run | {"seed": 2**63 - 1}])
        for (_, cause), [message] in zip(cases, refused, strict=True):
            self.assertIn(cause, message["error"])
        self.assertEqual(last[-1], {"done": True})

    def test_exits_with_2_by_hand(self) -> None:
        (self.folder / "bad.json").write_text(json.dumps(self.make_run(steps=0)))
        for argument in [self.folder / "bad.json", self.folder / "absent.json", "--verbose"]:
            self.assertEqual(call(argument).returncode, 2, argument)


class DeterminismTest(TrainerTestCase):
    def test_results_do_not_depend_on_earlier_runs_or_on_cores(self) -> None:
        # Large enough for several micro-batches, and for LibTorch to use threads if it may.
        runs = [
            self.make_run(
                family,
                {"layers": 1, "width": 36},
                precision=precision,
                steps=2,
                context=67,
                batch=70,
            )
            for family in FAMILIES
            for precision in ["fp32", "ternary", "bf16"]
        ]
        one_core = {min(os.sched_getaffinity(0))}
        forwards = serve(runs, preexec_fn=lambda: os.sched_setaffinity(0, one_core))

        upsets = [self.make_run(lr=1e300, precision="bf16"), self.make_run(context=5000)]
        threads = {"OMP_NUM_THREADS": "4", "MKL_NUM_THREADS": "4", "MKL_DYNAMIC": "false"}
        backwards = serve([*upsets, *reversed(runs)], env=os.environ | threads)
        for first, second in zip(forwards, reversed(backwards), strict=False):
            self.assertEqual(first[-1], {"done": True})
            self.assertEqual(without_timing(first), without_timing(second))

    def test_results_depend_on_the_kernels_only_by_rounding(self) -> None:
        names = kernel_names()
        self.assertEqual(names[-1], "plain")
        runs = [
            self.make_run(family, {"layers": 2, "width": 36}, steps=10, context=67, batch=20)
            for family in ["transformer", "gated_ssm", "routed"]
        ]
        plain = serve(runs, env=os.environ | {"FAIRSWEEP_KERNELS": "plain"})
        for name in names[:-1]:
            fused = serve(runs, env=os.environ | {"FAIRSWEEP_KERNELS": name})
            self.assertNotEqual(list(map(without_timing, fused)), list(map(without_timing, plain)))
            for ours, theirs in zip(fused, plain, strict=True):
                ratio = series(ours, "val_loss")[10] / series(theirs, "val_loss")[10]
                self.assertAlmostEqual(ratio, 1, delta=1e-4, msg=name)

    def test_the_log_names_the_kernels(self) -> None:
        for name in kernel_names():
            environment = os.environ | {"FAIRSWEEP_KERNELS": name}
            output = call(input=json.dumps(self.make_run()), env=environment, check=True).stdout
            self.assertIn(f"seed 0, with {name} kernels\n", output)

    def test_stage_one_of_a_split_is_a_run_in_full_precision(self) -> None:
        split = self.make_run(steps=9, precision="ternary", stage1_steps=6, stage2_lr=0.1)
        whole, alone = (series(r, "train_loss") for r in serve([split, self.make_run(steps=6)]))
        self.assertEqual({step: whole[step] for step in alone}, alone)

    def test_seeds_keep_their_meaning(self) -> None:
        # Stored results are reused by hash. If these move, kNumericsVersion must rise.
        losses = {
            "transformer": 5.67912,
            "routed": 5.82897,
            "gated_ssm": 5.51849,
            "cw_node": 5.31846,
            "bert": 1.10311,
            "fourier": 1.09630,
            "decoder": 5.74189,
            "hypersurface": 5.70770,
        }
        results = serve([self.make_run(family, lr=0.01) | {"seed": 1} for family in losses])
        for result, loss in zip(results, losses.values(), strict=True):
            self.assertAlmostEqual(result[-2]["val_loss"], loss, delta=1e-4)


class LifetimeTest(TrainerTestCase):
    def start(self, *command: str | Path) -> subprocess.Popen[str]:
        """Returns once the trainer is inside an endless run."""
        process = self.enterContext(
            subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                text=True,
                start_new_session=True,
            )
        )
        self.addCleanup(self.kill_group, process.pid)
        print(json.dumps(self.make_run(steps=ENDLESS)), file=process.stdin, flush=True)
        self.assertIn("training routed", process.stdout.readline())
        return process

    @staticmethod
    def kill_group(leader: int) -> None:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(leader, signal.SIGKILL)

    def test_is_the_first_to_go_when_memory_runs_out(self) -> None:
        trainer = self.start(TRAINER)
        self.assertEqual(Path(f"/proc/{trainer.pid}/oom_score_adj").read_text(), "1000\n")
        trainer.kill()

    def test_dies_when_nothing_reads_its_output(self) -> None:
        trainer = self.start(TRAINER)
        trainer.stdout.close()
        self.assertEqual(trainer.wait(timeout=60), 1)

    def test_dies_with_its_parent_although_its_pipes_stay_open(self) -> None:
        script = "import subprocess, sys; subprocess.run(sys.argv[1:])"
        parent = self.start(sys.executable, "-c", script, TRAINER)
        parent.kill()
        # The output ends only when its last writer, the trainer, is gone.
        self.assertEqual(parent.communicate(timeout=60)[0], "")


if __name__ == "__main__":
    unittest.main()
