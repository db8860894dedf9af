#include <algorithm>
#include <iterator>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "common/base/numbers.h"
#include "common/planning/tuning.h"
#include "common/wording/cells.h"
#include "server/findings/checks.h"
#include "server/findings/words.h"
#include "server/verdicts/rates.h"

namespace fairsweep::findings {
namespace {

// Ascending.
std::vector<double> TriedOn(const Results& results, const std::vector<int>& group,
                            const std::string& axis) {
  std::set<double> tried;
  for (const int cell : group) {
    if (const std::optional<double> rate = RateOf(results.cell(cell), axis)) tried.insert(*rate);
  }
  return {tried.begin(), tried.end()};
}

// Unset if the axis has no value beyond the edge, as a dropout has none below 0.
std::optional<double> ValueToTry(const Results& results, const std::vector<double>& tried,
                                 const std::string& axis, const OpenEdge& edge) {
  const bool upwards = edge.end == OpenEdge::End::kHighest;
  if (IsRateName(axis)) return upwards ? RateAbove(edge.rate) : RateBelow(edge.rate);
  const double neighbour = *(std::ranges::find(tried, edge.rate) + (upwards ? -1 : 1));
  const std::optional<std::string> text = ValueBeyond(results.spec(), axis, edge.rate, neighbour);
  return text ? std::optional(ParseReal(*text).value_or(0)) : std::nullopt;
}

Account TellOpenEdge(const Results& results, std::vector<double> rates, const std::string& axis,
                     const OpenEdge& edge, double next) {
  rates.insert(std::ranges::lower_bound(rates, next), next);

  const std::string wider = absl::StrFormat("`%s: %s`", axis, RateList(rates));
  std::string remedy = absl::StrCat("Write `bracket: true`, or widen the axis: ", wider, ".");
  // Bracketing follows the sweep's metric.
  if (results.criteria().picking.metric != results.spec().judging().metric()) {
    remedy = absl::StrCat("Widen the axis: ", wider, ".");
  } else if (results.spec().bracket()) {
    remedy = absl::StrCat("Bracketing stopped before it closed this edge. Go on with ", wider, ".");
  }
  const std::string name = results.NameAtAnyRate(edge.cell);
  return {results.stats(edge.cell).diverged
              ? absl::StrFormat("%s diverges even at %s", name, FormatReal(edge.rate))
              : absl::StrFormat("%s is best at %s", name, FormatReal(edge.rate)),
          results.Remedy(remedy, absl::StrFormat("Train both sides at %s %s too, and import again.",
                                                 axis, FormatReal(next))),
          {{"rate", edge.rate}, {"next_rate", next}}};
}

// A side's best cell at each rate of one axis.
class BestByRate {
 public:
  BestByRate(const Results& results, const Side& side, const std::string& axis) {
    for (const int cell : side.cells) {
      const CellStats& stats = results.stats(cell);
      if (stats.sample.n == 0 || stats.diverged) continue;
      const std::optional<double> rate = RateOf(results.cell(cell), axis);
      std::optional<int>& best = rate ? best_[*rate] : at_any_rate_;
      if (!best || results.Outranks(cell, *best)) best = cell;
    }
  }

  void AddRatesTo(std::set<double>& rates) const {
    for (const auto& entry : best_) rates.insert(entry.first);
  }

  // A side that the axis does not apply to, such as training from scratch, is the same at all
  // rates.
  std::optional<int> At(double rate) const {
    const auto found = best_.find(rate);
    return found == best_.end() ? at_any_rate_ : found->second;
  }

