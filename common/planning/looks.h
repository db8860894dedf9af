#pragma once

#include <vector>

#include "fairsweep/v1/sweep_spec.pb.h"

namespace fairsweep {

// When a verdict is looked at, and what each look costs.

// The seed counts at which a range's verdicts are looked at, ascending.
std::vector<int> LooksOf(const v1::SeedRange& range);

// The number of looks that a new sweep with these seeds plans.
int PlannedLookCount(const v1::Seeds& seeds);

// What a look multiplies a p-value by, in a sweep that pays for `look_count` looks in all.
double PriceOfLook(const v1::SweepSpec& spec, int look_count, bool is_last);

// The looks that a planned sweep must pay for, given an earlier one of its name whose results it
// shares and which paid for `earlier_count`. Running a file again with more seeds is no cheaper
// than extending its sweep.
int LookCountAfter(const v1::SweepSpec& spec, const v1::SweepSpec& earlier, int earlier_count);

}  // namespace fairsweep
