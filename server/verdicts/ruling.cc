#include "server/verdicts/ruling.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

#include "common/planning/seeds.h"

namespace fairsweep {
namespace {

// The positions of the comparisons that are corrected together.
std::vector<std::vector<size_t>> CorrectionGroups(std::span<const Comparison> comparisons,
                                                  v1::Correction correction) {
  std::map<std::pair<size_t, Axes>, std::vector<size_t>> by_key;
  for (size_t i = 0; i < comparisons.size(); ++i) {
    std::pair<size_t, Axes> key;
    if (correction == v1::CORRECTION_NONE) {
      key.first = i;
    } else if (correction == v1::CORRECTION_CLAIM && comparisons[i].claim) {
      key.first = *comparisons[i].claim;
    } else if (correction == v1::CORRECTION_CLAIM) {
      key.second = comparisons[i].setting;
    }
    by_key[key].push_back(i);
  }
  std::vector<std::vector<size_t>> groups;
  std::ranges::move(by_key | std::views::values, std::back_inserter(groups));
  return groups;
}

// A ruling with no outcome yet, and its p-values not adjusted.
Ruling Test(std::span<const Entrant> candidates, std::span<const Entrant> baselines,
            const v1::Judging& judging) {
  Ruling ruling{.contest = HoldContest(candidates, baselines)};
  const Entrant best_candidate = ruling.contest.candidate;
  const Entrant best_baseline = ruling.contest.baseline;
  if (ruling.contest.obstacle && judging.rule() == v1::RULE_TWO_SIGMA) {
    candidates = {&best_candidate, 1};  // That rule needs only the best cells.
    baselines = {&best_baseline, 1};
    ruling.contest = HoldContest(candidates, baselines);
  }
  if (ruling.contest.obstacle) return ruling;
  ruling.adjusted_p_value = ruling.contest.PValue();
  if (judging.has_margin()) {
    ruling.margin =
        judging.margin().amount() + judging.margin().share() * std::abs(best_baseline.sample.mean);
    ruling.equivalence_p_value = EquivalencePValue(candidates, baselines, *ruling.margin);
  }
  return ruling;
}

void SetOutcome(Ruling& ruling, const v1::Judging& judging) {
  const Contest& contest = ruling.contest;
  if (contest.obstacle) return;
  const Sample& leader = contest.Leader().sample;
  const Sample& trailer = contest.Trailer().sample;
  const bool differs =
      judging.rule() == v1::RULE_TWO_SIGMA
          ? !contest.Leader().diverged && trailer.mean - leader.mean > TwoSigmaBand(leader, trailer)
          : ruling.adjusted_p_value < judging.alpha();
  if (differs) {
    ruling.outcome = contest.CandidateLeads() ? v1::OUTCOME_BETTER : v1::OUTCOME_WORSE;
  } else {
    ruling.outcome = ruling.equivalence_p_value < judging.alpha() ? v1::OUTCOME_EQUIVALENT
                                                                  : v1::OUTCOME_WITHIN_NOISE;
  }
}

// Bonferroni's correction, which unlike Holm's does not depend on how the other verdicts stand.
void Decide(Ruling& ruling, double tests, const v1::Judging& judging) {
  ruling.tests = tests;
  ruling.adjusted_p_value = std::min(1.0, ruling.adjusted_p_value * tests);
  ruling.equivalence_p_value = std::min(1.0, ruling.equivalence_p_value * tests);
  SetOutcome(ruling, judging);
}

// Holm's correction, over the group's rulings that can be judged.
void DecideTogether(std::vector<Ruling*> group, const v1::Judging& judging) {
  std::erase_if(group, [](const Ruling* ruling) { return ruling->contest.obstacle.has_value(); });
  for (const auto p_value : {&Ruling::adjusted_p_value, &Ruling::equivalence_p_value}) {
    const auto raw = group | std::views::transform(p_value);
    const std::vector<double> adjusted = HolmAdjust(std::vector<double>(raw.begin(), raw.end()));
    for (size_t i = 0; i < group.size(); ++i) group[i]->*p_value = adjusted[i];
  }
  for (Ruling* ruling : group) {
    ruling->tests = static_cast<double>(group.size());
    SetOutcome(*ruling, judging);
  }
}

bool MoreSeedsCouldDecide(const Ruling& ruling) {
  const Contest& contest = ruling.contest;
  if (contest.obstacle) return contest.obstacle->kind == Obstacle::Kind::kOneSeed;
  return ruling.outcome == v1::OUTCOME_WITHIN_NOISE &&
         (!contest.Leader().diverged || contest.LeadersChallenge().champion);
}

// One comparison, with the number of each cell's seeds that it takes.
class Hearing {
 public:
  Hearing(const Evidence& evidence, const Comparison& comparison, int seed_count)
      : evidence_(evidence), comparison_(comparison), measure_(evidence, comparison) {
    for (const Side* side : {&comparison.candidate, &comparison.baseline}) {
      for (const int cell : side->cells) seed_counts_.emplace(cell, seed_count);
    }
  }

