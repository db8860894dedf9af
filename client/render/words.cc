#include "client/render/words.h"

#include <utf8proc.h>

#include <algorithm>
#include <cmath>
#include <format>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "common/base/utf8.h"
#include "common/rpc/protocol.h"
#include "common/wording/cells.h"

namespace fairsweep {
namespace {

struct Glyph {
  std::string_view bytes;
  int width;
};

// Takes one code point, or one byte if it starts none.
Glyph TakeGlyph(std::string_view& text) {
  const auto [code, bytes] = SplitCharacter(text);
  return {bytes, code < 0 ? 1 : utf8proc_charwidth(code)};
}

std::string EscapeExcept(std::string_view text, std::string_view kept) {
  std::string escaped;
  while (!text.empty()) {
    const std::string_view bytes = TakeGlyph(text).bytes;
    if (IsPrintable(bytes) || absl::StrContains(kept, bytes)) {
      escaped.append(bytes);
    } else {
      escaped.append(absl::CHexEscape(bytes));
    }
  }
  return escaped;
}

}  // namespace

std::string EscapeControls(std::string_view text) { return EscapeExcept(text, ""); }

std::string EscapeControlsInLines(std::string_view text) { return EscapeExcept(text, "\n\t"); }

int DisplayWidth(std::string_view text) {
  int width = 0;
  while (!text.empty()) width += TakeGlyph(text).width;
  return width;
}

std::string Truncate(std::string_view text, int width) {
  if (DisplayWidth(text) <= width) return std::string(text);
  const int dots = std::clamp(width, 0, 3);
  std::string kept;
  for (int room = width - dots; !text.empty();) {
    const Glyph glyph = TakeGlyph(text);
    room -= glyph.width;
    if (room < 0) break;
    kept.append(glyph.bytes);
  }
  return kept.append(dots, '.');
}

std::string ShellWord(std::string_view text) {
  const auto is_plain = [](char c) {
    return absl::ascii_isalnum(c) || absl::StrContains("_-./:=@%+,", c);
  };
  if (!text.empty() && std::ranges::all_of(text, is_plain)) return std::string(text);
  return absl::StrCat("'", absl::StrReplaceAll(text, {{"'", "'\\''"}}), "'");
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

std::string FormatSize(int64_t bytes) { return bytes > 0 ? RoundBytes(bytes) : ""; }

std::string FormatFlops(double flops) { return flops > 0 ? RoundFlops(flops) : ""; }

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
  add(counts.pruned(), "pruned");
  add(counts.diverged(), "diverged");
  add(counts.failed(), "failed");
  add(counts.cancelled(), "cancelled");
  add(counts.running(), "running");
  add(counts.halted(), "halted");
  add(counts.queued(), "queued");
  return absl::StrJoin(parts, ", ");
}

std::string Headline(std::string_view error, int width) {
  error = absl::StripLeadingAsciiWhitespace(error);
  return Truncate(EscapeControls(error.substr(0, error.find('\n'))), width);
}

std::vector<std::string> OrderAxisNames(std::set<std::string> present,
                                        std::span<const std::string> preferred) {
  std::vector<std::string> names;
  if (present.erase("architecture") > 0) names.emplace_back("architecture");
  for (const std::string& name : preferred) {
    if (present.erase(name) > 0) names.push_back(name);
  }
  names.insert(names.end(), present.begin(), present.end());
  return names;
}

std::vector<std::string> GridNames(const v1::SweepSpec& spec) {
  std::vector<std::string> names;
  for (const v1::Axis& axis : spec.grid()) names.push_back(axis.name());
  return names;
}

std::vector<std::string> ValuesOn(const AxisMap& axes, std::span<const std::string> names,
                                  std::string_view absent) {
  std::vector<std::string> values;
  for (const std::string& name : names) {
    const auto found = axes.find(name);
    values.emplace_back(found == axes.end() ? absent : found->second);
  }
  return values;
}

std::string DescribeAxes(const AxisMap& axes, std::span<const std::string> names) {
  std::vector<std::string> parts;
  for (const std::string& name : names) {
    const auto found = axes.find(name);
    if (found == axes.end()) continue;
    parts.push_back(NeedsNoName(name) ? found->second : absl::StrCat(name, "=", found->second));
  }
  return absl::StrJoin(parts, " ");
}

std::string DescribeRun(const v1::Run& run) {
  const std::string cell = DescribeAxes(run.axes(), AxisNames(std::span(&run, 1)));
  if (run.phase() == kTuningPhase) {
    return EscapeControls(absl::StrCat(cell, " round ", run.round(), " trial ", run.trial()));
  }
  return EscapeControls(absl::StrCat(cell, " seed ", run.seed()));
}

}  // namespace fairsweep
