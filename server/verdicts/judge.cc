#include "server/verdicts/judge.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>
#include <utility>

#include "absl/strings/str_cat.h"
#include "server/verdicts/contest.h"
#include "server/verdicts/narrator.h"
#include "server/verdicts/power.h"

namespace fairsweep {
namespace {

// A contest's p-value after allowing for the verdicts that are corrected with it.
struct Adjustment {
  double p_value = 1;
  size_t verdict_count = 1;
};

// Multiplies a value into a score, where lower is better, and a difference of scores back.
double Orientation(const v1::Judging& judging) {
  return judging.goal() == v1::GOAL_MAXIMIZE ? -1 : 1;
}

Entrant ToEntrant(const v1::CellSummary& summary, const v1::Judging& judging) {
  std::vector<double> scores;
  for (const v1::SeedValue& seed : summary.values()) {
    scores.push_back(Orientation(judging) * seed.value());
  }
  return Entrant::FromScores(summary.index(), scores, summary.run_counts().diverged() > 0);
}

std::vector<Entrant> EntrantsOf(const Side& side, std::span<const Entrant> entrants) {
  const auto picked = side.cells | std::views::transform([&](int cell) { return entrants[cell]; });
  return {picked.begin(), picked.end()};
}

std::vector<Adjustment> Adjust(std::span<const Comparison> comparisons,
                               std::span<const Contest> contests, v1::Correction correction) {
  std::map<std::pair<size_t, Axes>, std::vector<size_t>> groups;
  for (size_t i = 0; i < contests.size(); ++i) {
    if (contests[i].obstacle) continue;
    std::pair<size_t, Axes> group;
    if (correction == v1::CORRECTION_NONE) {
      group.first = i;
    } else if (correction == v1::CORRECTION_CLAIM && comparisons[i].claim) {
      group.first = *comparisons[i].claim;
    } else if (correction == v1::CORRECTION_CLAIM) {
      group.second = comparisons[i].setting;
    }
    groups[group].push_back(i);
  }
  std::vector<Adjustment> adjustments(contests.size());
  for (const std::vector<size_t>& members : groups | std::views::values) {
    const auto raw =
        members | std::views::transform([&](size_t i) { return contests[i].PValue(); });
    const std::vector<double> adjusted = HolmAdjust(std::vector<double>(raw.begin(), raw.end()));
    for (size_t k = 0; k < members.size(); ++k) {
      adjustments[members[k]] = {adjusted[k], members.size()};
    }
  }
  return adjustments;
}

// Turns one contest into its verdict.
class VerdictWriter {
 public:
  VerdictWriter(const Comparison& comparison, const Contest& contest, const Narrator& narrator,
                const v1::Judging& judging)
      : comparison_(comparison),
        contest_(contest),
        narrator_(narrator),
        judging_(judging),
        candidate_(contest.candidate),
        baseline_(contest.baseline) {}

  v1::Verdict Write(const Adjustment& adjustment, std::span<const v1::CellSummary> summaries) && {
    if (contest_.obstacle) {
      verdict_.set_outcome(v1::OUTCOME_UNJUDGED);
      verdict_.set_reason(narrator_.Explain(*contest_.obstacle));
    } else {
      Decide(adjustment);
    }
    SetDifference();
    SetSides(summaries);
    verdict_.set_summary(
        narrator_.Summarize(verdict_, candidate_.cell, baseline_.cell, judging_.rule()));
    return std::move(verdict_);
  }

 private:
  void Decide(const Adjustment& adjustment) {
    verdict_.set_p_value(contest_.PValue());
    verdict_.set_adjusted_p_value(adjustment.p_value);

    // Only the side with the best mean can win.
    const bool ahead = candidate_.sample.mean < baseline_.sample.mean;
    Entrant& leader = ahead ? candidate_ : baseline_;
    const Entrant& trailer = ahead ? baseline_ : candidate_;
    const Challenge& challenge = ahead ? contest_.better : contest_.worse;
    const size_t choices = (ahead ? comparison_.candidate : comparison_.baseline).cells.size();
    const double level = judging_.alpha() / static_cast<double>(adjustment.verdict_count * choices);

    const bool two_sigma = judging_.rule() == v1::RULE_TWO_SIGMA;
    const WelchTest pair(leader.sample, trailer.sample);
    const bool pair_differs =
        -pair.delta() >
        (two_sigma ? TwoSigmaBand(leader.sample, trailer.sample) : pair.Margin(judging_.alpha()));
    const bool is_real =
        two_sigma ? pair_differs && !leader.diverged : adjustment.p_value < judging_.alpha();
    verdict_.set_outcome(v1::OUTCOME_WITHIN_NOISE);
    if (is_real) verdict_.set_outcome(ahead ? v1::OUTCOME_BETTER : v1::OUTCOME_WORSE);

    if (leader.diverged && !is_real) {  // No gap and no number of seeds would mend that.
      if (pair_differs) {
        verdict_.set_reason(
            absl::StrCat(narrator_.NameOf(leader.cell), " has a diverged seed and so cannot win"));
      }
      return;
    }
    if (leader.diverged) leader = *challenge.champion;  // It must not be shown as the winner.

    // The pair that the outcome turns on, which need not be the two best cells.
    const bool has_challenge = !two_sigma && challenge.champion.has_value();
    const Entrant& champion = has_challenge ? *challenge.champion : leader;
    const Entrant& rival = has_challenge ? *challenge.hardest_rival : trailer;
    if (is_real && champion.cell != leader.cell) {
      verdict_.set_reason(absl::StrCat("the win rests on ", narrator_.NameOf(champion.cell)));
    } else if (!is_real && pair_differs && rival.cell != trailer.cell) {
      verdict_.set_reason(absl::StrCat(narrator_.NameOf(champion.cell), " does not clearly beat ",
                                       narrator_.NameOf(rival.cell)));
    }
    if (!WelchTest::IsPossible(champion.sample, rival.sample)) return;
    verdict_.set_detectable_gap(
        DetectableGap(champion.sample, rival.sample, judging_.rule(), level));
    if (is_real) return;
    if (const auto seeds = SeedsToSettle(champion.sample, rival.sample, judging_.rule(), level)) {
      verdict_.set_seeds_to_settle(*seeds);
    }
  }

