#include <optional>
#include <set>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "common/base/numbers.h"
#include "server/findings/checks.h"
#include "server/findings/words.h"
#include "server/verdicts/statistics.h"

namespace fairsweep::findings {
namespace {

constexpr double kMaxTimeRatio = 1.25;

// Each leaves out what is unknown.
std::set<std::string> DeviceKinds(const v1::CellSummary& summary) {
  std::set<std::string> kinds;
  for (const v1::Hardware& hardware : summary.hardware()) {
    if (!hardware.device_kind().empty()) kinds.insert(hardware.device_kind());
  }
  return kinds;
}

std::set<int> NumericsVersions(const v1::CellSummary& summary) {
  std::set<int> versions;
  for (const v1::Hardware& hardware : summary.hardware()) {
    if (hardware.numerics_version() != 0) versions.insert(hardware.numerics_version());
  }
  return versions;
}

std::set<std::string> KernelSets(const v1::CellSummary& summary) {
  std::set<std::string> sets;
  for (const v1::Hardware& hardware : summary.hardware()) {
    if (!hardware.kernels().empty()) sets.insert(hardware.kernels());
  }
  return sets;
}

void CheckMixedKernels(const Results& results, Findings& findings) {
  Cases cases("mixed-hardware", "Seeds ran with different CPU kernels, which round differently");
  for (int position = 0; position < results.comparison_count(); ++position) {
    if (!results.IsConclusive(position)) continue;
    const int ours = results.verdict(position).candidate_cell();
    const int theirs = results.verdict(position).baseline_cell();
    std::set<std::string> sets = KernelSets(results.summary(ours));
    sets.merge(KernelSets(results.summary(theirs)));
    if (sets.size() < 2 && !sets.contains("mixed")) continue;
    cases.Add({absl::StrCat(ours, " ", theirs), 0, {ours, theirs}, {position}}, [&] {
      const PairNames names = results.Names(ours, theirs);
      return Account{
          absl::StrFormat("%s and %s%s ran with %s", names.first, names.second, names.where,
                          absl::StrJoin(sets, " and ")),
          results.Remedy("Give every worker the same FAIRSWEEP_KERNELS, or for commands use "
                         "one kind of CPU, and submit again with `--fresh`.",
                         "Train both sides on one machine, and import again."),
          {{"kinds", static_cast<double>(sets.size())}}};
    });
  }
  cases.Report(findings);
}

template <typename T>
bool AreKnownToDiffer(const std::set<T>& ours, const std::set<T>& theirs) {
  return !ours.empty() && !theirs.empty() && ours != theirs;
}

bool RanOnOneKind(const v1::CellSummary& a, const v1::CellSummary& b) {
  const std::set<std::string> kinds = DeviceKinds(a);
  return kinds.size() == 1 && !kinds.contains("mixed") && kinds == DeviceKinds(b);
}

std::optional<Sample> TrainingTime(const v1::CellSummary& summary) {
  const auto found = summary.metrics().find("train_seconds");
  if (found == summary.metrics().end() || found->second.mean() <= 0) return std::nullopt;
  return Sample{found->second.n(), found->second.mean(), found->second.sd()};
}

// Unset on a GPU, whose time it does not tell.
std::optional<Sample> ProcessorTime(const v1::CellSummary& summary) {
  const v1::MetricSummary& time = summary.cpu_seconds();
  if (time.mean() <= 0 || !DeviceKinds(summary).contains("cpu")) return std::nullopt;
  return Sample{time.n(), time.mean(), time.sd()};
}

// A busy machine slows some runs and not others, so a ratio alone would often be noise.
bool IsClearlySlower(const Sample& slow, const Sample& fast, double alpha) {
  if (slow.mean <= kMaxTimeRatio * fast.mean) return false;
  return !WelchTest::IsPossible(fast, slow) || 2 * WelchTest(fast, slow).PValueBelow() < alpha;
}

std::string EqualTimeRemedy(const Results& results, int slow, int fast, double ratio) {
  const std::string name = results.NamesAtAnyRate(fast, slow).first;
  const std::optional<std::string> budget = results.SettingOf(fast, "budget");
  const double tokens = budget ? ParseReal(*budget).value_or(0) : 0;
  if (results.imported() || tokens <= 0) {
    return absl::StrFormat("Compare at equal time too: train %s %.2f times as long.", name, ratio);
  }
  const std::string longer = RoundCount(tokens * ratio);
  return absl::StrFormat(
      "Compare at equal time too: write `budget: [%s, %s]` in `grid`, and a claim with "
      "`budget: %s` on the side of %s and `budget: %s` on the other.",
      *budget, longer, longer, name, *budget);
}

}  // namespace

void CheckWallClock(const Results& results, Findings& findings) {
  const std::string& metric = results.judging().metric();
  if (metric == "train_seconds" || metric == "cpu_seconds" || metric == "tokens_per_second") return;
  Cases cases("wall-clock", "A winner or a tie takes over 1.25 times as long to train");
  for (const int position : results.settled()) {
    const v1::Verdict& verdict = results.verdict(position);
    const Comparison& comparison = results.comparison(position);
    int slow = verdict.candidate_cell();
    int fast = verdict.baseline_cell();
    std::optional<Sample> slow_time = TrainingTime(results.summary(slow));
    std::optional<Sample> fast_time = TrainingTime(results.summary(fast));
    if (verdict.outcome() == v1::OUTCOME_UNJUDGED || !slow_time || !fast_time ||
        Contrasts(comparison, IsBudgetAxis) || Contrasts(comparison, IsSizeAxis) ||
        !RanOnOneKind(results.summary(slow), results.summary(fast))) {
      continue;
    }
    bool slow_wins = verdict.outcome() == v1::OUTCOME_BETTER;
    bool fast_wins = verdict.outcome() == v1::OUTCOME_WORSE;
    if (slow_time->mean < fast_time->mean) {
      std::swap(slow, fast);
      std::swap(slow_time, fast_time);
      std::swap(slow_wins, fast_wins);
    }
    if (fast_wins || !IsClearlySlower(*slow_time, *fast_time, results.judging().alpha())) continue;
    // A busy machine adds to wall time alone, and more threads to processor time alone.
    const char* clock = "time";
    if (auto slow_cpu = ProcessorTime(results.summary(slow)),
        fast_cpu = ProcessorTime(results.summary(fast));
        slow_cpu && fast_cpu) {
      // A command's takes in its start, which would water the ratio down.
      const double start = std::max(0.0, fast_cpu->mean - fast_time->mean);
      slow_cpu->mean -= start;
      fast_cpu->mean -= start;
      if (!IsClearlySlower(*slow_cpu, *fast_cpu, results.judging().alpha())) continue;
      if (slow_cpu->mean / fast_cpu->mean < slow_time->mean / fast_time->mean) {
        slow_time = slow_cpu;
        fast_time = fast_cpu;
        clock = "processor time";
      }
    }
    const double ratio = slow_time->mean / fast_time->mean;
    cases.Add({absl::StrCat(slow, " ", fast), ratio, {slow, fast}, {position}}, [&] {
      const PairNames names = results.NamesAtAnyRate(slow, fast);
      return Account{
          absl::StrFormat("%s %s %s%s in %.2f times the %s (%s s against %s s)", names.first,
                          slow_wins ? "beats" : "ties with", names.second, names.where, ratio,
                          clock, Figure(slow_time->mean), Figure(fast_time->mean)),
          EqualTimeRemedy(results, slow, fast, ratio),
          {{"ratio", ratio},
           {"slower_seconds", slow_time->mean},
           {"faster_seconds", fast_time->mean}}};
    });
  }
  cases.Report(findings);
}

void CheckMixedHardware(const Results& results, Findings& findings) {
  Cases devices("mixed-hardware",
                "The two sides ran on different kinds of device, whose arithmetic differs");
  Cases versions("mixed-hardware",
                 "The two sides ran on different versions of the trainer's arithmetic");
  for (int position = 0; position < results.comparison_count(); ++position) {
    if (!results.IsConclusive(position)) continue;
    const v1::CellSummary& ours = results.summary(results.verdict(position).candidate_cell());
    const v1::CellSummary& theirs = results.summary(results.verdict(position).baseline_cell());
    const auto add = [&](Cases& cases, auto read, const char* noun, const char* remedy) {
      const auto our_kinds = read(ours);
      auto their_kinds = read(theirs);
      if (!AreKnownToDiffer(our_kinds, their_kinds)) return;
      cases.Add({absl::StrCat(ours.index(), " ", theirs.index()),
                 0,
                 {ours.index(), theirs.index()},
                 {position}},
                [&] {
                  const PairNames names = results.Names(ours.index(), theirs.index());
                  std::string text =
                      absl::StrFormat("%s ran on %s%s and %s on %s%s%s", names.first, noun,
                                      absl::StrJoin(our_kinds, " and "), names.second, noun,
                                      absl::StrJoin(their_kinds, " and "), names.where);
                  their_kinds.insert(our_kinds.begin(), our_kinds.end());
                  return Account{
                      std::move(text),
                      results.Remedy(remedy, "Train both sides on one machine, and import again."),
                      {{"kinds", static_cast<double>(their_kinds.size())}}};
                });
    };
    add(devices, DeviceKinds, "",
        "Write `device: cuda` or `device: cpu`, and submit again: only the runs from the other "
        "kind are trained anew.");
    add(versions, NumericsVersions, "version ",
        "Bring every worker to one release, and submit the sweep again.");
  }
  devices.Report(findings);
  versions.Report(findings);
  CheckMixedKernels(results, findings);
}

}  // namespace fairsweep::findings
