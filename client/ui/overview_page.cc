#include "client/render/words.h"
#include "client/ui/curves.h"
#include "client/ui/sweep_parts.h"
#include "common/base/text.h"
#include "common/rpc/protocol.h"

namespace fairsweep::ui {
namespace {

constexpr int kMostRunningDrawn = 16;
constexpr int kMostEndedDrawn = 32;
constexpr int kMostFailuresRead = 200;

// An error with its numbers left out, so that runs which fail alike at other steps go together.
std::string CauseOf(const v1::Run& run) {
  std::string cause = Headline(run.error(), 300);
  std::erase_if(cause, absl::ascii_isdigit);
  return cause;
}

absl::StatusOr<Section> FailureSection(Source& source, const Place& place, const LiveSweep& live) {
  constexpr size_t kMostLinks = 6;
  const int failed = live.sweep().run_counts().failed();
  if (failed == 0) return Section();
  v1::ListRunsRequest request;
  request.set_sweep(live.sweep().id());
  request.mutable_filter()->add_states(v1::RUN_STATE_FAILED);
  request.set_page_size(kMostFailuresRead);
  ASSIGN_OR_RETURN(const auto* list,
                   source.Ask(&Api::ListRuns, request,
                              absl::StrCat(failed, " ", live.standing.report_number())));
  std::map<std::string, std::vector<const v1::Run*>> by_cause;
  for (const v1::Run& run : list->runs()) by_cause[CauseOf(run)].push_back(&run);
  const auto all = std::views::values(by_cause);
  std::vector groups(all.begin(), all.end());
  std::ranges::stable_sort(groups, std::greater(), [](const auto& runs) { return runs.size(); });

  Markup items;
  for (const std::vector<const v1::Run*>& runs : First(kMostRows, groups)) {
    Markup links;
    for (const v1::Run* run : First(kMostLinks, runs)) {
      links += Html(R"(<a href="{}">{}</a>)", place.Link(PathOf(*run)), Name(DescribeRun(*run)));
    }
    if (runs.size() > kMostLinks) {
      links += Html("<span>and {} more</span>", runs.size() - kMostLinks);
    }
    items += Html(R"(<li><b>{}</b><div><p class="cause">{}</p><p class="links">{}</p></div></li>)",
                  Plural(std::ssize(runs), "run"), Headline(runs[0]->error(), 300), links);
  }
  return Section{
      .id = "failures",
      .title = "Failures",
      .body = Html(R"(<ol class="failures">{}</ol>{}{})", items,
                   CapNote("most common", kMostRows, groups.size(), "causes"),
                   CapNote("first", list->runs_size(), list->next_page_token().empty() ? 0 : failed,
                           "failed runs"))};
}

// Picks the runs whose curves are drawn: those in progress, and the latest of their cells and of
// the leading cells, as far as there are colors.
class RunPicker {
 public:
  RunPicker(Source& source, const Place& place, const LiveSweep& live, const SweepView& view)
      : source_(source), live_(live), view_(view), chosen_(ChosenAxes(place)) {}

  absl::StatusOr<std::vector<v1::Run>> Pick() {
    ASSIGN_OR_RETURN(const std::vector<v1::Run> running, Running());
    ASSIGN_OR_RETURN(
        std::vector<v1::Run> * runs,
        source_.Cached<std::vector<v1::Run>>(Key(), live_.RunsVersion(), [&] { return Ended(); }));
    // A run stays in that list until it is made anew, so that its curve does not blink as it ends.
    for (v1::Run& run : *runs) {
      if (run.state() == v1::RUN_STATE_RUNNING) run.clear_state();
    }
    for (const v1::Run& run : running) {
      const auto known = std::ranges::find(*runs, run.id(), &v1::Run::id);
      (known == runs->end() ? runs->emplace_back() : *known) = run;
    }
    std::ranges::stable_sort(*runs, {}, &v1::Run::cell_index);
    return *runs;
  }

