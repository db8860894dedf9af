// What a verdict over all tasks hides.

#include "server/findings/checks.h"

namespace fairsweep::findings {

void CheckTasks(const Results& results, Findings& findings) {
  Cases missing("missing-tasks", "A verdict over all tasks leaves out those that one side lacks");
  Cases carried("one-task-carries",
                "Over half of a lead over all tasks is gone without one of them");
  Cases split(
      "tasks-disagree",
      "Some tasks are clearly for one side and some for the other, so no verdict holds for all");
  for (int position = results.comparison_count(); position < results.all_verdicts().size();
       ++position) {
    const v1::Verdict& verdict = results.verdict(position);
    const v1::Overall& overall = verdict.overall();
    const v1::Verdict& first = results.verdict(overall.tasks(0).verdict());
    const PairNames names = results.NamesAtAnyRate(first.candidate_cell(), first.baseline_cell());
    const std::string pair =
        absl::StrCat(names.first, " against ", names.second,
                     results.Where({verdict.setting().begin(), verdict.setting().end()}));
    const Case instance{.key = absl::StrCat(position), .verdicts = {position}};
    if (!overall.missing_tasks().empty()) {
      missing.Add(instance, [&] {
        return Account{
            absl::StrCat(pair, " lacks ",
                         ListOf({overall.missing_tasks().begin(), overall.missing_tasks().end()})),
            absl::StrCat("Train both sides on every task, or name the tasks of the claim under `",
                         verdict.across(), "` on both its sides."),
            {{"missing", overall.missing_tasks_size()}, {"tasks", overall.tasks_size()}}};
      });
    }
    if (!overall.carried_by().empty()) {
      carried.Add(instance, [&] {
        return Account{absl::StrCat(pair, " rests on ", overall.carried_by()),
                       "Claim it for that task, or if its values are simply larger give a `scale` "
                       "that evens the tasks out.",
                       {{"tasks", overall.tasks_size()}}};
      });
    }
    if (overall.tasks_disagree()) {
      split.Add(instance, [&] {
        const auto [low, high] = std::ranges::minmax(overall.tasks(), {}, &v1::TaskResult::delta);
        return Account{absl::StrCat(pair, " goes furthest one way on ", low.task(),
                                    " and the other on ", high.task()),
                       "Report the verdict of each task beside the overall one.",
                       {{"lowest_difference", low.delta()}, {"highest_difference", high.delta()}}};
      });
    }
  }
  for (const Cases* cases : {&missing, &carried, &split}) cases->Report(findings);
}

}  // namespace fairsweep::findings
