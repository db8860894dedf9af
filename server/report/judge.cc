#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/planning/across.h"
#include "common/planning/rounds.h"
#include "server/report/report.h"
#include "server/report/sentences.h"
#include "server/steering/steering.h"
#include "server/verdicts/paired_rounds.h"
#include "server/verdicts/ruling.h"
#include "server/verdicts/statistics.h"

namespace fairsweep {
namespace {

// Turns one ruling into its verdict.
class VerdictWriter {
 public:
  VerdictWriter(const Evidence& evidence, const Comparison& comparison, const Measure& measure,
                const Ruling& ruling, const Sentences& sentences)
      : evidence_(evidence),
        cells_(evidence.cells),
        results_(measure.results),
        judging_(measure.judging),
        comparison_(comparison),
        ruling_(ruling),
        test_(ruling.test),
        sentences_(sentences),
        candidate_(test_.candidate),
        baseline_(test_.baseline),
        steps_(FindUnequalSteps(evidence, comparison)),
        is_halved_unequally_(FindUnequalHalving(evidence, comparison, ruling.outcome)) {
    verdict_.set_select_by(measure.criteria.picking.metric);
    if (IsTuned(evidence.spec)) verdict_.set_rounds(candidate_.sample.n);
  }

  v1::Verdict Write() && {
    RecordRuling(ruling_, verdict_);

    verdict_.set_metric(judging_.metric());
    verdict_.set_provisional(ruling_.provisional || (steps_ && !steps_->stopped_early) ||
                             is_halved_unequally_);

    if (test_.obstacle) {
      verdict_.set_reason(sentences_.Explain(*test_.obstacle));
    } else {
      Explain();
    }
    SetDifference();
    SetSides();
    verdict_.set_summary(sentences_.Summarize(verdict_));
    return std::move(verdict_);
  }

 private:
  // Says what the outcome turns on, and what the seeds could have shown.
  void Explain() {
    CellStats& leader = test_.CandidateLeads() ? candidate_ : baseline_;
    const CellStats& trailer = test_.Trailer();
    const OneSidedTest& one_sided = test_.LeadersTest();
    const bool two_sigma = judging_.rule() == v1::RULE_TWO_SIGMA;
    const auto would_differ = [&](const Sample& a, const Sample& b) {
      return b.mean - a.mean >
             (two_sigma ? TwoSigmaBand(a, b) : WelchTest(a, b).Margin(judging_.alpha()));
    };
    // Paired rounds are tested on their differences alone.
    const bool is_blocked = ruling_.outcome == v1::OUTCOME_WITHIN_NOISE &&
                            (verdict_.has_rounds() ? would_differ(leader.tested, trailer.tested)
                                                   : would_differ(leader.sample, trailer.sample));
    const bool is_win = IsWin(ruling_.outcome);

    if (leader.diverged && !is_win) {  // No gap and no number of seeds would mend that.
      if (is_blocked) {
        verdict_.set_reason(absl::StrCat(sentences_.NameOf(leader.cell), " has a diverged ",
                                         ReplicateOf(evidence_.spec), " and so cannot win"));
      }
      return;
    }
    if (leader.diverged) leader = *one_sided.winner;  // It must not be shown as the winner.

    // The pair that the outcome turns on, which need not be the two best cells.
    const bool has_winner = !two_sigma && one_sided.winner.has_value();
    const CellStats& winner = has_winner ? *one_sided.winner : leader;
    const CellStats& rival = has_winner ? *one_sided.hardest_rival : trailer;
    if (is_win && IsReversedLater(leader, trailer)) {
      verdict_.set_reason(
          absl::StrCat(ReplicateOf(evidence_.spec),
                       "s that were trained after this was decided reverse the order"));
    } else if (is_win && winner.cell != leader.cell) {
      verdict_.set_reason(absl::StrCat("the win rests on ", sentences_.NameOf(winner.cell)));
    } else if (is_win && ruling_.equivalence_p_value < judging_.alpha()) {
      verdict_.set_reason("the difference is within the margin");
    } else if (is_blocked && rival.cell != trailer.cell) {
      // The row's figures are those of the two best cells, and would not be about this pair.
      const std::optional<int> seeds = SeedsFor(winner, rival);
      verdict_.set_reason(absl::StrCat(
          sentences_.NameOf(winner.cell), " does not clearly beat ", sentences_.NameOf(rival.cell),
          seeds && winner.sample.mean < rival.sample.mean
              ? absl::StrCat(", which would take about ", *seeds, " seeds")
              : ""));
      return;
    } else if (is_blocked && !would_differ(Tested(leader), Tested(trailer))) {
      verdict_.set_reason(absl::StrCat(sentences_.NameOf(NoisiestOtherContender()),
                                       " is in contention, with more seed noise"));
    }
    if (!WelchTest::IsPossible(Tested(leader), Tested(trailer))) return;
    verdict_.set_detectable_gap(
        DetectableGap(Tested(leader), Tested(trailer), judging_.rule(), Level()));
    if (ruling_.outcome != v1::OUTCOME_WITHIN_NOISE) return;
    if (const std::optional<int> seeds = SeedsFor(leader, trailer)) {
      verdict_.set_seeds_to_settle(*seeds);
    }
  }

