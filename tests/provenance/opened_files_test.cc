// Data whose path a script puts together, so that only its runs can tell of it.

#include <string>

#include "tests/provenance/project.h"

namespace fairsweep {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class UnnamedData : public Project {
 protected:
  UnnamedData() {
    variables["STORE"] = Path("store");
    folder.Write("store/table", "1");
  }

  // Sets `loss` and prints it.
  void WriteScript(std::string_view lines) const {
    folder.Write("train.py", absl::StrCat(kStart, lines, "\nprint({'val_loss': loss})\n"));
  }

  static constexpr std::string_view kStart = R"py(import os, pathlib, subprocess, sys, time
store = pathlib.Path(os.environ["STORE"])
loss = int((store / "table").read_text())
)py";
};

TEST_F(UnnamedData, ResultsAreReusedOnlyWhileItIsTheSame) {
  WriteScript("");
  Says({"run", "sweep.yaml"});
  folder.Write("store/table", "1");
  folder.Write("store/unread", "1");
  EXPECT_THAT(Says({"run", "sweep.yaml"}), HasSubstr("0 to train, 4 reused"));

  folder.Write("store/table", "2");
  EXPECT_THAT(Says({"extend", "1", "--seeds", "3"}, 1), HasSubstr("store/table"));
  EXPECT_THAT(
      Says({"run", "sweep.yaml"}),
      AllOf(HasSubstr("training 4 runs again"),
            HasSubstr(absl::StrCat("the files that runs open (", Path("store/table"), ")"))));
  for (const nlohmann::json& run : Runs("3")) EXPECT_EQ(run["value"], 2);

  folder.Write("store/table", "1");
  EXPECT_THAT(Says({"run", "sweep.yaml"}), HasSubstr("0 to train, 4 reused"));
  for (const nlohmann::json& run : Runs("4")) EXPECT_EQ(run["value"], 1);

  std::filesystem::remove(Path("store/table"));
  EXPECT_THAT(Says({"plan", "sweep.yaml"}), HasSubstr("4 to train"));
  WriteSweep(absl::StrCat("seeds: 2\nignore: ['", Path("store"), "']\n"));
  EXPECT_THAT(Says({"plan", "sweep.yaml"}), HasSubstr("0 to train"));
}

TEST_F(UnnamedData, AnEditUnderTheFirstRunsIsNotTakenForWhatTheyRead) {
  folder.Write("store/hold", "");
  WriteScript(R"py((store / "has-read").write_text(".")
while (store / "hold").exists():
    time.sleep(0.01))py");
  Says({"submit", "sweep.yaml"});
  Await([&] { return std::filesystem::exists(Path("store/has-read")); });
  folder.Write("store/table", "2");
  std::filesystem::remove(Path("store/hold"));
  EXPECT_THAT(Says({"watch", "1"}, 1), HasSubstr("store/table"));
  Says({"run", "sweep.yaml"});
  for (const nlohmann::json& run : Runs("2")) EXPECT_EQ(run["value"], 2);
}

TEST_F(UnnamedData, AnEditInMidSweepStopsItAndLeavesNoResultToReuse) {
  WriteScript(R"py((store / "has-read").write_text(".")
while (store / "hold").exists():
    time.sleep(0.01)
loss = int((store / "table").read_text()))py");
  Says({"run", "sweep.yaml"});
  std::filesystem::remove(Path("store/has-read"));
  folder.Write("store/hold", "");
  WriteSweep("seeds: 4\n");
  Says({"submit", "sweep.yaml"});
  Await([&] { return std::filesystem::exists(Path("store/has-read")); });
  folder.Write("store/table", "2");
  std::filesystem::remove(Path("store/hold"));
  EXPECT_THAT(Says({"watch", "2"}, 1), HasSubstr("store/table"));

  folder.Write("store/table", "1");
  EXPECT_THAT(Says({"run", "sweep.yaml"}), HasSubstr("4 to train, 4 reused"));
  for (const nlohmann::json& run : Runs("3")) EXPECT_EQ(run["value"], 1);
}

