#pragma once

#include <google/protobuf/descriptor.h>
#include <google/protobuf/generated_enum_reflection.h>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/time/time.h"
#include "common/base/thousands.h"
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

// As FormatMetric, with a plus before what is positive.
std::string FormatSigned(double value);

// A share that the user chose, in full: "95%", "0.25%".
std::string FormatShare(double share);

// A count of parameters, where 0 stands for an unknown one and gives "".
std::string FormatParameters(int64_t count);

// The two largest units: "45s", "3m05s", "2h10m", "3d04h".
std::string FormatSpan(absl::Duration span);

// The twelve digits that stand for a run in tables and commands.
std::string ShortRunId(std::string_view id);

// "sweep 3 (shapes)".
std::string DescribeSweep(const v1::Sweep& sweep);

// Whether nothing more will be trained. A sweep with no run queued may still be given more.
bool HasEnded(const v1::Sweep& sweep);

// The states that occur: "5 succeeded, 1 failed".
std::string DescribeCounts(const v1::RunCounts& counts);

// "a, b and c".
std::string InProse(std::span<const std::string> items);

// The same, ending in "and 40 more" if they are many.
std::string ListOf(std::vector<std::string> items);

// The first line of an error, cut to `width` columns.
std::string Headline(std::string_view error, int width);

}  // namespace fairsweep
