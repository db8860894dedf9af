#include "server/verdicts/ruling.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

#include "common/planning/across.h"
#include "common/planning/rounds.h"
#include "common/planning/seeds.h"
#include "server/verdicts/paired_rounds.h"
#include "server/verdicts/task_scores.h"

namespace fairsweep {
namespace {

// The positions of the comparisons that are corrected together. Those over all tasks keep apart.
std::vector<std::vector<size_t>> CorrectionGroups(std::span<const Comparison> comparisons,
                                                  v1::Correction correction) {
  std::map<std::pair<bool, std::pair<size_t, Axes>>, std::vector<size_t>> by_key;
  for (size_t i = 0; i < comparisons.size(); ++i) {
    std::pair<size_t, Axes> key;
    if (correction == v1::CORRECTION_NONE) {
      key.first = i;
    } else if (correction == v1::CORRECTION_CLAIM && comparisons[i].claim) {
      key.first = *comparisons[i].claim;
    } else if (correction == v1::CORRECTION_CLAIM) {
      key.second = comparisons[i].condition;
    }
    by_key[{IsOverall(comparisons[i]), key}].push_back(i);
  }
  std::vector<std::vector<size_t>> groups;
  std::ranges::move(by_key | std::views::values, std::back_inserter(groups));
  return groups;
}

// A ruling with no outcome yet, and its p-values not adjusted.
Ruling Test(SideStats candidates, SideStats baselines, const v1::Judging& judging) {
  Ruling ruling{.test = TestSides(candidates, baselines)};
  if (ruling.test.obstacle && judging.rule() == v1::RULE_TWO_SIGMA) {
    // That rule needs only the best cells.
    for (SideStats* side : {&candidates, &baselines}) *side = SideStats({side->best}, false);
    ruling.test = TestSides(candidates, baselines);
  }
  if (ruling.test.obstacle) return ruling;
  ruling.adjusted_p_value = ruling.test.PValue();
  if (judging.has_margin()) {
    ruling.margin =
        judging.margin().amount() + judging.margin().share() * std::abs(baselines.best.sample.mean);
    ruling.equivalence_p_value = EquivalencePValue(candidates, baselines, *ruling.margin);
  }
  return ruling;
}

void SetOutcome(Ruling& ruling, const v1::Judging& judging) {
  const TwoSidedTest& test = ruling.test;
  if (test.obstacle) return;
  const Sample& leader = test.Leader().sample;
  const Sample& trailer = test.Trailer().sample;
  const bool differs =
      judging.rule() == v1::RULE_TWO_SIGMA && !ruling.is_on_ranks
          ? !test.Leader().diverged && trailer.mean - leader.mean > TwoSigmaBand(leader, trailer)
          : ruling.adjusted_p_value < judging.alpha();
  if (differs) {
    ruling.outcome = test.CandidateLeads() ? v1::OUTCOME_BETTER : v1::OUTCOME_WORSE;
  } else {
    ruling.outcome = ruling.equivalence_p_value < judging.alpha() ? v1::OUTCOME_EQUIVALENT
                                                                  : v1::OUTCOME_WITHIN_NOISE;
  }
}

// Bonferroni's correction, which unlike Holm's does not depend on how the other verdicts stand.
void Decide(Ruling& ruling, double tests, const v1::Judging& judging) {
  ruling.test_count = tests;
  ruling.adjusted_p_value = std::min(1.0, ruling.adjusted_p_value * tests);
  ruling.equivalence_p_value = std::min(1.0, ruling.equivalence_p_value * tests);
  SetOutcome(ruling, judging);
}

// Holm's correction, over the group's rulings that can be judged.
void DecideTogether(std::vector<Ruling*> group, const v1::Judging& judging, bool awaits_runs) {
  // Between these bounds it turns on how the others come out.
  const auto may_turn = [&](double p_value) {
    return p_value < judging.alpha() &&
           p_value * static_cast<double>(group.size()) >= judging.alpha();
  };
  for (Ruling* ruling : group) {
    ruling->provisional |=
        awaits_runs && judging.rule() != v1::RULE_TWO_SIGMA &&
        (may_turn(ruling->adjusted_p_value) || may_turn(ruling->equivalence_p_value));
  }
  std::erase_if(group, [](const Ruling* ruling) { return ruling->test.obstacle.has_value(); });
  for (const auto p_value : {&Ruling::adjusted_p_value, &Ruling::equivalence_p_value}) {
    const auto raw = group | std::views::transform(p_value);
    const std::vector<double> adjusted = HolmAdjust(std::vector<double>(raw.begin(), raw.end()));
    for (size_t i = 0; i < group.size(); ++i) group[i]->*p_value = adjusted[i];
  }
  for (Ruling* ruling : group) {
    ruling->test_count = static_cast<double>(group.size());
    SetOutcome(*ruling, judging);
  }
}

bool MoreSeedsCouldDecide(const Ruling& ruling) {
  const TwoSidedTest& test = ruling.test;
  if (test.obstacle) return test.obstacle->kind == Obstacle::Kind::kOneSeed;
  return ruling.outcome == v1::OUTCOME_WITHIN_NOISE &&
         (!test.Leader().diverged || test.LeadersTest().winner);
}

// One comparison, with the number of each cell's seeds that it takes.
class SequentialTest {
 public:
  SequentialTest(const Evidence& evidence, const Comparison& comparison, int seed_count)
      : evidence_(evidence), comparison_(comparison), measure_(evidence, comparison) {
    for (const Side* side : {&comparison.candidate, &comparison.baseline}) {
      for (const int cell : side->cells) seed_counts_.emplace(cell, seed_count);
    }
  }

