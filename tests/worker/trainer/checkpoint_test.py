"""Checkpoints, resuming, signals and the final weights, through the real trainer."""

import json
import os
import resource
import shutil
import signal
import subprocess
import tempfile
import unittest
import zlib
from collections.abc import Callable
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

SPLIT = {"steps": 6, "lr": 0.01, "precision": "ternary", "stage1_steps": 3, "stage2_lr": 0.03}
DONE = {"done": True}
MODEL = "model.safetensors"


def metrics(result: list[Json]) -> list[Json]:
    return [m for m in without_timing(result) if not {"checkpoint", "weights"} & m.keys()]


def after(step: int, result: list[Json]) -> list[Json]:
    """What a run that resumes from `step` should print, given the unbroken run's result."""
    return [m for m in metrics(result) if m.get("step", step + 1) > step or "val_loss" in m]


def folder_of(run: Json) -> Path:
    return Path(run["checkpoints"]["folder"])


def names_in(folder: Path) -> list[str]:
    return sorted(path.name for path in folder.iterdir())


class CheckpointTestCase(TrainerTestCase):
    def saving(self, run: Json, resume_from: Path | None = None, **settings: float) -> Json:
        """The run, with an empty folder of its own."""
        checkpoints: Json = {"folder": tempfile.mkdtemp(dir=self.folder), **settings}
        if resume_from:
            checkpoints["resume_from"] = str(resume_from)
        return run | {"checkpoints": checkpoints}

    def as_file(self, run: Json) -> Path:
        path = self.folder / "run.json"
        path.write_text(json.dumps(run))
        return path


