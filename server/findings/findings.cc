#include "server/findings/findings.h"

#include <deque>
#include <ranges>
#include <set>
#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "common/planning/across.h"
#include "server/findings/checks.h"

namespace fairsweep {
namespace findings {
namespace {

void AddInMetric(const std::string& metric, Findings own, Findings& found) {
  for (v1::Finding& finding : own) {
    std::string& message = *finding.mutable_message();
    message.front() = absl::ascii_tolower(message.front());
    message.insert(0, absl::StrCat("In ", metric, ", "));
    found.push_back(std::move(finding));
  }
}

// `judged` starts with the sweep's own criteria, and is empty for a plan.
template <When kWhen>
void RunCheck(void (*check)(const InputOf<kWhen>&, Findings&), const Design& design,
              const std::deque<Results>& judged, Findings& found) {
  if constexpr (kWhen <= When::kAlways) {
    if (kWhen == When::kAlways || judged.empty()) check(design, found);
  } else if (!judged.empty()) {
    if (kWhen != When::kOtherMetrics) check(judged.front(), found);
    if (kWhen == When::kSweepsMetric) return;
    std::set<Criterion> picks{judged.front().criteria().picking};
    for (const Results& results : judged | std::views::drop(1)) {
      const Criteria& criteria = results.criteria();
      if (kWhen == When::kEachPick && !picks.insert(criteria.picking).second) continue;
      Findings own;
      check(results, own);
      AddInMetric((kWhen == When::kEachPick ? criteria.picking : criteria.judged).metric,
                  std::move(own), found);
    }
  }
}

Findings RunChecks(const Design& design, const std::deque<Results>& judged) {
  Findings found;
#define FAIRSWEEP_RUN_CHECK(Name, when) RunCheck<When::when>(Name, design, judged, found);
  FAIRSWEEP_CHECKS(FAIRSWEEP_RUN_CHECK)
#undef FAIRSWEEP_RUN_CHECK
  return found;
}

}  // namespace
}  // namespace findings

std::vector<v1::Finding> DiagnosePlan(const v1::SweepSpec& spec, std::span<const v1::Cell> cells,
                                      std::span<const Comparison> comparisons) {
  return findings::RunChecks({spec, cells, WithoutOverall(comparisons), /*imported=*/false}, {});
}

std::vector<v1::Finding> DiagnoseResults(const Evidence& evidence,
                                         std::span<const Comparison> comparisons,
                                         const v1::GetReportResponse& report) {
  const v1::Judging& judging = evidence.spec.judging();
  const Criterion sweeps{judging.metric(), judging.goal()};
  std::deque<findings::Results> judged;
  std::set<Criteria> seen;
  const auto add = [&](const Criteria& criteria) {
    if (seen.insert(criteria).second) {
      judged.emplace_back(evidence, WithoutOverall(comparisons), report, criteria);
    }
  };
  add({sweeps, sweeps});
  for (const Comparison& comparison : comparisons) add(CriteriaOf(judging, comparison.claim));
  std::vector<v1::Finding> found = findings::RunChecks(judged.front(), judged);
  // What weakens the verdict on a task weakens that over all. The signed-rank test needs no seeds.
  std::map<int, int> overall_of;
  for (int position = 0; position < report.verdicts_size(); ++position) {
    for (const v1::TaskResult& task : report.verdicts(position).overall().tasks()) {
      overall_of[task.verdict()] = position;
    }
  }
  for (v1::Finding& finding : found) {
    std::set<int> weakened;
    for (const int position : finding.verdicts()) {
      const auto overall = overall_of.find(position);
      if (overall == overall_of.end() ||
          (finding.code() == "single-seed" &&
           report.verdicts(overall->second).overall().signed_rank())) {
        continue;
      }
      weakened.insert(overall->second);
    }
    finding.mutable_verdicts()->Add(weakened.begin(), weakened.end());
  }
  return found;
}

}  // namespace fairsweep
