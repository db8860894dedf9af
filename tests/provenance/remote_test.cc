// With a named server, where only a worker knows its surroundings.

#include <csignal>
#include <string>

#include "tests/provenance/project.h"

namespace fairsweep {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class Remote : public Project {
 protected:
  Remote() {
    variables["FAIRSWEEP_SERVER"] = cluster.connection().address();
    variables["FAIRSWEEP_TOKEN"] = cluster.token();
  }
  ~Remote() override { Release(); }

  // It imports `model` from `modules`.
  Process& StartWorker(std::string_view modules = "lib", Arguments flags = {}) {
    const ScopedVariable path("PATH", *variables["PATH"]);
    const ScopedVariable python_path("PYTHONPATH", Path(modules));
    const ScopedVariable no_cache("PYTHONDONTWRITEBYTECODE", "1");
    const ScopedVariable data("DATA_VERSION", "1");
    flags.emplace_back("--allow-commands");
    return cluster.StartWorker(flags);
  }

  Cluster cluster{{"--lease", "2s"}};
};

TEST_F(Remote, AWorkerConfirmsAStoredResultOrTrainsAgain) {
  WriteSweep("seeds: 2\n", absl::StrCat(", '--out=", Path("out"), "'"));
  StartWorker();
  Says({"run", "sweep.yaml"});
  EXPECT_THAT(Says({"run", "sweep.yaml"}), HasSubstr("a worker must confirm 4 stored results"));
  EXPECT_EQ(Trained(), 4);
  for (const char* thing : {"module", "file", "package"}) {
    Edit(thing);
    Says({"run", "sweep.yaml"});
    EXPECT_THAT(MadeBy("sweep"), ElementsAre(versions));
  }
  EXPECT_THAT(Says({"logs", Runs("sweep")[0]["id"]}), HasSubstr("widget 1.0 to 2.0"));
}

TEST_F(Remote, UnlikeWorkersNeverShareAVerdict) {
  folder.Write("other/model.py", "VERSION = 7");
  WriteSweep("seeds: 4\n");
  StartWorker();
  Hold();
  Says({"submit", "sweep.yaml"});
  Await([&] { return Trained() > 0; });
  StartWorker("other");
  Await([&] { return cluster.Sql("SELECT cardinality(unlike_workers) FROM sweeps") == "1"; });
  Release();
  EXPECT_THAT(Says({"watch", "1"}), HasSubstr("8 succeeded"));
  EXPECT_THAT(MadeBy("1"), ElementsAre(versions));
}

TEST_F(Remote, NewSeedsAfterAnEditStopTheSweepUnlessItTakesAny) {
  StartWorker();
  Says({"run", "sweep.yaml"});
  const Versions old = versions;
  Edit("module");
  Says({"extend", "1", "--seeds", "3"});
  EXPECT_THAT(Says({"watch", "1"}, 1),
              AllOf(HasSubstr("stopped early"), HasSubstr("the modules of python (model.py)")));
  EXPECT_THAT(MadeBy("1"), ElementsAre(old));
  EXPECT_THAT(Findings("1"), Not(Contains("mixed-code")));

  WriteSweep("seeds: 3\n");
  Says({"run", "sweep.yaml", "--reuse"});
  EXPECT_THAT(MadeBy("2"), ElementsAre(old, versions));
  EXPECT_THAT(Findings("2"), Contains("mixed-code"));
}

TEST_F(Remote, AnotherVersionsCheckpointIsNotResumed) {
  folder.Write("train.py", absl::StrCat("HERE = '", Path(""), R"py('
import model, os, time
if "FAIRSWEEP_RESUME_FROM" not in os.environ:
    os.mkdir(os.environ["FAIRSWEEP_CHECKPOINT_DIR"] + "/saved")
    open(os.environ["FAIRSWEEP_CHECKPOINT_DIR"] + "/saved/state", "w").write("state")
    print('{"step": 1, "checkpoint": "saved"}')
while os.path.exists(HERE + "hold"):
    time.sleep(0.01)
print({"step": 2, "val_loss": int("FAIRSWEEP_RESUME_FROM" in os.environ)}))py"));
  WriteSweep("seeds: 1\nexclude: [{architecture: b}]\n");
  StartWorker();
  for (const bool is_edited : {false, true}) {
    Edit("file");
    Hold();
    Says({"submit", "sweep.yaml"});
    Await([&] { return !cluster.Sql("SELECT 1 FROM checkpoint_files").empty(); });
    Says({"cancel", "sweep"});
    if (is_edited) Edit("module");
    Says({"submit", "sweep.yaml"});
    Await([&] { return Runs("sweep")[0]["state"] == "RUN_STATE_RUNNING"; });
    Release();
    Says({"watch", "sweep"});
    EXPECT_EQ(Runs("sweep")[0]["value"], is_edited ? 0 : 1);
  }
}

TEST_F(Remote, OtherKernelsRaiseAFindingAndReproducingAllowsForThem) {
  const auto with_kernels = [&](const std::string& name) -> Process& {
    const std::string trainer = folder.WriteScript(
        name, absl::StrCat("'", ProgramPath("fairsweep-trainer"),
                           R"(' --describe | sed 's/"kernels":"[^"]*"/"kernels":")", name, "\"/'"));
    return StartWorker("lib", {"--trainer", trainer});
  };
  const Process& first = with_kernels("narrow");
  Says({"run", "sweep.yaml"});
  EXPECT_THAT(Findings("1"), Not(Contains("mixed-hardware")));
  first.Signal(SIGTERM);
  first.Wait(absl::Minutes(1));
  with_kernels("wide");
  Says({"extend", "1", "--seeds", "3"});
  Says({"watch", "1"});
  EXPECT_THAT(Says({"report", "1"}),
              AllOf(HasSubstr("mixed-hardware"), HasSubstr("narrow and wide")));
  EXPECT_THAT(Says({"reproduce", Runs("1")[0]["id"]}),
              AllOf(HasSubstr("% for rounding"), HasSubstr("narrow kernels to")));
}

}  // namespace
}  // namespace fairsweep