TEST_F(UnnamedData, ARunThatIsRewritingAnInputStopsNoRunBesideIt) {
  folder.Write("store/best", "");
  WriteScript(R"py((store / "best").read_text()
if (store / "improves").exists():
    try:
        (store / "turn").mkdir()
        (store / "best").write_text(".")
        while len(list(store.glob("done-*"))) < 2:
            time.sleep(0.01)
    except FileExistsError:
        while not (store / "best").read_text():
            time.sleep(0.01)
        (store / f"done-{os.getpid()}").touch())py");
  Says({"up", "--slots", "2"});
  Says({"run", "sweep.yaml"});
  folder.Write("store/improves", "");
  EXPECT_THAT(Says({"run", "sweep.yaml", "--fresh"}), HasSubstr("4 succeeded"));
}

TEST_F(UnnamedData, WhatRunsWriteIsNoInput) {
  for (const char* file : {"rewritten", "renamed", "updated"}) {
    folder.Write(Path("store/") + file, "");
  }
  WriteScript(R"py(own = store / "-".join(sys.argv[1:3])
for name in "rewritten", "renamed":
    (store / name).read_text()
(store / "rewritten").write_text(own.name)
own.write_text(own.name)
own.rename(store / "renamed")
with open(store / "updated", "r+") as file:
    file.write(file.read() + own.name)
for _ in range(2):  # As torch.save does, unseen by Python.
    subprocess.run(["sh", "-c", 'echo . >>"$0"', own], check=True)
    own.read_text())py");
  Says({"run", "sweep.yaml"});
  EXPECT_THAT(Says({"run", "sweep.yaml"}), HasSubstr("0 to train, 4 reused"));
}

TEST_F(UnnamedData, MakingACacheAgainStopsNoSweepAndBringsNoOldResultBack) {
  folder.Write("store/cache", "1");
  WriteScript(R"py(cache = store / "cache"
if not cache.exists():
    (store / str(os.getpid())).write_text("2")
    (store / str(os.getpid())).rename(cache)
loss = int(cache.read_text()))py");
  Says({"run", "sweep.yaml"});
  std::filesystem::remove(Path("store/cache"));
  EXPECT_THAT(Says({"run", "sweep.yaml"}), HasSubstr("store/cache"));
  EXPECT_THAT(Says({"run", "sweep.yaml"}), HasSubstr("0 to train, 4 reused"));
  for (const nlohmann::json& run : Runs("3")) EXPECT_EQ(run["value"], 2);
}

// As torch.save does, unseen by Python.
TEST_F(UnnamedData, AnOldCheckpointThatIsLoadedAndSavedStopsTheSweepUntilIgnored) {
  folder.Write("store/checkpoint", "");
  WriteScript(R"py((store / "checkpoint").read_text()
subprocess.run(["sh", "-c", 'echo . >>"$0"', store / "checkpoint"], check=True))py");
  EXPECT_THAT(Says({"run", "sweep.yaml"}, 1),
              AllOf(HasSubstr("store/checkpoint"), HasSubstr("ignore")));
  WriteSweep(absl::StrCat("seeds: 2\nignore: ['", Path("store/checkpoint"), "']\n"));
  EXPECT_THAT(Says({"run", "sweep.yaml"}), HasSubstr("4 succeeded"));
}

TEST_F(UnnamedData, AProgramCanStillWriteAsPythonExits) {
  WriteScript(R"py(class Late:
    def __del__(self, open=open, path=str(store / "late")):
        open(path, "w").close()
sys.late = Late())py");
  Says({"run", "sweep.yaml"});
  EXPECT_TRUE(std::filesystem::exists(Path("store/late")));
}

TEST_F(UnnamedData, IsSeenThroughAShellScriptAndAsAFunctionLoads) {
  WriteScript("def main(trial):\n    return {'val_loss': loss}");
  folder.Write("start.sh", "python train.py\n");
  int version = 1;
  for (const char* program :
       {"command: sh start.sh, files: [start.sh, train.py]", "function: 'train.py:main'"}) {
    folder.Write("sweep.yaml", absl::StrCat("name: v", version, "\nseeds: 2\narchitectures: {a: {",
                                            program, "}}\n"));
    Says({"run", "sweep.yaml"});
    folder.Write("store/table", absl::StrCat(++version));
    EXPECT_THAT(Says({"plan", "sweep.yaml"}),
                AllOf(HasSubstr("2 to train"), HasSubstr("store/table")));
  }
}

}  // namespace
}  // namespace fairsweep
