// Takes a program's standard output through LineSplitter, and then through ParseLine as a trainer's
// and ResultReader as a command's.
#include "worker/daemon/output/line_protocol.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/log/check.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "common/rpc/protocol.h"
#include "tests/fuzz/fuzzer.h"
#include "worker/daemon/output/result_reader.h"
#include "worker/trainer/protocol/reporter.h"

namespace fairsweep {
namespace {

using Lines = std::vector<std::string>;

// The first "<long>" becomes nearly a whole line of spaces, so that short inputs reach the limit.
std::string Lengthen(std::string output) {
  constexpr std::string_view kMark = "<long>";
  if (const size_t place = output.find(kMark); place != std::string::npos) {
    output.replace(place, kMark.size(), LineSplitter::kMaxLineBytes - 16, ' ');
  }
  return output;
}

Lines SplitPlainly(std::string_view output) {
  Lines lines = absl::StrSplit(output, '\n');
  for (std::string& line : lines) {
    line.resize(std::min(line.size(), LineSplitter::kMaxLineBytes));
    if (&line != &lines.back() && line.ends_with('\r')) line.pop_back();
  }
  if (lines.back().empty()) lines.pop_back();
  return lines;
}

// As reads from a pipe might come. The bytes themselves decide where each one ends.
Lines SplitInPieces(std::string_view output, LineSplitter::Kind kind) {
  LineSplitter splitter(kind);
  Lines lines;
  while (!output.empty()) {
    const std::string_view piece = output.substr(0, 1 + static_cast<uint8_t>(output.front()) % 61);
    output.remove_prefix(piece.size());
    for (const std::string& line : splitter.Split(piece, /*flush=*/output.empty())) {
      lines.push_back(line);
    }
  }
  return lines;
}

bool IsPointName(std::string_view name) { return IsMetricName(name) && name != "step"; }

bool SamePoint(const v1::MetricPoint& a, const v1::MetricPoint& b) {
  return a.name() == b.name() && a.step() == b.step() &&
         (a.value() == b.value() || (std::isnan(a.value()) && std::isnan(b.value())));
}

// The server would refuse a whole batch for one bad point.
void CheckFitForServer(const ParsedLine& parsed) {
  CHECK_GE(parsed.step, 0);
  for (const v1::MetricPoint& point : parsed.points) {
    CHECK(IsPointName(point.name()));
    CHECK_EQ(point.step(), parsed.step);
  }
  CHECK(std::ranges::adjacent_find(parsed.points, std::greater_equal(), &v1::MetricPoint::name) ==
        parsed.points.end());
  if (parsed.ending) CHECK(v1::AttemptEnding().ParseFromString(parsed.ending->SerializeAsString()));
}

void CheckMeaning(const ParsedLine& parsed) {
  CHECK(parsed.is_log_text || !parsed.points.empty() || parsed.ending || parsed.checkpoint ||
        parsed.weights)
      << "the line is lost";
  const bool diverged = std::ranges::any_of(parsed.points, [](const v1::MetricPoint& point) {
    return Divergence(point.name(), point.value(), point.step()).has_value();
  });
  CHECK_EQ(diverged, parsed.ending && parsed.ending->state() == v1::ATTEMPT_STATE_DIVERGED);
}

// Making room for NaN and Infinity must not change what a line of plain JSON says.
void CheckAgainstPlainJson(const std::string& line, const ParsedLine& parsed) {
  const auto object = nlohmann::json::parse(line, nullptr, /*allow_exceptions=*/false);
  if (!object.is_object() || !object.contains("step")) return;
  const nlohmann::json& step = object["step"];
  if (!step.is_number_unsigned() || !std::in_range<int64_t>(step.get<uint64_t>())) return;
  for (const auto& [name, value] : object.get_ref<const nlohmann::json::object_t&>()) {
    if (!value.is_number() || !IsPointName(name)) continue;
    const auto point = std::ranges::find(parsed.points, name, &v1::MetricPoint::name);
    CHECK(point != parsed.points.end()) << name;
    CHECK_EQ(point->value(), value.get<double>());
  }
}

void CheckTrainerCouldSayIt(const ParsedLine& parsed) {
  trainer::Metrics metrics;
  for (const v1::MetricPoint& point : parsed.points) {
    metrics.emplace_back(point.name(), point.value());
  }
  std::ostringstream line;
  trainer::Reporter(line).Report(parsed.step, metrics);
  CHECK(std::ranges::equal(ParseLine(line.view()).points, parsed.points, SamePoint)) << line.view();
}

void CheckOutput(std::string_view output) {
  const Lines lines = SplitInPieces(output, LineSplitter::Kind::kPlain);
  CHECK(lines == SplitPlainly(output));
  for (const std::string& line : lines) {
    const ParsedLine parsed = ParseLine(line);
    CheckFitForServer(parsed);
    CheckMeaning(parsed);
    CheckAgainstPlainJson(line, parsed);
    if (!parsed.points.empty()) CheckTrainerCouldSayIt(parsed);
  }
}

// Whatever came before it, a JSON line's numbers are read.
void CheckCommandsJson(const std::string& line, const ParsedLine& parsed) {
  if (!line.starts_with("{\"") || absl::StrContains(line, "OrderedDict([(")) return;
  const auto object = nlohmann::json::parse(line, nullptr, /*allow_exceptions=*/false);
  if (!object.is_object() || absl::StrContains(line, '\0')) return;
  for (const auto& [name, value] : object.get_ref<const nlohmann::json::object_t&>()) {
    if (!value.is_number() || !IsPointName(name)) continue;
    CHECK(std::ranges::any_of(parsed.points, [&](const v1::MetricPoint& point) {
      return point.name() == name && point.value() == value.get<double>();
    })) << name;
  }
}

void CheckCommandOutput(std::string_view output) {
  constexpr auto kKind = LineSplitter::Kind::kResults;
  const Lines lines = SplitInPieces(output, kKind);
  CHECK(lines == LineSplitter(kKind).Split(output, /*flush=*/true));
  std::map<std::string, int64_t> last_steps;
  const auto check_points = [&](const ParsedLine& parsed) {
    for (const v1::MetricPoint& point : parsed.points) {
      CHECK(IsPointName(point.name()));
      CHECK_GE(point.step(), std::exchange(last_steps[point.name()], point.step()));
    }
  };
  ResultReader reader;
  for (const std::string& line : lines) {
    const ParsedLine parsed = reader.Read(line);
    CHECK(parsed.is_log_text || !parsed.points.empty() || parsed.checkpoint || parsed.weights)
        << "the line is lost";
    check_points(parsed);
    CheckCommandsJson(line, parsed);
  }
  const ParsedLine last = reader.Finish();
  check_points(last);
  CHECK(last.ending && v1::AttemptEnding().ParseFromString(last.ending->SerializeAsString()));
  for (const auto& [name, line] : last.ending->unread()) {
    CHECK(IsPointName(name) && line.size() <= kMaxUnreadLineBytes &&
          !absl::StrContains(line, '\0'));
  }
}

}  // namespace
}  // namespace fairsweep

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string output = fairsweep::Lengthen({data, data + size});
  fairsweep::CheckOutput(output);
  fairsweep::CheckCommandOutput(output);
  return 0;
}
