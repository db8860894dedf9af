#include "worker/trainer/training/validation.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "common/architectures/conventions.h"

namespace fairsweep::trainer {
namespace {

// All the probes together score at most 5% as many sequences as training does, forward only. A
// classifier needs more of them, as each has only one target.
int64_t ProbeSize(const Run& run, int64_t probes) {
  const double affordable = static_cast<double>(run.recipe.steps) *
                            static_cast<double>(run.recipe.batch) * 0.05 /
                            static_cast<double>(probes);
  return static_cast<int64_t>(std::clamp(affordable, 1.0, run.classifies() ? 1024.0 : 64.0));
}

struct Point {
  double rate;
  double accuracy;
};

// By least squares. The rates are not all equal.
double Slope(const std::vector<Point>& points) {
  double mean_rate = 0;
  for (const Point& point : points) mean_rate += point.rate / static_cast<double>(points.size());
  double covariance = 0;
  double variance = 0;
  for (const auto& [rate, accuracy] : points) {
    // Measured from the first, so that equal accuracies give exactly zero.
    covariance += (rate - mean_rate) * (accuracy - points.front().accuracy);
    variance += (rate - mean_rate) * (rate - mean_rate);
  }
  return covariance / variance;
}

}  // namespace

Validation::Validation(const Run& run, int64_t probes) : run_(run) {
  valid_.push_back(OpenDataset(run, run.data.valid_path));
  if (!run.data.test_path.empty()) test_.push_back(OpenDataset(run, run.data.test_path));
  for (const CorruptedCopy& copy : run.data.corrupted) {
    valid_.push_back(OpenDataset(run, copy.valid_path));
    if (!test_.empty()) test_.push_back(OpenDataset(run, copy.test_path));
  }
  probe_size_ = std::min(ProbeSize(run, probes), valid_.front()->size());
}

Scores Validation::Probe(const Learner& learner) const {
  const Evaluation probe = learner.Evaluate(*valid_.front(), probe_size_);
  Scores scores{probe.loss, {{"probe_loss", probe.loss}}};
  if (run_.classifies()) scores.metrics.emplace_back("probe_accuracy", probe.accuracy);
  return scores;
}

std::optional<Scores> Validation::Score(const Learner& learner, const Copies& copies, int64_t most,
                                        bool observed, const std::function<bool()>& give_up) const {
  const auto evaluate = [&](size_t i) {
    return learner.Evaluate(*copies[i], std::min(most, copies[i]->size()), give_up);
  };
  const std::optional<Evaluation> clean = evaluate(0);
  if (!clean) return std::nullopt;
  Metrics metrics = {{"val_loss", clean->loss}};
  if (run_.classifies()) {
    metrics.emplace_back(kAccuracy, clean->accuracy);
  } else {
    metrics.emplace_back("val_bits", clean->loss / std::numbers::ln2);
  }

  std::vector<Point> decay = {{0, clean->accuracy}};
  for (size_t i = 0; i < run_.data.corrupted.size(); ++i) {
    const std::optional<Evaluation> copy = evaluate(i + 1);
    if (!copy) return std::nullopt;
    decay.push_back({run_.data.corrupted[i].rate, copy->accuracy});
    metrics.emplace_back(CorruptedAccuracyName(decay.back().rate), copy->accuracy);
  }
  if (decay.size() > 1) metrics.emplace_back(kAccuracySlope, Slope(decay));

  if (observed) {
    metrics.insert(metrics.end(), clean->observations.begin(), clean->observations.end());
  }
  return Scores{clean->loss, metrics};
}

Scores Validation::AtRung(const Learner& learner) const {
  // A round scores 36 times at its rungs, which forward only then costs about a third of a run. The
  // part is the same for trials with the same budget and context.
  constexpr double kShare = 0.03;
  constexpr double kFewest = 16;
  const double sequences =
      static_cast<double>(run_.recipe.steps) * static_cast<double>(run_.recipe.batch);
  // A power of two, as a batch that is tuned rounds the budget up by a little.
  const double most = std::exp2(std::round(std::log2(std::max(kFewest, kShare * sequences))));
  return Score(learner, valid_, static_cast<int64_t>(std::min(most, 0x1p62)), /*observed=*/true,
               [] { return false; })
      .value_or(Scores());
}

std::optional<Scores> Validation::Final(const Learner& learner,
                                        const std::function<bool()>& give_up) const {
  constexpr int64_t kAll = std::numeric_limits<int64_t>::max();
  std::optional<Scores> scores = Score(learner, valid_, kAll, /*observed=*/true, give_up);
  if (!scores || test_.empty()) return scores;

  const std::optional<Scores> test = Score(learner, test_, kAll, /*observed=*/false, give_up);
  if (!test) return std::nullopt;
  for (const auto& [name, value] : test->metrics) {
    scores->metrics.emplace_back(TestName(name), value);
  }
  if (!std::isfinite(test->loss)) scores->loss = test->loss;
  return scores;
}

}  // namespace fairsweep::trainer