  Ruling TestSeeds() const {
    if (IsOverall(comparison_)) return TestTasks();
    if (IsTuned(evidence_.spec)) return TestRounds();
    Ruling ruling =
        Test(SideOf(comparison_.candidate), SideOf(comparison_.baseline), measure_.judging);
    TwoSidedTest& test = ruling.test;
    if (!test.obstacle &&
        measure_.results[test.candidate.cell].IsTwinOf(measure_.results[test.baseline.cell])) {
      test.obstacle = {Obstacle::Kind::kIdentical, test.candidate.cell};
    }
    ruling.provisional = LacksResults();
    return ruling;
  }

  // Stops at the first look that decides, or whose seeds have not all ended. A cell that is out of
  // contention at one look gets no seeds for the next.
  Ruling TakeLooks(std::span<const int> looks, double verdicts, bool may_go_on) {
    const auto tests = [&](bool is_last) {
      return verdicts * PriceOfLook(evidence_.spec, evidence_.look_count, is_last);
    };
    for (size_t look = 0;; ++look) {
      const bool is_last = look + 1 == looks.size();
      Ruling ruling = TestSeeds();
      Decide(ruling, tests(is_last), measure_.judging);
      ruling.look = looks[look];
      if (!may_go_on || !SeedsHaveEnded() || is_last || !MoreSeedsCouldDecide(ruling)) {
        return ruling;
      }
      for (const int cell : ruling.test.contenders) seed_counts_[cell] = looks[look + 1];
      // Behind a leader that diverged, the cell that can win may be out of contention.
      if (const auto& winner = ruling.test.LeadersTest().winner) {
        seed_counts_[winner->cell] = looks[look + 1];
      }
      // Seeds that were trained for other verdicts are free, so giving up does not refuse them.
      if (SeedsHaveEnded()) continue;
      ruling.gave_up = IsHopeless(ruling.test, 1.0 * looks.back() / looks[look], tests(true));
      if (!ruling.gave_up) ruling.seeds_wanted = seed_counts_;
      ruling.provisional |= evidence_.may_grow || (!ruling.gave_up && LacksResults());
      return ruling;
    }
  }

