#include <algorithm>
#include <csignal>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_replace.h"
#include "client/local/stack.h"
#include "tests/end_to_end/sweep_files.h"
#include "tests/support/cluster.h"
#include "tests/support/places.h"
#include "tests/support/specs.h"

namespace fairsweep {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using testing::StartsWith;

TEST(Commands, TheDocumentedExamplePlansTo28CellsAnd84Runs) {
  const Cluster cluster;
  cluster.folder().Write("stories/train.txt", SampleText());
  cluster.folder().Write("stories/valid.txt", SampleText());
  cluster.folder().Write("shapes.yaml",
                         DocumentedBlock("docs/reference/sweep-file.md", "yaml", "name: shapes"));
  const json plan = cluster.Json({"plan", "shapes.yaml"});
  EXPECT_EQ(plan["cells"].size(), 28);
  EXPECT_EQ(plan["run_count"], 84);
  EXPECT_EQ(plan["verdict_count"], 6);
  EXPECT_EQ(plan["cells"][0]["parameters"], "61880");
  EXPECT_EQ(plan["cells"][0]["full_precision_parameters"], "13624");
  EXPECT_EQ(cluster.Sql("SELECT count(*) FROM runs"), "0");
}

TEST(Commands, AFinishedSweepCanBeReadEveryWay) {
  Cluster cluster;
  cluster.StartWorker();
  const ProcessResult run = cluster.Run({"run", WriteSweep(cluster.folder(), "")});
  ASSERT_EQ(run.status.code, 0) << run.err;
  EXPECT_THAT(run.out, StartsWith("routed is "));
  EXPECT_EQ(cluster.Json({"report", "1", "--rule", "two-sigma"})["judging"]["rule"],
            "RULE_TWO_SIGMA");
  EXPECT_EQ(cluster.Json({"list"})["sweeps"][0]["state"], "SWEEP_STATE_FINISHED");
  EXPECT_EQ(cluster.Json({"workers"})["workers"][0]["state"], "WORKER_STATE_ONLINE");

  const json runs = cluster.Json({"runs", "tiny", "--where", "architecture=routed"})["runs"];
  ASSERT_EQ(runs.size(), 3);
  EXPECT_GT(runs[0]["tokens_per_second"], 0);
  const std::string id = runs[0]["id"].get<std::string>().substr(0, 12);
  EXPECT_EQ(cluster.Json({"metrics", id, "--name", "train_loss"})["points"].size(), 20);
  EXPECT_EQ(cluster.Json({"metrics", id, "--name", "val_loss"})["points"][0]["value"],
            runs[0]["value"]);
  EXPECT_THAT(cluster.Run({"logs", id}).out, HasSubstr("routed"));

  EXPECT_EQ(cluster.Json({"extend", "tiny", "--seeds", "4"})["added_run_count"], 2);
  cluster.Json({"watch", "tiny"});
  EXPECT_EQ(cluster.Json({"export", "tiny"})["runs"].size(), 8);
  EXPECT_EQ(std::ranges::count(cluster.Run({"export", "tiny", "--format", "csv"}).out, '\n'), 9);
}

TEST(Commands, CancellingFreesTheSlotForTheNextSweep) {
  Cluster cluster;
  cluster.StartWorker();
  cluster.Json(
      {"submit", WriteSweep(cluster.folder(),
                            "name: endless\nrecipe: {budget: 100M, context: 16, batch: 4}")});
  Await([&] { return cluster.Runs("endless")[0].step() > 0; });
  EXPECT_EQ(cluster.Json({"cancel", "endless"})["cancelled_run_count"], 6);
  cluster.Json({"watch", "endless"}, 1);
  cluster.Json({"run", WriteSweep(cluster.folder(), "seeds: 1")});
}

TEST(Commands, BadInputNamesFileLineAndCauseAndQueuesNothing) {
  const Cluster cluster;
  cluster.folder().Write("text.txt", SampleText());
  cluster.folder().Write("empty.txt", "");
  cluster.folder().Write("short.txt", "Too short.");
  const std::string good =
      "data:\n"
      "  train: text.txt\n"
      "  valid: ./text.txt\n"
      "architectures:\n"
      "  a: {family: transformer, layers: 1, width: 8}\n"
      "grid:\n"
      "  budget: 1M\n";
  struct Case {
    const char* from;
    const char* to;
    const char* place;
    const char* cause;
  };
  for (const Case& bad : std::initializer_list<Case>{
           {"1M", "1M\nseedz: 3", "bad.yaml:8:", "did you mean 'seeds'"},
           {"1M", "1M\n  budget: 2M", "bad.yaml:8:", "budget"},
           {"1M", "1M\n  lr:\n  - 1\n  - -1", "bad.yaml:10:", "out of range"},
           {"train: text", "train: absent", "bad.yaml:2:", "absent.txt"},
           {"train: text", "train: empty", "bad.yaml:2:", "empty"},
           {"./text", "short", "bad.yaml:3:", "shorter than one window"},
           {"width: 8", "width: 10", "bad.yaml:5:", "divide"},
           {"1M", "1M\nbracket: true", "bad.yaml:8:", "two rates"}}) {
    cluster.folder().Write("bad.yaml", absl::StrReplaceAll(good, {{bad.from, bad.to}}));
    const ProcessResult result = cluster.Run({"submit", "bad.yaml"});
    EXPECT_EQ(result.status.code, 2) << bad.to;
    EXPECT_THAT(result.err, testing::AllOf(HasSubstr(bad.place), HasSubstr(bad.cause)));
  }
  EXPECT_EQ(cluster.Sql("SELECT (SELECT count(*) FROM sweeps) + (SELECT count(*) FROM blobs)"),
            "0");
}

TEST(Commands, FilesAsPeopleSaveThemAreTheSameSweep) {
  const Cluster cluster;
  const auto utf16 = [](std::string_view ascii) {
    std::string text = "\xff\xfe";
    for (const char letter : absl::StrReplaceAll(ascii, {{"\n", "\r\n"}})) text += {letter, '\0'};
    return text;
  };
  const auto sweep = [](std::string_view corpus, std::string_view grid) {
    return absl::StrCat("data: {train: ", corpus, "}\narchitectures:\n",
                        "  a: {family: routed, layers: 1, width: 8}\ngrid: {", grid, "}\n");
  };
  std::string text = SampleText();
  std::erase_if(text, [](char letter) { return static_cast<uint8_t>(letter) > 127; });
  cluster.folder().Write("clean.txt", text);
  cluster.folder().Write("My Documents/saved text.txt", utf16(text));
  cluster.folder().Write("clean.yaml",
                         sweep("clean.txt", "budget: 2M, lr: 0.001, precision: fp32"));
  cluster.folder().Write(
      "My Documents/saved.yaml",
      utf16(sweep("saved text.txt", "budget: '2000k', lr: 1E-3, precision: FP32")));
  cluster.folder().Write("marked.yaml", "\uFEFF" + sweep("clean.txt", "budget: 2e6, lr: \"1e-3\""));
  cluster.Json({"submit", "clean.yaml"});
  EXPECT_EQ(cluster.Json({"plan", "My Documents/saved.yaml"})["reused_run_count"], 3);
  EXPECT_EQ(cluster.Json({"plan", "marked.yaml"})["reused_run_count"], 3);
}

TEST(Commands, ExitStatusTellsBadUsageFromFailure) {
  Cluster cluster;
  EXPECT_EQ(cluster.Run({"report", "absent"}).status.code, 2);
  EXPECT_EQ(cluster.Run({"list", "--no-such-flag"}).status.code, 2);
  EXPECT_EQ(
      cluster.Run({"list", "--token-file", cluster.folder().Write("wrong", "wrong")}).status.code,
      1);
  cluster.server().Signal(SIGKILL);
  cluster.server().Wait(absl::InfiniteDuration());
  const ProcessResult unreachable = cluster.Run({"list"});
  EXPECT_EQ(unreachable.status.code, 1);
  EXPECT_THAT(unreachable.err, HasSubstr(cluster.connection().address()));
}

TEST(Commands, SubmitAndRunPrintTheDashboardsLinkIfThereIsOne) {
  Cluster cluster;
  cluster.StartWorker();
  const std::string file = WriteSweep(cluster.folder(), "seeds: 1");
  EXPECT_THAT(cluster.Run({"submit", file}).out,
              testing::AllOf(StartsWith("Submitted"), testing::Not(HasSubstr("Dashboard"))));

  cluster.server().Signal(SIGKILL);
  cluster.server().Wait(absl::InfiniteDuration());
  cluster.StartServer({"--grafana-url", "https://grafana.invalid"});
  const std::string link = "\nDashboard: https://grafana.invalid/d/fairsweep-sweep?var-sweep=";
  EXPECT_THAT(cluster.Run({"submit", file}).out, HasSubstr(link + "2\n"));
  EXPECT_THAT(cluster.Run({"run", file}).err, HasSubstr(link + "3\n"));
}

TEST(Commands, ExportReplacesAFileOnlyWithForce) {
  const Cluster cluster;
  cluster.Json({"submit", WriteSweep(cluster.folder(), "")});
  const auto file = cluster.folder().Write("runs.csv", "a year of work");
  const ProcessResult refused = cluster.Run({"export", "tiny", "--output", "runs.csv"});
  EXPECT_EQ(refused.status.code, 2);
  EXPECT_THAT(refused.err, HasSubstr("--force"));
  EXPECT_EQ(Must(ReadFile(file)), "a year of work");
  cluster.Json({"export", "tiny", "--output", "runs.csv", "--force"});
  EXPECT_THAT(Must(ReadFile(file)), StartsWith("sweep,run,"));

  // Nothing is lost in what mktemp makes, or in a device.
  cluster.Json({"export", "tiny", "--output", cluster.folder().Write("empty", "")});
  cluster.Json({"export", "tiny", "--output", "/dev/null"});
}

TEST(Commands, TheLocalStackStartsWhenNeededAndKeepsItsResults) {
  const TempFolder folder;
  const auto fairsweep = [&](Arguments arguments) {
    arguments.insert(arguments.begin(), {ProgramPath("fairsweep"), "--json"});
    const ProcessResult result =
        Must(RunToCompletion({.arguments = arguments,
                              .environment = {{"FAIRSWEEP_HOME", folder.path() / "home"},
                                              {"FAIRSWEEP_SERVER", std::nullopt}},
                              .folder = folder.path()}));
    EXPECT_TRUE(result.status.ok()) << result.err;
    return json::parse(result.out, nullptr, /*allow_exceptions=*/false);
  };
  const absl::Cleanup down = [&] { fairsweep({"down"}); };
  EXPECT_EQ(fairsweep({"status"})["running"], false);
  fairsweep({"init", SourcePath("examples/quickstart/opticks.txt"), "--output", "starter.yaml"});
  EXPECT_EQ(fairsweep({"plan", "starter.yaml"})["seeds"].size(), 3);
  const json report = fairsweep({"run", WriteSweep(folder, "")});
  EXPECT_EQ(fairsweep({"status"})["metrics_urls"].size(), 2);
  EXPECT_EQ(fairsweep({"down"})["running"], false);
  EXPECT_EQ(fairsweep({"up", "--slots", "1"})["running"], true);
  EXPECT_EQ(fairsweep({"report", "tiny"}), report);

  // A run in progress stops at a checkpoint, and goes on from there.
  fairsweep(
      {"submit", WriteSweep(folder, "recipe: {budget: 20M, context: 16, batch: 4}\nseeds: 1")});
  json run;
  Await([&] {
    const json running = fairsweep({"runs", "tiny", "--state", "running"})["runs"];
    if (!running.empty()) run = running[0];
    return !running.empty() && run["step"] != "0";
  });
  fairsweep({"down"});
  fairsweep({"up"});
  v1::GetRunRequest request;
  request.set_run(run["id"].get<std::string>());
  const Connection server = Must(LocalStack(folder.path() / "home").Connect());
  v1::GetRunResponse found;
  Await([&] {
    found = Must(server.Call(&Sweeps::GetRun, request));
    return found.attempts_size() == 2;
  });
  EXPECT_EQ(found.attempts(0).state(), v1::ATTEMPT_STATE_RELEASED);
  EXPECT_GE(found.attempts(1).resumed_from_step(), std::stoll(run["step"].get<std::string>()));
}

}  // namespace
}  // namespace fairsweep
