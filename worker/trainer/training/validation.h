#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "worker/trainer/data/dataset.h"
#include "worker/trainer/protocol/reporter.h"
#include "worker/trainer/protocol/run.h"
#include "worker/trainer/training/learner.h"

namespace fairsweep::trainer {

struct Scores {
  double loss = 0;  // It is among the metrics too.
  Metrics metrics;
};

// A run's held-out data, and the metrics that its task takes from them.
class Validation {
 public:
  // Opens every file, so that a bad one fails the run before it trains. `run` must outlive it, and
  // will take `probes` of them.
  Validation(const Run& run, int64_t probes);

  // On a fixed part of the validation data.
  Scores Probe(const Learner& learner) const;
  // The same metrics as Final, on a part that is larger than a probe's, and not on the test data.
  Scores AtRung(const Learner& learner) const;

  // On all of it, and on the test data. Returns nothing once `give_up` says so.
  std::optional<Scores> Final(const Learner& learner, const std::function<bool()>& give_up) const;

 private:
  // The clean data, and then its corrupted copies in the run's order.
  using Copies = std::vector<std::unique_ptr<Dataset>>;

  // On up to `most` sequences of each copy, under the names of the validation metrics. `observed`
  // adds what the model reports about itself.
  std::optional<Scores> Score(const Learner& learner, const Copies& copies, int64_t most,
                              bool observed, const std::function<bool()>& give_up) const;

  const Run& run_;
  Copies valid_;
  Copies test_;  // Empty if the run has no test split.
  int64_t probe_size_;
};

}  // namespace fairsweep::trainer
