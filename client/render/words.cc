#include "client/render/words.h"

#include <algorithm>
#include <cmath>
#include <format>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "client/render/display.h"

namespace fairsweep {

std::string EnumWords(const google::protobuf::EnumDescriptor& type, int value) {
  const google::protobuf::EnumValueDescriptor* named = type.FindValueByNumber(value);
  if (named == nullptr) return "unknown";  // From a later release's server.
  const std::string_view prefix = absl::StripSuffix(type.value(0)->name(), "UNSPECIFIED");
  return absl::StrReplaceAll(absl::AsciiStrToLower(absl::StripPrefix(named->name(), prefix)),
                             {{"_", " "}});
}

std::string FormatMetric(double value) {
  if (std::isnan(value)) return "nan";
  if (value == 0) return "0.0000";  // Also the negative zero of a tie.
  const double size = std::abs(value);
  const bool fits = size >= 1e-3 && size < 1e6;
  return fits ? std::format("{:.4f}", value) : std::format("{:.2e}", value);
}

std::string FormatSigned(double value) { return (value > 0 ? "+" : "") + FormatMetric(value); }

std::string FormatShare(double share) { return std::format("{:.10g}%", 100 * share); }

std::string FormatParameters(int64_t count) { return count > 0 ? FormatThousands(count) : ""; }

std::string FormatSpan(absl::Duration span) {
  const int64_t seconds = std::max<int64_t>(0, absl::ToInt64Seconds(span));
  const int64_t minutes = seconds / 60;
  const int64_t hours = minutes / 60;
  if (minutes == 0) return absl::StrCat(seconds, "s");
  if (hours == 0) return std::format("{}m{:02}s", minutes, seconds % 60);
  if (hours < 24) return std::format("{}h{:02}m", hours, minutes % 60);
  return std::format("{}d{:02}h", hours / 24, hours % 24);
}

std::string ShortRunId(std::string_view id) { return std::string(id.substr(0, 12)); }

std::string DescribeSweep(const v1::Sweep& sweep) {
  return EscapeControls(absl::StrCat("sweep ", sweep.id(), " (", sweep.name(), ")"));
}

bool HasEnded(const v1::Sweep& sweep) {
  return sweep.state() != v1::SWEEP_STATE_ACTIVE && sweep.state() != v1::SWEEP_STATE_PAUSED;
}

std::string DescribeCounts(const v1::RunCounts& counts) {
  std::vector<std::string> parts;
  const auto add = [&](int count, std::string_view state) {
    if (count > 0) parts.push_back(absl::StrCat(count, " ", state));
  };
  add(counts.succeeded(), "succeeded");
  add(counts.diverged(), "diverged");
  add(counts.failed(), "failed");
  add(counts.cancelled(), "cancelled");
  add(counts.running(), "running");
  add(counts.queued(), "queued");
  return absl::StrJoin(parts, ", ");
}

std::string InProse(std::span<const std::string> items) {
  if (items.size() < 2) return absl::StrJoin(items, "");
  return absl::StrCat(absl::StrJoin(items.first(items.size() - 1), ", "), " and ", items.back());
}

std::string ListOf(std::vector<std::string> items) {
  constexpr size_t kMostListed = 8;
  if (items.size() > kMostListed + 1) {
    const size_t more = items.size() - kMostListed;
    items.resize(kMostListed);
    items.push_back(absl::StrCat(more, " more"));
  }
  return InProse(items);
}

std::string Headline(std::string_view error, int width) {
  error = absl::StripLeadingAsciiWhitespace(error);
  return Truncate(EscapeControls(error.substr(0, error.find('\n'))), width);
}

}  // namespace fairsweep
