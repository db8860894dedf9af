// The weaknesses that only a tuned sweep can have.

#include "common/planning/rounds.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "common/base/numbers.h"
#include "common/base/text.h"
#include "common/planning/tuning.h"
#include "server/findings/checks.h"
#include "server/findings/words.h"
#include "server/verdicts/lengths.h"
#include "server/verdicts/paired_rounds.h"

namespace fairsweep::findings {
namespace {

// From 0 at the low end to 1 at the high one, which whole numbers reach too.
double PlaceBetweenEnds(const v1::Range& range, double number) {
  const double low = PlaceOf(range, range.low());
  return (PlaceOf(range, number) - low) / (PlaceOf(range, range.high()) - low);
}

// Half as wide again on its own scale, at one end. Unset if no value is likely to lie beyond it.
std::optional<v1::Range> Widened(v1::Range range, bool upward) {
  const double end = upward ? range.high() : range.low();
  const double sign = upward ? 1 : -1;
  double next = IsLogarithmic(range) ? end * std::pow(range.high() / range.low(), sign / 2)
                                     : end + sign * (range.high() - range.low()) / 2;
  if (IsWhole(range)) {
    next = upward ? std::ceil(next) : std::floor(next);
    if (range.low() >= 0) next = std::max(next, std::min(range.low(), 1.0));
  } else {
    const bool is_share = upward && !IsRateName(range.name()) && range.low() >= 0 && end <= 1;
    if (is_share && next >= 1) {
      next = RoundToDigits(1 - (1 - end) / 10, 12);  // Such as a momentum, which must stay below 1.
    } else if (const double rounded = RoundToDigits(next, 2); sign * (rounded - end) > 0) {
      next = rounded;
    }
    if (range.low() >= 0) next = std::max(next, 0.0);
  }
  if (next == end) return std::nullopt;
  upward ? range.set_high(next) : range.set_low(next);
  return range;
}

// How many rounds picked a value in the outer part of a range. Their best trials must
// lean the same way, or a key that changes nothing would often land there by chance.
int CountPicksAtEdge(const std::vector<Round>& rounds, int position, const v1::Range& range,
                     bool upward, double sign) {
  constexpr double kEdge = 0.85;
  constexpr double kLean = 0.72;
  const auto place = [&](const Trial& trial) {
    const double from_low = PlaceBetweenEnds(range, trial.point[position]);
    return upward ? from_low : 1 - from_low;
  };
  int picks = 0;
  std::vector<double> finalists;
  for (const Round& round : rounds) {
    if (round.Pick() == nullptr) continue;
    picks += place(*round.Pick()) >= kEdge ? 1 : 0;
    std::vector<std::pair<double, double>> ended;
    for (const Trial& trial : round.trials) {
      if (trial.state == v1::RUN_STATE_SUCCEEDED) {
        ended.emplace_back(sign * trial.value, place(trial));
      }
    }
    std::ranges::sort(ended);
    const int best_ninth = PromotedFrom(kLastStep - 1, static_cast<int>(round.trials.size()));
    for (const auto& [score, where] : ended | std::views::take(best_ninth)) {
      finalists.push_back(where);
    }
  }
  return Sample::Of(finalists).mean >= kLean ? picks : 0;
}

}  // namespace

void CheckRangeEdges(const Results& results, Findings& findings) {
  if (!IsTuned(results.spec())) return;
  Cases cases("range-edge", "Picks lie at the edge of a range, so better values may lie beyond it");
  for (const v1::Cell& cell : results.cells()) {
    const int index = cell.index();
    const std::vector<Round>& rounds = results.evidence().rounds[index];
    const auto picked = std::ranges::count_if(rounds, &Round::pick);
    for (int position = 0; position < cell.ranges_size() && results.HasEnded(index); ++position) {
      const v1::Range& range = cell.ranges(position);
      for (const bool upward : {false, true}) {
        if (IsChoice(range)) continue;
        const int picks = CountPicksAtEdge(rounds, position, range, upward,
                                           Orientation(results.judging().goal()));
        const std::optional<v1::Range> wider = Widened(range, upward);
        if (picks <= picked / 2 || !wider) continue;
        cases.Add(
            {absl::StrCat(index, " ", range.name()),
             1.0 * picks / static_cast<double>(picked),
             {index},
             results.ComparisonsOf(index)},
            [&] {
              return Account{
                  absl::StrFormat("%d of %s of %s picked %s near %s", picks,
                                  Plural(picked, "round"), results.Name(index), range.name(),
                                  TextOfNumber(range, upward ? range.high() : range.low())),
                  absl::StrFormat("Write `%s: %s` in the `tune` of %s.", YamlText(range.name()),
                                  RangeAsWritten(*wider), ArchitectureOf(cell)),
                  {{"low", wider->low()},
                   {"high", wider->high()},
                   {"picks", picks},
                   {"rounds", static_cast<double>(picked)}}};
            });
      }
    }
  }
  cases.Report(findings);
}

void CheckUnderTuned(const Results& results, Findings& findings) {
  constexpr double kDeviations = 3;
  if (!IsTuned(results.spec())) return;
  const v1::Tuning& tuning = results.spec().tuning();
  Cases cases("under-tuned",
              "The loser's result moves from one tuning to the next by over a third of the gap, so "
              "more trials might close it");
  for (const int position : results.settled()) {
    const v1::Verdict& verdict = results.verdict(position);
    const bool has_won = verdict.outcome() == v1::OUTCOME_BETTER;
    if (!has_won && verdict.outcome() != v1::OUTCOME_WORSE) continue;
    const Comparison& comparison = results.comparison(position);
    const PairedRounds rounds(results.evidence(), comparison,
                              Measure(results.evidence(), comparison),
                              verdict.has_look() ? verdict.look() : CellResults::kAllSeeds);
    const SideInRounds& loser = has_won ? rounds.baseline : rounds.candidate;
    const double spread = PairedRounds::TuningSpread(loser, tuning.seeds());
    const double gap = std::abs(verdict.delta());
    // More trials would change nothing where every point has been tried.
    if (gap >= kDeviations * spread ||
        CountPoints(results.cell(loser.cell).ranges()) <= tuning.trials()) {
      continue;
    }
    cases.Add({absl::StrCat(position), spread / gap, {loser.cell}, {position}}, [&] {
      return Account{
          absl::StrFormat("%s trails by %s, and tuning again moves it by %s",
                          results.Name(loser.cell), Figure(gap), Figure(spread)),
          absl::StrFormat("Write `tuning: {trials: %d}`, or narrow its ranges around its picks.",
                          3 * tuning.trials()),
          {{"gap", gap}, {"tuning_sd", spread}, {"trials", tuning.trials()}}};
    });
  }
  cases.Report(findings);
}

void CheckHalving(const Results& results, Findings& findings) {
  Cases cases("unequal-tuning",
              "Trials were pruned after unequal shares of their training, which may have cost a "
              "side its best one");
  for (int position = 0; position < results.comparison_count(); ++position) {
    const auto found = FindUnequalHalving(results.evidence(), results.comparison(position),
                                          results.verdict(position).outcome());
    if (!found) continue;
    cases.Add(
        {absl::StrCat(found->early_cell),
         found->late_share / found->early_share,
         {found->early_cell},
         {position}},
        [&] {
          return Account{
              absl::StrFormat("trials of %s were first ranked %.0f%% of the way, and %s %.0f%%",
                              results.Name(found->early_cell), 100 * found->early_share,
                              found->late_cell == found->early_cell
                                  ? "others"
                                  : "those of " + results.Name(found->late_cell),
                              100 * found->late_share),
              "Write `tuning: {halving: false}`, or have every trial report the metric at the same "
              "steps. If a tuned key sets the number of steps, as a batch size does, count in "
              "epochs.",
              {{"early_share", found->early_share}, {"late_share", found->late_share}}};
        });
  }
  cases.Report(findings);
}

void CheckFailedTrials(const Results& results, Findings& findings) {
  if (!IsTuned(results.spec())) return;
  Cases cases("incomplete", "Trials failed, and their rounds picked without them");
  for (const v1::CellSummary& cell : results.summaries()) {
    int failed = 0;
    int total = 0;
    for (const v1::RoundSummary& round : cell.rounds()) {
      failed += round.trial_counts().failed();
      total += round.trial_counts().total();
    }
    if (failed == 0) continue;
    cases.Add(
        {absl::StrCat(cell.index()),
         1.0 * failed / total,
         {cell.index()},
         results.ComparisonsOf(cell.index())},
        [&] {
          const std::string& id = results.sweep().id();
          return Account{
              absl::StrFormat("%d of %s in %s", failed, Plural(total, "trial"),
                              results.Name(cell.index())),
              results.Remedy(absl::StrFormat("See why with `fairsweep runs %s --state failed`, "
                                             "then run `fairsweep rerun %s --failed`. "
                                             "Where the values are at fault, narrow the range, or "
                                             "print a loss of NaN so that the trial simply loses.",
                                             id, id),
                             "Rerun them, and import again."),
              {{"failed", failed}, {"trials", total}}};
        });
  }
  cases.Report(findings);
}

void CheckIdenticalTrials(const Results& results, Findings& findings) {
  if (!IsTuned(results.spec())) return;
  Cases cases(
      "identical-cells",
      "All trials of a round gave the same result, so what is tuned may not reach training");
  const auto is_blind = [](const Round& round) {
    std::set<double> at_rung;
    std::set<double> at_end;
    for (const Trial& trial : round.trials) {
      if (trial.state == v1::RUN_STATE_DIVERGED) return false;
      if (!trial.scores.empty()) at_rung.insert(trial.scores.front());
      if (trial.state == v1::RUN_STATE_SUCCEEDED) at_end.insert(trial.value);
    }
    const v1::RunCounts counts = round.CountTrials();
    return round.pick > 0 && counts.succeeded() + counts.pruned() > 1 &&
           (counts.pruned() > 0 ? at_rung : at_end).size() == 1;
  };
  for (const v1::Cell& cell : results.cells()) {
    const std::vector<Round>& rounds = results.evidence().rounds[cell.index()];
    if (rounds.empty() || !std::ranges::all_of(rounds, is_blind)) continue;
    cases.Add({absl::StrCat(cell.index()), 0, {cell.index()}, results.ComparisonsOf(cell.index())},
              [&] {
                return Account{absl::StrCat("each round of ", results.Name(cell.index())),
                               "Check that the program uses each value that it is given. If they "
                               "show only late in training, write `tuning: {halving: false}`.",
                               {{"rounds", static_cast<double>(rounds.size())}}};
              });
  }
  cases.Report(findings);
}

void CheckFreeSizes(const Design& design, Findings& findings) {
  Cases cases("parameter-mismatch",
              "A shape is tuned with no fixed size, so its pick may win by being larger");
  for (const int cell : design.compared_cells()) {
    const v1::Architecture* entry = design.EntryOf(cell);
    if (entry == nullptr || !entry->command().empty() || design.cell(cell).parameters() > 0 ||
        design.cell(cell).packed_bytes() > 0 || design.cell(cell).ranges().empty()) {
      continue;
    }
    cases.Add({entry->name(), 0, {cell}, design.ComparisonsOf(cell)}, [&] {
      return Account{entry->name(),
                     "Give every architecture the same `parameters`, and leave one size, such as "
                     "`width`, to be solved for each trial."};
    });
  }
  cases.Report(findings);
}

}  // namespace fairsweep::findings
