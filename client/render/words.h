#pragma once

#include <google/protobuf/descriptor.h>
#include <google/protobuf/generated_enum_reflection.h>

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/time/time.h"
#include "fairsweep/v1/sweep.pb.h"

namespace fairsweep {

// Single values, as people read them.

// An enum's value without its prefix: OUTCOME_WITHIN_NOISE is "within noise".
std::string EnumWords(const google::protobuf::EnumDescriptor& type, int value);
template <typename Enum>
std::string EnumWords(Enum value) {
  return EnumWords(*google::protobuf::GetEnumDescriptor<Enum>(), value);
}

// Four decimals where they suit: "2.8081", "3.00e-04", "nan".
std::string FormatMetric(double value);

// "61,880".
std::string FormatThousands(int64_t count);

// The two largest units: "45s", "3m05s", "2h10m", "3d04h".
std::string FormatSpan(absl::Duration span);

// The twelve digits that stand for a run in tables and commands.
std::string ShortRunId(std::string_view id);

// "sweep 3 (shapes)".
std::string DescribeSweep(const v1::Sweep& sweep);

// Whether no run is queued or running. A paused sweep has not ended.
bool HasEnded(const v1::Sweep& sweep);

// The states that occur: "5 succeeded, 1 failed".
std::string DescribeCounts(const v1::RunCounts& counts);

// The first line of an error, cut to `width` columns.
std::string Headline(std::string_view error, int width);

}  // namespace fairsweep
