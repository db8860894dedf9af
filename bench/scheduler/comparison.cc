// From a sweep file to its verdict, beside the same work by Optuna and PyTorch.

#include <optional>

#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "bench/scheduler/measure.h"
#include "bench/scheduler/scenarios.h"
#include "tests/support/cluster.h"
#include "tests/support/places.h"

namespace fairsweep::bench {

bool Comparison(const std::string& python) {
  constexpr int kSteps = 126;
  const std::string text = SourcePath("examples/quickstart/opticks.txt");
  std::optional<Cluster> started;
  const double start_up = SecondsOf([&] { started.emplace(); });
  Cluster& cluster = *started;
  const std::string file =
      cluster.folder().Write("comparison.yaml", absl::StrFormat(R"(
data: {train: %s}
recipe: {batch: 32, budget: %d}
architectures:
  tf: {family: transformer, layers: 1, width: 52, ffn: 104}
  gated: {family: gated_ssm, layers: 3, width: 44}
tune: {lr: {log: [1e-3, 0.1]}}
tuning: {rounds: 3}
)",
                                                                text, kSteps * 32 * 256));
  const double ours = start_up + SecondsOf([&] {
                        cluster.StartWorker({"--slots", "2"});
                        cluster.Json({"run", file});
                      });
  const std::string our_runs = cluster.Sql(
      absl::StrCat(R"sql(
    SELECT round(sum(step) / )sql",
                   kSteps, R"sql(, 1) FROM sweep_runs JOIN latest_metrics USING (attempt_id)
    WHERE name = 'train_loss')sql"));
  const std::string our_losses = cluster.Sql(R"sql(
    SELECT string_agg(to_char(loss, 'FM0.00'), ' and ' ORDER BY cell_index) FROM (
      SELECT cell_index, avg(value) AS loss
      FROM tuned_runs JOIN sweep_runs USING (sweep_id, cell_index, seed_index)
      JOIN latest_metrics USING (attempt_id)
      WHERE phase = 'confirming' AND name = 'val_loss' GROUP BY cell_index) means)sql");

  ProcessResult peer;
  const double theirs = SecondsOf([&] {
    peer = Must(RunToCompletion(
        {.arguments = {python, "-B", SourcePath("bench/trainer/optuna_comparison.py"), text,
                       absl::StrCat(kSteps)},
         .dies_with_parent = true},
        absl::Hours(1)));
  });
  if (!peer.status.ok()) Must(absl::UnknownError(peer.err));
  const std::vector<std::string> figures = absl::StrSplit(peer.out, ' ');
  const bool is_met =
      Show("a tuned comparison",
           absl::StrFormat("%.0f s, Optuna %.0f s: %.2f times", ours, theirs, theirs / ours),
           ">= 4", theirs / ours >= 4);
  Show("  full runs trained",
       absl::StrFormat("%s, Optuna %.1f", our_runs, std::stod(figures.at(0))), "", true);
  Show("  the picks' losses",
       absl::StrFormat("%s, Optuna %.2f and %.2f", our_losses, std::stod(figures.at(1)),
                       std::stod(figures.at(2))),
       "", true);
  return is_met;
}

}  // namespace fairsweep::bench
