#include <cmath>

#include "common/base/text.h"
#include "common/planning/rounds.h"
#include "common/wording/cells.h"
#include "server/report/report.h"
#include "server/report/sentences.h"
#include "server/verdicts/lengths.h"
#include "server/verdicts/task_scores.h"

namespace fairsweep {
namespace {

// With ties as halves.
double ChanceOfBeating(std::span<const double> ours, std::vector<double> theirs) {
  std::ranges::sort(theirs);
  double beaten = 0;
  for (const double score : ours) {
    const auto level = std::ranges::equal_range(theirs, score);
    beaten +=
        static_cast<double>(theirs.end() - level.end()) + static_cast<double>(level.size()) / 2;
  }
  return beaten / static_cast<double>(ours.size() * theirs.size());
}

class OverallWriter {
 public:
  OverallWriter(const Evidence& evidence, const Comparison& comparison, const Ruling& ruling)
      : evidence_(evidence),
        comparison_(comparison),
        ruling_(ruling),
        test_(ruling.test),
        measure_(evidence, comparison),
        scores_(evidence, comparison, measure_, ruling.look.value_or(CellResults::kAllSeeds)),
        sign_(Orientation(scores_.judging.goal())),
        candidate_(NameOfJoinedSide(evidence, comparison.candidate, comparison.baseline)),
        baseline_(NameOfJoinedSide(evidence, comparison.baseline, comparison.candidate)),
        overall_(*verdict_.mutable_overall()) {}

  v1::Verdict Write(std::span<const v1::Verdict> on_each) && {
    SetSides();
    RecordRuling(ruling_, verdict_);

    if (scores_.is_tuned) verdict_.set_rounds(test_.candidate.sample.n);
    if (test_.obstacle) {
      verdict_.set_reason(Explain(*test_.obstacle));
    } else {
      SetFigures();
    }
    SetTasks(on_each);
    SetCaveats(on_each);
    verdict_.set_summary(Summarize());
    return std::move(verdict_);
  }

 private:
  Comparison OnTask(const Part& part) const {
    return {comparison_.claim, {}, {.cells = part.candidate}, {.cells = part.baseline}};
  }
  const std::string& TaskOf(int cell) const {
    return evidence_.cells[cell].axes().at(verdict_.across());
  }
  std::string Replicate() const {
    return scores_.in_pairs ? "pair of seeds" : ReplicateOf(evidence_.spec);
  }

  void SetSides() {
    verdict_.set_across(evidence_.spec.judging().across());
    verdict_.set_metric(scores_.judging.metric());
    verdict_.set_select_by(measure_.criteria.picking.metric);
    if (comparison_.claim) verdict_.set_claim(*comparison_.claim);
    verdict_.mutable_setting()->insert(comparison_.condition.begin(), comparison_.condition.end());
    const std::vector<int>& ours = comparison_.candidate.cells;
    const std::vector<int>& theirs = comparison_.baseline.cells;
    for (const auto& [axis, value] : SharedAxes(evidence_.cells, ours)) {
      (*verdict_.mutable_candidate())[axis] = value;
    }
    for (const auto& [axis, value] : SharedAxes(evidence_.cells, theirs)) {
      (*verdict_.mutable_baseline())[axis] = value;
    }
    verdict_.mutable_candidate_cells()->Assign(ours.begin(), ours.end());
    verdict_.mutable_baseline_cells()->Assign(theirs.begin(), theirs.end());
    verdict_.set_candidate_cell(ours.front());
    verdict_.set_baseline_cell(theirs.front());
    overall_.set_scale(scores_.scale);
    overall_.set_signed_rank(scores_.tasks_are_sample);
    overall_.set_in_pairs(scores_.in_pairs);
    overall_.mutable_missing_tasks()->Assign(comparison_.missing.begin(),
                                             comparison_.missing.end());
  }

  std::string Explain(const Obstacle& obstacle) const {
    using enum Obstacle::Kind;
    const bool is_ours = std::ranges::binary_search(comparison_.candidate.cells, obstacle.cell);
    const std::string& name = is_ours ? candidate_ : baseline_;
    const SideOnTasks& side = is_ours ? scores_.candidate : scores_.baseline;
    switch (obstacle.kind) {
      case kOffScale:
        return absl::StrCat(name, " has a value on ", TaskOf(obstacle.cell),
                            " that has no logarithm; give another `scale`");
      case kMixedUnits:
        return absl::StrCat(TaskOf(obstacle.cell),
                            " seems to be in shares and others in percent; write them alike, or "
                            "give each its range under `scale`");
      case kFewTasks:
        return scores_.tasks_are_sample ? "with one result each, it takes six tasks"
                                        : "the sides share only one task";
      case kOneTask:
        return absl::StrCat("every task has the same results; does ", verdict_.across(),
                            " reach the program?");
      case kUnscoredPick:
        return absl::StrCat(
            "on ", TaskOf(obstacle.cell),
            " a side has several cells to pick from, and no seeds to score its pick on; keep one "
            "cell a side, or pick by a validation metric among as many on each");
      case kNoSpread:
        return "the seeds show no spread on either side";
      case kIdentical:
        return "both have the same results";
      case kNothingFinite:
      case kOneSeed:
        break;
    }
    if (scores_.tasks_are_sample) return name + " lacks a result on some task";
    if (scores_.in_pairs && side.possible < 2) {
      return "each task's cell is picked on one seed and scored on another, which takes at least 4 "
             "seeds in every cell";
    }
    return absl::StrCat(side.replicates.empty() ? "no " : "only one ", Replicate(),
                        scores_.is_tuned ? " of both" : " of " + name,
                        " has a result on every task");
  }