class ResumeTest(CheckpointTestCase):
    def check_resuming(self, runs: list[Json], steps: list[int]) -> None:
        unbroken = [self.saving(run, every_seconds=0) for run in runs]
        resumed = [
            self.saving(run, folder_of(run) / f"step-{step}") for run in unbroken for step in steps
        ]
        results = iter(serve([*runs, *unbroken, *resumed]))
        plain = [next(results) for _ in runs]
        for expected in plain:
            self.assertEqual(expected[-1], DONE)
            self.assertEqual(metrics(next(results)), metrics(expected))
        for index, (run, result) in enumerate(zip(resumed, results, strict=True)):
            original, step = index // len(steps), steps[index % len(steps)]
            with self.subTest(family=run["family"], recipe=run["recipe"], step=step):
                self.assertEqual(metrics(result), after(step, plain[original]))
                weights = (folder_of(unbroken[original]) / MODEL).read_bytes()
                self.assertEqual((folder_of(run) / MODEL).read_bytes(), weights)

    def test_equals_an_unbroken_run_from_every_step(self) -> None:
        recipes = [SPLIT, *({"steps": 6, "precision": p} for p in ["fp32", "bf16", "ternary"])]
        runs = [self.make_run(family, **recipe) for family in FAMILIES for recipe in recipes]
        runs.append(self.make_run("decoder", {"embedding": "frozen"}, **SPLIT))
        self.check_resuming(runs, [1, 2, 3, 4, 5, 6])

    def test_a_frozen_embedding_is_in_no_file_and_must_stay_the_same(self) -> None:
        run = self.saving(self.make_run("decoder", {"embedding": "frozen"}), every_seconds=0)
        other = run | {"data": run["data"] | {"embedding": self.embedding(256 * 12, seed=1)}}
        _, [refusal] = serve([run, self.saving(other, folder_of(run) / "step-2")])
        self.assertIn("differs in data.embedding", refusal["error"])
        files = list(folder_of(run).rglob("*.safetensors"))
        self.assertEqual(len(files), 4 * 2 + 1)
        for file in files:
            self.assertIn(b'final_norm.weight"', file.read_bytes())
            self.assertNotIn(b'tokens"', file.read_bytes())

    def test_equals_an_unbroken_run_from_a_step_that_is_not_reported(self) -> None:
        run = self.make_run("gated_ssm", {"layers": 1, "width": 4}, steps=501, context=2)
        self.check_resuming([run], [1])

    def test_lines_follow_their_steps_metrics(self) -> None:
        run = self.saving(self.make_run(steps=2), every_seconds=0)
        [result] = serve([run])
        step = ["train_loss", "probe_loss", "checkpoint"]
        kinds = [list(message)[1] for message in result[:-1]]
        self.assertEqual(kinds, [*step, *step, "val_loss", "weights"])
        self.assertEqual(series(result, "checkpoint"), {1: "step-1", 2: "step-2"})
        self.assertEqual(result[-2:], [{"step": 2, "weights": MODEL}, DONE])
        self.assertEqual(names_in(folder_of(run)), [MODEL, "step-1", "step-2"])

    def test_training_time_carries_over(self) -> None:
        run = self.saving(self.make_run(), every_seconds=0)
        last = folder_of(run) / "step-4"
        _, resumed = serve([run, self.saving(run, last)])
        saved = json.loads((last / "state.json").read_text())["train_seconds"]
        self.assertGreater(saved, 0)
        self.assertGreaterEqual(series(resumed, "train_seconds")[4], saved)

    def test_by_hand_takes_the_environment_and_keeps_the_latest(self) -> None:
        plain = self.make_run()
        run = self.saving(plain, every_seconds=0)
        for _ in range(2):  # The second time, the names are taken.
            unbroken = messages(call(self.as_file(run), check=True).stdout)
            self.assertEqual(names_in(folder_of(run)), [MODEL, "step-4"])

        folder = folder_of(self.saving(plain))
        environment = os.environ | {
            "FAIRSWEEP_CHECKPOINT_DIR": str(folder),
            "FAIRSWEEP_RESUME_FROM": str(folder_of(run) / "step-4"),
        }
        output = call(self.as_file(plain), env=environment, check=True).stdout
        self.assertIn("resumed from the checkpoint of step 4", output)
        self.assertEqual(metrics(messages(output)), after(4, unbroken))
        self.assertEqual(names_in(folder), [MODEL])
        # A worker's environment says nothing about its runs.
        self.assertEqual(metrics(serve([plain], env=environment)[0]), metrics(unbroken))

    def test_nothing_is_kept_of_a_diverged_run(self) -> None:
        run = self.saving(self.make_run(lr=1e300, steps=5000), every_seconds=0)
        self.assertEqual(serve([run])[0][-1], DONE)
        self.assertEqual(names_in(folder_of(run)), [])

    def test_reads_the_first_format(self) -> None:
        # The first release to write checkpoints wrote this one. Never write it again.
        kept = Path(__file__).parent / "format_1"
        run = json.loads((kept / "run.json").read_text())
        run["data"] = {name: {"path": str(kept / "tokens")} for name in ["train", "valid"]}
        unbroken, resumed = serve([run, self.saving(run, kept / "step-4")])
        self.assertEqual(list(series(resumed, "train_loss")), [5, 6])
        # Other hardware rounded the first four steps.
        self.assertAlmostEqual(
            series(resumed, "val_loss")[6], series(unbroken, "val_loss")[6], delta=1e-4
        )


