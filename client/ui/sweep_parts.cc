#include "client/ui/sweep_parts.h"

#include "client/render/words.h"
#include "common/base/numbers.h"
#include "common/base/text.h"
#include "common/rpc/convert.h"
#include "common/rpc/protocol.h"

namespace fairsweep::ui {
namespace {

constexpr std::string_view kAxisPrefix = "is.";

Markup Buttons(const Place& place, const LiveSweep& live) {
  const v1::Sweep& sweep = live.sweep();
  Markup buttons;
  const auto add = [&](std::string_view action, std::string_view label,
                       std::string_view question = "") {
    buttons +=
        Html(R"(<button type="button" id="do-{}" data-post="{}" data-question="{}">{}</button>)",
             action, place.Link(absl::StrCat(PathOf(sweep), "/", action)), question, label);
  };
  if (live.may_change && !sweep.imported()) {
    const v1::RunCounts& runs = sweep.run_counts();
    if (runs.failed() > 0) add("rerun", "Rerun " + Plural(runs.failed(), "failed run"));
    if (runs.cancelled() > 0) {
      add("restore", "Queue " + Plural(runs.cancelled(), "cancelled run") + " again");
    }
    if (sweep.state() == v1::SWEEP_STATE_ACTIVE) add("pause", "Pause");
    if (sweep.state() == v1::SWEEP_STATE_PAUSED) add("resume", "Resume");
    if (!HasEnded(sweep)) add("cancel", "Cancel", "Withdraw this sweep's queued and running runs?");
  }
  // The address is the server's word, and must not be a script.
  if (const std::string& url = live.standing.dashboard_url();
      url.starts_with("http://") || url.starts_with("https://")) {
    buttons += Html(R"(<a href="{}" rel="noreferrer">Open in Grafana</a>)", url);
  }
  return Html(R"(<div class="buttons">{}</div>)", buttons);
}

absl::StatusOr<Markup> Notices(Source& source, const v1::Sweep& sweep) {
  std::set<std::string> notices;
  if (!sweep.stop_reason().empty()) {
    notices.insert("The sweep was stopped early, because " + sweep.stop_reason());
  }
  if (sweep.state() == v1::SWEEP_STATE_ACTIVE && sweep.run_counts().queued() > 0 &&
      sweep.run_counts().running() == 0) {
    ASSIGN_OR_RETURN(const auto* list,
                     source.Ask(&Api::ListWorkers, v1::ListWorkersRequest(), source.Now()));
    if (std::ranges::count(list->workers(), v1::WORKER_STATE_ONLINE, &v1::Worker::state) == 0) {
      notices.insert("No healthy worker is online, so its runs wait for one.");
    }
    for (const v1::Worker& worker : list->workers()) {
      if (!worker.trouble().empty() && notices.size() < 4) {
        notices.insert(worker.name() + ": " + worker.trouble());
      }
    }
  }
  Markup all;
  for (const std::string& notice : notices) all += Html(R"(<p class="notice">{}</p>)", notice);
  return all;
}

Markup Tabs(const Place& place, const v1::Sweep& sweep) {
  Markup tabs;
  for (const auto& [end, label] :
       {std::pair("", "Overview"), {"/runs", "Runs"}, {"/report", "Report"}}) {
    const std::string path = PathOf(sweep) + end;
    tabs += Html(R"(<a href="{}" aria-current="{}">{}</a>)", place.Link(path),
                 path == place.path ? "page" : "false", label);
  }
  return Html(R"(<nav class="tabs" aria-label="Views">{}</nav>)", tabs);
}

}  // namespace

absl::StatusOr<LiveSweep> LiveSweep::Fetch(Source& source, const std::string& reference) {
  v1::ListStandingsRequest request;
  request.set_sweep(reference);
  ASSIGN_OR_RETURN(const auto list, source.session().Call(&Api::ListStandings, request));
  if (list.standings().empty()) return absl::InternalError("the server sent no sweep");
  return LiveSweep{list.standings(0), list.may_change()};
}

std::string LiveSweep::RunsVersion() const {
  return absl::StrCat(standing.report_number(), " ", sweep().SerializeAsString());
}

std::string LiveSweep::ProgressVersion(Source& source) const {
  return sweep().run_counts().running() > 0 ? source.Now() : RunsVersion();
}

absl::StatusOr<const Judged*> FetchJudged(Source& source, const LiveSweep& live) {
  // The view points into the report, which therefore must not move.
  using Pinned = std::shared_ptr<Judged>;
  // A sweep that has ended never shows the verdicts of its way there.
  const bool is_stored = live.standing.has_headlines() &&
                         HasEnded(live.standing.headlines().sweep()) == HasEnded(live.sweep());
  const auto make = [&]() -> absl::StatusOr<Pinned> {
    v1::GetReportRequest request;
    request.set_sweep(live.sweep().id());
    request.set_stored(is_stored);
    auto judged = std::make_shared<Judged>();
    ASSIGN_OR_RETURN(judged->report, source.session().Call(&Api::GetReport, request));
    const SweepView& view = judged->view.emplace(judged->report);
    judged->version = source.Now();
    Section verdicts = VerdictSection(view);
    const v1::RunCounts& runs = judged->report.sweep().run_counts();
    if (!HasEnded(judged->report.sweep()) && !judged->report.verdicts().empty()) {
      verdicts.lead = absl::StrCat(
          "As they stood with ", FormatThousands(runs.total() - Outstanding(runs)), " of ",
          Plural(runs.total(), "run"),
          " done. A provisional verdict may still turn, so it is no result to stop at. ",
          verdicts.lead);
    }
    judged->verdicts = Draw(verdicts);
    for (const Section& section :
         {FindingSection(view), TaskSection(view), SeedSection(view), RoundSection(view)}) {
      if (!section.body.empty()) judged->other_sections.push_back(Draw(section));
    }
    return judged;
  };

  ASSIGN_OR_RETURN(
      const Pinned* judged,
      source.Cached<Pinned>(
          absl::StrCat(live.sweep().id(), " ", HasEnded(live.sweep())),
          is_stored ? absl::StrCat(live.standing.report_number()) : live.RunsVersion(), make));
  return judged->get();
}

std::string PathOf(const v1::Sweep& sweep) { return "sweeps/" + PercentEncode(sweep.id()); }

std::string PathOf(const v1::Run& run) {
  return absl::StrCat("sweeps/", PercentEncode(run.sweep_id()), "/runs/",
                      PercentEncode(ShortRunId(run.id())));
}

Markup StateBadge(std::string_view state) {
  return Html(R"(<span class="state {}">{}</span>)", state, state);
}

Markup StateBadge(const v1::Sweep& sweep) {
  return StateBadge(sweep.imported() ? "imported" : EnumWords(sweep.state()));
}

Markup Progress(const v1::Standing& standing) {
  if (HasEnded(standing.sweep())) return {};
  const bool has_time =
      standing.has_time_left() && standing.sweep().state() == v1::SWEEP_STATE_ACTIVE;
  if (standing.progress() == 0) return Html(R"(<span class="note">no estimate yet</span>)");
  const double share = std::clamp(standing.progress(), 0.0, 0.99);
  return Html(R"(<label class="progress"><progress value="{}"></progress>{}%{}</label>)", share,
              static_cast<int>(100 * share),
              has_time
                  ? absl::StrCat(", about ", FormatSpan(FromProto(standing.time_left())), " left")
                  : "");
}

Markup CountLinks(const Place& place, const v1::Sweep& sweep) {
  const v1::RunCounts& runs = sweep.run_counts();
  Markup links;
  for (const auto& [count, state] : {std::pair(runs.succeeded(), "succeeded"),
                                     {runs.running(), "running"},
                                     {runs.queued(), "queued"},
                                     {runs.halted(), "halted"},
                                     {runs.pruned(), "pruned"},
                                     {runs.diverged(), "diverged"},
                                     {runs.failed(), "failed"},
                                     {runs.cancelled(), "cancelled"}}) {
    if (count == 0) continue;
    links += Html(R"(<a class="{}" href="{}">{} {}</a> )", state,
                  place.Link(PathOf(sweep) + "/runs", {{"state", state}}), FormatThousands(count),
                  state);
  }
  return Html(R"(<p class="counts">{}</p>)", links);
}

absl::StatusOr<Page> StartSweepPage(Source& source, const Place& place, const LiveSweep& live) {
  const v1::Sweep& sweep = live.sweep();
  ASSIGN_OR_RETURN(const Markup notices, Notices(source, sweep));
  return Page{
      sweep.name(),
      {Html(
          R"(<header id="top"><p class="origin"><a href="{}">fairsweep</a> / sweep {}</p><h1>{}</h1>)"
          R"(<div class="status">{}{}{}{}</div>{}{}</header>)",
          place.root, sweep.id(), sweep.name(), StateBadge(sweep), Progress(live.standing),
          CountLinks(place, sweep), Buttons(place, live), notices, Tabs(place, sweep))}};
}

Markup Pager(const Place& place, const std::string& next_token, std::string_view next_label) {
  Markup links;
  if (!place.Text("page").empty()) {
    links += Html(R"(<a href="{}">Back to the first</a>)", place.With({{"page", ""}}));
  }
  if (!next_token.empty()) {
    links += Html(R"(<a href="{}">{}</a>)", place.With({{"page", next_token}}), next_label);
  }
  return Html(R"(<p class="pager">{}</p>)", links);
}

Markup Choice(const Place& place, std::string_view label, std::string_view name,
              std::string_view otherwise, std::vector<std::string> choices) {
  constexpr size_t kMostChoices = 200;
  const std::string chosen = place.Text(name);
  choices.resize(std::min(choices.size(), kMostChoices));
  if (!chosen.empty() && std::ranges::count(choices, chosen) == 0) choices.push_back(chosen);
  Markup options = Html(R"(<option value="">{}</option>)", otherwise);
  for (const std::string& choice : choices) {
    options += Html(R"(<option value="{}"{}>{}</option>)", choice,
                    choice == chosen ? Html(" selected") : Markup(), choice);
  }
  return Html(R"(<label>{}<select name="{}">{}</select></label>)", Name(label), name, options);
}

Markup AxisChoices(const Place& place, const SweepView& view) {
  constexpr size_t kMostAxes = 8;
  Markup choices;
  for (const std::string& axis : First(kMostAxes, view.axes())) {
    std::vector<std::string> values;
    for (std::set<std::string_view> seen = {""}; const v1::CellSummary* cell : view.cells()) {
      if (seen.insert(TextOn(*cell, axis)).second) values.emplace_back(TextOn(*cell, axis));
    }
    choices += Choice(place, axis, absl::StrCat(kAxisPrefix, axis), "any", std::move(values));
  }
  return choices;
}

std::map<std::string, std::string> ChosenAxes(const Place& place) {
  std::map<std::string, std::string> chosen;
  for (const auto& [name, value] : place.query) {
    if (name.starts_with(kAxisPrefix) && !value.empty()) {
      chosen[name.substr(kAxisPrefix.size())] = value;
    }
  }
  return chosen;
}

}  // namespace fairsweep::ui
