#pragma once

#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "client/data/examples.h"
#include "client/data/sources.h"
#include "client/data/staging.h"
#include "fairsweep/v1/sweep_spec.pb.h"

namespace fairsweep::data {

enum class CorruptionUnit : uint8_t { kChar, kToken };

struct ClassificationTask {
  Columns columns;
  // Of the corrupted copies: rising, above 0 and up to 1.
  std::vector<double> rates;
  CorruptionUnit unit = CorruptionUnit::kChar;
};

// Tokenizes tables of labelled text, and corrupts copies of the validation examples. Errors come
// from SpecError.
absl::StatusOr<v1::Data> StageClassification(const Sources& sources, const ClassificationTask& task,
                                             Staging& staging, const Notify& notify);

}  // namespace fairsweep::data
