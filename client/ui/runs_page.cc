#include "client/input/run_filter.h"
#include "client/render/listings.h"
#include "client/render/words.h"
#include "client/ui/sweep_parts.h"
#include "common/base/text.h"
#include "common/rpc/convert.h"

namespace fairsweep::ui {
namespace {

absl::StatusOr<v1::ListRunsRequest> RequestOf(const Place& place, const v1::Sweep& sweep) {
  v1::ListRunsRequest request;
  request.set_sweep(sweep.id());
  request.set_page_size(50);
  request.set_page_token(place.Text("page"));
  if (const std::string state = place.Text("state"); !state.empty()) {
    ASSIGN_OR_RETURN(*request.mutable_filter(), ParseRunFilter({&state, 1}, {}));
  }
  for (const auto& [axis, value] : ChosenAxes(place)) {
    (*request.mutable_filter()->mutable_where()->mutable_fields())[axis].set_string_value(value);
  }
  if (const std::string key = place.Text("sort"); !key.empty()) {
    request.mutable_order()->set_key(key);
    request.mutable_order()->set_descending(!place.Text("down").empty());
  }
  return request;
}

// Its runs lead to their pages, and its titles sort it.
Table LinkedTable(const Place& place, const v1::ListRunsResponse& list, const v1::RunOrder& order) {
  Table table = RunTable(list);
  for (int i = 0; i < list.runs_size(); ++i) table.row(i).link = place.Link(PathOf(list.runs(i)));
  constexpr size_t kFirstAxis = 2;
  const std::vector<std::string> axes = AxisNames(list.runs());
  for (size_t i = kFirstAxis; i < table.columns().size(); ++i) {
    Table::Column& column = table.column(i);
    const bool is_axis = i < kFirstAxis + axes.size();
    if (!is_axis && !IsAmong(column.title, "value state seed round attempts")) continue;
    const std::string key = is_axis ? "axes." + axes[i - kFirstAxis] : column.title;
    const bool turns = key == order.key() && !order.descending();
    column.link = place.With({{"sort", key}, {"down", turns ? "1" : ""}, {"page", ""}});
    if (key == order.key()) column.title += turns ? " ↑" : " ↓";
  }
  return table;
}

}  // namespace

absl::StatusOr<Page> RunsPage(Source& source, const Place& place, const std::string& sweep) {
  ASSIGN_OR_RETURN(const LiveSweep live, LiveSweep::Fetch(source, sweep));
  ASSIGN_OR_RETURN(Page page, StartSweepPage(source, place, live));
  ASSIGN_OR_RETURN(const Judged* judged, FetchJudged(source, live));
  ASSIGN_OR_RETURN(const v1::ListRunsRequest request, RequestOf(place, live.sweep()));

  ASSIGN_OR_RETURN(const auto* list,
                   source.Ask(&Api::ListRuns, request, live.ProgressVersion(source)));
  std::vector<std::string> states;
  for (int state = 1; state <= v1::RunState_MAX; ++state) {
    states.push_back(EnumWords(static_cast<v1::RunState>(state)));
  }
  const Markup table = list->runs().empty() ? Html(R"(<p class="plain">No runs match.</p>)")
                                            : HtmlTable(LinkedTable(place, *list, request.order()));
  page.parts.push_back(Draw(Section{
      .id = "runs",
      .title = "Runs",
      .lead =
          absl::StrCat("The value is ", live.sweep().metric(), ". Click a title to sort by it."),
      .body =
          Html("<form>{}{}</form>{}{}", Choice(place, "state", "state", "any", std::move(states)),
               AxisChoices(place, *judged->view), table,
               Pager(place, list->next_page_token(), "More runs"))}));
  return page;
}

}  // namespace fairsweep::ui
