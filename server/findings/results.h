#pragma once

#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "fairsweep/v1/report.pb.h"
#include "fairsweep/v1/sweep_service.pb.h"
#include "server/findings/design.h"
#include "server/verdicts/evidence.h"
#include "server/verdicts/side_tests.h"

namespace fairsweep::findings {

// A design with what has come of it on one metric, with cells picked on that or another. It keeps
// references to its arguments.
class Results : public Design {
 public:
  Results(const Evidence& evidence, std::span<const Comparison> comparisons,
          const v1::GetReportResponse& report, Criteria criteria);

  const v1::Sweep& sweep() const { return report_.sweep(); }
  const v1::Judging& judging() const { return measure_.judging; }
  const Criteria& criteria() const { return measure_.criteria; }
  const Evidence& evidence() const { return evidence_; }
  const v1::Verdict& verdict(int position) const { return report_.verdicts(position); }
  // Those over all tasks too, which have no comparison here.
  const auto& all_verdicts() const { return report_.verdicts(); }
  // On the sweep's metric, always.
  const v1::CellSummary& summary(int cell) const { return report_.cells(cell); }
  const auto& summaries() const { return report_.cells(); }
  const CellStats& stats(int cell) const { return cell_stats_[cell]; }
  double MeanOf(int cell) const;

  // A run that succeeded without a value of the metric counts as failed or diverged here.
  v1::RunCounts CountsOf(int cell) const { return measure_.results[cell].Counts(); }

  // Whether the server may still add seeds or rates of its own accord.
  bool may_grow() const { return evidence_.may_grow; }

  // Whether none of the cell's runs is queued or running.
  bool HasEnded(int cell) const;

  // Whether no run still to come can change the verdict, whatever its metric.
  bool IsConclusive(int position) const;

  // The positions of the final verdicts on this metric.
  const std::vector<int>& settled() const { return settled_; }
  bool IsSettled(int position) const;

  // The positions of the cell's verdicts on a metric, by default this one.
  std::vector<int> VerdictsOn(int cell, std::string_view metric = {}) const;

  // The positions of the cell's verdicts whose cells are picked as these are.
  std::vector<int> VerdictsPicking(int cell) const;

  // The cells that have a result, each architecture's best only, best first.
  std::vector<int> BestOfEachShape(std::span<const int> cells) const;

  // The cells in groups that differ only in their rates.
  const std::vector<std::vector<int>>& tuning_groups() const { return tuning_groups_; }

  // Whether all its runs have ended, and some verdict depends on it.
  bool IsRipe(std::span<const int> group) const;

  int BestOf(std::span<const int> cells) const;

  // Whether `a` would be picked before `b`. Divergence is worse than any mean, and no result worst.
  bool Outranks(int a, int b) const;

  // How far the mean of `ours` is on the better side of that of `theirs`, as a share of the latter.
  double Lead(int ours, int theirs) const;

  // The two cells alone under the sweep's rule, uncorrected.
  v1::Outcome OutcomeOf(int candidate, int baseline) const;

  // Whether a search of `tries` pairs would come upon a gap like theirs by seed noise alone, at the
  // sweep's alpha. The noise is pooled over `peers`, since two cells' few seeds could not pay for
  // such a search. False if there is no noise to go by.
  bool CouldBeChance(int a, int b, std::span<const int> peers, double tries) const;

 private:
  const Evidence& evidence_;
  const v1::GetReportResponse& report_;
  Measure measure_;
  std::vector<CellStats> cell_stats_;
  std::vector<int> settled_;
  std::vector<std::vector<int>> tuning_groups_;
};

}  // namespace fairsweep::findings
