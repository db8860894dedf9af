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

Validation::Validation(const Run& run, int64_t probes)
    : run_(run),
      clean_(OpenDataset(run, run.data.valid_path)),
      probe_size_(std::min(ProbeSize(run, probes), clean_->size())) {
  if (!run.data.test_path.empty()) test_ = OpenDataset(run, run.data.test_path);
  for (const CorruptedCopy& copy : run.data.corrupted) {
    corrupted_.push_back(OpenDataset(run, copy.path));
  }
}

Scores Validation::Probe(const Learner& learner) const {
  const Evaluation probe = learner.Evaluate(*clean_, probe_size_);
  Scores scores{probe.loss, {{"probe_loss", probe.loss}}};
  if (run_.classifies()) scores.metrics.emplace_back("probe_accuracy", probe.accuracy);
  return scores;
}

std::optional<Scores> Validation::Score(const Learner& learner, int64_t most,
                                        const std::function<bool()>& give_up) const {
  const std::optional<Evaluation> clean =
      learner.Evaluate(*clean_, std::min(most, clean_->size()), give_up);
  if (!clean) return std::nullopt;
  Metrics metrics = {{"val_loss", clean->loss}};
  if (run_.classifies()) {
    metrics.emplace_back(kAccuracy, clean->accuracy);
  } else {
    metrics.emplace_back("val_bits", clean->loss / std::numbers::ln2);
  }

  std::vector<Point> decay = {{0, clean->accuracy}};
  for (size_t i = 0; i < corrupted_.size(); ++i) {
    const std::optional<Evaluation> copy =
        learner.Evaluate(*corrupted_[i], std::min(most, corrupted_[i]->size()), give_up);
    if (!copy) return std::nullopt;
    decay.push_back({run_.data.corrupted[i].rate, copy->accuracy});
    metrics.emplace_back(CorruptedAccuracyName(decay.back().rate), copy->accuracy);
  }
  if (decay.size() > 1) metrics.emplace_back(kAccuracySlope, Slope(decay));

  metrics.insert(metrics.end(), clean->observations.begin(), clean->observations.end());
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
  return Score(learner, static_cast<int64_t>(std::min(most, 0x1p62)), [] { return false; })
      .value_or(Scores());
}

std::optional<Scores> Validation::Final(const Learner& learner,
                                        const std::function<bool()>& give_up) const {
  std::optional<Scores> scores = Score(learner, std::numeric_limits<int64_t>::max(), give_up);
  if (!scores || !test_) return scores;
  Metrics& metrics = scores->metrics;

  const std::optional<Evaluation> test = learner.Evaluate(*test_, test_->size(), give_up);
  if (!test) return std::nullopt;
  metrics.emplace_back(kTestLoss, test->loss);
  if (run_.classifies()) {
    metrics.emplace_back(kTestAccuracy, test->accuracy);
  } else {
    metrics.emplace_back(kTestBits, test->loss / std::numbers::ln2);
  }
  if (!std::isfinite(test->loss)) scores->loss = test->loss;
  return scores;
}

}  // namespace fairsweep::trainer
