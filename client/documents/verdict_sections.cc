// The sections that open the page: verdicts and findings.

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "client/documents/charts.h"
#include "client/documents/markup.h"
#include "client/documents/sections.h"
#include "client/render/report.h"
#include "client/render/report_parts.h"
#include "client/render/words.h"
#include "common/base/numbers.h"

namespace fairsweep {
namespace {

// Few enough verdicts that the findings are not pushed out of sight.
constexpr int kUnfoldedVerdicts = 10;
constexpr int kUnfoldedFindings = 24;
constexpr int kMostListed = 500;

// A few more than `unfolded` are not worth a click.
bool IsFolded(int total, int unfolded) { return total > unfolded + 4; }

// `ruler` goes below each part of the list, and above a tall one.
Markup LongList(int total, int unfolded, std::string_view things,
                absl::FunctionRef<Markup(int)> item, const Markup& ruler = {}) {
  const auto part = [&](int from, int to) {
    Markup items;
    for (int i = from; i < to; ++i) items += item(i);
    const bool is_tall = to - from > 5;
    return Html(R"({}<ol class="{}">{}</ol>{})", is_tall ? ruler : Markup(), things, items, ruler);
  };
  if (!IsFolded(total, unfolded)) return part(0, total);
  const int listed = std::min(total, kMostListed);
  return Html("{}{}{}", part(0, unfolded),
              Folded(absl::StrCat(listed - unfolded, " more ", things), part(unfolded, listed)),
              CapNote("first", kMostListed, total, things));
}

std::string_view Tone(const v1::Verdict& verdict) {
  if (verdict.outcome() == v1::OUTCOME_BETTER) return "better";
  if (verdict.outcome() == v1::OUTCOME_WORSE) return "worse";
  return verdict.outcome() == v1::OUTCOME_EQUIVALENT ? "equivalent" : "undecided";
}

// The verdicts on one metric, whose differences can share a scale.
struct MetricGroup {
  std::string_view metric;
  bool is_overall;
  std::vector<int> positions;
};

// Those over all tasks first, and otherwise in the order in which the metrics first appear.
std::vector<MetricGroup> ByMetric(const SweepView& view) {
  std::vector<MetricGroup> groups;
  for (int position = 0; const v1::Verdict& verdict : view.report().verdicts()) {
    const std::string_view metric = verdict.metric().empty() ? view.metric() : verdict.metric();
    const auto found = std::ranges::find_if(groups, [&](const MetricGroup& group) {
      return group.metric == metric && group.is_overall == verdict.has_overall();
    });
    (found == groups.end() ? groups.emplace_back(metric, verdict.has_overall()) : *found)
        .positions.push_back(position++);
  }
  std::ranges::stable_partition(groups, &MetricGroup::is_overall);
  return groups;
}

bool IsFolded(const MetricGroup& group) {
  return IsFolded(static_cast<int>(group.positions.size()), kUnfoldedVerdicts);
}

// The positions of the verdicts to list. If some will be folded away, the decided ones come first.
std::vector<int> ListingOrder(const v1::GetReportResponse& report, const MetricGroup& group) {
  std::vector<int> order = group.positions;
  if (IsFolded(group)) {
    std::ranges::stable_partition(order,
                                  [&](int i) { return Tone(report.verdicts(i)) != "undecided"; });
  }
  order.resize(std::min<size_t>(order.size(), kMostListed));
  return order;
}

// A gap that is far wider than the others is left off the scale, so that the close ones can be
// read.
Extent Differences(const SweepView& view, const std::vector<int>& listed) {
  std::vector<Extent> extents;
  for (const int i : listed) {
    const v1::Verdict& verdict = view.report().verdicts(i);
    if (!verdict.has_delta()) continue;
    Extent& extent = extents.emplace_back();
    for (const double value : {0.0, verdict.delta(), verdict.interval().low(),
                               verdict.interval().high(), verdict.margin(), -verdict.margin()}) {
      extent.Include(value);
    }
  }
  std::ranges::sort(extents, {}, [](const Extent& extent) { return extent.high - extent.low; });
  const bool has_intervals =
      std::ranges::any_of(view.report().verdicts(), &v1::Verdict::has_interval);
  Extent all;
  const size_t least = has_intervals ? (extents.size() + 2) / 3 : extents.size();
  for (const Extent& extent : First(CountInScale(extents, least), extents)) all.Include(extent);
  return all;
}

Markup Difference(const v1::Verdict& verdict, const Scale& scale) {
  Markup backdrop = ZeroMark(scale);
  if (verdict.has_margin()) backdrop += BackdropMark(scale, -verdict.margin(), verdict.margin());
  Markup marks;
  if (verdict.has_interval()) {
    marks += IntervalMark(scale, verdict.interval().low(), verdict.interval().high());
  }
  marks += MeanMark(scale, verdict.delta());
  return Strip(scale, backdrop, marks, "difference " + FormatSigned(verdict.delta()));
}

// For each verdict that findings weaken, a link to the first finding of each code.
std::map<int, Markup> Weaknesses(const v1::GetReportResponse& report) {
  std::map<int, Markup> links;
  std::set<std::pair<int, std::string_view>> linked;
  for (int i = 0; i < std::min(report.findings_size(), kMostListed); ++i) {
    const v1::Finding& finding = report.findings(i);
    for (const int verdict : finding.verdicts()) {
      if (!linked.emplace(verdict, finding.code()).second) continue;
      links[verdict] += Html(R"(<a class="code" href="#finding-{}">{}</a>)", i + 1, finding.code());
    }
  }
  return links;
}

// A summary ends with its caveats in brackets, which are set in small print.
Markup Sentence(const v1::Verdict& verdict) {
  const std::string_view summary = verdict.summary();
  const size_t at =
      verdict.caveats().empty()
          ? std::string_view::npos
          : summary.find(absl::StrCat(" [", verdict.provisional() ? "provisional; " : "",
                                      verdict.caveats(0)));
  if (at == std::string_view::npos || !summary.ends_with(']')) return Html("<p>{}</p>", summary);
  return Html(R"(<p>{}</p><p class="caveats">{}</p>)", summary.substr(0, at),
              summary.substr(at + 2, summary.size() - at - 3));
}

// How near an open verdict is to being decided, on the scale of the logarithm of its p-value.
Markup Nearness(const v1::Verdict& verdict, const v1::GetReportResponse& report) {
  const v1::Judging& judging = report.judging();
  if (HasEnded(report.sweep()) || !verdict.provisional() ||
      verdict.outcome() != v1::OUTCOME_WITHIN_NOISE || judging.rule() == v1::RULE_TWO_SIGMA) {
    return {};
  }
  const double p_value = std::min(verdict.adjusted_p_value(),
                                  verdict.has_margin() ? verdict.equivalence_p_value() : 1);
  return Html(
      R"(<label class="nearness"><progress value="{}"></progress> p = {} for {}; it needs under {} once its runs are in</label>)",
      std::abs(std::log(p_value) / std::log(judging.alpha())), absl::StrFormat("%.2g", p_value),
      p_value < verdict.adjusted_p_value() ? "equivalence" : "a difference",
      FormatReal(judging.alpha()));
}

Markup VerdictItem(const v1::Verdict& verdict, Markup tags, const Markup& difference) {
  if (verdict.has_look()) {
    tags +=
        Html("<span>at {} {}</span>", verdict.look(), verdict.has_rounds() ? "rounds" : "seeds");
  }
  return Html(R"(<li class="{}">{})"
              R"(<div class="sentence">{}<p class="tags">{}</p></div>{}</li>)"
              "\n",
              Tone(verdict), OutcomeBadge(verdict), Sentence(verdict), tags, difference);
}

Markup VerdictList(const SweepView& view, const MetricGroup& group,
                   std::map<int, Markup>& weaknesses) {
  const std::vector<int> order = ListingOrder(view.report(), group);
  const Extent differences = Differences(view, order);
  const Scale scale = Scale::Around(differences);
  const auto item = [&](int i) {
    const v1::Verdict& verdict = view.report().verdicts(order[i]);
    return VerdictItem(verdict,
                       Html("{}{}", weaknesses[order[i]], Nearness(verdict, view.report())),
                       verdict.has_delta() ? Difference(verdict, scale) : Markup());
  };
  return LongList(static_cast<int>(group.positions.size()), kUnfoldedVerdicts, "verdicts", item,
                  differences.empty()
                      ? Markup()
                      : Html(R"(<div class="verdict-ruler">{}</div>)", Ruler(scale)));
}

Markup FindingItem(const v1::Finding& finding, int number) {
  Markup remedy;
  for (const auto& [text, is_code] : SplitRemedy(finding.remedy())) {
    remedy += is_code ? Html("<code>{}</code>", text) : Markup(text);
  }
  if (!remedy.empty()) remedy = Html(R"(<p class="remedy"><b>Remedy</b> {}</p>)", remedy);
  return Html(R"(<li id="finding-{}"><span class="code">{}</span><div><p>{}</p>{}</div></li>)"
              "\n",
              number, finding.code(), finding.message(), remedy);
}

}  // namespace

Markup OutcomeBadge(const v1::Verdict& verdict) {
  if (!verdict.provisional()) {
    return Html(R"(<span class="outcome {}">{}</span>)", Tone(verdict), OutcomeWords(verdict));
  }
  return Html(R"(<span class="outcome provisional {}">{} <small>provisional</small></span>)",
              Tone(verdict), OutcomeWords(verdict));
}

Section VerdictSection(const SweepView& view) {
  const v1::GetReportResponse& report = view.report();
  Section section{.id = "verdicts", .title = "Verdicts"};
  if (report.verdicts().empty()) {
    section.body = Html(R"(<p class="plain">{}</p>)", kNoVerdicts);
    return section;
  }
  const std::vector<MetricGroup> groups = ByMetric(view);
  const bool is_plain = groups.size() == 1 && groups[0].metric == view.metric();
  if (std::ranges::any_of(groups, [](const MetricGroup& group) { return IsFolded(group); })) {
    section.lead = "Decided verdicts come first. ";
  }
  if (std::ranges::any_of(report.verdicts(), &v1::Verdict::has_delta)) {
    absl::StrAppend(
        &section.lead, "Each is drawn as the difference in ",
        is_plain ? view.metric() : "its metric", ", candidate minus baseline, with its ",
        FormatShare(1 - report.judging().alpha()),
        " interval. Intervals are not adjusted, so one can miss zero where the verdict is "
        "undecided.",
        report.judging().has_margin() ? " The grey band is the margin." : "");
  }
  std::map<int, Markup> weaknesses = Weaknesses(report);
  for (const MetricGroup& group : groups) {
    if (group.is_overall) {
      section.body += Html("<h3>On {} over all tasks, in {}</h3>", Name(group.metric),
                           ScaleWords(report.verdicts(group.positions[0]).overall()));
    } else if (!is_plain) {
      section.body += Html("<h3>On {}{}</h3>", Name(group.metric),
                           groups[0].is_overall ? ", task by task" : "");
    }
    section.body += VerdictList(view, group, weaknesses);
  }
  return section;
}

Section FindingSection(const SweepView& view) {
  const Findings& findings = view.report().findings();
  Section section{.id = "findings", .title = "Findings"};
  if (findings.empty()) {
    section.body = Html(R"(<p class="plain">{}</p>)", kNoFindings);
    return section;
  }
  section.lead = "What could make these verdicts mislead, and the change that would clear each.";
  section.body = LongList(findings.size(), kUnfoldedFindings, "findings",
                          [&](int i) { return FindingItem(findings[i], i + 1); });
  return section;
}

}  // namespace fairsweep