  int NoisiestOtherContender() const {
    return std::ranges::max(test_.contenders, {}, [&](int cell) {
      const bool is_shown = cell == candidate_.cell || cell == baseline_.cell;
      return is_shown ? -1 : results_[cell].Stats(cell, judging_.goal()).sample.sd;
    });
  }

  const Sample& Tested(const CellStats& stats) const {
    return judging_.rule() == v1::RULE_TWO_SIGMA ? stats.sample : stats.tested;
  }

  bool IsReversedLater(const CellStats& leader, const CellStats& trailer) const {
    if (IsTuned(evidence_.spec)) {
      const PairedRounds all(evidence_, comparison_, Measure(evidence_, comparison_));
      return (Sample::Of(all.candidate.scores).mean < Sample::Of(all.baseline.scores).mean) !=
             test_.CandidateLeads();
    }
    const auto mean = [&](int cell) {
      return results_[cell].Stats(cell, judging_.goal()).sample.mean;
    };
    return mean(leader.cell) >= mean(trailer.cell);
  }

  // The alpha that is left to one pair of cells.
  double Level() const {
    return judging_.alpha() / (ruling_.test_count * test_.LeadersTest().tries);
  }

  std::optional<int> SeedsFor(const CellStats& a, const CellStats& b) const {
    if (!WelchTest::IsPossible(Tested(a), Tested(b))) return std::nullopt;
    return SeedsToSettle(Tested(a), Tested(b), judging_.rule(), Level(), ruling_.margin);
  }

  void SetDifference() {
    const Sample& ours = candidate_.sample;
    const Sample& theirs = baseline_.sample;
    if (ours.n == 0 || theirs.n == 0) return;
    const double delta = Orientation(judging_.goal()) * (ours.mean - theirs.mean);
    verdict_.set_delta(delta);
    const double share = delta / std::abs(theirs.mean);
    if (std::isfinite(100 * share)) verdict_.set_relative_delta(share);
    if (!WelchTest::IsPossible(ours, theirs)) return;
    const WelchTest test(Tested(candidate_), Tested(baseline_));
    const double margin = test.Margin(judging_.alpha());
    verdict_.mutable_interval()->set_low(delta - margin);
    verdict_.mutable_interval()->set_high(delta + margin);
    verdict_.set_degrees_of_freedom(test.degrees_of_freedom());
    if (!verdict_.has_rounds()) verdict_.set_two_sigma_band(TwoSigmaBand(ours, theirs));
  }

  void SetSides() {
    verdict_.set_candidate_cell(candidate_.cell);
    verdict_.set_baseline_cell(baseline_.cell);
    *verdict_.mutable_candidate() = cells_[candidate_.cell].axes();
    *verdict_.mutable_baseline() = cells_[baseline_.cell].axes();
    verdict_.mutable_setting()->insert(comparison_.condition.begin(), comparison_.condition.end());
    if (comparison_.claim) verdict_.set_claim(*comparison_.claim);
    const std::vector<int>& ours = comparison_.candidate.cells;
    const std::vector<int>& theirs = comparison_.baseline.cells;
    verdict_.mutable_candidate_cells()->Assign(ours.begin(), ours.end());
    verdict_.mutable_baseline_cells()->Assign(theirs.begin(), theirs.end());
    for (std::string& caveat : sentences_.Caveats(ruling_.provisional, steps_)) {
      verdict_.add_caveats(std::move(caveat));
    }
    if (is_halved_unequally_) verdict_.add_caveats("trials were pruned at unequal points");
  }

  const Evidence& evidence_;
  const std::vector<v1::Cell>& cells_;
  const std::vector<CellResults>& results_;
  const v1::Judging& judging_;
  const Comparison& comparison_;
  const Ruling& ruling_;
  const TwoSidedTest& test_;
  const Sentences& sentences_;
  // The two cells that the verdict shows.
  CellStats candidate_;
  CellStats baseline_;
  std::optional<UnequalSteps> steps_;
  bool is_halved_unequally_;
  v1::Verdict verdict_;
};

}  // namespace

void RecordRuling(const Ruling& ruling, v1::Verdict& verdict) {
  verdict.set_outcome(ruling.outcome);
  verdict.set_gave_up(ruling.gave_up);
  if (ruling.look) verdict.set_look(*ruling.look);
  if (ruling.test.obstacle) return;
  verdict.set_p_value(ruling.test.PValue());
  verdict.set_adjusted_p_value(ruling.adjusted_p_value);
  if (!ruling.margin) return;
  verdict.set_margin(*ruling.margin);
  verdict.set_equivalence_p_value(ruling.equivalence_p_value);
}

std::vector<v1::Verdict> Judge(const Evidence& evidence, std::span<const Comparison> comparisons) {
  const std::vector<std::string> axis_names = AxisNames(evidence.spec);
  const std::vector<Ruling> rulings = Rule(evidence, comparisons);
  std::vector<v1::Verdict> verdicts;
  verdicts.reserve(comparisons.size());
  for (size_t i = 0; i < comparisons.size(); ++i) {
    if (IsOverall(comparisons[i])) {
      verdicts.push_back(JudgeOverall(evidence, comparisons[i], rulings[i], verdicts));
      continue;
    }
    const Measure measure(evidence, comparisons[i]);
    const Sentences sentences(evidence, comparisons[i], measure, axis_names);
    verdicts.push_back(
        VerdictWriter(evidence, comparisons[i], measure, rulings[i], sentences).Write());
  }
  return verdicts;
}

}  // namespace fairsweep
