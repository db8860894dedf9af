#include <array>
#include <functional>

#include "absl/strings/str_format.h"
#include "bench/scheduler/finish.h"
#include "bench/scheduler/measure.h"
#include "bench/scheduler/scenarios.h"
#include "tests/support/cluster.h"
#include "tests/support/puppet.h"

namespace fairsweep::bench {
namespace {

// A server with ten finished sweeps, and a queue.
class Archive {
 public:
  Archive(int cells, int seeds) {
    for (int i = 0; i < 10; ++i) cluster_.Submit(FreshSpec(cells, seeds));
    FinishEverything(cluster_, /*curve_points=*/0);
    cluster_.Submit(FreshSpec(10, 30));
  }

  void Claim() const { worker_.ClaimOne(); }
  void ListRuns() const {
    Must(cluster_.Call(&Sweeps::ListRuns, R"({"sweep": "10", "page_size": 100})"));
  }
  void ListAllRuns() const { Must(cluster_.Call(&Sweeps::ListRuns)); }
  void ListSweeps() const { Must(cluster_.Call(&Sweeps::ListSweeps)); }

 private:
  Cluster cluster_;
  Puppet worker_{cluster_.connection()};
};

struct Cost {
  double seconds;
  double megabytes;
};

Cost CostOfSubmitting(int cells) {
  Cluster cluster;
  cluster.Submit(FreshSpec(1, 1));
  const v1::SweepSpec spec = FreshSpec(cells, 100);
  const double before = PeakMegabytes(cluster.server().pid());
  const double seconds = SecondsOf([&] { cluster.Submit(spec); });
  return {seconds, PeakMegabytes(cluster.server().pid()) - before};
}

}  // namespace

bool History() {
  const Archive small(10, 10);
  const Archive large(1000, 100);
  bool all_met = true;
  for (const auto& [name, call] : {std::pair{"a claim", &Archive::Claim},
                                   std::pair{"a sweep's first 100 runs", &Archive::ListRuns},
                                   std::pair{"the first 1,000 of all runs", &Archive::ListAllRuns},
                                   std::pair{"the list of sweeps", &Archive::ListSweeps}}) {
    std::vector<double> with_few;
    std::vector<double> with_many;
    for (int i = 0; i < 101; ++i) {
      with_few.push_back(1e3 * SecondsOf([&] { std::invoke(call, small); }));
      with_many.push_back(1e3 * SecondsOf([&] { std::invoke(call, large); }));
    }
    const double ratio = Median(with_many) / Median(with_few);
    all_met &= Show(name,
                    absl::StrFormat("%.2f ms among 1M runs, %.2f ms among 1K: %.2f times",
                                    Median(with_many), Median(with_few), ratio),
                    "<= 2", ratio <= 2);
  }
  return all_met;
}

bool Submission() {
  std::array<std::vector<double>, 2> seconds;
  std::array<std::vector<double>, 2> megabytes;
  for (int i = 0; i < 6; ++i) {
    const Cost cost = CostOfSubmitting(i % 2 == 0 ? 100 : 1000);
    seconds.at(i % 2).push_back(cost.seconds);
    megabytes.at(i % 2).push_back(cost.megabytes);
  }
  const auto show = [](const char* what, const char* unit, const auto& values) {
    const double ratio = Median(values[1]) / Median(values[0]);
    return Show(what,
                absl::StrFormat("%.3g %s for 100K runs, %.3g %s for 10K: %.1f times",
                                Median(values[1]), unit, Median(values[0]), unit, ratio),
                "<= 12", ratio <= 12);
  };
  const bool time = show("submitting: time", "s", seconds);
  const bool memory = show("submitting: growth of the server", "MB", megabytes);
  return time && memory;
}

}  // namespace fairsweep::bench
