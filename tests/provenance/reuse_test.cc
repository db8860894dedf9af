// Which stored results a sweep of commands takes on the local stack.

#include <random>
#include <string>

#include "tests/provenance/project.h"

namespace fairsweep {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

using Reuse = Project;

TEST_F(Reuse, EachKindOfEditIsNamedAndTrainedAgain) {
  WriteSweep("seeds: 1\n");
  Says({"run", "sweep.yaml"});
  const std::map<std::string, std::string> named = {
      {"script", "the shipped files (train.py)"},
      {"module", "the modules of python (model.py)"},
      {"file", "--data " + Path("data") + " (version)"},
      {"package", "the packages of python (widget 1.0 to 2.0)"},
      {"variable", "variables (DATA_VERSION)"}};
  for (const auto& [thing, change] : named) {
    Edit(thing);
    const std::string note = "training 2 runs again, since this has changed: " + change + ".";
    EXPECT_THAT(Says({"plan", "sweep.yaml"}), HasSubstr(note));
    EXPECT_THAT(Says({"run", "sweep.yaml"}), HasSubstr(note));
    EXPECT_THAT(MadeBy("sweep"), ElementsAre(versions));
  }
  EXPECT_EQ(Trained(), 12);
}

TEST_F(Reuse, AScriptThatIsNamedByItsPathCountsByItsContent) {
  folder.Write("sweep.yaml",
               absl::StrCat("seeds: 1\narchitectures: {a: {command: [python, '", Path("train.py"),
                            "', a, '{seed}', '--data=", Path("data"), "']}}"));
  Says({"run", "sweep.yaml"});
  Says({"run", "sweep.yaml"});
  EXPECT_EQ(Trained(), 1);
  Edit("script");
  EXPECT_THAT(Says({"run", "sweep.yaml"}), HasSubstr("has changed: " + Path("train.py")));
  EXPECT_THAT(MadeBy("sweep"), ElementsAre(versions));
}

TEST_F(Reuse, AnUntouchedSweepIsReusedFromAnotherTerminalBesideItsOwnOutputs) {
  WriteSweep("seeds: 2\nignore: [TICKET_*]\n", absl::StrCat(", '--out=", Path("out"), "'"));
  Says({"run", "sweep.yaml"});
  Says({"export", "sweep", "--output", "data/runs.csv"});
  Says({"report", "sweep", "--html", "data/report.html"});
  Set("file", 1);  // Saved again, as it was.
  for (const char* name : {"TERM_SESSION_ID", "SSH_CONNECTION", "SLURM_JOB_ID", "JPY_PARENT_PID",
                           "VSCODE_IPC_HOOK_CLI", "HF_TOKEN", "TICKET_ID"}) {
    variables[name] = "new";
  }
  EXPECT_THAT(Says({"run", "sweep.yaml"}), HasSubstr("4 reused"));
  EXPECT_EQ(Trained(), 4);
}

TEST_F(Reuse, AFolderThatRunsWriteInStillCountsByTheRest) {
  WriteSweep("seeds: 2\n", absl::StrCat(", '--out=", Path("data/logs"), "'"));
  Says({"run", "sweep.yaml"});
  Says({"run", "sweep.yaml"});
  EXPECT_EQ(Trained(), 4);
  Edit("file");
  Says({"run", "sweep.yaml"});
  EXPECT_THAT(MadeBy("sweep"), ElementsAre(versions));
}

TEST_F(Reuse, AnEditByHandOfWhatRunsWroteAndReadCounts) {
  folder.Write("train.py", R"py(import os, sqlite3, sys
data = sys.argv[3].split("=")[1]
if not os.path.exists(data + "/cache"):
    open(data + "/cache", "w").write("1")
(stored,), = sqlite3.connect(data + "/set.db").execute("PRAGMA user_version")
open(f"{data}/{sys.argv[1]}-{sys.argv[2]}.log", "w").write("Only written.")
print({"val_loss": int(open(data + "/cache").read() or 1) + stored}))py");
  const auto store = [&](int number) {
    Shell(absl::StrCat("python -c \"import sqlite3; sqlite3.connect('data/set.db')",
                       ".execute('PRAGMA user_version = ", number, "')\""));
  };
  const auto value = [&] {
    Says({"run", "sweep.yaml"});
    return Runs("sweep")[0]["value"];
  };
  store(10);
  EXPECT_EQ(value(), 11);
  Shell("rm data/*.log");
  EXPECT_THAT(Says({"run", "sweep.yaml"}), HasSubstr("4 reused"));
  store(20);
  EXPECT_EQ(value(), 21);
  folder.Write("data/cache", "2");
  EXPECT_EQ(value(), 22);
  Shell("rm data/cache");
  EXPECT_EQ(value(), 21);
  EXPECT_THAT(Says({"run", "sweep.yaml"}), HasSubstr("4 reused"));
}

TEST_F(Reuse, CodeThatGetsPastTheSnapshotNeverJoinsTheOldResults) {
  const std::vector<std::pair<std::string, std::string>> ways = {
      {"subprocess.run([sys.executable, path])", "lib/model.py"},
      {"subprocess.run([sys.executable, '-c', 'import model'], env={'PYTHONPATH': lib})",
       "lib/model.py"},
      {"runpy.run_path(path)", "lib/model.py"},
      {"import model", "lib/model/__init__.py"}};
  for (const auto& [line, edited] : ways) {
    SCOPED_TRACE(line);
    folder.Write("train.py", absl::StrCat("import runpy, subprocess, sys\nlib = '", Path("lib"),
                                          "'\npath = lib + '/model.py'\n", line));
    folder.Write("lib/model.py", "print({'val_loss': 1})");
    const std::string sweep = Json({"run", "sweep.yaml"})["sweep"]["id"];
    folder.Write(edited, "print({'val_loss': 2})");
    if (Try({"extend", sweep, "--seeds", "3"}).status.ok()) {
      EXPECT_THAT(Says({"watch", sweep}, 1), HasSubstr("the modules of python (model"));
    }
    for (const nlohmann::json& run : Runs(sweep)) EXPECT_EQ(run.value("value", 1), 1);
  }
}

TEST_F(Reuse, AFreshRunThatFailsDoesNotFallBackOnTheOldResult) {
  Says({"run", "sweep.yaml"});
  Shell("rm started; mkdir started");  // Which nothing sees, and every run fails on.
  Says({"run", "sweep.yaml", "--fresh"}, 1);
  EXPECT_THAT(MadeBy("2"), ElementsAre());
  Shell("rmdir started");
  Says({"rerun", "2", "--state", "failed", "--state", "cancelled"});
  EXPECT_THAT(Says({"watch", "2"}), HasSubstr("4 succeeded"));
  EXPECT_THAT(Findings("2"), Contains("replaced-results"));
}

TEST_F(Reuse, ARunThatOutlastsTheStopOfItsSweepDoesNotHangIt) {
  Says({"up", "--slots", "2"});
  folder.Write("train.py", absl::StrCat("HERE = '", Path(""), R"py('
import os, sys, time
open(HERE + "started", "a").write(".")
while os.path.exists(HERE + "hold") or (sys.argv[1] == "b" and not os.path.exists(HERE + "go")):
    time.sleep(0.01)
print({"val_loss": 1}))py"));
  Hold();
  Says({"submit", "sweep.yaml"});
  Await([&] { return Trained() == 2; });
  Edit("file");
  Release();
  Await([&] { return !Json({"list"})["sweeps"][0].value("stop_reason", "").empty(); });
  folder.Write("go", "");
  EXPECT_THAT(Says({"watch", "1"}, 1), HasSubstr("stopped early"));
}

TEST_F(Reuse, MoreSeedsNeverMixOldAndNewCode) {
  Says({"run", "sweep.yaml"});
  const Versions old = versions;
  Edit("module");
  EXPECT_THAT(Says({"extend", "1", "--seeds", "3"}), HasSubstr("the new seeds get the old code"));
  Says({"watch", "1"});
  EXPECT_THAT(MadeBy("1"), ElementsAre(old));

  WriteSweep("seeds: 4\n");
  Says({"run", "sweep.yaml"});
  EXPECT_THAT(MadeBy("2"), ElementsAre(versions));
  EXPECT_THAT(MadeBy("1"), ElementsAre(old));

  Edit("package");
  EXPECT_THAT(Says({"extend", "2", "--seeds", "5"}, 1), HasSubstr("widget 1.0 to 2.0"));
  EXPECT_EQ(Runs("2").size(), 8);
}

TEST_F(Reuse, OldResultsAreTakenOnRequestAndTheReportSaysSo) {
  Says({"run", "sweep.yaml"});
  for (const char* thing : {"module", "script"}) {
    Edit(thing);
    EXPECT_THAT(Says({"run", "sweep.yaml", "--reuse"}), HasSubstr("taking 4 stored results"));
    EXPECT_THAT(Findings("sweep"), Contains("mixed-code"));
  }
  EXPECT_EQ(Trained(), 4);
  EXPECT_THAT(Findings("1"), Not(Contains("mixed-code")));

  for (const std::string format : {"csv", "json"}) {
    Says({"export", "2", "--format", format, "--output", "old." + format});
    Says({"import", "old." + format, "--name", format});
    EXPECT_THAT(Findings(format), Contains("mixed-code"));
  }
}

TEST_F(Reuse, TrainingAnewOverResultsIsDisclosed) {
  Says({"run", "sweep.yaml", "--fresh"});
  EXPECT_THAT(Findings("1"), Not(Contains("replaced-results")));
  Says({"run", "sweep.yaml", "--fresh"});
  EXPECT_EQ(Trained(), 8);
  EXPECT_THAT(Findings("2"), Contains("replaced-results"));
}

TEST_F(Reuse, AnEditInMidSweepReachesNoRunOfWhatTheSweepHasCopied) {
  Hold();
  Says({"submit", "sweep.yaml"});
  const Versions submitted = versions;
  Await([&] { return Trained() > 0; });
  for (const char* thing : {"script", "module", "variable"}) Edit(thing);
  Release();
  EXPECT_THAT(Says({"watch", "1"}), HasSubstr("4 succeeded"));
  EXPECT_THAT(MadeBy("1"), ElementsAre(submitted));
}

TEST_F(Reuse, AnyOtherEditInMidSweepStopsItUntilItIsUndone) {
  for (const std::string thing : {"file", "package"}) {
    Edit("variable");
    Hold();
    const int64_t before = Trained();
    const std::string sweep = Json({"submit", "sweep.yaml"})["sweep"]["id"];
    Await([&] { return Trained() > before; });
    Edit(thing);
    Release();
    EXPECT_THAT(Says({"watch", sweep}, 1),
                AllOf(HasSubstr("stopped early, because this has changed"),
                      HasSubstr(thing == "file" ? "(version)" : "widget 1.0 to 2.0"),
                      HasSubstr("rerun " + sweep + " --state cancelled")));
    EXPECT_THAT(MadeBy(sweep), ElementsAre());

    Set(thing, 1);
    Says({"rerun", sweep, "--state", "cancelled"});
    EXPECT_THAT(Says({"watch", sweep}), HasSubstr("4 succeeded"));
    EXPECT_THAT(MadeBy(sweep), ElementsAre(versions));
  }
}

TEST_F(Reuse, ModulesThatComeFromAnotherFolderInMidSweepStopIt) {
  variables["PYTHONPATH"] = std::nullopt;
  folder.Write("other/model.py", "VERSION = 7");
  const std::string in_site = "cd venv/lib/python3.*[0-9][0-9]/site-packages; ";
  Shell(in_site + R"(ln -s lib "$OLDPWD/link"; echo "$OLDPWD/link" >own.pth)");
  const std::vector<std::pair<std::string, std::string>> changes = {
      {R"(echo "$OLDPWD/other" >own.pth)", R"(echo "$OLDPWD/link" >own.pth)"},
      {R"(echo "$OLDPWD/other" >first.pth)", "rm first.pth"},
      {R"(ln -sfn other "$OLDPWD/link")", R"(ln -sfn lib "$OLDPWD/link")"}};
  for (const auto& [change, undo] : changes) {
    SCOPED_TRACE(change);
    Edit("variable");
    Hold();
    const int64_t before = Trained();
    const std::string sweep = Json({"submit", "sweep.yaml"})["sweep"]["id"];
    Await([&] { return Trained() > before; });
    Shell(in_site + change);
    Release();
    EXPECT_THAT(Says({"watch", sweep}, 1), HasSubstr("the modules of python (model.py)"));
    EXPECT_THAT(MadeBy(sweep), ElementsAre());
    Shell(in_site + undo);
  }
}

TEST_F(Reuse, QueuedSweepsOfOneNameEachKeepTheirOwnSurroundings) {
  Hold();
  Says({"submit", "sweep.yaml"});
  const Versions first = versions;
  folder.Write("other/model.py", "VERSION = 7");
  variables["PYTHONPATH"] = Path("other");
  versions["module"] = 7;
  Edit("variable");
  Says({"submit", "sweep.yaml"});
  Release();
  Says({"watch", "1"});
  Says({"watch", "2"});
  EXPECT_THAT(MadeBy("1"), ElementsAre(first));
  EXPECT_THAT(MadeBy("2"), ElementsAre(versions));
  EXPECT_EQ(Trained(), 8);
}

// As when a backup is restored in another home.
TEST_F(Reuse, ASweepWithoutItsVariablesStopsAndSaysWhy) {
  Hold();
  Says({"submit", "sweep.yaml"});
  Says({"down"});
  std::filesystem::remove_all(Path("home/sweeps"));
  Release();
  EXPECT_THAT(Says({"watch", "1"}, 1), HasSubstr("the variables that it was submitted with"));
  EXPECT_THAT(MadeBy("1"), ElementsAre());
  Says({"rerun", "1", "--state", "cancelled"});
  EXPECT_THAT(Says({"watch", "1"}), HasSubstr("4 succeeded"));
}

TEST_F(Reuse, TheFilesOwnVariablesOverrideTheShellsAndTakePlaceholders) {
  WriteSweep("seeds: 1\ngrid: {level: [5]}\nenvironment: {DATA_VERSION: '{level}'}\n");
  Says({"run", "sweep.yaml"});
  versions["variable"] = 5;
  EXPECT_THAT(MadeBy("1"), ElementsAre(versions));
}

class RandomEdits : public Project, public testing::WithParamInterface<int> {};

TEST_P(RandomEdits, NoVerdictMixesVersionsOrIsStaleAndNothingIsTrainedTwice) {
  std::mt19937 random(GetParam());
  std::vector<Versions> submitted;
  std::vector<int> seed_counts;
  // How many seeds each version has results for.
  std::map<Versions, int> stored;
  for (int step = 0; step < 24; ++step) {
    if (const size_t thing = random() % (kThings.size() + 3); thing < kThings.size()) {
      Set(kThings[thing], 3 - versions[kThings[thing]]);  // Old versions come back too.
    }
    const size_t action = submitted.empty() ? 0 : random() % 4;
    const size_t index = action < 2 ? submitted.size() : random() % submitted.size();
    const std::string sweep = absl::StrCat(index + 1);
    SCOPED_TRACE(absl::StrCat("step ", step, ", action ", action, ", sweep ", sweep));
    int64_t expected = Trained();
    if (action < 2) {
      submitted.push_back(versions);
      seed_counts.push_back(static_cast<int>(1 + random() % 2));
      WriteSweep(absl::StrCat("seeds: ", seed_counts.back(), "\n"));
      Says({"submit", "sweep.yaml"});
    } else {
      // A sweep has a copy of the rest.
      const bool can_go_on = submitted[index]["file"] == versions["file"] &&
                             submitted[index]["package"] == versions["package"];
      Says(action == 2 ? Arguments{"extend", sweep, "--seeds", absl::StrCat(seed_counts[index] + 1)}
                       : Arguments{"rerun", sweep, "--where", "seed=0", "--replace"},
           can_go_on ? 0 : 1);
      if (can_go_on && action == 2) ++seed_counts[index];
      if (can_go_on && action == 3) expected += 2;
    }
    Says({"watch", sweep});
    int& seeds = stored[submitted[index]];
    expected += int64_t{2} * std::max(0, seed_counts[index] - seeds);
    seeds = std::max(seeds, seed_counts[index]);
    ASSERT_EQ(Trained(), expected);
    ASSERT_THAT(MadeBy(sweep), ElementsAre(submitted[index]));
  }
  for (size_t i = 0; i < submitted.size(); ++i) {
    EXPECT_THAT(MadeBy(absl::StrCat(i + 1)), ElementsAre(submitted[i]));
  }
}

INSTANTIATE_TEST_SUITE_P(Seed, RandomEdits, testing::Values(1, 2));

}  // namespace
}  // namespace fairsweep
