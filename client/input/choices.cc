#include "client/input/choices.h"

#include <google/protobuf/descriptor.h>
#include <google/protobuf/generated_enum_reflection.h>

#include <initializer_list>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "common/base/text.h"

namespace fairsweep {
namespace {

template <typename Enum>
absl::StatusOr<Enum> Choose(std::string_view what, std::string_view word,
                            std::initializer_list<std::pair<std::string_view, Enum>> choices) {
  const std::string plain = absl::StrReplaceAll(
      absl::AsciiStrToLower(absl::StripAsciiWhitespace(word)), {{"_", "-"}, {" ", "-"}});
  std::vector<std::string> names;
  for (const auto& [name, value] : choices) {
    // As --json prints it, such as RUN_STATE_FAILED.
    const std::string_view printed =
        google::protobuf::GetEnumDescriptor<Enum>()->FindValueByNumber(value)->name();
    if (name == plain || absl::EqualsIgnoreCase(word, printed)) return value;
    names.emplace_back(name);
  }
  return absl::InvalidArgumentError(UnknownName(what, word, names));
}

}  // namespace

absl::StatusOr<v1::Goal> ParseGoal(std::string_view word) {
  return Choose<v1::Goal>("goal", word,
                          {{"minimize", v1::GOAL_MINIMIZE}, {"maximize", v1::GOAL_MAXIMIZE}});
}

absl::StatusOr<v1::ResultPoint> ParseResultPoint(std::string_view word) {
  return Choose<v1::ResultPoint>(
      "result", word, {{"last", v1::RESULT_POINT_LAST}, {"best", v1::RESULT_POINT_BEST}});
}

absl::StatusOr<v1::Rule> ParseRule(std::string_view word) {
  return Choose<v1::Rule>("rule", word,
                          {{"welch", v1::RULE_WELCH}, {"two-sigma", v1::RULE_TWO_SIGMA}});
}

absl::StatusOr<v1::Correction> ParseCorrection(std::string_view word) {
  return Choose<v1::Correction>("correction", word,
                                {{"claim", v1::CORRECTION_CLAIM},
                                 {"sweep", v1::CORRECTION_SWEEP},
                                 {"none", v1::CORRECTION_NONE}});
}

absl::StatusOr<v1::RunState> ParseRunState(std::string_view word) {
  return Choose<v1::RunState>("state", word,
                              {{"queued", v1::RUN_STATE_QUEUED},
                               {"running", v1::RUN_STATE_RUNNING},
                               {"succeeded", v1::RUN_STATE_SUCCEEDED},
                               {"diverged", v1::RUN_STATE_DIVERGED},
                               {"failed", v1::RUN_STATE_FAILED},
                               {"cancelled", v1::RUN_STATE_CANCELLED}});
}

absl::StatusOr<v1::Role> ParseRole(std::string_view word) {
  return Choose<v1::Role>(
      "role", word,
      {{"read", v1::ROLE_READ}, {"submit", v1::ROLE_SUBMIT}, {"worker", v1::ROLE_WORKER}});
}

}  // namespace fairsweep