  // A cell keeps its color for as long as it is shown, and has the report's if that is free.
  std::map<int, int> Colors(const std::vector<v1::Run>& runs) {
    auto& colors = source_.Kept<std::map<int, int>>(Key());
    std::erase_if(colors, [&](const auto& entry) {
      return std::ranges::count(runs, entry.first, &v1::Run::cell_index) == 0;
    });
    for (const v1::Run& run : runs) {
      const auto cell = static_cast<size_t>(run.cell_index());
      int color = cell < view_.cells().size() ? view_.ColorOf(*view_.cells()[cell]) : 0;
      for (int i = 0; i < kColorCount && std::ranges::count(std::views::values(colors), color) > 0;
           ++i) {
        color = (color + 1) % kColorCount;
      }
      colors.emplace(run.cell_index(), color);
    }
    return colors;
  }

 private:
  std::string Key() const {
    return absl::StrCat(live_.sweep().id(), "\n",
                        absl::StrJoin(chosen_, "\n", absl::PairFormatter("=")));
  }

  bool IsChosen(const AxisMap& axes) const {
    return std::ranges::all_of(chosen_, [&](const auto& choice) {
      return axes.contains(choice.first) && axes.at(choice.first) == choice.second;
    });
  }

  bool Admit(int cell) {
    if (cells_.size() < kColorCount) cells_.insert(cell);
    return cells_.contains(cell);
  }

  absl::StatusOr<std::vector<v1::Run>> Running() {
    std::vector<v1::Run> runs;
    if (live_.sweep().run_counts().running() == 0) return runs;
    v1::ListRunsRequest request;
    request.set_sweep(live_.sweep().id());
    request.mutable_filter()->add_states(v1::RUN_STATE_RUNNING);
    request.set_page_size((chosen_.empty() ? 1 : 8) * kMostRunningDrawn);
    ASSIGN_OR_RETURN(const auto list, source_.session().Call(&Api::ListRuns, request));
    for (const v1::Run& run : list.runs()) {
      if (runs.size() < kMostRunningDrawn && IsChosen(run.axes()) && Admit(run.cell_index())) {
        runs.push_back(run);
      }
    }
    return runs;
  }

  absl::StatusOr<std::vector<v1::Run>> Ended() {
    // Each side's best comes before the second best of any.
    for (CellList cells : {view_.featured(), view_.cells()}) {
      std::ranges::stable_sort(cells, std::bind_front(&SweepView::IsBetter, &view_));
      for (const v1::CellSummary* cell : cells) {
        const v1::RunCounts& counts = cell->run_counts();
        if (IsChosen(cell->axes()) &&
            (counts.queued() < counts.total() || view_.cells().size() <= kColorCount)) {
          Admit(cell->index());
        }
      }
    }
    std::vector<v1::Run> runs;
    for (const int cell : cells_) {
      v1::ListRunsRequest request;
      request.set_sweep(live_.sweep().id());
      request.mutable_filter()->add_cells(cell);
      for (const v1::RunState state :
           {v1::RUN_STATE_SUCCEEDED, v1::RUN_STATE_DIVERGED, v1::RUN_STATE_FAILED,
            v1::RUN_STATE_PRUNED, v1::RUN_STATE_HALTED}) {
        request.mutable_filter()->add_states(state);
      }
      request.mutable_order()->set_descending(true);
      request.set_page_size((view_.report().has_tuning() ? 2 : 1) * kMostEndedDrawn /
                            static_cast<int>(cells_.size()));
      ASSIGN_OR_RETURN(const auto list, source_.session().Call(&Api::ListRuns, request));
      runs.insert(runs.end(), list.runs().rbegin(), list.runs().rend());
      RETURN_IF_ERROR(AddStopped(request, runs));
    }
    return runs;
  }

