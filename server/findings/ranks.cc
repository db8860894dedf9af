#include <algorithm>
#include <iterator>
#include <map>
#include <optional>
#include <ranges>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "common/base/numbers.h"
#include "common/wording/cells.h"
#include "server/findings/checks.h"
#include "server/findings/words.h"
#include "server/verdicts/ruling.h"

namespace fairsweep::findings {
namespace {

// One claim's verdicts in conditions that differ only on a budget or size axis, smallest first.
struct Series {
  std::string axis;
  Axes rest;
  std::vector<int> positions;
};

std::vector<Series> FindSeries(const Results& results, const std::vector<int>& claim) {
  std::map<std::pair<std::string, Axes>, std::vector<std::pair<double, int>>> points;
  for (const int position : claim) {
    if (!results.IsSettled(position)) continue;
    const Axes& condition = results.comparison(position).condition;
    for (const auto& [axis, value] : condition) {
      if (!IsBudgetAxis(axis) && !IsSizeAxis(axis)) continue;
      Axes rest = condition;
      rest.erase(axis);
      // Sizes such as "small" keep the order that they came in.
      points[{axis, std::move(rest)}].emplace_back(ParseReal(value).value_or(0), position);
    }
  }
  std::vector<Series> all;
  for (auto& [key, along] : points) {
    if (along.size() < 2) continue;
    std::ranges::sort(along);
    const auto positions = along | std::views::values;
    all.push_back({key.first, key.second, {positions.begin(), positions.end()}});
  }
  return all;
}

// Two rivals' cells at one step of a series.
struct Meeting {
  int step;
  int first;
  int second;
};

// Two rivals along a series: the two sides of the claim, or two shapes of one side.
struct Rivalry {
  const Series* series;
  bool between_shapes;
  std::vector<Meeting> meetings;
};

Rivalry BetweenSides(const Results& results, const Series& series) {
  Rivalry rivalry{&series, false};
  for (int step = 0; step < std::ssize(series.positions); ++step) {
    const v1::Verdict& verdict = results.verdict(series.positions[step]);
    if (verdict.has_delta()) {
      rivalry.meetings.push_back({step, verdict.candidate_cell(), verdict.baseline_cell()});
    }
  }
  return rivalry;
}

// Pairs each of a side's best shapes with the one that takes over from it. Returns the number of
// pairs that could have come up so.
double AddSuccessions(const Results& results, const Series& series, Side Comparison::* side,
                      std::vector<Rivalry>& rivalries) {
  using Track = std::map<int, int>;  // A shape's best cell at each step.
  std::map<std::string_view, Track> tracks;
  std::set<std::pair<std::string_view, std::string_view>> successions;
  std::optional<std::string_view> leader;
  for (int step = 0; step < std::ssize(series.positions); ++step) {
    const std::vector<int> shapes =
        results.BestOfEachShape((results.comparison(series.positions[step]).*side).cells);
    if (shapes.empty()) continue;
    for (const int cell : shapes) tracks[ArchitectureOf(results.cell(cell))][step] = cell;
    const std::string_view best = ArchitectureOf(results.cell(shapes.front()));
    if (leader && *leader != best) successions.insert(std::minmax(*leader, best));
    leader = best;
  }
  for (const auto& [one, other] : successions) {
    const Track* shorter = &tracks[one];
    const Track* longer = &tracks[other];
    if (longer->size() < shorter->size()) std::swap(shorter, longer);
    Rivalry& rivalry = rivalries.emplace_back(&series, true);
    for (const auto& [step, cell] : *shorter) {
      if (longer->contains(step)) rivalry.meetings.push_back({step, cell, longer->at(step)});
    }
  }
  const auto count = static_cast<double>(tracks.size());
  return count * (count - 1) / 2;
}

// `first` leads at the early meeting and trails at the late one.
struct Reversal {
  Meeting early;
  Meeting late;
};

// The rivals' widest gap each way, if they have one each way.
std::optional<Reversal> FindReversal(const Results& results, const Rivalry& rivalry) {
  if (rivalry.meetings.empty()) return std::nullopt;
  const auto lead = [&](const Meeting& at) { return results.Lead(at.first, at.second); };
  const auto [behind, ahead] = std::ranges::minmax(rivalry.meetings, {}, lead);
  if (lead(behind) >= 0 || lead(ahead) <= 0) return std::nullopt;
  if (ahead.step < behind.step) return Reversal{ahead, behind};
  return Reversal{{behind.step, behind.second, behind.first},
                  {ahead.step, ahead.second, ahead.first}};
}

bool IsBeyondNoise(const Results& results, const Reversal& reversal) {
  return IsWin(results.OutcomeOf(reversal.early.first, reversal.early.second)) &&
         IsWin(results.OutcomeOf(reversal.late.first, reversal.late.second));
}

Account Tell(const Results& results, const Rivalry& rivalry, const Reversal& reversal) {
  const Series& series = *rivalry.series;
  const auto scale = [&](const Meeting& at) {
    return results.comparison(series.positions[at.step]).condition.at(series.axis);
  };
  const auto& [early, late] = reversal;
  const v1::Outcome before = results.OutcomeOf(early.first, early.second);
  const v1::Outcome after = results.OutcomeOf(late.first, late.second);
  std::string noise = "beyond seed noise at both";
  if (before == v1::OUTCOME_UNJUDGED || after == v1::OUTCOME_UNJUDGED) {
    noise = "too few seeds to test";
  } else if (!IsWin(before) && !IsWin(after)) {
    noise = "within seed noise at both";
  } else if (!IsWin(before) || !IsWin(after)) {
    noise = absl::StrCat("within seed noise at ", scale(IsWin(before) ? late : early));
  }
  const bool beyond_noise = IsBeyondNoise(results, reversal);

  const PairNames names = results.NamesAtAnyRate(early.first, early.second);
  const PairNames later = results.NamesAtAnyRate(late.first, late.second);
  const std::string& rival = ArchitectureOf(results.cell(early.second));
  const bool same_rivals =
      ArchitectureOf(results.cell(early.first)) == ArchitectureOf(results.cell(late.first)) &&
      rival == ArchitectureOf(results.cell(late.second));
  const std::string where = results.Where(series.rest);
  const double lead = results.Lead(early.first, early.second);
  const double trail = -results.Lead(late.first, late.second);

  std::string remedy = absl::StrFormat("Carry no ranking from one %s to another. ",
                                       IsBudgetAxis(series.axis) ? "budget" : "size");
  remedy += results.Remedy(absl::StrFormat("Keep the one that you will use, as in `%s: %s`",
                                           series.axis, YamlText(scale(late))),
                           "Import the rows of the one that you will use");
  remedy += beyond_noise ? "." : ", or add seeds to see whether the order really turns.";
  return {absl::StrFormat("%s leads %s by %s at %s %s, but %s by %s at %s (%s%s)", names.first,
                          names.second, Percent(lead), series.axis, scale(early),
                          same_rivals ? "trails it" : later.first + " trails " + later.second,
                          Percent(trail), scale(late), where.empty() ? "" : where.substr(1) + ", ",
                          noise),
          std::move(remedy),
          {{"lead", lead}, {"trail", trail}, {"beyond_noise", beyond_noise ? 1 : 0}}};
}

}  // namespace

void CheckRankReversal(const Results& results, Findings& findings) {
  std::vector<Series> all_series;
  for (const std::vector<int>& claim : results.claims()) {
    std::ranges::move(FindSeries(results, claim), std::back_inserter(all_series));
  }
  std::vector<Rivalry> rivalries;
  double tries = 0;
  for (const Series& series : all_series) {
    rivalries.push_back(BetweenSides(results, series));
    const double pairs = 1 + AddSuccessions(results, series, &Comparison::candidate, rivalries) +
                         AddSuccessions(results, series, &Comparison::baseline, rivalries);
    tries += pairs * static_cast<double>(series.positions.size());
  }

  Cases sides("rank-reversal", "Which side leads changes with the budget or size");
  Cases shapes("rank-reversal", "The best shape changes with the budget or size");
  for (const Rivalry& rivalry : rivalries) {
    const std::optional<Reversal> reversal = FindReversal(results, rivalry);
    if (!reversal) continue;
    const auto& [early, late] = *reversal;
    // Equals swap places half the time, so there must be a real lead to lose or to gain.
    const std::vector<int> cells{early.first, early.second, late.first, late.second};
    if (results.CouldBeChance(early.first, early.second, cells, tries) &&
        results.CouldBeChance(late.first, late.second, cells, tries)) {
      continue;
    }
    const double weight =
        (IsBeyondNoise(results, *reversal) ? 1 : 0) +
        std::min(results.Lead(early.first, early.second), -results.Lead(late.first, late.second));
    const std::vector<int>& positions = rivalry.series->positions;
    (rivalry.between_shapes ? shapes : sides)
        .Add({absl::StrJoin(cells, " "),
              weight,
              cells,
              {positions[early.step], positions[late.step]}},
             [&] { return Tell(results, rivalry, *reversal); });
  }
  sides.Report(findings);
  shapes.Report(findings);
}

}  // namespace fairsweep::findings
