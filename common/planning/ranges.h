#pragma once

#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "common/planning/comparison.h"
#include "common/planning/values.h"
#include "fairsweep/v1/sweep_spec.pb.h"

namespace fairsweep {

// A tuned key's value is held as a number: itself, or for a choice its position. Its place is where
// it lies along its range, from 0 to 1, on the scale that trials are spread evenly over.

using Ranges = google::protobuf::RepeatedPtrField<v1::Range>;

// One number for each of a cell's ranges.
using TunedPoint = std::vector<double>;

// Errors are SpecErrors under `path`, which leads to the range. The rest take ranges that pass.
absl::Status CheckRange(const v1::Range& range, const SpecPath& path);

inline bool IsChoice(const v1::Range& range) { return range.kind() == v1::RANGE_KIND_CHOICE; }

inline bool IsWhole(const v1::Range& range) {
  return range.kind() == v1::RANGE_KIND_INT || range.kind() == v1::RANGE_KIND_LOG_INT;
}

inline bool IsLogarithmic(const v1::Range& range) {
  return range.kind() == v1::RANGE_KIND_LOG || range.kind() == v1::RANGE_KIND_LOG_INT;
}

bool HasRange(const Ranges& ranges, const std::string& name);

// Rounded to about a thousandth of the range, so that people can read it and write it down.
double NumberAt(const v1::Range& range, double place);
double PlaceOf(const v1::Range& range, double number);

// As runs' axes hold it, and as a sweep file would give it.
std::string TextOfNumber(const v1::Range& range, double number);
Value ValueOf(const v1::Range& range, double number);

// The numbers at both ends, or of every choice.
std::vector<double> ExtremesOf(const v1::Range& range);

// How many distinct points there are. Infinite unless all are whole numbers or choices.
double CountPoints(const Ranges& ranges);

// Between a point and the text that runs' axes hold.
Axes AxesOf(const Ranges& ranges, std::span<const double> point);
absl::StatusOr<TunedPoint> PointOf(const Ranges& ranges, const Axes& axes);

// "{log: [1e-5, 0.1]}".
std::string RangeAsWritten(const v1::Range& range);

}  // namespace fairsweep