class StageOneTest(CheckpointTestCase):
    def setUp(self) -> None:
        self.first = self.saving(self.make_run(**SPLIT))
        self.sibling = self.saving(self.make_run(**SPLIT | {"stage2_lr": 0.1}))
        _, self.alone = serve([self.first, self.sibling])
        self.checkpoint = folder_of(self.first) / "step-3"

    def assert_same_weights(self, run: Json) -> None:
        weights = (folder_of(self.sibling) / MODEL).read_bytes()
        self.assertEqual((folder_of(run) / MODEL).read_bytes(), weights)

    def test_always_ends_with_a_checkpoint_that_serves_any_second_rate(self) -> None:
        self.assertEqual(names_in(folder_of(self.first)), [MODEL, "step-3"])
        run = self.saving(self.sibling, self.checkpoint)
        [result] = serve([run])
        self.assertEqual(metrics(result), after(3, self.alone))
        self.assert_same_weights(run)

    def test_its_time_counts_in_a_siblings_speed(self) -> None:
        state = json.loads((self.checkpoint / "state.json").read_text())
        content = json.dumps(state | {"train_seconds": 1000}).encode()
        (self.checkpoint / "state.json").write_bytes(content)
        index = json.loads((self.checkpoint / "checkpoint.json").read_text())
        index["crc32"]["state.json"] = zlib.crc32(content)
        (self.checkpoint / "checkpoint.json").write_text(json.dumps(index))
        [result] = serve([self.saving(self.sibling, self.checkpoint)])
        seconds = series(result, "train_seconds")[6]
        self.assertGreater(seconds, 1000)
        self.assertAlmostEqual(series(result, "tokens_per_second")[6] * seconds, 6 * 3 * 16)

    def test_a_later_checkpoint_serves_only_its_own_rate(self) -> None:
        first = self.saving(self.first, every_seconds=0)
        _, [refusal] = serve([first, self.saving(self.sibling, folder_of(first) / "step-4")])
        self.assertIn("differs in run.recipe.stage2_lr", refusal["error"])

    def test_an_optional_checkpoint_that_will_not_do_leaves_no_trace(self) -> None:
        (self.checkpoint / "optimizer.safetensors").write_bytes(b"")  # Read after the weights.
        for checkpoint in [self.checkpoint, self.folder / "absent"]:
            run = self.saving(self.sibling, checkpoint, resume_is_optional=True)
            [result] = serve([run])
            self.assertEqual(metrics(result), metrics(self.alone))
            self.assert_same_weights(run)


class BadCheckpointTest(CheckpointTestCase):
    def setUp(self) -> None:
        self.run_ = self.saving(self.make_run(), every_seconds=0)
        [self.unbroken] = serve([self.run_])
        self.checkpoint = folder_of(self.run_) / "step-2"

    def altered(self, name: str, alter: Callable[[bytes], bytes], vouch: bool = False) -> Json:
        """Resumes from a copy in which one file differs, and if `vouch` its checksum too."""
        copy = Path(shutil.copytree(self.checkpoint, Path(tempfile.mkdtemp(dir=self.folder), "c")))
        content = alter((copy / name).read_bytes())
        (copy / name).write_bytes(content)
        if vouch:
            index = json.loads((copy / "checkpoint.json").read_text())
            index["crc32"][name] = zlib.crc32(content)
            (copy / "checkpoint.json").write_text(json.dumps(index))
        return self.saving(self.run_, copy)

    def test_names_the_cause_and_carries_on(self) -> None:
        def resuming(run: Json) -> Json:
            return self.saving(run, self.checkpoint)

        def flip(content: bytes) -> bytes:
            return content[:-2] + bytes([content[-2] ^ 1]) + content[-1:]

        run, weights = self.run_, "weights.safetensors"
        swapped = {"train": run["data"]["valid"], "valid": run["data"]["valid"]}
        cases = [
            *(
                (self.altered(name, alter), f"damaged: {name} does not match its checksum")
                for name in ["state.json", weights, "optimizer.safetensors"]
                for alter in [flip, lambda content: content[:-4], lambda _: b""]
            ),
            (self.altered("checkpoint.json", flip), "checkpoint.json is not valid JSON"),
            (self.altered("checkpoint.json", lambda _: b'{"format": 2}'), "a newer release"),
            (self.altered(weights, lambda c: c[:4], vouch=True), "has no header"),
            (self.altered(weights, lambda c: c[:40], vouch=True), "ends within its header"),
            (self.altered(weights, lambda c: c[:-4], vouch=True), "tokens.data_offsets[0]"),
            (self.altered(weights, lambda c: c.replace(b"F32", b"I32"), vouch=True), "dtype"),
            (self.saving(run, self.folder / "absent"), "No such file"),
            (resuming(run | {"seed": 1}), "another run, which differs in run.seed"),
            (resuming(self.make_run(lr=0.5)), "differs in run.recipe.lr"),
            (resuming(self.make_run("routed", {"width": 8})), "differs in run.options.width"),
            (resuming(self.make_run("gated_ssm")), "differs in run.family"),
            (resuming(run | {"data": swapped}), "differs in data.train"),
        ]
        *refused, last = serve([*(bad for bad, _ in cases), resuming(run)])
        for (bad, cause), [message] in zip(cases, refused, strict=True):
            self.assertIn(f"checkpoint {bad['checkpoints']['resume_from']}: ", message["error"])
            self.assertIn(cause, message["error"])
        self.assertEqual(metrics(last), after(2, self.unbroken))

    def test_a_setting_younger_than_the_checkpoint_has_its_default(self) -> None:
        def older(content: bytes) -> bytes:
            state = json.loads(content)
            del state["run"]["options"]["kernel"], state["run"]["recipe"]["clip"]
            return json.dumps(state).encode()

        [result] = serve([self.altered("state.json", older, vouch=True)])
        self.assertEqual(metrics(result), after(2, self.unbroken))

    def test_a_full_disk_is_a_plain_error_and_leaves_nothing(self) -> None:
        # Room for the weights, and not for the optimizer.
        size = (self.checkpoint / "weights.safetensors").stat().st_size + 1000
        run = self.saving(self.run_, self.checkpoint, every_seconds=0)
        shutil.copytree(self.checkpoint, folder_of(run) / "step-2")
        [result] = serve(
            [run], preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
        )
        cause = f"cannot write {folder_of(run) / 'step-3'}: File too large"
        self.assertEqual(result[-1], {"error": cause})
        self.assertEqual(names_in(folder_of(run)), ["step-2"])
        [resumed] = serve([self.saving(run, folder_of(run) / "step-2")])
        self.assertEqual(metrics(resumed), after(2, self.unbroken))


