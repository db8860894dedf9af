// What is recorded of a run, and what a failure tells its user.

#include <string>

#include "tests/provenance/project.h"

namespace fairsweep {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

using Records = Project;

TEST_F(Records, ShowAndTheMethodsNameTheCommitAndWhetherItWasDirty) {
  const std::string commit = Shell(R"(git init -q; git add train.py sweep.yaml
      git -c user.name=test -c user.email=test@example.org commit -qm first; git rev-parse HEAD)")
                                 .substr(0, 40);
  Says({"run", "sweep.yaml"});
  EXPECT_THAT(Says({"show", Runs("1")[0]["id"]}),
              AllOf(HasSubstr(commit + "\n"), HasSubstr("widget 1.0"), HasSubstr("model.py"),
                    HasSubstr("DATA_VERSION"), HasSubstr(" kernels")));
  EXPECT_THAT(Says({"report", "1", "--html", "-"}), HasSubstr("at git commit " + commit + "."));
  Edit("script");
  Says({"run", "sweep.yaml"});
  EXPECT_THAT(Says({"show", Runs("2")[0]["id"]}), HasSubstr(commit + " with uncommitted changes"));
}

TEST_F(Records, ACheckoutRunsAsItsRunDid) {
  Says({"run", "sweep.yaml"});
  Edit("script");
  const ProcessResult printed = Try({"checkout", Runs("1")[0]["id"], "old run"});
  EXPECT_THAT(printed.err, HasSubstr("the modules of python are not written"));
  EXPECT_THAT(Shell(printed.out.substr(printed.out.find("  cd "))),
              HasSubstr("'val_loss': 5.0, 'script': 1"));
  EXPECT_THAT(Says({"checkout", Runs("1")[0]["id"], "old run"}, 2), HasSubstr("empty"));
}

TEST_F(Records, ReproducingShowsBothValuesAndWhatDiffersAndChangesNoResult) {
  Says({"run", "sweep.yaml"});
  const std::string run = Runs("1")[0]["id"];
  const nlohmann::json verdicts = Json({"report", "1"})["verdicts"];
  EXPECT_THAT(Says({"reproduce", run}), HasSubstr("is reproduced"));
  Edit("package");
  Edit("module");
  EXPECT_THAT(
      Says({"reproduce", run}, 1),
      AllOf(HasSubstr("is not reproduced"), HasSubstr("val_loss 5"), HasSubstr("val_loss 7"),
            HasSubstr("widget 1.0 to 2.0"), HasSubstr("the modules of python (model.py)")));
  EXPECT_THAT(Says({"rerun", "1", "--where", "seed=0", "--replace"}, 1), HasSubstr("widget"));
  EXPECT_EQ(Json({"report", "1"})["verdicts"], verdicts);
}

TEST_F(Records, DataThatOnlyAScriptOrItsConfigurationNamesIsCompared) {
  folder.Write("my table.csv", "1");
  folder.Write("images/first", "1");
  folder.Write("unread.txt", "1");
  folder.Write("conf.yaml", absl::StrCat("root: ", Path("images"), "  # or /usr/share\n"));
  folder.Write("train.py", absl::StrCat("# not '", Path("unread.txt"), "'\nHERE = '", Path(""),
                                        "'\nprint({'val_loss': int(open('", Path("my table.csv"),
                                        "').read()) / 2})"));
  WriteSweep("seeds: 1\n", ", conf.yaml");
  Says({"run", "sweep.yaml"});
  folder.Write("unread.txt", "2");
  EXPECT_THAT(Says({"run", "sweep.yaml"}), HasSubstr("0 to train, 2 reused"));
  for (const char* file : {"my table.csv", "images/first"}) {
    folder.Write(file, "2");
    EXPECT_THAT(Says({"run", "sweep.yaml"}), HasSubstr("training 2 runs again")) << file;
  }
  EXPECT_EQ(Runs("3")[0]["value"], 1);
}

TEST_F(Records, ATunedSweepKeepsItsModulesAndKnowsOfEdits) {
  WriteSweep("tune: {lr: {log: [1e-3, 1]}}\ntuning: {trials: 2, rounds: 2, seeds: 1}\n",
             ", '--lr={lr}'");
  const Versions submitted = versions;
  Hold();
  Says({"submit", "sweep.yaml"});
  Edit("module");
  Release();
  Says({"watch", "1"});
  EXPECT_THAT(MadeBy("1"), testing::ElementsAre(submitted));
  EXPECT_THAT(Says({"plan", "sweep.yaml"}), AllOf(HasSubstr("0 reused"), HasSubstr("model.py")));
  Edit("file");
  EXPECT_THAT(Says({"extend", "1", "--rounds", "3"}, 1), HasSubstr("--data"));
}

TEST_F(Records, ANoteOfChangedCodeNamesChangedDataToo) {
  Says({"run", "sweep.yaml"});
  Edit("script");
  Edit("file");
  const auto names_both = AllOf(HasSubstr("the shipped files (train.py)"), HasSubstr("--data"));
  EXPECT_THAT(Says({"plan", "sweep.yaml"}), names_both);
  Says({"run", "sweep.yaml", "--reuse"});
  EXPECT_THAT(Says({"report", "2"}), names_both);
}

TEST_F(Records, ASecretThatAProgramPrintsIsHidden) {
  variables["WANDB_API_KEY"] = "a-key-to-hide";
  variables["STORE"] = "postgres://me:a-word-to-hide@db/runs";
  folder.Write("train.py",
               "import os\nraise OSError(os.getenv('WANDB_API_KEY') + os.getenv('STORE'))");
  EXPECT_THAT(Says({"run", "sweep.yaml"}, 1), HasSubstr("[hidden]postgres://me:[hidden]@db"));
  EXPECT_THAT(Says({"export", "1"}) + folder.Read("home/worker/worker.log"),
              Not(HasSubstr("to-hide")));
}

TEST_F(Records, ASecretInAPrintedMappingIsNotStored) {
  variables["HF_TOKEN"] = "a-key-to-hide";
  folder.Write("train.py", "import os\nprint({'token': os.getenv('HF_TOKEN'), 'val_loss': 1})");
  Says({"run", "sweep.yaml"});
  EXPECT_THAT(Shell(absl::StrCat("'", ToolPath("pg_dump"), "' \"$('", ProgramPath("fairsweep"),
                                 "' database)\"")),
              AllOf(HasSubstr("[hidden]"), Not(HasSubstr("to-hide"))));
}

TEST_F(Records, VariablesValuesLieOnlyInAPrivateFileThatGoesWithTheSweep) {
  Says({"up"});
  variables["DATABASE_URL"] = "a-value-to-hide";
  Says({"run", "sweep.yaml"});
  const std::string holders = "grep -rl a-value-to-hide home | xargs -r stat -c '%a %n'";
  EXPECT_THAT(Shell(holders), testing::MatchesRegex("600 home/sweeps/[0-9a-f]+/variables\n"));
  const std::string dump = Shell(
      absl::StrCat("'", ToolPath("pg_dump"), "' \"$('", ProgramPath("fairsweep"), "' database)\""));
  EXPECT_THAT(dump, AllOf(HasSubstr("DATABASE_URL"), Not(HasSubstr("a-value-to-hide"))));
  Says({"delete", "1"});
  EXPECT_EQ(Shell(holders), "");
}

TEST_F(Records, AFailureShowsItsCauseAndItsAdviceWorks) {
  folder.Write("helpers.py", "LOSS = 1");
  folder.Write("train.py", "import helpers\nprint({'val_loss': helpers.LOSS})");
  WriteSweep("seeds: 1\n");
  const auto cause = HasSubstr("ModuleNotFoundError: No module named 'helpers'");
  EXPECT_THAT(Says({"run", "sweep.yaml"}, 1), AllOf(cause, HasSubstr("add helpers.py to `files`")));
  EXPECT_THAT(Says({"runs", "1"}), cause);

  Edit("script");
  EXPECT_THAT(Says({"rerun", "1", "--failed"}, 1),
              AllOf(HasSubstr("changed since it was submitted: train.py"),
                    HasSubstr("fairsweep run sweep.yaml")));
  Says({"rerun", "1", "--failed", "--as-submitted"});
  EXPECT_THAT(Says({"watch", "1"}, 1), cause);
  EXPECT_THAT(Says({"run", "sweep.yaml"}), HasSubstr("2 succeeded"));
}

TEST_F(Records, ASweepWhoseFirstRunsFailAlikeStopsAndGoesOnOnceMended) {
  WriteSweep("seeds: 20\n");
  variables["PYTHONPATH"] = std::nullopt;
  Says({"up", "--slots", "2"});
  EXPECT_THAT(Says({"run", "sweep.yaml"}, 1),
              AllOf(HasSubstr("all failed alike"), HasSubstr("No module named 'model'")));
  EXPECT_LT(Trained(), 20);
  variables["PYTHONPATH"] = Path("lib");
  Says({"rerun", "1", "--failed"});
  EXPECT_THAT(Says({"watch", "1"}), HasSubstr("40 succeeded"));
}

TEST_F(Records, NoRunCanChangeAnothersInput) {
  folder.Write("text.txt", "Some text to train on.");
  folder.Write("mask.py", R"py(import mmap, os, sys
os.chmod(sys.argv[1], 0o644)
with open(sys.argv[1], "r+b") as file:
    tokens = mmap.mmap(file.fileno(), 0)
    print({"val_loss": tokens[0]})
    tokens[0] = 0
)py");
  folder.Write("sweep.yaml", R"(data: {train: text.txt, valid: text.txt}
seeds: 4
architectures: {a: {command: [python, mask.py, "{train}"], files: [mask.py]}})");
  Says({"run", "sweep.yaml"});
  for (const nlohmann::json& run : Runs("1")) EXPECT_EQ(run["value"], 'S');
}

}  // namespace
}  // namespace fairsweep
