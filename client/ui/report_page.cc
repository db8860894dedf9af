#include "client/documents/documents.h"
#include "client/ui/sweep_parts.h"

namespace fairsweep::ui {

absl::StatusOr<Charted> FetchCharted(Session& session, const v1::GetReportResponse& report) {
  Charted charted;
  ASSIGN_OR_RETURN(charted.sweep, session.GetSweep(report.sweep().id()));
  for (const v1::ListCurvesRequest& request : CurvesToFetch(report)) {
    ASSIGN_OR_RETURN(const v1::ListCurvesResponse list,
                     session.CallForAllPages(&Api::ListCurves, request));
    charted.curves.insert(charted.curves.end(), list.curves().begin(), list.curves().end());
  }
  for (const v1::ListRunsRequest& request : RunsToFetch(report)) {
    ASSIGN_OR_RETURN(const v1::ListRunsResponse list, session.Call(&Api::ListRuns, request));
    charted.runs.insert(charted.runs.end(), list.runs().begin(), list.runs().end());
  }
  return charted;
}

absl::StatusOr<Page> ReportPage(Source& source, const Place& place, const std::string& sweep) {
  ASSIGN_OR_RETURN(const LiveSweep live, LiveSweep::Fetch(source, sweep));
  ASSIGN_OR_RETURN(Page page, StartSweepPage(source, place, live));
  ASSIGN_OR_RETURN(const Judged* judged, FetchJudged(source, live));
  // Its curves are dear, so they may lag. They are fetched at once if there are cells that they
  // lack.
  const std::string key = absl::StrCat(live.sweep().id(), " ", judged->report.cells_size(), " ",
                                       HasEnded(judged->report.sweep()) ? "ended" : "");
  ASSIGN_OR_RETURN(const auto* fetched,
                   (source.Cached<std::pair<std::string, Charted>>(
                       key, judged->version,
                       [&]() -> absl::StatusOr<std::pair<std::string, Charted>> {
                         ASSIGN_OR_RETURN(Charted charted,
                                          FetchCharted(source.session(), judged->report));
                         return std::pair(source.Now(), std::move(charted));
                       },
                       /*slowest=*/std::chrono::seconds(5))));
  const Charted& charted = fetched->second;
  const auto make = [&]() -> absl::StatusOr<std::vector<Markup>> {
    Markup links;
    std::vector<Markup> parts(1);
    for (const Section& section :
         ReportSections(*judged->view, charted.sweep, charted.curves, charted.runs)) {
      links += LinkTo(section);
      parts.push_back(section.id == "verdicts" ? judged->verdicts : Draw(section));
    }
    parts[0] = Html(R"(<nav id="contents" aria-label="Sections">{}</nav>)", links);
    return parts;
  };
  ASSIGN_OR_RETURN(const auto* parts,
                   source.Cached<std::vector<Markup>>(
                       live.sweep().id(), judged->version + " " + fetched->first, make));
  page.parts.insert(page.parts.end(), parts->begin(), parts->end());
  return page;
}

}  // namespace fairsweep::ui
