// A run's result is what its program last said, under the real programs.

#include <cmath>
#include <csignal>

#include "tests/own_program/scene.h"
#include "tests/support/places.h"

namespace fairsweep {
namespace {

class LastWords : public Scene {
 protected:
  Process& StartWorker() { return cluster.StartWorker({"--allow-commands", "--slots", "8"}); }

  // The ended runs of a sweep whose seeds, from 0, print the files METRIC-SEED.
  std::vector<v1::Run> PrintFiles(const std::string& metric, size_t count,
                                  std::string_view lines = "") {
    const std::string name = absl::StrCat("printed", ++sweep_count_);
    SubmitFile(absl::StrCat("name: ", name, "\nmetric: ", metric, "\nseeds: ", count,
                            "\narchitectures: {own: {sweep_number: ", sweep_count_,
                            ", command: [cat, '", (folder.path() / metric).string(),
                            "-{seed}']}}\n", lines));
    std::vector<v1::Run> runs;
    Await([&] {
      runs = cluster.Runs(name);
      return std::ranges::none_of(runs, [](const v1::Run& run) {
        return run.state() == v1::RUN_STATE_QUEUED || run.state() == v1::RUN_STATE_RUNNING;
      });
    });
    return runs;
  }

  // A run for each ending, which follows a value of 9 from before training.
  std::vector<v1::Run> EndWith(const std::string& metric, const std::vector<std::string>& endings,
                               std::string_view lines = "") {
    for (size_t seed = 0; seed < endings.size(); ++seed) {
      folder.Write(absl::StrCat(metric, "-", seed),
                   absl::StrCat(R"({"step": 0, ")", metric, "\": 9}\n", endings[seed]));
    }
    return PrintFiles(metric, endings.size(), lines);
  }

