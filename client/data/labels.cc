#include "client/data/labels.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <set>
#include <string_view>
#include <tuple>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "client/input/source_error.h"
#include "common/base/text.h"

namespace fairsweep::data {
namespace {

std::optional<double> NumberIn(std::string_view label) {
  double number = 0;
  if (absl::SimpleAtod(label, &number) && std::isfinite(number)) return number;
  return std::nullopt;
}

// A spreadsheet's errors start with '#'.
bool MeansMissing(std::string_view label) {
  constexpr auto kStandIns =
      std::to_array<std::string_view>({"nan", "na", "n/a", "<na>", "null", "none", "-", "?", "inf",
                                       "-inf", "infinity", "-infinity"});
  return label.starts_with('#') || std::ranges::find(kStandIns, label) != kStandIns.end();
}

absl::Status ErrorIn(const Example& example, const Files& files, std::string_view cause) {
  return InFile(files[example.file], ErrorAt(example.line, cause));
}

}  // namespace

absl::StatusOr<Labels> Labels::Of(const std::vector<Example>& train, const Files& files) {
  std::set<std::tuple<bool, double, std::string_view>> sorted;
  for (const Example& example : train) {
    const std::optional<double> number = NumberIn(example.label);
    sorted.emplace(!number, number.value_or(0), example.label);
  }
  Labels labels;
  for (const auto& [is_text, number, name] : sorted) {
    labels.ids_.emplace(name, labels.names_.size());
    labels.names_.emplace_back(name);
  }
  if (labels.names_.size() == 1) {
    return absl::InvalidArgumentError(absl::StrCat("every row has the label ",
                                                   Quote(train[0].label),
                                                   ", and a classifier needs at least two"));
  }
  // Among words, "none" may well be a class.
  const auto is_word = [](const auto& name) { return !NumberIn(name) && !MeansMissing(name); };
  if (!NumberIn(labels.names_[0]) || std::ranges::any_of(labels.names_, is_word)) return labels;
  const auto missing = std::ranges::find_if(train, MeansMissing, &Example::label);
  if (missing == train.end()) return labels;
  return ErrorIn(*missing, files,
                 absl::StrCat("the label ", Quote(missing->label),
                              " stands for a missing one; fill it in, or remove the row"));
}

void Labels::PointOutRare(const std::vector<Example>& train, const Files& files,
                          const Notify& notify) const {
  const std::vector<int64_t> counts = Count(train);
  const int64_t most = std::ranges::max(counts);
  const auto is_rare = [&](int64_t count) { return count * (count == 1 ? 10 : 1000) <= most; };
  const auto first = std::ranges::find_if(
      train, [&](const Example& example) { return is_rare(counts[IdOf(example.label)]); });
  if (first == train.end()) return;
  const int64_t others = std::ranges::count_if(counts, is_rare) - 1;
  notify(ErrorIn(*first, files,
                 absl::StrCat("the label ", Quote(first->label), " is a class of only ",
                              Plural(counts[IdOf(first->label)], "row"), "; is it a slip?",
                              others > 0 ? " See also " + Plural(others, "other rare label") : ""))
             .message());
}

absl::Status Labels::CheckKnown(const std::vector<Example>& examples, const Files& files) const {
  for (const Example& example : examples) {
    if (ids_.contains(example.label)) continue;
    return ErrorIn(
        example, files,
        "no row of 'train' has this label: " + UnknownName("label", example.label, names_));
  }
  return absl::OkStatus();
}

absl::StatusOr<std::vector<Example>> Labels::HoldOut(std::vector<Example>& train) const {
  std::vector<int64_t> to_keep = Count(train);
  for (int64_t& count : to_keep) count -= count < 2 ? 0 : std::max<int64_t>(1, count / 20);
  std::vector<Example> kept;
  std::vector<Example> held;
  for (Example& example : train) {
    std::vector<Example>& side = to_keep[IdOf(example.label)]-- > 0 ? kept : held;
    side.push_back(std::move(example));
  }
  train = std::move(kept);
  if (!held.empty()) return held;
  return absl::InvalidArgumentError(
      "no two rows share a label, so none can be held out; is `label` the right column?");
}

double Labels::MajorityShare(const std::vector<Example>& examples) const {
  return static_cast<double>(std::ranges::max(Count(examples))) /
         static_cast<double>(examples.size());
}

std::vector<int64_t> Labels::Count(const std::vector<Example>& examples) const {
  std::vector<int64_t> counts(names_.size());
  for (const Example& example : examples) ++counts[IdOf(example.label)];
  return counts;
}

}  // namespace fairsweep::data
