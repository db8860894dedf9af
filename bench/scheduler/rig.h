#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "tests/support/cluster.h"

namespace fairsweep::bench {

// The whole service with one real worker, on a corpus of 16 MB. It validates on a single window,
// so that next to all of a run's useful time is in its `train_seconds`.
class Rig {
 public:
  // Of the default recipe.
  static constexpr int64_t kStepTokens = int64_t{256} * 256;

  struct Outcome {
    double seconds;            // From the sweep's creation to the end of its last attempt.
    double train_seconds;      // Summed over its runs, as they report it.
    double tokens_per_second;  // The median that they report.
  };

  // Returns once each slot's trainer has trained `architecture`, an entry of a sweep file.
  Rig(int slots, std::string_view architecture);

  // How many steps take about that long, in tens, by the speed of those first runs.
  int64_t StepsFor(double seconds) const;

  // Runs a sweep with `fairsweep run`, on seeds that no earlier one had. `recipe` has further keys
  // of its recipe, and `more` further lines.
  Outcome Train(int64_t steps, int seeds, std::string_view recipe = "", std::string_view more = "");

  // Trains the latest sweep's model in that many trainers at once, with no service, and returns the
  // sum of their tokens a second.
  double TrainBare(int trainers) const;

  // The most memory that any of the worker's trainers has had resident.
  double TrainerMegabytes() const;

 private:
  Cluster cluster_;
  const Process& worker_;
  std::string architecture_;
  int seeds_used_ = 0;
  double tokens_per_second_ = 0;
};

}  // namespace fairsweep::bench
