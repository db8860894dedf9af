#pragma once

#include <google/protobuf/struct.pb.h>

#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "common/planning/values.h"
#include "fairsweep/v1/sweep.pb.h"
#include "fairsweep/v1/sweep_spec.pb.h"

namespace fairsweep {

inline constexpr const char* kArchitectureAxis = "architecture";
// The nominal sizes, where some architecture lists tiers.
inline constexpr const char* kParametersAxis = "parameters";
// The same for packed sizes.
inline constexpr const char* kBytesAxis = "bytes";
// Where the data sets are named.
inline constexpr const char* kDatasetAxis = "dataset";
// Not an axis of cells, but selectors name it like one.
inline constexpr const char* kFamilyAxis = "family";

// Axis names, each with some canonical values.
using AxisValues = std::map<std::string, std::set<std::string>>;

// For "parameters" or "bytes". A command's `bytes` is an option like any other.
bool HasTiers(const v1::SweepSpec& spec, const std::string& key);

// "architecture", "parameters" and "bytes" if they have tiers, then the grid's axes in the order of
// the spec.
std::vector<std::string> AxisNames(const v1::SweepSpec& spec);

// The cell's value on an axis, or its family. Null if the axis does not apply to the cell.
const std::string* ValueOn(const v1::Cell& cell, const std::string& axis);

// Everything that a selector of these cells may name.
AxisValues ValuesOf(std::span<const v1::Cell> cells);

// Matches the cells that have one of its values on every axis that it names.
struct Selector {
  // Puts the values in canonical form, and refuses any name or value that is not in `known`, since
  // a slip would otherwise select nothing without a word. Errors are SpecErrors under `path`.
  static absl::StatusOr<Selector> Read(const google::protobuf::Struct& fields,
                                       const AxisValues& known, const SpecPath& path);

  bool Matches(const v1::Cell& cell) const;

  // The positions of the cells that match.
  std::vector<int> Select(std::span<const v1::Cell> cells) const;

  AxisValues terms;
};

}  // namespace fairsweep
