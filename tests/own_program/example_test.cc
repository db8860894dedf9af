#include <csignal>

#include "absl/strings/str_replace.h"
#include "tests/own_program/scene.h"
#include "tests/support/places.h"

namespace fairsweep {
namespace {

using Example = Scene;

TEST_F(Example, RunsBesideABuiltInFamilyResumesAfterAKillAndGetsAVerdict) {
  // The first time, it holds the attempt open after the script's fifth checkpoint.
  folder.WriteScript("python", absl::StrCat("python='", ToolPath("python"), R"sh('
    test "$FAIRSWEEP_RUN" && mkdir "$here/held" 2>/dev/null || exec "$python" "$@"
    "$python" "$@" | { sed -u '/"step-5"/q'; sleep 600; })sh"));
  const ScopedVariable path(
      "PATH", absl::StrCat(folder.path().string(), ":", GetVariable("PATH").value_or("")));
  folder.Write("train.py", Must(ReadFile(SourcePath("examples/own-program/train.py"))));
  SubmitFile(absl::StrReplaceAll(
      Must(ReadFile(SourcePath("examples/own-program/sweep.yaml"))),
      {{"..", SourcePath("examples").string()}, {"250K", "30K"}, {"seeds: 3", "seeds: 2"}}));

  const Process& doomed = cluster.StartWorker({"--allow-commands", "--checkpoint-every", "0s"});
  Await([&] { return cluster.Sql("SELECT max(checkpoint_step) FROM runs") == "5"; });
  doomed.Signal(SIGKILL);
  cluster.StartWorker({"--allow-commands"});
  cluster.Json({"watch", "own-program"});

  const v1::Run resumed = Finish("own-program");
  EXPECT_EQ(Describe(resumed).attempts(1).resumed_from_step(), 5);
  EXPECT_LT(resumed.value(), 4);  // A guess scores ln 256, or 5.5.
  const nlohmann::json verdicts = cluster.Json({"report", "own-program"})["verdicts"];
  ASSERT_EQ(verdicts.size(), 1);
  EXPECT_EQ(verdicts[0]["candidate"]["architecture"], nlohmann::json("gru"));
  EXPECT_TRUE(verdicts[0].contains("p_value")) << verdicts;

  const nlohmann::json curves = cluster.Json({"metrics", resumed.id()})["points"];
  cluster.Json(
      {"rerun", "own-program", "--where", "architecture=gru", "--where", "seed=0", "--replace"});
  EXPECT_EQ(Finish("own-program").attempt(), 3);
  EXPECT_EQ(cluster.Json({"metrics", resumed.id()})["points"], curves);
}

}  // namespace
}  // namespace fairsweep
