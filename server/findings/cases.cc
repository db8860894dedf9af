#include "server/findings/cases.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "absl/strings/str_cat.h"

namespace fairsweep::findings {
namespace {

constexpr int kCasesTold = 3;

void SetSorted(const std::unordered_set<int>& values, google::protobuf::RepeatedField<int>& field) {
  field.Assign(values.begin(), values.end());
  std::ranges::sort(field);
}

}  // namespace

Cases::Cases(std::string code, std::string headline)
    : code_(std::move(code)), headline_(std::move(headline)) {}

void Cases::Add(const Case& instance, absl::FunctionRef<Account()> tell) {
  keys_.insert(instance.key);
  cells_.insert(instance.cells.begin(), instance.cells.end());
  verdicts_.insert(instance.verdicts.begin(), instance.verdicts.end());

  if (const auto same = std::ranges::find(told_, instance.key, &Told::key); same != told_.end()) {
    if (same->weight >= instance.weight) return;
    told_.erase(same);
  }
  const auto place =
      std::ranges::find_if(told_, [&](const Told& told) { return told.weight < instance.weight; });
  if (place - told_.begin() >= kCasesTold) return;
  told_.insert(place, {instance.key, instance.weight, tell()});
  if (std::ssize(told_) > kCasesTold) told_.pop_back();
}

void Cases::Report(Findings& findings) const {
  if (told_.empty()) return;
  std::string message = headline_;
  for (const char* separator = ": "; const Told& told : told_) {
    absl::StrAppend(&message, std::exchange(separator, "; "), told.account.text);
  }
  if (keys_.size() > told_.size()) {
    absl::StrAppend(&message, "; and ", keys_.size() - told_.size(), " more");
  }

  const Account& heaviest = told_.front().account;
  v1::Finding& finding = findings.emplace_back();
  finding.set_code(code_);
  finding.set_message(message + ".");
  finding.set_remedy(heaviest.remedy);
  SetSorted(cells_, *finding.mutable_cells());
  SetSorted(verdicts_, *finding.mutable_verdicts());
  finding.mutable_figures()->insert(heaviest.figures.begin(), heaviest.figures.end());
  (*finding.mutable_figures())["cases"] = static_cast<double>(keys_.size());
}

}  // namespace fairsweep::findings
