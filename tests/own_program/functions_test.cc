// Python functions that a sweep file names. tests/python has those that Python passes.

#include <csignal>

#include "tests/own_program/scene.h"

namespace fairsweep {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class Functions : public Scene {
 protected:
  // Its module notes each load in the file `loads`.
  void SubmitModule(std::string_view source, std::string_view lines) const {
    folder.Write(
        "train.py",
        absl::StrCat("import os\nHERE = '", folder.path().string(),
                     "'\nwith open(HERE + '/loads', 'a') as note:\n    note.write('.')\n", source));
    SubmitFile(absl::StrCat("name: f\narchitectures: {own: {function: 'train.py:main'}}\n", lines));
  }
  std::vector<v1::Run> RunModule(std::string_view source, std::string_view lines) const {
    folder.Write("loads", "");
    SubmitModule(source, lines);
    cluster.Run({"watch", "f"});
    return cluster.Runs("f");
  }
  size_t loads() const { return folder.Read("loads").size(); }

  Process& worker = cluster.StartWorker({"--allow-commands"});
};

TEST_F(Functions, LoadOnceAndShareNoState) {
  folder.Write("parts/__init__.py", "from .inner import BASE\n");
  folder.Write("parts/inner.py", "BASE = 10\n");
  const std::vector<v1::Run> runs = RunModule(R"py(import pathlib, random, subprocess, sys
from parts import BASE
OUT = pathlib.Path(__file__).resolve().parent / "out"
OUT.mkdir()
seen = []
def main(trial):
    seen.append(1)
    (OUT / str(trial.seed)).write_text("kept")
    assert len(seen) == len(list(OUT.iterdir())) == 1 and "LEAK" not in os.environ
    assert random.random() == random.Random(trial.seed).random() and sys.stdin.read() == ""
    os.environ["LEAK"] = "1"
    with open(f"{HERE}/child", "w") as file:
        print(subprocess.Popen(["sleep", "600"]).pid, file=file)
    print({"val_loss": 99})
    trial.report(step=5, val_loss=50)
    return {"val_loss": BASE + trial.seed * trial["scale"]}
)py",
                                              "seeds: 4\nrecipe: {scale: 2}\noutputs: [out]");
  for (const v1::Run& run : runs) EXPECT_EQ(run.value(), 10 + (2 * run.seed())) << run.error();
  EXPECT_EQ(loads(), 1);
  EXPECT_NE(kill(AwaitPid("child"), 0), 0);
  EXPECT_TRUE(Describe(runs[3]).attempts(0).outputs().contains("out/3"));
  EXPECT_EQ(cluster.Run({"logs", runs[1].id()}).out, "{'val_loss': 99}\n");

  cluster.Json({"rerun", "f", "--where", "seed=0"});
  cluster.Json({"watch", "f"});
  EXPECT_EQ(loads(), 2);

  folder.Write("parts/inner.py", "BASE = 20\n");
  SubmitFile(folder.Read("sweep.yaml"));
  EXPECT_EQ(Finish("f").value(), 20);
}

TEST_F(Functions, EachFailureSaysWhyAndCostsOneAttempt) {
  const std::vector<v1::Run> runs = RunModule(R"py(import ctypes, time
def main(trial):
    how = trial["how"]
    if how == "raises": return 1 / 0
    if how == "crashes": ctypes.string_at(0)
    if how == "number": return 0.5
    if how == "text": return {"val_loss": "low"}
    if how == "asks": return trial["lr"]
    if how == "hangs": time.sleep(600)
    return {"val_loss": 1}
)py",
                                              "seeds: 1\ntimeout: 5s\ngrid: {how: [works, raises, "
                                              "crashes, number, text, asks, fine, hangs, again]}");
  ASSERT_EQ(runs.size(), 9);
  EXPECT_THAT(runs[1].error(), AllOf(HasSubstr("the function failed: ZeroDivisionError"),
                                     HasSubstr("line 8, in main"), HasSubstr("return 1 / 0")));
  EXPECT_THAT(runs[2].error(),
              AllOf(HasSubstr("the function was killed by SIGSEGV"), HasSubstr("line 9 in main")));
  EXPECT_THAT(runs[3].error(), HasSubstr("it returned a float; return a dict of metrics"));
  EXPECT_THAT(runs[4].error(), HasSubstr("val_loss must be one number, but it is a str"));
  EXPECT_THAT(runs[5].error(), HasSubstr("the sweep gives no 'lr'"));
  EXPECT_THAT(runs[7].error(), AllOf(HasSubstr("timeout of 5s"), HasSubstr("line 13 in main")));
  for (const int sound : {0, 6, 8}) EXPECT_EQ(runs[sound].value(), 1);
  EXPECT_EQ(loads(), 2);

  EXPECT_THAT(RunModule("import absent_module", "seeds: 1").at(0).error(),
              HasSubstr("No module named 'absent_module'"));
  EXPECT_THAT(RunModule("", "seeds: 1").at(0).error(), HasSubstr("has no attribute 'main'"));
  for (const auto& [name, cause] : {std::pair{"train.py", "write it as train.py:main"},
                                    std::pair{"gone.py:main", "there is no file"}}) {
    const std::string file =
        folder.Write("bad.yaml", absl::StrCat("architectures:\n  a:\n    function: ", name));
    EXPECT_THAT(cluster.Run({"plan", file}).err,
                AllOf(HasSubstr("bad.yaml:3: "), HasSubstr(cause)));
  }
}