class SignalTest(CheckpointTestCase):
    def stop(self, run: Json, cue: str, number: int = signal.SIGTERM) -> list[Json]:
        """Signals a trainer once it prints `cue`, and returns what it prints from there on."""
        trainer = self.enterContext(
            subprocess.Popen(
                [TRAINER],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                text=True,
                # A shell has its background jobs ignore SIGINT.
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            )
        )
        self.addCleanup(trainer.kill)
        print(json.dumps(run), file=trainer.stdin, flush=True)
        next(line for line in trainer.stdout if cue in line)
        trainer.send_signal(number)
        output = trainer.stdout.read()
        self.assertEqual(trainer.wait(), -number)
        return messages(output)

    def endless(self) -> Json:
        """Logs its switch after one step, and then prints nothing."""
        return self.make_run(steps=ENDLESS, precision="ternary", stage1_steps=1)

    def test_in_mid_run_leaves_a_checkpoint_to_carry_on_from(self) -> None:
        for number in [signal.SIGTERM, signal.SIGINT]:
            run = self.saving(self.endless())
            [line] = self.stop(run, "switching", number)
            self.assertEqual({*names_in(folder_of(run))}, {"step-1", f"step-{line['step']}"})
            resumed = self.saving(run, folder_of(run) / line["checkpoint"], every_seconds=0)
            self.stop(resumed, f'"step-{line["step"] + 1}"')

    def test_in_validation_leaves_a_checkpoint_of_the_last_step(self) -> None:
        with (self.folder / "vast").open("wb") as file:
            file.truncate(2**33)  # Takes no room, and hours to score.
        run = self.saving(self.make_run(steps=1))
        run["data"]["valid"] = {"path": str(self.folder / "vast")}
        self.assertEqual(self.stop(run, "probe_loss"), [{"step": 1, "checkpoint": "step-1"}])
        # One that was announced is not written again.
        self.assertEqual(self.stop(self.saving(run, every_seconds=0), "step-1"), [])

    def test_ends_at_once_with_no_folder(self) -> None:
        self.assertEqual(self.stop(self.endless(), "switching"), [])

    def test_ends_at_once_when_idle(self) -> None:
        self.assertEqual(self.stop(self.saving(self.make_run()), "done"), [])


if __name__ == "__main__":
    unittest.main()
