#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "common/planning/values.h"
#include "fairsweep/v1/sweep_spec.pb.h"

namespace fairsweep {

// Errors are SpecErrors.

// Checks a spec's data, and returns it with the tokenizer and the vocabulary spelled out.
absl::StatusOr<v1::Data> ResolveData(v1::Data data);

// The same for its named data sets, if it has any. It adds their axis, and makes the first the
// spec's `data`, which then stands for all in what they must share: the task, and which splits
// there are.
absl::Status ResolveDataSets(v1::SweepSpec& spec);

// The one of a resolved spec that has this name. Without names, it is the spec's only one.
const v1::Data& DataCalled(const v1::SweepSpec& spec, const std::string* name);

// A classifier's validation or test examples.
struct HeldOutSplit {
  HeldOutSplit(const v1::Data& data, bool is_test);

  // What a metric of the validation data is called here.
  std::string Name(std::string_view metric) const;

  bool is_test;
  int64_t examples;
  double majority_share;
};

absl::Status CheckBlob(const v1::Blob& blob, const SpecPath& path);

// Checks that resolved data can be read in sequences of that length.
absl::Status CheckContext(const v1::Data& data, int64_t context);

// Resolved data, as a run's config names it.
nlohmann::json DataConfig(const v1::Data& data);

}  // namespace fairsweep