 private:
  std::map<double, std::optional<int>> best_;
  std::optional<int> at_any_rate_;
};

// The two sides, held at one rate.
struct Duel {
  double rate;
  int candidate;
  int baseline;
  double lead;
  bool is_judged;
};

// Those that seed noise does not explain, or that have too few seeds to tell.
std::vector<Duel> DuelsWithAWinner(const Results& results, const Comparison& comparison,
                                   const std::string& axis) {
  const BestByRate ours(results, comparison.candidate, axis);
  const BestByRate theirs(results, comparison.baseline, axis);
  std::set<double> rates;
  ours.AddRatesTo(rates);
  theirs.AddRatesTo(rates);
  std::vector<Duel> duels;
  for (const double rate : rates) {
    const std::optional<int> candidate = ours.At(rate);
    const std::optional<int> baseline = theirs.At(rate);
    if (!candidate || !baseline) continue;
    const v1::Outcome outcome = results.OutcomeOf(*candidate, *baseline);
    if (outcome == v1::OUTCOME_WITHIN_NOISE || outcome == v1::OUTCOME_EQUIVALENT) continue;
    duels.push_back({rate, *candidate, *baseline, results.Lead(*candidate, *baseline),
                     outcome != v1::OUTCOME_UNJUDGED});
  }
  return duels;
}

Account TellReversal(const Results& results, const std::string& axis, const Duel& lost,
                     const Duel& won) {
  const PairNames names = results.NamesAtAnyRate(won.candidate, won.baseline);
  const double misleading = results.Outranks(won.candidate, lost.baseline) ? lost.rate : won.rate;
  const std::string advice = "Quote only the verdict, which takes each side at its best rate. ";
  return {absl::StrFormat("%s against %s%s is %s worse at %s %s but %s better at %s%s", names.first,
                          names.second, names.where, Percent(lost.lead), axis,
                          FormatReal(lost.rate), Percent(won.lead), FormatReal(won.rate),
                          lost.is_judged && won.is_judged ? "" : " (too few seeds to test)"),
          advice + results.Remedy(
                       absl::StrFormat("Once both best rates are bracketed, and if neither is %s, "
                                       "take it out of `%s`.",
                                       FormatReal(misleading), axis),
                       "Train more rates around each side's best, and import again."),
          {{"worse_rate", lost.rate},
           {"worse_by", -lost.lead},
           {"better_rate", won.rate},
           {"better_by", won.lead}}};
}

}  // namespace

void CheckRateBrackets(const Results& results, Findings& findings) {
  if (results.may_grow() && results.spec().bracket()) return;
  for (const std::string& axis : results.tuning_axes()) {
    const auto headline = [&](const char* end) {
      return absl::StrFormat("The best %s is the %s that was tried, so a better one may lie beyond",
                             axis, end);
    };
    Cases highest("lr-unbracketed", headline("highest"));
    Cases lowest("lr-unbracketed", headline("lowest"));
    for (const std::vector<int>& group : results.tuning_groups()) {
      const auto is_judged = [&](int cell) { return !results.VerdictsPicking(cell).empty(); };
      if (!results.IsRipe(group) || std::ranges::none_of(group, is_judged)) continue;
      std::vector<CellStats> cell_stats;
      std::ranges::transform(group, std::back_inserter(cell_stats),
                             [&](int cell) { return results.stats(cell); });
      const std::optional<OpenEdge> edge = FindOpenEdge(cell_stats, axis, results.cells());
      if (!edge) continue;
      const std::vector<double> tried = TriedOn(results, group, axis);
      const std::optional<double> next = ValueToTry(results, tried, axis, *edge);
      if (!next) continue;
      (edge->end == OpenEdge::End::kHighest ? highest : lowest)
          .Add({absl::StrCat(edge->cell), 0, {edge->cell}, results.VerdictsPicking(edge->cell)},
               [&] { return TellOpenEdge(results, tried, axis, *edge, *next); });
    }
    highest.Report(findings);
    lowest.Report(findings);
  }
}

void CheckRateReversal(const Results& results, Findings& findings) {
  Cases cases("lr-reversal", "The outcome flips with the learning rate");
  for (const int position : results.settled()) {
    const Comparison& comparison = results.comparison(position);
    if (Contrasts(comparison, [](const std::string& axis) { return IsRateName(axis); })) continue;
    for (const std::string& axis : results.tuning_axes()) {
      if (!IsRateName(axis)) continue;
      const std::vector<Duel> duels = DuelsWithAWinner(results, comparison, axis);
      if (duels.empty()) continue;
      const auto [lost, won] = std::ranges::minmax(duels, {}, &Duel::lead);
      if (lost.lead >= 0 || won.lead <= 0) continue;
      cases.Add({absl::StrCat(won.candidate, " ", won.baseline, " ", axis),
                 won.lead - lost.lead,
                 {lost.candidate, lost.baseline, won.candidate, won.baseline},
                 {position}},
                [&] { return TellReversal(results, axis, lost, won); });
    }
  }
  cases.Report(findings);
}

}  // namespace fairsweep::findings
