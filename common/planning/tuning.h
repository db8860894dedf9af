#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "fairsweep/v1/sweep.pb.h"
#include "fairsweep/v1/sweep_spec.pb.h"

namespace fairsweep {

// Whether it names a peak learning rate. True for "lr", "stage2_lr", "optimizer.lr", "LearningRate"
// and "base_lr", and false for "min_lr" and "encoder_lr". Sweeps and imports share this one list.
bool IsRateName(std::string_view name);

// Whether each side of a comparison competes at its best on it: a learning rate, or in `best_of`.
bool IsTuningAxis(const v1::SweepSpec& spec, const std::string& axis);

// Those of the grid, in its order.
std::vector<std::string> TuningAxes(const v1::SweepSpec& spec);

// The cell's number on a tuning axis. Unset if the axis does not apply to it, or its value there is
// no number, or is a learning rate and not above 0.
std::optional<double> RateOf(const v1::Cell& cell, const std::string& axis);

// The indexes of the cells, in groups that differ on tuning axes alone: one architecture in one
// setting at each of its rates. Groups and their members are in the order of the cells.
std::vector<std::vector<int>> TuningGroups(const v1::SweepSpec& spec,
                                           std::span<const v1::Cell> cells);

// The most values that bracketing adds to an axis in each direction.
inline constexpr int kMaxAddedValues = 6;

// The most cells that bracketing can bring these to.
double MostCells(const v1::SweepSpec& spec, std::span<const v1::Cell> cells);

}  // namespace fairsweep
