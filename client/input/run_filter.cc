#include "client/input/run_filter.h"

#include <cstdint>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "common/base/numbers.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/rpc/convert.h"

namespace fairsweep {
namespace {

absl::Status AddCondition(std::string_view condition, v1::RunFilter& filter) {
  // Only the first '=' separates, since an architecture's name may hold more.
  std::pair<std::string, std::string> parts = absl::StrSplit(condition, absl::MaxSplits('=', 1));
  auto& [axis, value] = parts;
  absl::StripAsciiWhitespace(&axis);
  absl::StripAsciiWhitespace(&value);
  if (axis.empty() || value.empty()) {
    return absl::InvalidArgumentError(
        absl::StrCat("--where takes AXIS=VALUE, such as lr=3e-4, not ", Quote(condition)));
  }
  if (axis == "seed") {
    const absl::StatusOr<int64_t> seed = ParseInteger(value);
    if (!seed.ok()) {
      return absl::InvalidArgumentError(absl::StrCat("--where seed: ", seed.status().message()));
    }
    filter.add_seeds(*seed);
  } else {
    google::protobuf::Value& allowed = (*filter.mutable_where()->mutable_fields())[axis];
    allowed.mutable_list_value()->add_values()->set_string_value(value);
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<v1::RunFilter> ParseRunFilter(std::span<const std::string> states,
                                             std::span<const std::string> conditions) {
  v1::RunFilter filter;
  for (const std::string& word : states) {
    ASSIGN_OR_RETURN(const v1::RunState state, ParseEnum<v1::RunState>("state", word));
    filter.add_states(state);
  }
  for (const std::string& condition : conditions) RETURN_IF_ERROR(AddCondition(condition, filter));
  return filter;
}

}  // namespace fairsweep
