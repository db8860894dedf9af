#include "server/verdicts/narrator.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "common/base/text.h"

namespace fairsweep {
namespace {

constexpr int kCaveatsInSummary = 2;

// "ternary" and "16M" say what they are; "3e-3" does not.
std::string Phrase(const std::string& axis, const std::string& value) {
  const bool speaks = axis == kArchitectureAxis || axis == kFamilyAxis || axis == "budget" ||
                      axis == "precision" || axis == "schedule";
  return speaks ? value : absl::StrCat(axis, " ", value);
}

const char* Preposition(const std::string& axis, const std::string& value) {
  if (axis == "precision") return " in ";
  return axis == "schedule" && value == "scratch" ? " from " : " at ";
}

std::string Relation(const v1::Verdict& verdict) {
  if (!verdict.has_delta()) return "against";
  if (verdict.delta() == 0) return "is level with";
  const double percent = 100 * std::abs(verdict.relative_delta());
  std::string size = absl::StrFormat("%.1f%%", percent);
  if (percent < 0.05) size = "less than 0.1%";
  if (!verdict.has_relative_delta()) size = absl::StrFormat("%.3g", std::abs(verdict.delta()));
  return absl::StrCat("is ", size, verdict.delta() < 0 ? " below" : " above");
}

std::string Conclusion(const v1::Verdict& verdict, v1::Rule rule) {
  if (verdict.outcome() == v1::OUTCOME_UNJUDGED) {
    return absl::StrCat("not judged, because ", verdict.reason());
  }
  if (verdict.outcome() == v1::OUTCOME_WITHIN_NOISE) {
    std::string text = verdict.reason().empty()
                           ? "within seed noise"
                           : absl::StrCat("not shown to differ, because ", verdict.reason());
    if (verdict.has_seeds_to_settle()) {
      absl::StrAppend(&text, "; about ", verdict.seeds_to_settle(), " seeds would settle it");
    }
    return text;
  }
  const char* side = verdict.outcome() == v1::OUTCOME_BETTER ? "better" : "worse";
  return absl::StrCat(side,
                      rule == v1::RULE_TWO_SIGMA ? ", beyond the two-sigma band"
                                                 : absl::StrFormat(", beyond seed noise (p = %.2g)",
                                                                   verdict.adjusted_p_value()),
                      verdict.reason().empty() ? "" : "; ", verdict.reason());
}

}  // namespace

Narrator::Narrator(const Comparison& comparison, std::span<const v1::Cell> cells,
                   std::span<const v1::CellSummary> summaries,
                   std::span<const std::string> axis_names)
    : comparison_(comparison),
      cells_(cells),
      summaries_(summaries),
      axis_names_(axis_names),
      all_cells_(comparison.candidate.cells) {
  all_cells_.insert(all_cells_.end(), comparison.baseline.cells.begin(),
                    comparison.baseline.cells.end());
  varying_axes_ = VaryingAxes(all_cells_);
}

std::string Narrator::NameOf(int cell) const { return Describe(cell, varying_axes_); }

std::string Narrator::Explain(const Obstacle& obstacle) const {
  if (obstacle.kind == Obstacle::Kind::kNoSpread) return "the seeds show no spread on either side";
  const std::string name = NameOf(obstacle.cell);
  if (obstacle.kind == Obstacle::Kind::kOneSeed) return name + " has a result from only one seed";
  return name + (summaries_[obstacle.cell].run_counts().diverged() > 0 ? " has no finite result"
                                                                       : " has no result yet");
}

std::vector<std::string> Narrator::Caveats() const {
  std::vector<std::string> caveats;
  for (const int cell : all_cells_) {
    const v1::RunCounts& runs = summaries_[cell].run_counts();
    for (const auto& [count, fate] :
         {std::pair{runs.diverged(), "diverged"}, std::pair{runs.failed(), "failed"},
          std::pair{runs.cancelled(), "cancelled"},
          std::pair{runs.queued() + runs.running(), "unfinished"}}) {
      if (count == 0) continue;
      caveats.push_back(
          absl::StrCat(NameOf(cell), ": ", count, " of ", Plural(runs.total(), "seed"), " ", fate));
    }
  }
  return caveats;
}

std::string Narrator::Summarize(const v1::Verdict& verdict, int candidate, int baseline,
                                v1::Rule rule) const {
  std::string text = absl::StrCat(NameOf(comparison_.candidate, candidate), " ", Relation(verdict),
                                  " ", NameOf(comparison_.baseline, baseline), Setting(), ": ",
                                  Conclusion(verdict, rule));
  if (verdict.caveats().empty()) return text;
  const int shown = std::min(verdict.caveats_size(), kCaveatsInSummary);
  const int hidden = verdict.caveats_size() - shown;
  return absl::StrCat(
      text, " [", verdict.provisional() ? "provisional; " : "",
      absl::StrJoin(verdict.caveats().begin(), verdict.caveats().begin() + shown, "; "),
      hidden > 0 ? absl::StrCat("; and ", hidden, " more") : "", "]");
}

std::vector<std::string> Narrator::VaryingAxes(std::span<const int> cells) const {
  std::vector<std::string> varying;
  for (const std::string& axis : axis_names_) {
    if (comparison_.setting.contains(axis)) continue;
    const std::string* first = ValueOn(cells_[cells.front()], axis);
    const auto differs = [&](int cell) {
      const std::string* value = ValueOn(cells_[cell], axis);
      return value != nullptr && first != nullptr ? *value != *first : value != first;
    };
    if (std::ranges::any_of(cells, differs)) varying.push_back(axis);
  }
  return varying;
}

std::string Narrator::Describe(int cell, std::span<const std::string> axes) const {
  std::vector<std::string> phrases;
  for (const std::string& axis : axes) {
    if (const std::string* value = ValueOn(cells_[cell], axis)) {
      phrases.push_back(Phrase(axis, *value));
    }
  }
  return absl::StrJoin(phrases, " ");
}

// "routed", or "the best transformer (wide)": what the side's cells share, then what set its best
// apart.
std::string Narrator::NameOf(const Side& side, int best) const {
  const std::vector<std::string> varying = VaryingAxes(side.cells);
  const auto varies = [&](const std::string& axis) {
    return std::ranges::count(varying, axis) > 0;
  };
  std::vector<std::string> shared;
  if (varies(kArchitectureAxis) && side.selector.terms.contains(kFamilyAxis) &&
      side.selector.terms.at(kFamilyAxis).size() == 1) {
    shared.emplace_back(kFamilyAxis);
  }
  for (const std::string& axis : axis_names_) {
    if (comparison_.setting.contains(axis) || varies(axis)) continue;
    if (axis == kArchitectureAxis || side.selector.terms.contains(axis)) shared.push_back(axis);
  }
  std::string name = Describe(best, shared);
  if (side.cells.size() == 1) return name.empty() ? NameOf(best) : name;
  if (name.empty()) name = absl::StrCat("of ", side.cells.size());
  const std::string choice = summaries_[best].n() > 0 ? Describe(best, varying) : "";
  return absl::StrCat("the best ", name, choice.empty() ? "" : absl::StrCat(" (", choice, ")"));
}

std::string Narrator::Setting() const {
  std::string text;
  bool is_first = true;
  for (const std::string& axis : axis_names_) {
    const auto found = comparison_.setting.find(axis);
    if (found == comparison_.setting.end()) continue;
    const char* lead = " for ";
    if (axis != kArchitectureAxis) {
      lead = std::exchange(is_first, false) ? Preposition(axis, found->second) : " ";
    }
    absl::StrAppend(&text, lead, Phrase(axis, found->second));
  }
  return text;
}

}  // namespace fairsweep
