#include "server/findings/words.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "common/base/numbers.h"

namespace fairsweep::findings {

std::string Figure(double value) { return absl::StrFormat("%.4g", value); }

std::string RoundCount(double count) { return FormatCount(std::llround(RoundToDigits(count, 3))); }

double RateBelow(double rate) { return RoundToDigits(rate / 3, 1); }
double RateAbove(double rate) { return RoundToDigits(rate / 0.3, 1); }

std::string RateList(std::span<const double> rates) {
  const auto format = [](std::string* out, double rate) { out->append(FormatReal(rate)); };
  return absl::StrCat("[", absl::StrJoin(rates, ", ", format), "]");
}

std::string YamlText(const std::string& name) {
  const auto is_plain = [](char c) {
    return absl::ascii_isalnum(c) || c == '_' || c == '-' || c == '.' || c == '/';
  };
  if (!name.empty() && absl::ascii_isalnum(name.front()) && std::ranges::all_of(name, is_plain) &&
      absl::AsciiStrToLower(name) != "null") {
    return name;
  }
  return nlohmann::json(name).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string DescribeSteps(const UnequalSteps& steps, absl::FunctionRef<std::string(int)> name_of) {
  const auto describe = [&](const Reach& reach, std::string_view verb) {
    return absl::StrCat(
        name_of(reach.cell), verb,
        reach.fewest_steps == reach.most_steps
            ? absl::StrCat(" at step ", reach.most_steps)
            : absl::StrCat(" at steps ", reach.fewest_steps, " to ", reach.most_steps));
  };
  if (steps.is_stale) {
    return absl::StrCat(name_of(steps.shortest.cell), " last gave the metric at step ",
                        steps.shortest.most_steps, " of ", steps.longest.most_steps);
  }
  // A program that prints no steps looks like one that crashed before its first.
  if (steps.shortest.most_steps == 0) {
    return absl::StrCat(name_of(steps.shortest.cell), " gave no step past 0, and ",
                        describe(steps.longest, " ended"));
  }
  std::string shortest = describe(steps.shortest, " ended");
  if (steps.shortest.cell == steps.longest.cell) return shortest;
  return absl::StrCat(shortest, ", and ", describe(steps.longest, ""));
}

}  // namespace fairsweep::findings