  void SetFigures() {
    const Sample& ours = test_.candidate.tested;
    const Sample& theirs = test_.baseline.tested;
    const double delta = sign_ * (scores_.tasks_are_sample
                                      ? HodgesLehmann(scores_.Differences())
                                      : test_.candidate.sample.mean - test_.baseline.sample.mean);
    verdict_.set_delta(delta);
    if (scores_.scale == v1::SCALE_KIND_LOG) verdict_.set_relative_delta(std::expm1(delta));
    if (scores_.tasks_are_sample && !IsWin(ruling_.outcome) &&
        std::ldexp(ruling_.test_count, 1 - static_cast<int>(comparison_.parts.size())) >=
            scores_.judging.alpha()) {
      verdict_.set_reason(
          "these tasks are too few for so many comparisons; name fewer under `compare`");
    }
    if (!WelchTest::IsPossible(ours, theirs)) return;
    const WelchTest test(ours, theirs);
    *verdict_.mutable_interval() = IntervalOf(test);
    verdict_.set_degrees_of_freedom(test.degrees_of_freedom());
    if (test_.Leader().diverged) {
      verdict_.set_reason(absl::StrCat(test_.CandidateLeads() ? candidate_ : baseline_,
                                       " has diverged on some task and so cannot win"));
      return;
    }
    const double level = scores_.judging.alpha() / ruling_.test_count;
    verdict_.set_detectable_gap(DetectableGap(ours, theirs, scores_.judging.rule(), level));
    if (ruling_.outcome != v1::OUTCOME_WITHIN_NOISE) return;
    if (const auto more =
            SeedsToSettle(ours, theirs, scores_.judging.rule(), level, ruling_.margin)) {
      verdict_.set_seeds_to_settle(*more * (scores_.in_pairs ? 2 : 1));
    }
  }

  v1::Interval IntervalOf(const WelchTest& test) const {
    v1::Interval interval;
    interval.set_low(sign_ * test.delta() - test.Margin(scores_.judging.alpha()));
    interval.set_high(sign_ * test.delta() + test.Margin(scores_.judging.alpha()));
    return interval;
  }

  void SetTasks(std::span<const v1::Verdict> on_each) {
    const auto count = static_cast<double>(comparison_.parts.size());
    const bool has_scores =
        !scores_.candidate.replicates.empty() && !scores_.baseline.replicates.empty();
    std::set<bool> clear_directions;
    double chance = 0;
    for (size_t i = 0; i < comparison_.parts.size(); ++i) {
      const Part& part = comparison_.parts[i];
      v1::TaskResult& task = *overall_.add_tasks();
      task.set_task(part.value);
      task.set_verdict(part.position);
      bool wins = on_each[part.position].outcome() == v1::OUTCOME_BETTER;
      bool loses = on_each[part.position].outcome() == v1::OUTCOME_WORSE;
      if (has_scores) {
        const auto [ours, theirs] = scores_.Sides(i);
        const double lag = ours.best.sample.mean - theirs.best.sample.mean;
        task.set_delta(sign_ * lag);
        chance +=
            ChanceOfBeating(scores_.candidate.singles[i], scores_.baseline.singles[i]) / count;
        if (scores_.tasks_are_sample) std::tie(wins, loses) = std::pair(lag < 0, lag > 0);
        if (WelchTest::IsPossible(ours.best.tested, theirs.best.tested)) {
          const WelchTest test(ours.best.tested, theirs.best.tested);
          *task.mutable_interval() = IntervalOf(test);
          if (std::abs(lag) > test.Margin(2 * scores_.judging.alpha() / count)) {
            clear_directions.insert(lag < 0);
          }
        }
      }
      overall_.set_wins(overall_.wins() + (wins ? 1 : 0));
      overall_.set_losses(overall_.losses() + (loses ? 1 : 0));
    }
    overall_.set_ties(overall_.tasks_size() - overall_.wins() - overall_.losses());
    overall_.set_tasks_disagree(clear_directions.size() == 2);
    if (has_scores) overall_.set_chance_of_beating(chance);
    if (!IsWin(ruling_.outcome)) return;
    if (scores_.tasks_are_sample) {
      // A few large losses can outweigh many small wins.
      overall_.set_tasks_disagree((Sample::Of(scores_.Differences()).mean < 0) !=
                                  test_.CandidateLeads());
      return;
    }
    const auto share = [&](const v1::TaskResult& task) {
      return task.delta() / (count * verdict_.delta());
    };
    const v1::TaskResult& largest = *std::ranges::max_element(overall_.tasks(), {}, share);
    if ((1 - share(largest)) * count / (count - 1) < 0.5) overall_.set_carried_by(largest.task());
  }

