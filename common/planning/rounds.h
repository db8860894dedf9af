#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "common/planning/ranges.h"
#include "fairsweep/v1/sweep_service.pb.h"
#include "nlohmann/json.hpp"

namespace fairsweep {

// The shape of a tuned sweep: its ranges, its rounds and their cost. docs/reference/tuning.md has
// the rules.

// For a spec that is resolved.
inline bool IsTuned(const v1::SweepSpec& spec) { return spec.has_tuning(); }

// What its verdicts are tested over: "seed" or "round".
inline const char* ReplicateOf(const v1::SweepSpec& spec) {
  return IsTuned(spec) ? "round" : "seed";
}

// Checks `tune` and `tuning` against the rest of the spec, and fills in the defaults. Errors are
// SpecErrors.
absl::Status ResolveTuning(v1::SweepSpec& spec);

// The parts of that which results from elsewhere need. The first refuses the keys that rounds take
// the place of.
absl::Status CheckKeysBesideTune(const v1::SweepSpec& spec);
absl::StatusOr<v1::Tuning> ResolveRounds(v1::Tuning tuning);

// The entry's own ranges, and then the shared ones that it does not replace.
Ranges RangesOf(const v1::SweepSpec& spec, const v1::Architecture& entry);

// Where one of those is written.
SpecPath PathOfRange(const v1::Architecture& entry, const std::string& name);

// A trial is ranked at rungs 0 and 1. As a rung, kLastStep stands for the end of its training.
inline constexpr int kLastStep = 2;

// The share of its steps that a trial has had at a rung: 1/9, 1/3 or 1.
double ShareAt(int rung);

// How many of a batch of trials go on from a rung.
int PromotedFrom(int rung, int batch_size);

// The trials that are drawn and halved together. A round's last batch may have fewer.
int BatchSize(const v1::Tuning& tuning);

// Number 0 is the seed of the round's trials, and its fresh seeds are numbered from 1.
int64_t SeedOfRound(const v1::Tuning& tuning, int round, int number);

// What a round's trials cost in full runs, if promoted trials go on where they stopped or not.
double CostOfTrials(const v1::Tuning& tuning, const v1::Cell& cell, bool resumes = true);

// Fewer than `tuning` asks for, if the cell has fewer points.
int TrialCount(const v1::Tuning& tuning, const v1::Cell& cell);

v1::TuningCost CostOfSweep(const v1::Tuning& tuning, std::span<const v1::Cell> cells,
                           std::span<const nlohmann::json> configs);

// The most runs that one cell can come to.
inline int64_t MostRunsOfCell(const v1::Tuning& tuning) {
  return int64_t{tuning.rounds().max()} * (tuning.trials() + tuning.seeds());
}

// Has every cell get at least `total` rounds, which drops the looks before that.
absl::Status ExtendRounds(v1::Tuning& tuning, int total, int64_t cell_count);

}  // namespace fairsweep
