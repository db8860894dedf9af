// What the service adds to each run of a user's program.

#include <algorithm>
#include <stdexcept>

#include "absl/strings/str_format.h"
#include "bench/scheduler/measure.h"
#include "bench/scheduler/scenarios.h"
#include "tests/support/cluster.h"

namespace fairsweep::bench {

bool Commands(const std::string& python) {
  constexpr int kRuns = 1000;
  constexpr int kRounds = 3;
  Cluster cluster;
  cluster.StartWorker({"--allow-commands"});
  std::vector<double> ours;
  std::vector<double> plain;
  std::vector<double> ratios;
  for (int round = 0; round < kRounds; ++round) {
    const std::string code =
        absl::StrFormat("import sys; print(dict(val_loss=%d + int(sys.argv[1])))", round);
    const std::string file = cluster.folder().Write(
        "sweep.yaml", absl::StrFormat("name: commands\narchitectures: {a: {command: ['%s', -c, "
                                      "'%s', '{seed}']}}\nseeds: %d\n",
                                      python, code, kRuns));
    ours.push_back(SecondsOf([&] { cluster.Json({"run", file}); }) / kRuns);
    if (std::ranges::count_if(cluster.Runs("commands"), &v1::Run::has_value) != kRuns) {
      throw std::runtime_error("results are missing");
    }
    const std::string loop = absl::StrFormat(
        R"(for seed in $(seq %d); do "$0" -c "$1" "$seed"; done >/dev/null)", kRuns);
    plain.push_back(
        SecondsOf([&] { Must(RunToCompletion({.arguments = {"sh", "-c", loop, python, code}})); }) /
        kRuns);
    ratios.push_back(ours.back() / plain.back());
  }
  return Show("a one-line Python, against a loop",
              absl::StrFormat("%.1f ms against %.1f: %s", 1e3 * Median(ours), 1e3 * Median(plain),
                              Spread(ratios)),
              "<= 2", Median(ratios) <= 2);
}

}  // namespace fairsweep::bench