  void SetCaveats(std::span<const v1::Verdict> on_each) {
    if (!comparison_.missing.empty()) {
      verdict_.add_caveats(
          absl::StrCat("without ", ListOf(comparison_.missing), ", which one side lacks"));
    }
    if (!overall_.carried_by().empty()) {
      verdict_.add_caveats(overall_.carried_by() + " carries the result");
    }
    if (overall_.tasks_disagree()) {
      verdict_.add_caveats(scores_.tasks_are_sample ? "the mean over the tasks goes the other way"
                                                    : "the tasks disagree");
    }
    if (scores_.candidate.is_unmatched || scores_.baseline.is_unmatched) {
      verdict_.add_caveats("tasks share no seeds, so their luck is taken to go together");
    }
    for (const auto& [side, name] :
         {std::pair(&scores_.candidate, &candidate_), {&scores_.baseline, &baseline_}}) {
      const auto lost = side->possible - std::ssize(side->replicates);
      if (lost > 0 && !scores_.is_tuned && !test_.obstacle) {
        verdict_.add_caveats(absl::StrCat(*name, ": ", lost, " of ", side->possible,
                                          scores_.in_pairs ? " pairs of seeds" : " seeds",
                                          side->diverged ? " diverged or lack a result on some task"
                                                         : " lack a result on some task"));
      }
    }
    std::vector<std::string> open_tasks;
    for (const Part& part : comparison_.parts) {
      if (on_each[part.position].provisional()) open_tasks.push_back(part.value);
    }
    // Its own runs may have ended while those of single tasks go on, which cannot change it.
    const bool is_doubted = std::ranges::any_of(comparison_.parts, [&](const Part& part) {
      const Comparison own = OnTask(part);
      const auto steps = FindUnequalSteps(evidence_, own);
      return (steps && !steps->stopped_early) ||
             FindUnequalHalving(evidence_, own, ruling_.outcome);
    });
    verdict_.set_provisional(ruling_.provisional || is_doubted || !comparison_.missing.empty());
    if ((ruling_.provisional || is_doubted) && !open_tasks.empty()) {
      verdict_.add_caveats(
          absl::StrCat(is_doubted ? "runs are of unequal lengths on " : "results are missing on ",
                       is_doubted ? "some task" : ListOf(open_tasks)));
    }
  }

  std::string RelationOnScale() const {
    if (verdict_.has_delta() && verdict_.delta() == 0 && IsWin(ruling_.outcome)) {
      return "is on the typical task level with";
    }
    return Relation(verdict_, scores_.scale == v1::SCALE_KIND_RANGES ? " of a task's range" : "");
  }

  std::string Summarize() const {
    const std::vector<std::string> axis_names = AxisNames(evidence_.spec);
    std::string text = absl::StrCat("over ", Plural(overall_.tasks_size(), "task"), ", ",
                                    candidate_, " ", RelationOnScale(), " ", baseline_,
                                    measure_.is_own ? " in " + verdict_.metric() : "",
                                    DescribeCondition(comparison_.condition, axis_names));
    if (scores_.is_tuned) {
      const Comparison first = OnTask(comparison_.parts.front());
      text += Sentences(evidence_, first, measure_, axis_names).Budgets(verdict_.rounds());
    }
    if (scores_.in_pairs) text += ", with each task's cell picked on one seed";
    if (const size_t ours = comparison_.candidate.cells.size(),
        theirs = comparison_.baseline.cells.size();
        scores_.in_pairs && ours != theirs) {
      absl::StrAppend(&text, ", from ", ours, " cells against ", theirs);
    }
    absl::StrAppend(&text, ": ", Conclusion(verdict_, scores_.judging.rule()));
    if (!test_.obstacle) {
      absl::StrAppend(&text, "; it wins ", overall_.wins(), ", ties ", overall_.ties(),
                      " and loses ", overall_.losses());
    }
    return text + CaveatsInBrackets(verdict_);
  }

  const Evidence& evidence_;
  const Comparison& comparison_;
  const Ruling& ruling_;
  const TwoSidedTest& test_;
  Measure measure_;
  TaskScores scores_;
  double sign_;
  std::string candidate_;
  std::string baseline_;
  v1::Verdict verdict_;
  v1::Overall& overall_;
};

}  // namespace

v1::Verdict JudgeOverall(const Evidence& evidence, const Comparison& comparison,
                         const Ruling& ruling, std::span<const v1::Verdict> on_each) {
  return OverallWriter(evidence, comparison, ruling).Write(on_each);
}

}  // namespace fairsweep
