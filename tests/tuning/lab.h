#pragma once

#include <gmock/gmock.h>

#include <format>
#include <string>
#include <vector>

#include "absl/strings/str_replace.h"
#include "common/base/files.h"
#include "common/rpc/convert.h"
#include "tests/support/cluster.h"
#include "tests/support/places.h"

namespace fairsweep {

// Tuned sweeps of trial.py under the real programs.
struct Lab {
  explicit Lab(std::string_view habits, int slots = 4) {
    cluster.folder().Write("trial.py",
                           absl::StrReplaceAll(Must(ReadFile(SourcePath("tests/tuning/trial.py"))),
                                               {{"$HERE", cluster.folder().path().string()}}));
    Behave(habits);
    Describe();
    if (slots > 0) cluster.StartWorker({"--allow-commands", "--slots", absl::StrCat(slots)});
  }

  void Behave(std::string_view habits) const { cluster.folder().Write("habits", habits); }

  // Writes sweep.yaml. Side a is better by 1, and the best rate is 0.01.
  void Describe(std::string_view tuning = "trials: 9, rounds: 2, steps: 900",
                std::string_view range = "1e-4, 1") const {
    cluster.folder().Write("sweep.yaml", absl::StrCat(R"(name: tuned
architectures:
  a: {command: 'python -S trial.py a {lr} {seed}', files: [trial.py]}
  b: {command: 'python -S trial.py b {lr} {seed}', files: [trial.py]}
compare: [{candidate: {architecture: a}, against: {architecture: b}, metric: test_loss}]
tune: {lr: {log: [)",
                                                      range, "]}}\ntuning: {", tuning, "}\n"));
  }

  v1::GetReportResponse Report(const Arguments& arguments, int status = 0) const {
    v1::GetReportResponse report;
    Must(FromJson(cluster.Json(arguments, status).dump(), report));
    return report;
  }

  // All that must not depend on how a sweep was trained: its trials, picks and verdicts.
  std::vector<std::string> Outcome(const std::string& sweep = "tuned") const {
    std::vector<std::string> lines;
    for (const v1::Run& run : cluster.Runs(sweep)) {
      lines.push_back(std::format("{} {} round {} trial {} lr {} seed {}: {} {}", run.cell_index(),
                                  run.phase(), run.round(), run.trial(), run.axes().at("lr"),
                                  run.seed(), EnumWords(run.state()), run.value()));
    }
    const v1::GetReportResponse report = Report({"report", sweep});
    for (const v1::Verdict& verdict : report.verdicts()) lines.push_back(verdict.summary());
    return lines;
  }

  int Count(std::string_view rows) const {
    return std::stoi(cluster.Sql(absl::StrCat("SELECT count(*) FROM ", rows)));
  }

  Cluster cluster;
};

}  // namespace fairsweep