 private:
  // Every cell takes part in every look.
  Ruling TestTasks() const {
    const int count = seed_counts_.begin()->second;
    const TaskScores scores(evidence_, comparison_, measure_, count);
    auto [candidate, baseline] = scores.Sides();
    Ruling ruling = Test(std::move(candidate), std::move(baseline), scores.judging);
    if (scores.tasks_are_sample) {
      ruling = {.test = scores.TestRanks(), .is_on_ranks = true};
      ruling.adjusted_p_value = ruling.test.PValue();
    }
    TwoSidedTest& test = ruling.test;
    test.contenders = CellsOf(comparison_);
    if (scores.obstacle) test.obstacle = scores.obstacle;
    if (!test.obstacle && IsTuned(evidence_.spec) &&
        std::ranges::all_of(test.contenders,
                            [&](int cell) { return IgnoresSeeds(evidence_, cell, count); })) {
      test.obstacle = {Obstacle::Kind::kNoSpread, test.candidate.cell};
    }
    ruling.provisional = LacksResults();
    return ruling;
  }

  // Every cell takes part in every round.
  Ruling TestRounds() const {
    const int count = seed_counts_.begin()->second;
    const PairedRounds rounds(evidence_, comparison_, measure_, count);
    auto [candidate, baseline] = PairedSides(rounds.candidate, rounds.baseline);
    Ruling ruling = Test(std::move(candidate), std::move(baseline), measure_.judging);
    TwoSidedTest& test = ruling.test;
    test.contenders = CellsOf(comparison_);
    if (!test.obstacle && rounds.candidate.scores == rounds.baseline.scores) {
      test.obstacle = {Obstacle::Kind::kIdentical, test.candidate.cell};
    }
    // Two fixed streams of random numbers differ in every round.
    if (!test.obstacle && IgnoresSeeds(evidence_, test.candidate.cell, count) &&
        IgnoresSeeds(evidence_, test.baseline.cell, count)) {
      test.obstacle = {Obstacle::Kind::kNoSpread, test.candidate.cell};
    }
    // The side to blame for too few pairs is the one with fewer scores.
    const auto scores = [&](int cell) { return measure_.results[cell].Counts(count).succeeded(); };
    if (test.obstacle && scores(test.baseline.cell) < scores(test.candidate.cell)) {
      test.obstacle->cell = test.baseline.cell;
    }
    ruling.provisional = LacksResults();
    return ruling;
  }

  SideStats SideOf(const Side& side) const {
    std::vector<CellStats> cell_stats;
    cell_stats.reserve(side.cells.size());
    for (const int cell : side.cells) {
      cell_stats.push_back(measure_.StatsOf(cell, seed_counts_.at(cell)));
    }
    return {std::move(cell_stats), measure_.PicksElsewhere()};
  }

  // Whether the last look, with `growth` times the seeds, is unlikely to show a difference. Seeds
  // can still show equivalence, so a verdict with a margin is never given up.
  bool IsHopeless(const TwoSidedTest& test, double growth, double tests) const {
    constexpr double kLeastHope = 0.1;
    const v1::Judging& judging = measure_.judging;
    if (evidence_.spec.judging().look_rule() != v1::LOOK_RULE_LAST_HALF || test.obstacle ||
        judging.has_margin() || judging.rule() == v1::RULE_TWO_SIGMA) {
      return false;
    }
    const double level = judging.alpha() / (tests * test.LeadersTest().tries);
    const auto has_hope = [&](const CellStats& a, const CellStats& b) {
      return WelchTest::IsPossible(a.tested, b.tested) &&
             WelchTest(a.tested, b.tested).ChanceOfPassingLater(growth, level) >= kLeastHope;
    };
    const OneSidedTest& one_sided = test.LeadersTest();
    return !has_hope(test.candidate, test.baseline) &&
           !(one_sided.winner && has_hope(*one_sided.winner, *one_sided.hardest_rival));
  }

