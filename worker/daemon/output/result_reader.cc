#include "worker/daemon/output/result_reader.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <tuple>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "common/base/text.h"
#include "common/rpc/protocol.h"
#include "worker/daemon/slots/ending.h"

namespace fairsweep {
namespace {

int64_t After(int64_t step) { return step < std::numeric_limits<int64_t>::max() ? step + 1 : step; }

using MemberKind = PrintedMember::Kind;

// Each key's last member. A key of the mapping itself hides those nested in it.
std::map<std::string, const PrintedMember*> MembersByKey(const PrintedMapping& mapping) {
  std::map<std::string, const PrintedMember*> members;
  for (const PrintedMember& member : mapping.members) {
    const PrintedMember*& known = members[member.key];
    if (known == nullptr || !member.is_nested) known = &member;
  }
  return members;
}

// "train", "val" or "test" for a mapping with a tag such as "split": "valid", or else empty.
std::string_view SplitOf(const PrintedMapping& mapping) {
  for (const PrintedMember& member : mapping.members) {
    if (member.is_nested || !member.text ||
        !IsAmong(absl::AsciiStrToLower(member.key),
                 "split phase stage mode set subset partition")) {
      continue;
    }
    const std::string tag = absl::AsciiStrToLower(*member.text);
    if (IsAmong(tag, "train training")) return "train";
    if (IsAmong(tag, "val valid validation validate dev eval")) return "val";
    if (IsAmong(tag, "test testing")) return "test";
  }
  return "";
}

// Its own keys in order, each ended by a newline.
std::string KeysOf(const PrintedMapping& mapping) {
  std::string keys;
  for (const PrintedMember& member : mapping.members) {
    if (!member.is_nested) absl::StrAppend(&keys, member.key, "\n");
  }
  return keys;
}

// Returns whether the member announces a file. In any other form than a JSON line, these keys are
// more likely to be among a program's settings, which it prints as it starts.
bool ReadAnnouncement(const PrintedMapping& mapping, const PrintedMember& member,
                      ParsedLine& said) {
  if (!mapping.is_json_line || member.is_nested || !member.text) return false;
  if (member.key != "checkpoint" && member.key != "weights") return false;
  (member.key == "checkpoint" ? said.checkpoint : said.weights) = member.text;
  return true;
}

void AddPoint(std::string_view name, double value, ParsedLine& said) {
  v1::MetricPoint& point = said.points.emplace_back();
  point.set_name(name);
  point.set_value(value);
}

}  // namespace

void StepCounter::Assign(ParsedLine& line) {
  int64_t step = line.has_step ? line.step : highest_;
  if (!line.has_step || ComesAfterItsMetrics(line)) {
    // A summary at the end comes after the last step whether or not it repeats that step's values,
    // so that all seeds end alike. Further copies, as from each of several processes, add nothing.
    const bool is_further_copy =
        std::ranges::all_of(line.points, [&](const v1::MetricPoint& point) {
          const LastPoint last = LastOf(point.name());
          return line.has_step && last.own_step == line.step && last.step != line.step &&
                 last.value == point.value();
        });
    for (const v1::MetricPoint& point : line.points) {
      const int64_t last = LastOf(point.name()).step;
      step = std::max(step, is_further_copy ? last : After(last));
    }
  }
  for (v1::MetricPoint& point : line.points) {
    const int64_t last = LastOf(point.name()).step;
    point.set_step(step >= last ? step : After(last));
    last_points_[point.name()] = {point.step(), point.value(), line.step};
    highest_ = std::max(highest_, point.step());
    if (!line.has_step || point.step() != line.step) {
      highest_made_up_ = std::max(highest_made_up_, point.step());
    }
  }
}

int64_t StepCounter::AssignCheckpoint(std::optional<int64_t> given) {
  last_checkpoint_ =
      std::max({given.value_or(highest_), highest_made_up_, After(last_checkpoint_)});
  return last_checkpoint_;
}

StepCounter::LastPoint StepCounter::LastOf(const std::string& name) const {
  const auto found = last_points_.find(name);
  return found == last_points_.end() ? LastPoint{resumed_at_} : found->second;
}

// A line that brings a new metric to its step stays there, though it may share a key such as "time"
// with the line before.
// So does one at the step that the attempt resumed from, as it is about the same weights.
bool StepCounter::ComesAfterItsMetrics(const ParsedLine& line) const {
  return std::ranges::all_of(line.points, [&](const v1::MetricPoint& point) {
    const LastPoint last = LastOf(point.name());
    return last.step > line.step || (last.step == line.step && last.value.has_value());
  });
}

ParsedLine ResultReader::Read(std::string_view line) {
  ParsedLine parsed;
  std::vector<PrintedMapping> mappings = scanner_.Scan(line);
  if (std::optional<PrintedMapping> prose = prose_.Scan(line)) {
    // Where both have a metric, the pattern is what the user asked for.
    const auto is_in_prose = [&](const PrintedMember& member) {
      return std::ranges::count(kStepKeys, member.key) == 0 &&
             std::ranges::count(prose->members, member.key, &PrintedMember::key) > 0;
    };
    for (PrintedMapping& mapping : mappings) std::erase_if(mapping.members, is_in_prose);
    mappings.push_back(*std::move(prose));
  }
  for (const PrintedMapping& mapping : mappings) ReadMapping(mapping, parsed);
  const bool says_nothing = parsed.points.empty() && !parsed.checkpoint && !parsed.weights;
  parsed.is_log_text |= says_nothing || !mappings.back().is_json_line;
  return parsed;
}

ParsedLine ResultReader::Finish() {
  ParsedLine parsed;
  for (const PrintedMapping& mapping : scanner_.Finish()) ReadMapping(mapping, parsed);
  // Many JSON libraries write NaN as null.
  std::vector<std::string> nulls;
  for (const auto& [name, mention] : mentions_) {
    if (mention.kind == MemberKind::kNull) nulls.push_back(name);
  }
  AddNans(nulls, parsed);
  if (!parsed.ending) parsed.ending = Conclude();
  return parsed;
}

void ResultReader::ReadMapping(const PrintedMapping& mapping, ParsedLine& parsed) {
  ++mapping_count_;
  const auto keys = std::make_shared<const std::string>(KeysOf(mapping));
  if (mapping.end != PrintedMapping::End::kClosed) DoubtWhatIsMissing(mapping, *keys);

  std::optional<int64_t> step = StepOf(mapping);
  if (step) step = AcrossEpochs(*step, mapping, *keys);
  const std::string_view split = SplitOf(mapping);
  ParsedLine said{.step = step.value_or(0), .has_step = step.has_value()};
  for (const auto& [name, member] : NameMembers(mapping, split)) {
    if (name == "step" || ReadAnnouncement(mapping, *member, parsed)) continue;
    // {"train": {"loss": 1}} may or may not be about the metric "loss".
    const MemberKind kind = member->is_nested ? MemberKind::kUnreadable : member->kind;
    if (!IsMetricName(name)) {
      parsed.is_log_text |= kind == MemberKind::kNumber;
      continue;
    }
    // MetricQuota bounds only the names that have points.
    if (kind != MemberKind::kNumber && mentions_.size() >= 2 * kMaxMetricNames &&
        !mentions_.contains(name)) {
      continue;
    }
    Mention& mention = mentions_[name];
    mention.is_of_validation |= split == "val";
    mention.kind = kind;
    mention.line = member->line;
    mention.order = mapping_count_;
    if (kind != MemberKind::kNumber) {
      parsed.is_log_text |= kind == MemberKind::kUnreadable && mention.keys != nullptr;
      continue;
    }
    AddPoint(name, member->number, said);
    mention.keys = keys;
    mention.has_been_finite |= std::isfinite(member->number);
    // Such as {'min_loss': inf}, among settings or as the value to start from.
    const bool is_bound = std::isinf(member->number) && !step && !mention.has_been_finite;
    if (!parsed.ending && !is_bound) parsed.ending = Divergence(name, member->number, step);
  }
  steps_.Assign(said);
  parsed.points.insert(parsed.points.end(), said.points.begin(), said.points.end());
  if (!parsed.checkpoint) return;

  // An attempt that resumes here inherits only points, and must not end on a superseded one.
  std::vector<std::string> unread;
  for (const auto& [name, mention] : mentions_) {
    if (mention.kind == MemberKind::kUnreadable && mention.keys) unread.push_back(name);
  }
  AddNans(unread, parsed);
  parsed.step = steps_.AssignCheckpoint(step_key_ == 0 ? step : std::nullopt);
}

// Lines that are tagged by split share their keys, and a training loss must not pass for the
// result.
std::map<std::string, const PrintedMember*> ResultReader::NameMembers(
    const PrintedMapping& mapping, std::string_view split) const {
  auto members = MembersByKey(mapping);
  if (split.empty()) return members;
  auto named = members;
  for (const auto& [key, member] : members) {
    const auto has = [&](std::string_view word) { return absl::StrContainsIgnoreCase(key, word); };
    const bool is_text = member->text && member->kind != MemberKind::kNumber;
    if (is_text || std::ranges::count(kStepKeys, key) > 0 || has("train") || has("test") ||
        has("val_") || has("val/") || has("valid")) {
      continue;
    }
    named.emplace(absl::StrCat(split, "_", key), member);
    const auto known = mentions_.find(key);
    if (split == "train" ||
        (split == "test" && known != mentions_.end() && known->second.is_of_validation)) {
      named.erase(key);
    }
  }
  return named;
}

// A count that starts again with each epoch would make every run look as long as one epoch.
int64_t ResultReader::AcrossEpochs(int64_t step, const PrintedMapping& mapping,
                                   const std::string& keys) {
  constexpr int64_t kMostSteps = int64_t{1} << 60;
  const auto epoch = std::ranges::find_if(mapping.members, [](const PrintedMember& member) {
    return member.key == "epoch" && !member.is_nested && member.kind == MemberKind::kNumber;
  });
  if (epoch == mapping.members.end() || step > kMostSteps) return step;
  const bool starts_again =
      step < epochs_.step || (step == epochs_.step && step > 0 && keys == epochs_.keys);
  if (std::floor(epoch->number) > epochs_.epoch && starts_again) {
    epochs_.earlier_steps = std::min(kMostSteps, epochs_.earlier_steps + epochs_.step);
  }
  epochs_ = {epoch->number, step, keys, epochs_.earlier_steps};
  return epochs_.earlier_steps + step;
}

std::optional<int64_t> ResultReader::StepOf(const PrintedMapping& mapping) {
  // Once a command has counted in steps, its epochs are in another unit.
  for (size_t place = 0; place < kStepKeys.size() && place <= step_key_; ++place) {
    for (const PrintedMember& member : mapping.members) {
      if (member.key != kStepKeys[place] || member.is_nested) continue;
      const double step = member.number;
      if (member.kind == MemberKind::kNumber && step >= 0 && step < 0x1p63 &&
          step == std::floor(step)) {
        step_key_ = place;
        return static_cast<int64_t>(step);
      }
    }
  }
  return std::nullopt;
}

// A mapping that stops short was about to give the metrics whose own mappings begin as it does.
void ResultReader::DoubtWhatIsMissing(const PrintedMapping& mapping, const std::string& keys) {
  const bool is_too_large = mapping.end == PrintedMapping::End::kTooLarge;
  const std::string start = keys + mapping.cut_key;
  if (start.empty() && !is_too_large) return;
  for (auto& [name, mention] : mentions_) {
    if (!mention.keys) continue;
    if (is_too_large || mention.keys->starts_with(start) ||
        (!mapping.cut_key.empty() && name.starts_with(mapping.cut_key))) {
      mention.kind = MemberKind::kUnreadable;
      mention.line = mapping.line;
    }
  }
}

void ResultReader::AddNans(const std::vector<std::string>& names, ParsedLine& parsed) {
  ParsedLine said;
  for (const std::string& name : names) {
    AddPoint(name, std::numeric_limits<double>::quiet_NaN(), said);
  }
  steps_.Assign(said);
  parsed.points.insert(parsed.points.end(), said.points.begin(), said.points.end());
}

v1::AttemptEnding ResultReader::Conclude() const {
  // Those with points come first: without its entry, any other is merely absent.
  std::vector<std::tuple<bool, int64_t, std::string>> unread;
  for (const auto& [name, mention] : mentions_) {
    if (mention.kind == MemberKind::kUnreadable || mention.kind == MemberKind::kNone) {
      unread.emplace_back(mention.keys != nullptr, mention.order, name);
    }
  }
  std::ranges::sort(unread, std::greater());
  v1::AttemptEnding ending = MakeEnding(v1::ATTEMPT_STATE_SUCCEEDED);
  for (const auto& [has_points, order, name] : unread) {
    const std::string& line = *mentions_.at(name).line;
    if (ending.unread().size() < kMaxUnreadMetrics) {
      (*ending.mutable_unread())[name] = line;
    } else if (has_points) {
      return Failure(absl::StrCat("the last values of more than ", kMaxUnreadMetrics,
                                  " metrics could not be read, as in: ", line));
    }
  }
  return ending;
}

}  // namespace fairsweep
