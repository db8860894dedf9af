#include "common/planning/rounds.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "absl/strings/str_cat.h"
#include "common/base/numbers.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/planning/seeds.h"
#include "common/planning/setting_values.h"
#include "common/settings/settings.h"

namespace fairsweep {
namespace {

// Rounds and fresh seeds each have three digits of a seed.
constexpr int kSeedsOfRound = 1000;
constexpr int kMaxRounds = 999;
constexpr int kMaxTrials = 10'000;
// Each of its trials is weighed against all those before.
constexpr int kMaxTpeTrials = 1000;
constexpr int kMaxRanges = 100;

absl::Status CheckCount(const SpecPath& path, int64_t count, int64_t most) {
  if (count >= 1 && count <= most) return absl::OkStatus();
  return SpecError(path,
                   absl::StrCat("out of range; it must be from 1 to ", FormatThousands(most)));
}

absl::Status CheckRanges(const Ranges& ranges, const SpecPath& path, const v1::SweepSpec& spec) {
  if (ranges.size() > kMaxRanges) {
    return SpecError(path, absl::StrCat("it is over the limit of ", kMaxRanges, " ranges"));
  }
  std::set<std::string> seen;
  for (const v1::Range& range : ranges) {
    const std::string& name = range.name();
    RETURN_IF_ERROR(Located(path / name, ReadFreeName(name)).status());
    if (!seen.insert(name).second) return SpecError(path / name, "this key is given twice");
    RETURN_IF_ERROR(CheckRange(range, path / name));
    if (std::ranges::count(spec.grid(), name, &v1::Axis::name) > 0) {
      return SpecError(path / name, "this key is both tuned and in grid; keep one of the two");
    }
    // The recipe's value may be for the architectures that do not tune it.
    const auto tunes = [&](const v1::Architecture& entry) { return HasRange(entry.tune(), name); };
    if (spec.recipe().fields().contains(name) &&
        (HasRange(spec.tune(), name) || std::ranges::all_of(spec.architectures(), tunes))) {
      return SpecError(path / name, "this key is both tuned and in recipe; keep one of the two");
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status CheckKeysBesideTune(const v1::SweepSpec& spec) {
  if (spec.seeds().choice_case() != v1::Seeds::CHOICE_NOT_SET) {
    return SpecError({"seeds"},
                     "a tuned sweep repeats its whole tuning, with seeds of its own; "
                     "write `tuning: {rounds: N}`, or `tuning: {seeds: N}` for each round's pick");
  }
  if (spec.bracket()) {
    return SpecError({"bracket"},
                     "it does not go with `tune`; give the axis a range there instead");
  }
  if (spec.judging().rule() == v1::RULE_TWO_SIGMA) {
    return SpecError({"rule"}, "a tuned sweep is judged by a paired test over its rounds");
  }
  for (int index = 0; index < spec.judging().compare_size(); ++index) {
    if (spec.judging().compare(index).select_by().empty()) continue;
    return SpecError(SpecPath{"compare"} / index / "select_by",
                     "trials are picked by the sweep's `metric` alone");
  }
  return absl::OkStatus();
}

absl::Status ResolveTuning(v1::SweepSpec& spec) {
  RETURN_IF_ERROR(CheckRanges(spec.tune(), {"tune"}, spec));
  bool has_ranges = !spec.tune().empty();
  for (const v1::Architecture& entry : spec.architectures()) {
    RETURN_IF_ERROR(CheckRanges(entry.tune(), {"architectures", entry.name(), "tune"}, spec));
    has_ranges |= !entry.tune().empty();
    for (const v1::Range& range : RangesOf(spec, entry)) {
      if (!entry.options().fields().contains(range.name())) continue;
      return SpecError({"architectures", entry.name(), range.name()},
                       "this key is both tuned and given a value; keep one of the two");
    }
  }
  if (!has_ranges) {
    if (!spec.has_tuning()) return absl::OkStatus();
    return SpecError({"tuning"},
                     "nothing is tuned; add ranges, as in `tune: {lr: {log: [1e-4, 0.1]}}`");
  }
  RETURN_IF_ERROR(CheckKeysBesideTune(spec));
  ASSIGN_OR_RETURN(*spec.mutable_tuning(), ResolveRounds(spec.tuning()));
  return absl::OkStatus();
}

absl::StatusOr<v1::Tuning> ResolveRounds(v1::Tuning tuning) {
  const SpecPath path{"tuning"};
  if (!tuning.has_trials()) tuning.set_trials(27);
  if (!tuning.has_seeds()) tuning.set_seeds(2);
  if (!tuning.has_halving()) tuning.set_halving(true);
  if (tuning.sampler() == v1::SAMPLER_UNSPECIFIED) tuning.set_sampler(v1::SAMPLER_HYPERCUBE);
  if (!tuning.has_rounds()) {
    tuning.mutable_rounds()->set_min(3);
    tuning.mutable_rounds()->set_max(8);
  }
  if (!v1::Sampler_IsValid(tuning.sampler())) return SpecError(path / "sampler", "unknown sampler");
  RETURN_IF_ERROR(CheckCount(path / "trials", tuning.trials(),
                             tuning.sampler() == v1::SAMPLER_TPE ? kMaxTpeTrials : kMaxTrials));
  RETURN_IF_ERROR(CheckCount(path / "seeds", tuning.seeds(), kSeedsOfRound - 1));
  if (tuning.has_steps()) RETURN_IF_ERROR(CheckCount(path / "steps", tuning.steps(), kMaxBudget));
  if (tuning.seed() < 0) return SpecError(path / "seed", "a seed cannot be negative");
  const v1::SeedRange& rounds = tuning.rounds();
  for (const int count : {rounds.min(), rounds.max()}) {
    RETURN_IF_ERROR(CheckCount(path / "rounds", count, kMaxRounds));
  }
  if (rounds.max() < rounds.min()) {
    return SpecError(path / "rounds" / "max", "it must be at least min");
  }
  if (rounds.min() == 1 && rounds.max() > 1) {
    return SpecError(path / "rounds" / "min", "a verdict needs at least two rounds");
  }
  return tuning;
}

Ranges RangesOf(const v1::SweepSpec& spec, const v1::Architecture& entry) {
  Ranges ranges = entry.tune();
  for (const v1::Range& range : spec.tune()) {
    if (!HasRange(entry.tune(), range.name())) *ranges.Add() = range;
  }
  return ranges;
}

SpecPath PathOfRange(const v1::Architecture& entry, const std::string& name) {
  if (!HasRange(entry.tune(), name)) return {"tune", name};
  return {"architectures", entry.name(), "tune", name};
}

double ShareAt(int rung) { return 1 / std::pow(3, kLastStep - rung); }

int PromotedFrom(int rung, int batch_size) {
  const int divisor = rung == 0 ? 3 : 9;
  return (batch_size + divisor - 1) / divisor;
}

int BatchSize(const v1::Tuning& tuning) {
  // Nine is the fewest that halve twice. More and smaller batches tuned no better, and keep fewer
  // slots busy.
  constexpr int kFewest = 9;
  constexpr int kMostBatches = 4;
  if (tuning.sampler() != v1::SAMPLER_TPE) return tuning.trials();
  return kFewest * (1 + (tuning.trials() - 1) / (kFewest * kMostBatches));
}

int64_t SeedOfRound(const v1::Tuning& tuning, int round, int number) {
  constexpr int64_t kFitInto31Bits = 2000;
  return (tuning.seed() % kFitInto31Bits * kSeedsOfRound + round) * kSeedsOfRound + number;
}

int TrialCount(const v1::Tuning& tuning, const v1::Cell& cell) {
  return static_cast<int>(std::min<double>(tuning.trials(), CountPoints(cell.ranges())));
}

double CostOfTrials(const v1::Tuning& tuning, const v1::Cell& cell, bool resumes) {
  const int count = TrialCount(tuning, cell);
  if (!cell.halved()) return count;
  double cost = 0;
  for (int first = 0; first < count; first += BatchSize(tuning)) {
    const int batch_size = std::min(BatchSize(tuning), tuning.trials() - first);
    int left = std::min(batch_size, count - first);
    double done = 0;
    for (int rung = 0; rung <= kLastStep; ++rung) {
      const int promoted = rung == kLastStep ? 0 : PromotedFrom(rung, batch_size);
      if (left <= promoted) continue;
      cost += std::exchange(left, promoted) * (ShareAt(rung) - done);
      if (resumes) done = ShareAt(rung);
    }
  }
  return cost;
}

v1::TuningCost CostOfSweep(const v1::Tuning& tuning, std::span<const v1::Cell> cells,
                           std::span<const nlohmann::json> configs) {
  double usual = 0;
  double without_checkpoints = 0;
  double without_reports = 0;
  for (const v1::Cell& cell : cells) {
    const bool is_command = configs[cell.index()].contains("command");
    usual += tuning.seeds() + CostOfTrials(tuning, cell);
    without_checkpoints += tuning.seeds() + CostOfTrials(tuning, cell, !is_command);
    without_reports +=
        tuning.seeds() + (is_command ? TrialCount(tuning, cell) : CostOfTrials(tuning, cell));
  }
  // Ninths do not add up exactly.
  const auto times = [](int rounds, double round) { return std::round(9 * round) * rounds / 9; };
  v1::TuningCost cost;
  cost.set_least(times(tuning.rounds().min(), usual));
  cost.set_most(times(tuning.rounds().max(), usual));
  cost.set_most_without_checkpoints(times(tuning.rounds().max(), without_checkpoints));
  cost.set_most_without_reports(times(tuning.rounds().max(), without_reports));
  return cost;
}

absl::Status ExtendRounds(v1::Tuning& tuning, int total, int64_t cell_count) {
  v1::SeedRange& rounds = *tuning.mutable_rounds();
  if (total < rounds.min()) {
    return absl::InvalidArgumentError(absl::StrCat("the sweep already has ",
                                                   Plural(rounds.min(), "round"),
                                                   "; give the new total, not the number to add"));
  }
  RETURN_IF_ERROR(CheckCount({"rounds"}, total, kMaxRounds));
  rounds.set_min(total);
  rounds.set_max(std::max(total, rounds.max()));
  return CheckRunCount(static_cast<double>(cell_count * MostRunsOfCell(tuning)));
}

}  // namespace fairsweep
