// Each task's part in a verdict over all of them.

#include "client/documents/charts.h"
#include "client/documents/sections.h"
#include "client/render/report_parts.h"
#include "client/render/words.h"

namespace fairsweep {
namespace {

constexpr size_t kMostTaskRows = 80;

template <typename Result>
ChartRow RowOfDifference(const std::string& label, int color, const Result& result,
                         const Scale& scale) {
  ChartRow row{.label = label,
               .color = color,
               .backdrop = ZeroMark(scale),
               .figure = FormatSigned(result.delta())};
  if (result.has_interval()) {
    row.marks += IntervalMark(scale, result.interval().low(), result.interval().high());
  }
  row.marks += MeanMark(scale, result.delta());
  return row;
}

Markup TaskPanel(const SweepView& view, const v1::Verdict& verdict) {
  const v1::Overall& overall = verdict.overall();
  std::vector<const v1::TaskResult*> tasks(overall.tasks().pointer_begin(),
                                           overall.tasks().pointer_end());
  std::ranges::stable_sort(tasks, std::greater(),
                           [](const v1::TaskResult* task) { return std::abs(task->delta()); });
  tasks.resize(std::min(tasks.size(), kMostTaskRows));
  std::ranges::stable_sort(tasks, {}, &v1::TaskResult::delta);
  Extent extent{0, 0};
  for (const v1::TaskResult* task : tasks) {
    extent.Include({std::min(task->delta(), task->interval().low()),
                    std::max(task->delta(), task->interval().high())});
  }
  const Scale scale = Scale::Around(extent);

  std::vector<ChartRow> rows = {RowOfDifference("all tasks", 1, verdict, scale)};
  for (const v1::TaskResult* task : tasks) {
    ChartRow& row = rows.emplace_back(RowOfDifference(task->task(), 0, *task, scale));
    if (task->task() == overall.carried_by()) row.remark = "carries the result";
  }
  const std::vector<std::string> names = ReportAxes(view.report());
  const std::string candidate = DescribeAxes(verdict.candidate(), names);
  const std::string tally = absl::StrFormat(
      "It wins %d, ties %d and loses %d. On a task drawn at random, its result is the better "
      "%.0f%% of the time. Differences in %s are in %s.",
      overall.wins(), overall.ties(), overall.losses(), 100 * overall.chance_of_beating(),
      verdict.metric(), ScaleWords(overall));
  return Panel(absl::StrCat(candidate, " against ", DescribeAxes(verdict.baseline(), names)),
               Html(R"({}<p class="note">{}</p>{})", RowChart(rows, scale), tally,
                    CapNote("largest", kMostTaskRows, overall.tasks_size(), "differences")));
}

}  // namespace

Section TaskSection(const SweepView& view) {
  std::vector<const v1::Verdict*> verdicts = VerdictsInOrder(view.report());
  std::erase_if(verdicts, [](const v1::Verdict* verdict) {
    return !verdict->has_overall() || !verdict->has_delta();
  });
  return {.id = "tasks",
          .title = "Tasks",
          .lead =
              "The candidate minus the baseline on each task, from the results that the verdict "
              "over all takes. Intervals are not adjusted.",
          .body = PanelsOf(verdicts, "verdicts",
                           [&](const v1::Verdict* verdict) { return TaskPanel(view, *verdict); })};
}

}  // namespace fairsweep
