#include <deque>

#include "absl/strings/str_replace.h"
#include "client/render/run_details.h"
#include "client/render/words.h"
#include "client/ui/curves.h"
#include "client/ui/sweep_parts.h"
#include "common/base/numbers.h"
#include "common/base/text.h"
#include "common/rpc/convert.h"
#include "common/rpc/protocol.h"

namespace fairsweep::ui {
namespace {

constexpr int kLinesShown = 1000;

struct KnownLog {
  std::deque<v1::LogLine> lines;
  bool is_final = false;
};

// Less the codes that color a terminal's text.
std::string WithoutColors(std::string_view text) {
  std::string plain;
  for (size_t start = 0; (start = text.find("\x1b[")) != std::string_view::npos;) {
    const size_t end = std::min(text.find_first_not_of("0123456789;", start + 2), text.size() - 1);
    plain += text.substr(0, text[end] == 'm' ? start : end + 1);
    text.remove_prefix(end + 1);
  }
  return plain.append(text);
}

// Markup would spell out tabs and line ends.
Markup Lines(std::string_view text) {
  Markup lines;
  for (const std::string_view line : absl::StrSplit(absl::StripSuffix(text, "\n"), '\n')) {
    lines += Html("{}\n", absl::StrReplaceAll(WithoutColors(line), {{"\t", "    "}}));
  }
  return lines;
}

absl::StatusOr<Section> LogSection(Source& source, const Place& place, const v1::Run& run,
                                   const v1::Attempt& attempt) {
  auto& log = source.Kept<KnownLog>(absl::StrCat(run.id(), " ", attempt.number()));
  if (!log.is_final) {
    v1::ListLogsRequest request;
    request.set_run(run.id());
    request.set_attempt(attempt.number());
    request.set_from_number(log.lines.empty() ? -kLinesShown : log.lines.back().number() + 1);
    ASSIGN_OR_RETURN(const auto list, source.session().CallForAllPages(&Api::ListLogs, request));
    log.lines.insert(log.lines.end(), list.lines().begin(), list.lines().end());
    log.is_final = attempt.state() != v1::ATTEMPT_STATE_RUNNING;
    // Seldom, since the reader may be among the first lines.
    if (log.lines.size() > size_t{3} * kLinesShown) {
      log.lines.erase(log.lines.begin(), log.lines.end() - kLinesShown);
    }
  }
  Section section{.id = "log",
                  .title = "Log",
                  .body = Html(R"(<p class="plain">This attempt has printed nothing.</p>)")};
  if (log.lines.empty()) return section;
  Markup lines;
  for (const v1::LogLine& line : log.lines) {
    lines += Html(R"(<div id="line-{}">{}</div>)", line.number(), Lines(line.text()));
  }
  const int64_t first = log.lines.front().number();
  section.body = Html(
      R"(<div class="log" tabindex="0" role="log" aria-live="off">{}</div><p class="pager">{}<a href="{}">The whole log as text</a></p>)",
      lines, first > 1 ? Html("<span>From line {} on.</span>", FormatThousands(first)) : Markup(),
      place.Link(PathOf(run) + "/log", {{"attempt", absl::StrCat(attempt.number())}}));
  return section;
}

absl::StatusOr<Section> RunCurveSection(Source& source, const Place& place, const v1::Sweep& sweep,
                                        v1::Run run, const v1::Attempt& attempt) {
  if (attempt.metrics().empty()) return Section();
  *run.mutable_metrics() = attempt.metrics();
  const Trace trace{.run = run.id(),
                    .attempt = attempt.number(),
                    .is_running = attempt.state() == v1::ATTEMPT_STATE_RUNNING,
                    .has_ended = attempt.state() != v1::ATTEMPT_STATE_RUNNING,
                    .name = DescribeRun(run)};
  const std::vector<std::string> metrics = MetricsToWatch({&run, 1}, sweep.metric());
  const std::string chosen = place.Text("metric");
  ASSIGN_OR_RETURN(const Markup charts,
                   CurveCharts(source, place, {&trace, 1},
                               chosen.empty() ? First(kMostPanels, metrics) : std::span(&chosen, 1),
                               kMostPanels));
  return Section{.id = "curves",
                 .title = "Curves",
                 .body = Html("<form>{}{}</form>{}",
                              Choice(place, "metric", "metric", "the main ones", metrics),
                              CurveControls(place), charts)};
}

Markup DetailList(const std::vector<Detail>& details) {
  constexpr size_t kMostUnfolded = 24;
  Markup rows;
  for (const auto& [label, items] : details) {
    Markup all;
    for (const std::string& item : items) all += Html("<span>{}</span> ", item);
    if (items.size() > kMostUnfolded) all = Folded(Plural(std::ssize(items), "item"), all);
    if (!items.empty()) rows += Html("<dt>{}</dt><dd>{}</dd>", label, all);
  }
  return rows.empty() ? rows : Html(R"(<dl class="plain details">{}</dl>)", rows);
}

Markup LatestValues(const v1::Attempt& attempt) {
  Detail values{"latest"};
  for (const auto& [name, value] : std::map(attempt.metrics().begin(), attempt.metrics().end())) {
    values.items.push_back(absl::StrCat(name, " ", FormatMetric(value)));
  }
  return DetailList({values});
}

Markup FileList(const Place& place, const v1::Run& run, const v1::Attempt& attempt) {
  std::map<std::string, v1::Blob> files(attempt.outputs().begin(), attempt.outputs().end());
  if (attempt.has_weights()) files[""] = attempt.weights();
  if (files.empty()) return {};
  Table table;
  table.AddColumn("file");
  table.AddColumn("bytes", Table::Align::kRight);
  for (const auto& [path, blob] : files) {
    table.AddRow({path.empty() ? "the final weights" : path, FormatThousands(blob.size_bytes())});
    table.row(table.rows().size() - 1).link = place.Link(
        PathOf(run) + "/file", {{"attempt", absl::StrCat(attempt.number())}, {"path", path}});
  }
  return HtmlTable(table);
}

Markup RunHeader(const Place& place, const v1::Sweep& sweep, const v1::Run& run,
                 const v1::Attempt* attempt) {
  std::vector<std::string> facts;
  if (run.has_value()) facts.push_back(absl::StrCat(sweep.metric(), " ", FormatReal(run.value())));
  if (run.round() > 0) {
    facts.push_back(absl::StrCat(run.phase(), " in round ", run.round(), ", trial ", run.trial()));
  }
  if (run.step() > 0) {
    facts.push_back(absl::StrCat("step ", FormatThousands(run.step()),
                                 run.steps() > 0 ? " of " + FormatThousands(run.steps()) : ""));
  }
  if (attempt != nullptr && run.attempt_count() > 1) {
    facts.push_back(
        absl::StrCat("showing attempt ", attempt->number(), " of ", run.attempt_count()));
  }
  const std::string& error =
      attempt != nullptr && attempt->number() != run.attempt() ? attempt->error() : run.error();
  return Html(
      R"(<header id="top"><p class="origin"><a href="{}">fairsweep</a> / <a href="{}">{}</a> / run {}</p><h1>{}</h1>)"
      R"(<div class="status">{}<p>{}</p></div>{}</header>)",
      place.root, place.Link(PathOf(sweep)), Name(sweep.name()), ShortRunId(run.id()),
      DescribeRun(run), StateBadge(EnumWords(run.state())), absl::StrJoin(facts, " · "),
      error.empty() ? Markup() : Html(R"(<pre class="notice">{}</pre>)", Lines(error)));
}

}  // namespace

absl::StatusOr<Page> RunPage(Source& source, const Place& place, const std::string& sweep,
                             const std::string& run_id) {
  ASSIGN_OR_RETURN(const LiveSweep live, LiveSweep::Fetch(source, sweep));
  v1::GetRunRequest request;
  request.set_run(run_id);
  request.set_sweep(live.sweep().id());

  ASSIGN_OR_RETURN(const auto* found,
                   source.Ask(&Api::GetRun, request, live.ProgressVersion(source)));
  const v1::Run& run = found->run();
  const v1::Attempt* attempt = found->attempts().empty() ? nullptr : &*found->attempts().rbegin();
  for (const v1::Attempt& each : found->attempts()) {
    if (each.number() == place.Count("attempt").value_or(run.attempt())) attempt = &each;
  }

  std::vector<Section> sections;
  std::vector<Detail> details = ConfigurationOf(*found);
  if (attempt != nullptr) {
    if (!live.sweep().imported()) {
      ASSIGN_OR_RETURN(sections.emplace_back(),
                       RunCurveSection(source, place, live.sweep(), run, *attempt));
      ASSIGN_OR_RETURN(sections.emplace_back(), LogSection(source, place, run, *attempt));
    }
    Table attempts = AttemptTable(*found, absl::LocalTimeZone());
    for (int i = 0; i < found->attempts_size(); ++i) {
      attempts.row(i).link = place.With({{"attempt", absl::StrCat(found->attempts(i).number())}});
    }
    sections.push_back({.id = "metrics", .title = "Metrics", .body = LatestValues(*attempt)});
    sections.push_back({.id = "attempts", .title = "Attempts", .body = HtmlTable(attempts)});
    sections.push_back({.id = "files", .title = "Files", .body = FileList(place, run, *attempt)});
    std::ranges::move(OriginOf(*attempt), std::back_inserter(details));
  }
  sections.push_back({.id = "provenance", .title = "What made it", .body = DetailList(details)});
  Page page{DescribeRun(run), {RunHeader(place, live.sweep(), run, attempt)}};
  for (const Section& section : sections) {
    if (!section.body.empty()) page.parts.push_back(Draw(section));
  }
  return page;
}

}  // namespace fairsweep::ui
