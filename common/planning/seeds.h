#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "fairsweep/v1/sweep_spec.pb.h"

namespace fairsweep {

// The seeds that every cell starts with, each once. Errors are SpecErrors.
absl::StatusOr<std::vector<int64_t>> ResolveSeeds(const v1::Seeds& seeds,
                                                  std::vector<std::string>& notes);

// Raises a plan's seeds to at least `total` for each cell, and returns those that every cell then
// has. A list grows by the smallest unused numbers. A range starts at `total`, which drops the
// looks before it.
absl::StatusOr<std::vector<int64_t>> ExtendSeeds(v1::Seeds& seeds, int total, int64_t cell_count);

// Refuses a sweep with more runs than the limit.
absl::Status CheckRunCount(double run_count);

// When a verdict is looked at, and what each look costs.

// The seed counts at which a range's verdicts are looked at, ascending.
std::vector<int> LooksOf(const v1::SeedRange& range);

// The counts of seeds, or of rounds if it is tuned, at which a sweep's verdicts are looked at. None
// if it has no range.
std::vector<int> LooksOf(const v1::SweepSpec& spec);

// The number of looks that a new sweep plans.
int PlannedLookCount(const v1::SweepSpec& spec);

// What a look multiplies a p-value by, in a sweep that pays for `look_count` looks in all.
double PriceOfLook(const v1::SweepSpec& spec, int look_count, bool is_last);

// The looks that a planned sweep must pay for, given an earlier one of its name whose results it
// shares and which paid for `earlier_count`. Running a file again with more seeds is no cheaper
// than extending its sweep.
int LookCountAfter(const v1::SweepSpec& spec, const v1::SweepSpec& earlier, int earlier_count);

}  // namespace fairsweep
