#include "worker/daemon/output/line_protocol.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "common/rpc/protocol.h"
#include "worker/daemon/slots/ending.h"

namespace fairsweep {
namespace {

bool MayHoldMapping(std::string_view text) {
  return text.find_first_of("{}") != std::string_view::npos || absl::StrContains(text, "Dict(");
}

// Where the JSON object starts that ends a bar's line, or 0 if there is none.
size_t FindObjectAfterBar(std::string_view line) {
  const size_t start = line.find("{\"");
  if (start == std::string_view::npos || !line.ends_with('}')) return 0;
  // Such as `config: {"lr": 0.1}`, which would not be a JSON line without the bar either.
  const std::string_view before = absl::StripTrailingAsciiWhitespace(line.substr(0, start));
  return before.ends_with(':') || before.ends_with('=') || MayHoldMapping(before) ? 0 : start;
}

using Json = nlohmann::json;

constexpr double kNan = std::numeric_limits<double>::quiet_NaN();
constexpr double kInfinity = std::numeric_limits<double>::infinity();

// A number that Python prints and JSON lacks.
struct SpecialNumber {
  std::string_view word;
  double value;
};
constexpr std::array<SpecialNumber, 3> kSpecialNumbers = {
    {{"NaN", kNan}, {"Infinity", kInfinity}, {"-Infinity", -kInfinity}}};

// Makes the line JSON by turning each bare special number into a string: a NUL, then its word.
std::string QuoteSpecialNumbers(std::string_view line) {
  std::string json;
  bool in_string = false;
  while (!line.empty()) {
    const auto* special = std::ranges::find_if(kSpecialNumbers, [&](const SpecialNumber& number) {
      return !in_string && line.starts_with(number.word);
    });
    if (special != kSpecialNumbers.end()) {
      absl::StrAppend(&json, R"("\u0000)", special->word, R"(")");
      line.remove_prefix(special->word.size());
      continue;
    }
    if (line.front() == '"') in_string = !in_string;
    const std::string_view next = line.substr(0, line.front() == '\\' ? 2 : 1);
    json.append(next);
    line.remove_prefix(next.size());
  }
  return json;
}

std::optional<double> AsNumber(const Json& value) {
  if (value.is_number()) return value.get<double>();
  if (value.is_null()) return kNan;
  if (const auto* text = value.get_ptr<const std::string*>(); text && text->starts_with('\0')) {
    for (const SpecialNumber& number : kSpecialNumbers) {
      if (text->substr(1) == number.word) return number.value;
    }
  }
  return std::nullopt;
}

std::optional<std::string> TextField(const Json& object, const char* key) {
  const auto member = object.find(key);
  if (member == object.end() || !member->is_string() || AsNumber(*member)) return std::nullopt;
  return member->get<std::string>();
}

void ReadStep(const Json& object, ParsedLine& parsed) {
  const auto step = object.find("step");
  if (step == object.end()) return;
  if (step->is_number_float()) {  // Such as 5.0, from arithmetic in Python.
    const auto real = step->get<double>();
    parsed.has_step = real >= 0 && real < 0x1p53 && real == std::floor(real);
  } else {
    parsed.has_step = step->is_number_unsigned() &&
                      step->get<uint64_t>() <= uint64_t{std::numeric_limits<int64_t>::max()};
  }
  if (parsed.has_step) parsed.step = step->get<int64_t>();
}

void ReadMembers(const Json& object, ParsedLine& parsed) {
  parsed.checkpoint = TextField(object, "checkpoint");
  parsed.weights = TextField(object, "weights");
  for (const auto& [name, value] : object.get_ref<const Json::object_t&>()) {
    const std::optional<double> number = AsNumber(value);
    if (!number || name == "step") continue;
    if (!IsMetricName(name)) {
      parsed.is_log_text = true;
      continue;
    }
    v1::MetricPoint& point = parsed.points.emplace_back();
    point.set_name(name);
    point.set_step(parsed.step);
    point.set_value(*number);
  }
}

// Not "loss_scale", and not "best_val_loss", which scripts start at infinity.
bool IsLoss(std::string_view name) {
  const std::string lower = absl::AsciiStrToLower(name);
  return (lower.ends_with("loss") || lower.starts_with("loss/")) &&
         !absl::StrContains(lower, "best");
}

std::optional<v1::AttemptEnding> ReadEnding(const Json& object) {
  if (auto error = TextField(object, "error")) return Failure(*std::move(error));
  if (const auto done = object.find("done");
      done != object.end() && done->is_boolean() && done->get<bool>()) {
    return MakeEnding(v1::ATTEMPT_STATE_SUCCEEDED);
  }
  if (object.value("halted", Json()) == true) return MakeEnding(v1::ATTEMPT_STATE_HALTED);
  return std::nullopt;
}

}  // namespace

std::vector<std::string> LineSplitter::Split(std::string_view bytes, bool flush) {
  std::vector<std::string> lines;
  while (true) {
    const size_t end = kind_ == Kind::kPlain ? bytes.find('\n') : bytes.find_first_of("\r\n");
    Append(bytes.substr(0, end), lines);
    if (end == std::string_view::npos) break;
    has_returned_ = bytes[end] == '\r';
    if (!has_returned_) {
      if (partial_.ends_with('\r')) partial_.pop_back();
      EndLine(lines);
    }
    bytes.remove_prefix(end + 1);
  }
  if (flush && !partial_.empty()) EndLine(lines);
  return lines;
}

void LineSplitter::Append(std::string_view text, std::vector<std::string>& lines) {
  if (text.empty()) return;
  const bool has_results = kind_ == Kind::kResults;
  if (std::exchange(has_returned_, false)) {
    if (has_results && (partial_.size() == kMaxResultLineBytes || MayHoldMapping(partial_))) {
      EndLine(lines);
    }
    partial_.clear();
    is_bar_ = has_results;
  }
  partial_.append(
      text.substr(0, (has_results ? kMaxResultLineBytes : kMaxLineBytes) - partial_.size()));
}

void LineSplitter::EndLine(std::vector<std::string>& lines) {
  const bool is_whole = partial_.size() < kMaxResultLineBytes;
  if (const size_t start = is_bar_ && is_whole ? FindObjectAfterBar(partial_) : 0; start > 0) {
    lines.push_back(partial_.substr(0, start));
    partial_.erase(0, start);
  }
  lines.push_back(std::exchange(partial_, {}));
  is_bar_ = false;
}

ParsedLine ParseLine(std::string_view line) {
  if (!absl::StrContains(line, '{')) return {.is_log_text = true};  // Keeps a flood cheap.
  const Json object = Json::parse(QuoteSpecialNumbers(line), nullptr, /*allow_exceptions=*/false);
  if (!object.is_object()) return {.is_log_text = true};
  ParsedLine parsed;
  ReadStep(object, parsed);
  if (parsed.has_step) ReadMembers(object, parsed);
  for (const v1::MetricPoint& point : parsed.points) {
    if (!parsed.ending) parsed.ending = Divergence(point.name(), point.value(), point.step());
  }
  if (!parsed.ending) parsed.ending = ReadEnding(object);
  if (parsed.points.empty() && !parsed.checkpoint && !parsed.weights && !parsed.ending) {
    parsed.is_log_text = true;
  }
  return parsed;
}

std::optional<v1::AttemptEnding> Divergence(std::string_view name, double value,
                                            std::optional<int64_t> step) {
  if (std::isfinite(value) || !IsLoss(name)) return std::nullopt;
  return MakeEnding(v1::ATTEMPT_STATE_DIVERGED,
                    absl::StrCat(name, " became ", std::isnan(value) ? "NaN" : "infinite",
                                 step ? absl::StrCat(" at step ", *step) : ""));
}

}  // namespace fairsweep