TEST_F(Functions, AModuleThatCannotBeForkedIsLoadedForEachRun) {
  for (const auto& [source, cause] : std::vector<std::pair<std::string, std::string>>{
           {R"(import sys, types
cuda = types.SimpleNamespace(is_initialized=lambda: True)
sys.modules["torch"] = types.SimpleNamespace(cuda=cuda, manual_seed=id))",
            "starts CUDA"},
           {"device = open('/dev/zero')", "leaves /dev/zero open"},
           {"import threading, time\nthreading.Thread(target=time.sleep, args=[600], "
            "daemon=True).start()",
            "starts threads"},
           {"import numpy\nweights = numpy.random.rand(3)", "has no seed"},
           {"import numpy\nx = numpy.random.default_rng().random()", "has no seed"},
           {"import random\nx = random.random()", "has no seed"},
           {"import tempfile\nscratch = tempfile.TemporaryDirectory()", "temporary folder"}}) {
    const std::vector<v1::Run> runs =
        RunModule(source + "\ndef main(trial): return {'val_loss': trial.seed}", "seeds: 2");
    EXPECT_EQ(runs.at(1).value(), 1) << runs[1].error();
    EXPECT_EQ(loads(), 2) << source;
    EXPECT_THAT(cluster.Run({"logs", runs[1].id()}).out, HasSubstr(cause));
  }
}

constexpr std::string_view kTorchModule = R"py(import numpy, random, time, torch
random.seed(0)
DRAWS = random.random(), numpy.random.default_rng(0).random()
torch.manual_seed(0)
X = torch.randn(64, 4)
def main(trial):
    model = torch.nn.Sequential(torch.nn.Linear(4, 8), torch.nn.Dropout(), torch.nn.Linear(8, 1))
    optimizer = torch.optim.Adam(model.parameters(), trial["lr"])
    for step in trial.steps(90, {"both": [model]}, optimizer):
        loss = (model(X[torch.randint(64, (8,))]) - 1).square().mean()
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        if step % 10 == 0:
            trial.report(val_loss=loss)
        while step == 10 and os.path.exists(HERE + "/waits") and not trial.should_save:
            time.sleep(0.01)
)py";

TEST_F(Functions, AnInterruptedOneEndsAsIfCalledByHand) {
  folder.Write("waits", "");
  SubmitModule(kTorchModule, "seeds: [3]\nrecipe: {lr: 0.01}");
  Await([&] { return cluster.Runs("f").at(0).step() == 10; });
  cluster.Json({"pause", "f"});
  AwaitCheckpoint();
  std::filesystem::remove(folder.path() / "waits");
  Await([&] { return cluster.Runs("f").at(0).state() == v1::RUN_STATE_QUEUED; });
  cluster.Json({"resume", "f"});
  const v1::Run run = Finish("f");
  ASSERT_EQ(run.attempt_count(), 2) << run.error();
  EXPECT_EQ(Describe(run).attempts(1).resumed_from_step(), 10);
  EXPECT_EQ(loads(), 1);

  cluster.Json({"checkout", run.id(), "old"});
  const ProcessResult by_hand =
      Must(RunToCompletion({.arguments = {"python3", "-c", R"(import train
from _runner.trial import Trial
trial = Trial({"lr": 0.01}, seed=3)
train.main(trial)
print(trial.metrics["val_loss"]))"},
                            .environment = {{"PYTHONPATH", ".fairsweep"}, {"OMP_NUM_THREADS", "1"}},
                            .folder = cluster.folder().path() / "old"}));
  EXPECT_EQ(std::stod(by_hand.out), run.value()) << by_hand.err;
}

TEST_F(Functions, TrialsAreHalvedWithoutLoadingAgain) {
  const std::vector<v1::Run> runs =
      RunModule(R"py(import time
def main(trial):
    state = {"sum": 0}
    for step in trial.steps(trial["steps"], state):
        state["sum"] += trial["lr"]
        trial.report(val_loss=state["sum"])
        time.sleep(0.02)
)py",
                "tune: {lr: {int: [1, 9]}}\ntuning: {trials: 9, rounds: 1, seeds: 1, steps: 45}");
  EXPECT_EQ(std::ranges::count(runs, v1::RUN_STATE_PRUNED, &v1::Run::state), 8);
  for (const v1::Run& run : runs) {
    EXPECT_EQ(run.value(), run.last_step() * std::stod(run.axes().at("lr")));
  }
  EXPECT_NE(cluster.Sql("SELECT count(*) FROM attempts WHERE resumed_at_step > 0"), "0");
  EXPECT_EQ(loads(), 1);
}

TEST_F(Functions, AKilledWorkerLeavesNoProcess) {
  SubmitModule(R"py(import time
def main(trial):
    for name, pid in (("host", os.getppid()), ("run", os.getpid())):
        with open(f"{HERE}/{name}", "w") as file:
            print(pid, file=file)
    time.sleep(600)
)py",
               "seeds: 1");
  const pid_t run = AwaitPid("run");
  worker.Signal(SIGKILL);
  Await([&] { return kill(run, 0) != 0 && kill(AwaitPid("host"), 0) != 0; });
}

}  // namespace
}  // namespace fairsweep