  void SetDifference() {
    const Sample& ours = candidate_.sample;
    const Sample& theirs = baseline_.sample;
    if (ours.n == 0 || theirs.n == 0) return;
    const double delta = Orientation(judging_) * (ours.mean - theirs.mean);
    verdict_.set_delta(delta);
    if (theirs.mean != 0) verdict_.set_relative_delta(delta / std::abs(theirs.mean));
    if (!WelchTest::IsPossible(ours, theirs)) return;
    const WelchTest test(ours, theirs);
    const double margin = test.Margin(judging_.alpha());
    verdict_.mutable_interval()->set_low(delta - margin);
    verdict_.mutable_interval()->set_high(delta + margin);
    verdict_.set_degrees_of_freedom(test.degrees_of_freedom());
    verdict_.set_two_sigma_band(TwoSigmaBand(ours, theirs));
  }

  void SetSides(std::span<const v1::CellSummary> summaries) {
    *verdict_.mutable_candidate() = summaries[candidate_.cell].axes();
    *verdict_.mutable_baseline() = summaries[baseline_.cell].axes();
    verdict_.mutable_setting()->insert(comparison_.setting.begin(), comparison_.setting.end());
    if (comparison_.claim) verdict_.set_claim(*comparison_.claim);
    for (const auto& [side, listed] :
         {std::pair{&comparison_.candidate, verdict_.mutable_candidate_cells()},
          std::pair{&comparison_.baseline, verdict_.mutable_baseline_cells()}}) {
      for (const int cell : side->cells) {
        listed->Add(cell);
        const v1::RunCounts& runs = summaries[cell].run_counts();
        if (runs.succeeded() + runs.diverged() < runs.total()) verdict_.set_provisional(true);
      }
    }
    for (std::string& caveat : narrator_.Caveats()) verdict_.add_caveats(std::move(caveat));
  }

  const Comparison& comparison_;
  const Contest& contest_;
  const Narrator& narrator_;
  const v1::Judging& judging_;
  // The two cells that the verdict shows.
  Entrant candidate_;
  Entrant baseline_;
  v1::Verdict verdict_;
};

}  // namespace

std::vector<v1::Verdict> Judge(std::span<const Comparison> comparisons,
                               std::span<const v1::Cell> cells,
                               std::span<const v1::CellSummary> summaries,
                               std::span<const std::string> axis_names,
                               const v1::Judging& judging) {
  std::vector<Entrant> entrants;
  entrants.reserve(summaries.size());
  for (const v1::CellSummary& summary : summaries) entrants.push_back(ToEntrant(summary, judging));
  std::vector<Contest> contests;
  for (const Comparison& comparison : comparisons) {
    Contest contest = HoldContest(EntrantsOf(comparison.candidate, entrants),
                                  EntrantsOf(comparison.baseline, entrants));
    if (contest.obstacle &&
        judging.rule() == v1::RULE_TWO_SIGMA) {  // It needs only the best cells.
      contest = HoldContest({&contest.candidate, 1}, {&contest.baseline, 1});
    }
    contests.push_back(contest);
  }
  const std::vector<Adjustment> adjustments = Adjust(comparisons, contests, judging.correction());
  std::vector<v1::Verdict> verdicts;
  for (size_t i = 0; i < comparisons.size(); ++i) {
    const Narrator narrator(comparisons[i], cells, summaries, axis_names);
    verdicts.push_back(VerdictWriter(comparisons[i], contests[i], narrator, judging)
                           .Write(adjustments[i], summaries));
  }
  return verdicts;
}

}  // namespace fairsweep
