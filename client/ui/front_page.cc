#include "client/render/listings.h"
#include "client/ui/sweep_parts.h"
#include "common/base/text.h"
#include "common/rpc/convert.h"
#include "common/rpc/protocol.h"

namespace fairsweep::ui {
namespace {

Markup LeadingVerdict(const v1::Standing& standing) {
  const v1::GetReportResponse& headlines = standing.headlines();
  if (headlines.verdicts().empty()) return {};
  Markup tags;
  for (const v1::Finding& finding : headlines.findings()) {
    tags += Html(R"(<span class="code">{}</span>)", finding.code());
  }
  const auto done = [](const v1::Sweep& sweep) {
    return sweep.run_counts().total() - Outstanding(sweep.run_counts());
  };
  if (done(headlines.sweep()) != done(standing.sweep())) {
    tags += Html("<span>as of {} done</span>", Plural(done(headlines.sweep()), "run"));
  }
  if (standing.verdict_count() > 1) {
    tags += Html("<span>and {}</span>", Plural(standing.verdict_count() - 1, "more verdict"));
  }
  return Html(R"(<div class="leading">{}<div><p>{}</p><p class="tags">{}</p></div></div>)",
              OutcomeBadge(headlines.verdicts(0)), headlines.verdicts(0).summary(), tags);
}

Markup SweepItem(const Place& place, const v1::Standing& standing) {
  const v1::Sweep& sweep = standing.sweep();
  return Html(
      R"(<li id="sweep-{}"><div><h3><a href="{}">{}</a></h3><p class="note">sweep {} · {}</p>)"
      R"(<div class="status">{}{}{}</div></div>{}</li>)",
      sweep.id(), place.Link(PathOf(sweep)), Name(sweep.name()), sweep.id(),
      absl::FormatTime("%Y-%m-%d %H:%M", FromProto(sweep.create_time()), absl::LocalTimeZone()),
      StateBadge(sweep), Progress(standing), CountLinks(place, sweep), LeadingVerdict(standing));
}

absl::StatusOr<Section> SweepList(Source& source, const Place& place) {
  v1::ListStandingsRequest request;
  request.set_page_size(20);
  request.set_page_token(place.Text("page"));
  ASSIGN_OR_RETURN(const auto* list, source.Ask(&Api::ListStandings, request, source.Now()));
  Section section{.id = "sweeps", .title = "Sweeps"};
  if (list->standings().empty()) {
    section.body = Html(
        R"(<p class="plain">No sweeps yet. <code>fairsweep init CORPUS</code> writes a first one, )"
        R"(and it will show here once <code>fairsweep run</code> has started it.</p>)");
    return section;
  }
  Markup items;
  for (const v1::Standing& standing : list->standings()) items += SweepItem(place, standing);
  section.body = Html(R"(<ol class="sweeps">{}</ol>{})", items,
                      Pager(place, list->next_page_token(), "Older sweeps"));
  return section;
}

absl::StatusOr<Section> WorkerList(Source& source) {
  ASSIGN_OR_RETURN(const auto* all,
                   source.Ask(&Api::ListWorkers, v1::ListWorkersRequest(), source.Now()));
  Section section{.id = "workers", .title = "Workers"};
  if (all->workers().empty()) {
    section.body = Html(R"(<p class="plain">No workers.</p>)");
    return section;
  }
  v1::ListWorkersResponse list = *all;
  const auto is_ailing = [](const v1::Worker& worker) {
    return worker.state() != v1::WORKER_STATE_ONLINE || !worker.trouble().empty();
  };
  const auto ailing = std::ranges::count_if(list.workers(), is_ailing);
  std::ranges::stable_partition(*list.mutable_workers(), is_ailing);
  if (ailing > 0) {
    section.lead = absl::StrCat(ailing, " of ", list.workers_size(),
                                " are lost or in trouble, and come first.");
  }
  section.body = HtmlTable(WorkerTable(list, absl::Now()));
  return section;
}

}  // namespace

absl::StatusOr<Page> FrontPage(Source& source, const Place& place) {
  ASSIGN_OR_RETURN(const Section sweeps, SweepList(source, place));
  ASSIGN_OR_RETURN(const Section workers, WorkerList(source));
  const std::string& server = source.session().named_server();
  return Page{"Sweeps",
              {Html(R"(<header id="top"><p class="origin">{}</p><h1>fairsweep</h1></header>)",
                    server.empty() ? "the local stack" : server),
               Draw(sweeps), Draw(workers)}};
}

}  // namespace fairsweep::ui