  // Steering reads the sweep's own metric before the others, so a run may have ended in between.
  bool SeedsHaveEnded() const {
    return std::ranges::all_of(seed_counts_, [&](const auto& entry) {
      return evidence_.results[entry.first].HaveEnded(entry.second) &&
             measure_.results[entry.first].HaveEnded(entry.second);
    });
  }

  bool LacksResults() const {
    return std::ranges::any_of(seed_counts_, [&](const auto& entry) {
      const auto lacks = [&](const std::vector<CellResults>& results) {
        const v1::RunCounts runs = results[entry.first].Counts(entry.second);
        return runs.succeeded() + runs.diverged() < runs.total();
      };
      return lacks(measure_.results) || lacks(measure_.picking_results) ||
             (IsTuned(evidence_.spec) && LacksTrials(evidence_, entry.first, entry.second));
    });
  }

  const Evidence& evidence_;
  const Comparison& comparison_;
  Measure measure_;
  std::map<int, int> seed_counts_;
};

// A round that was trained for another verdict shows that a winner is unstable, too. The looks do
// not heed it, or the rounds that they ask for would depend on which ended first.
void HeedLaterRounds(const Evidence& evidence, const Comparison& comparison, Ruling& ruling) {
  if (!IsWin(ruling.outcome)) return;
  const Measure measure(evidence, comparison);
  TwoSidedTest& test = ruling.test;
  const auto has_diverged = [&](const auto& all) {
    return (test.CandidateLeads() ? all.candidate : all.baseline).diverged;
  };
  if (!(IsOverall(comparison) ? has_diverged(TaskScores(evidence, comparison, measure))
                              : has_diverged(PairedRounds(evidence, comparison, measure)))) {
    return;
  }
  (test.CandidateLeads() ? test.candidate : test.baseline).diverged = true;
  test.better = test.worse = {};
  ruling.adjusted_p_value = 1;
  ruling.outcome = v1::OUTCOME_WITHIN_NOISE;
}

}  // namespace

std::vector<Ruling> Rule(const Evidence& evidence, std::span<const Comparison> comparisons,
                         const std::set<int>& pending_cells) {
  const v1::Judging& judging = evidence.spec.judging();
  const std::vector<int> looks = LooksOf(evidence.spec);

  std::vector<Ruling> rulings(comparisons.size());
  for (const std::vector<size_t>& group : CorrectionGroups(comparisons, judging.correction())) {
    const auto verdicts = static_cast<double>(group.size());
    std::vector<Ruling*> members;
    bool awaits_runs = false;
    for (const size_t i : group) {
      const bool waits = std::ranges::any_of(
          comparisons[i].candidate.cells, [&](int cell) { return pending_cells.contains(cell); });
      if (looks.size() > 1) {
        rulings[i] =
            SequentialTest(evidence, comparisons[i], looks[0]).TakeLooks(looks, verdicts, !waits);
      } else {
        rulings[i] = SequentialTest(evidence, comparisons[i], CellResults::kAllSeeds).TestSeeds();
        if (evidence.look_count > 1) Decide(rulings[i], verdicts * evidence.look_count, judging);
      }
      rulings[i].provisional |= waits && evidence.may_grow;
      if (IsTuned(evidence.spec)) HeedLaterRounds(evidence, comparisons[i], rulings[i]);
      members.push_back(&rulings[i]);
      awaits_runs |= (waits && evidence.may_grow) ||
                     std::ranges::any_of(CellsOf(comparisons[i]), [&](int cell) {
                       return Outstanding(evidence.results[cell].Counts()) > 0;
                     });
    }
    if (looks.size() <= 1 && evidence.look_count == 1) {
      DecideTogether(std::move(members), judging, awaits_runs);
    }
  }
  return rulings;
}

v1::Outcome OutcomeOfPair(const CellStats& candidate, const CellStats& baseline,
                          const v1::Judging& judging) {
  Ruling ruling = Test({{candidate}, false}, {{baseline}, false}, judging);
  SetOutcome(ruling, judging);
  return ruling.outcome;
}

}  // namespace fairsweep