  // Runs that were cancelled or paused on their way, with their latest attempts.
  absl::Status AddStopped(v1::ListRunsRequest request, std::vector<v1::Run>& runs) {
    const bool is_paused = live_.sweep().state() == v1::SWEEP_STATE_PAUSED;
    if (!is_paused && live_.sweep().run_counts().cancelled() == 0) return absl::OkStatus();
    request.mutable_filter()->clear_states();
    request.mutable_filter()->add_states(is_paused ? v1::RUN_STATE_QUEUED
                                                   : v1::RUN_STATE_CANCELLED);
    request.mutable_order()->set_key("attempts");
    ASSIGN_OR_RETURN(const auto list, source_.session().Call(&Api::ListRuns, request));
    for (v1::Run run : list.runs()) {
      if (run.attempt_count() == 0) break;
      ASSIGN_OR_RETURN(const auto found, source_.session().GetRun(run.id(), /*sweep=*/""));
      if (found.attempts().empty()) continue;
      const v1::Attempt& latest = *found.attempts().rbegin();
      run.set_attempt(latest.number());
      *run.mutable_metrics() = latest.metrics();
      runs.push_back(std::move(run));
    }

    return absl::OkStatus();
  }

  Source& source_;
  const LiveSweep& live_;
  const SweepView& view_;
  std::map<std::string, std::string> chosen_;
  std::set<int> cells_;
};

absl::StatusOr<Section> LiveCurveSection(Source& source, const Place& place, const LiveSweep& live,
                                         const SweepView& view) {
  if (live.sweep().imported()) return Section();
  RunPicker picker(source, place, live, view);
  ASSIGN_OR_RETURN(const std::vector<v1::Run> runs, picker.Pick());
  const std::map<int, int> colors = picker.Colors(runs);
  std::vector<Trace> traces;
  for (const v1::Run& run : runs) {
    const bool is_pruned = run.state() == v1::RUN_STATE_PRUNED;
    traces.push_back({.run = run.id(),
                      .attempt = run.attempt(),
                      .is_running = run.state() == v1::RUN_STATE_RUNNING,
                      .has_ended = run.state() != v1::RUN_STATE_RUNNING &&
                                   run.state() != v1::RUN_STATE_UNSPECIFIED,
                      .is_pruned = is_pruned,
                      .label = DescribeAxes(run.axes(), view.axes()),
                      .name = DescribeRun(run) + (is_pruned ? ", pruned" : ""),
                      .link = place.Link(PathOf(run)),
                      .color = colors.at(run.cell_index())});
  }
  // What moves is drawn on top.
  std::ranges::stable_sort(traces, {}, &Trace::is_running);
  const std::vector<std::string> metrics = MetricsToWatch(runs, view.metric());
  const std::string chosen = place.Text("metric");
  ASSIGN_OR_RETURN(const Markup charts,
                   CurveCharts(source, place, traces,
                               chosen.empty() ? First(4, metrics) : std::span(&chosen, 1), 2));
  return Section{
      .id = "curves",
      .title = "Curves",
      .lead = absl::StrCat(
          "A line for each run, and a dot where one is training.",
          view.report().has_tuning() ? " Pruned trials are faint." : "",
          " Drag to zoom, and click a line for its run.",
          std::ssize(runs) < live.sweep().run_counts().total() - live.sweep().run_counts().queued()
              ? " These are the latest runs of the cells that train or lead."
              : ""),
      .body =
          Html("<form>{}{}{}</form>{}", Choice(place, "metric", "metric", "the main ones", metrics),
               AxisChoices(place, view), CurveControls(place), charts)};
}

}  // namespace

absl::StatusOr<Page> OverviewPage(Source& source, const Place& place, const std::string& sweep) {
  ASSIGN_OR_RETURN(const LiveSweep live, LiveSweep::Fetch(source, sweep));
  ASSIGN_OR_RETURN(Page page, StartSweepPage(source, place, live));
  ASSIGN_OR_RETURN(const Judged* judged, FetchJudged(source, live));
  ASSIGN_OR_RETURN(const Section failures, FailureSection(source, place, live));
  ASSIGN_OR_RETURN(const Section curves, LiveCurveSection(source, place, live, *judged->view));
  if (!failures.body.empty()) page.parts.push_back(Draw(failures));
  page.parts.push_back(judged->verdicts);
  if (!curves.body.empty()) page.parts.push_back(Draw(curves));
  page.parts.insert(page.parts.end(), judged->other_sections.begin(), judged->other_sections.end());
  return page;
}

}  // namespace fairsweep::ui