  Ruling TestSeeds() const {
    Ruling ruling =
        Test(Entrants(comparison_.candidate), Entrants(comparison_.baseline), measure_.judging);
    ruling.provisional = LacksResults();
    return ruling;
  }

  // Stops at the first look that decides, or whose seeds have not all ended. A cell that is out of
  // contention at one look gets no seeds for the next.
  Ruling TakeLooks(std::span<const int> looks, double tests, bool may_go_on) {
    for (size_t look = 0;; ++look) {
      Ruling ruling = TestSeeds();
      Decide(ruling, tests, measure_.judging);
      ruling.look = looks[look];
      if (!may_go_on || !SeedsHaveEnded() || look + 1 == looks.size() ||
          !MoreSeedsCouldDecide(ruling)) {
        return ruling;
      }
      for (const int cell : ruling.contest.contenders) seed_counts_[cell] = looks[look + 1];
      // Behind a leader that diverged, the cell that can win may be out of contention.
      if (const auto& champion = ruling.contest.LeadersChallenge().champion) {
        seed_counts_[champion->cell] = looks[look + 1];
      }
      if (!SeedsHaveEnded()) {
        ruling.seeds_wanted = seed_counts_;
        ruling.provisional = evidence_.may_grow || LacksResults();
        return ruling;
      }
    }
  }

 private:
  std::vector<Entrant> Entrants(const Side& side) const {
    std::vector<Entrant> entrants;
    entrants.reserve(side.cells.size());
    for (const int cell : side.cells) {
      const CellResults& results = measure_.results[cell];
      entrants.push_back(results.ToEntrant(cell, measure_.judging.goal(), seed_counts_.at(cell)));
      // Even a seed that was trained for another verdict shows that the cell is unstable.
      entrants.back().diverged = results.Counts().diverged() > 0;
    }
    return entrants;
  }

  bool SeedsHaveEnded() const {
    return std::ranges::all_of(seed_counts_, [&](const auto& entry) {
      return measure_.results[entry.first].HaveEnded(entry.second);
    });
  }

  bool LacksResults() const {
    return std::ranges::any_of(seed_counts_, [&](const auto& entry) {
      const v1::RunCounts runs = measure_.results[entry.first].Counts(entry.second);
      return runs.succeeded() + runs.diverged() < runs.total();
    });
  }

  const Evidence& evidence_;
  const Comparison& comparison_;
  Measure measure_;
  std::map<int, int> seed_counts_;
};

}  // namespace

std::vector<Ruling> Rule(const Evidence& evidence, std::span<const Comparison> comparisons) {
  return Rule(evidence, comparisons, Bracket(evidence, comparisons));
}

std::vector<Ruling> Rule(const Evidence& evidence, std::span<const Comparison> comparisons,
                         const Bracketing& bracketing) {
  const v1::Judging& judging = evidence.spec.judging();
  const v1::Seeds& seeds = evidence.spec.seeds();
  const std::vector<int> looks = seeds.has_range() ? LooksOf(seeds.range()) : std::vector<int>();

  std::vector<Ruling> rulings(comparisons.size());
  for (const std::vector<size_t>& group : CorrectionGroups(comparisons, judging.correction())) {
    const double tests = static_cast<double>(group.size()) * evidence.look_count;
    std::vector<Ruling*> members;
    for (const size_t i : group) {
      const bool waits = bracketing.is_pending[comparisons[i].candidate.cells.front()];
      if (looks.size() > 1) {
        rulings[i] = Hearing(evidence, comparisons[i], looks[0]).TakeLooks(looks, tests, !waits);
      } else {
        rulings[i] = Hearing(evidence, comparisons[i], CellResults::kAllSeeds).TestSeeds();
        if (evidence.look_count > 1) Decide(rulings[i], tests, judging);
      }
      rulings[i].provisional |= waits && evidence.may_grow;
      members.push_back(&rulings[i]);
    }
    if (looks.size() <= 1 && evidence.look_count == 1) DecideTogether(std::move(members), judging);
  }
  return rulings;
}

v1::Outcome OutcomeOfPair(const Entrant& candidate, const Entrant& baseline,
                          const v1::Judging& judging) {
  Ruling ruling = Test({&candidate, 1}, {&baseline, 1}, judging);
  SetOutcome(ruling, judging);
  return ruling.outcome;
}

}  // namespace fairsweep