 private:
  int sweep_count_ = 0;
};

MATCHER_P(EndedAt, value, "") {
  return arg.state() == v1::RUN_STATE_SUCCEEDED && std::abs(arg.value() - value) < 1e-3;
}
MATCHER(HasDiverged, "") { return arg.state() == v1::RUN_STATE_DIVERGED && !arg.has_value(); }
MATCHER_P(FailedQuoting, line, "") {
  return arg.state() == v1::RUN_STATE_FAILED && absl::StrContains(arg.error(), line);
}

TEST_F(LastWords, ANumberThatIsNotFiniteDivergesInAnySpelling) {
  StartWorker();
  EXPECT_THAT(EndWith("val_loss", {R"({"step": 5, "val_loss": nan})", R"({"val_loss": inf})",
                                   R"({"val_loss": -nan(ind)})", R"({"val_loss": 1e999})",
                                   "{'train_loss': tensor(nan), 'val_loss': 2}"}),
              testing::Each(HasDiverged()));
  EXPECT_THAT(
      EndWith("accuracy", {R"({"accuracy": nan})", "{'accuracy': nan}\n{'accuracy': 0.5}",
                           "{'grad_norm': inf, 'best_loss': inf, 'accuracy': 0.5}\nloss is nan"}),
      testing::ElementsAre(HasDiverged(), EndedAt(0.5), EndedAt(0.5)));
}

TEST_F(LastWords, AreReadOrElseQuoted) {
  StartWorker();
  EXPECT_THAT(
      EndWith("accuracy", {R"({"step": 100, "accuracy": "0.91"})", R"({"accuracy": [0.91]})",
                           "{'accuracy': 0.91}", R"(INFO:root:{"accuracy": 0.91})",
                           "{'accuracy': 'n/a'}\n{'accuracy': 0.91}",
                           "{'accuracy': 0.91}\naccuracy did not improve: 0.5\n"}),
      testing::Each(EndedAt(0.91)));
  const std::vector<std::string> unreadable = {R"({"accuracy": "91%"})", R"({"accuracy": 0.9)"};
  EXPECT_THAT(EndWith("accuracy", unreadable),
              testing::ElementsAre(FailedQuoting(unreadable[0]), FailedQuoting(unreadable[1])));
  EXPECT_THAT(EndWith("val_loss", {"{'val_loss': 2, 'accuracy': '91%'}"}),
              testing::Each(EndedAt(2)));
}

TEST_F(LastWords, ANullIsSkippedUnlessItIsTheLast) {
  StartWorker();
  const std::string skipped = "{\"step\": 1, \"train_loss\": 3, \"val_loss\": null}\n";
  EXPECT_THAT(
      EndWith("val_loss", {skipped + R"({"step": 2, "train_loss": null, "val_loss": 2})", skipped,
                           "{'val_loss': None}\n{'val_loss': 2}", "{'val_loss': None}"}),
      testing::ElementsAre(EndedAt(2), HasDiverged(), EndedAt(2),
                           FailedQuoting("{'val_loss': None}")));
}

TEST_F(LastWords, DoNotReplaceTheBestPointOfTheirStep) {
  StartWorker();
  const std::string epoch = "{\"step\": 1, \"val_loss\": 2}\n{\"step\": 1, \"val_loss\": 3}\n";
  EXPECT_THAT(EndWith("val_loss", {epoch}), testing::Each(EndedAt(3)));
  EXPECT_THAT(EndWith("val_loss", {epoch}, "result: best"), testing::Each(EndedAt(2)));
}

TEST_F(LastWords, OutrankInheritedPointsWhenTheStepCountRestarts) {
  const Process& worker = StartWorker();
  const auto submit = [&](const std::string& name, std::string_view after_resume) {
    Submit(name, absl::StrCat(R"(if [ "$FAIRSWEEP_RESUME_FROM" ]; then echo ')", after_resume,
                              R"sh('; exit; fi
      echo '{"step": 50, "val_loss": 9}'
      mkdir "$FAIRSWEEP_CHECKPOINT_DIR/c"; echo state >"$FAIRSWEEP_CHECKPOINT_DIR/c/state"
      echo '{"step": 50, "checkpoint": "c"}'
      exec sleep 600)sh"));
  };
  submit("restarts", R"({"step": 1, "val_loss": 2})");
  submit("goes-on", R"({"step": 60, "val_loss": 3})");
  submit("was-done", "nothing is left to do");
  Await([&] { return cluster.Sql("SELECT count(*) FROM checkpoint_files") == "3"; });
  worker.Signal(SIGTERM);
  Await([&] { return worker.Wait(absl::ZeroDuration()).has_value(); });
  StartWorker();
  EXPECT_THAT(Finish("restarts"), EndedAt(2));
  EXPECT_THAT(Finish("goes-on"), EndedAt(3));
  EXPECT_EQ(Finish("goes-on").step(), 60);
  EXPECT_THAT(Finish("was-done"), EndedAt(9));
}

TEST_F(LastWords, AreNeverAnEarlierValueHoweverTheyArePrinted) {
  constexpr size_t kCount = 100;
  StartWorker();
  const ProcessResult printed = Must(RunToCompletion(
      {.arguments = {ToolPath("python"), "-B", SourcePath("tests/own_program/print_results.py"),
                     folder.path(), absl::StrCat(kCount), "accuracy", "val_loss"}}));
  ASSERT_TRUE(printed.status.ok()) << printed.err;
  const auto programs = nlohmann::json::parse(printed.out);
  for (const std::string metric : {"accuracy", "val_loss"}) {
    const std::vector<v1::Run> runs = PrintFiles(metric, kCount);
    ASSERT_EQ(runs.size(), kCount);
    for (const v1::Run& run : runs) {
      SCOPED_TRACE(folder.Read(absl::StrCat(metric, "-", run.seed())).substr(0, 2000));
      const nlohmann::json& expected = programs.at(metric).at(run.seed());
      if (expected.contains("line")) {
        EXPECT_THAT(run, FailedQuoting(expected["line"].get<std::string>()));
      } else if (expected["value"].is_null()) {
        EXPECT_THAT(run, HasDiverged());
      } else {
        EXPECT_THAT(run, EndedAt(expected["value"].get<double>()));
      }
    }
  }
}

}  // namespace
}  // namespace fairsweep
