#include <cmath>

#include "common/base/numbers.h"
#include "common/planning/across.h"
#include "common/planning/tuning.h"
#include "common/wording/cells.h"
#include "server/findings/design.h"
#include "server/report/report.h"
#include "server/report/sentences.h"
#include "server/verdicts/power_law.h"

namespace fairsweep {
namespace {

constexpr size_t kFewestSizes = 3;

// A value of the axis as a number, and its unit: "parameters", "tokens", "epochs", "flops".
std::pair<double, std::string> AmountOf(const std::string& axis, const std::string& text) {
  if (axis == kBytesAxis) return {ParseBytes(text).value_or(0), "bytes"};
  const size_t space = text.find(' ');
  std::string unit = findings::IsBudgetAxis(axis) ? "budget" : "parameters";
  if (space != std::string::npos) {
    unit = absl::StrCat(absl::StripSuffix(text.substr(space + 1), "s"), "s");
  }
  return {ParseReal(text.substr(0, space)).value_or(0), unit};
}

// For a sweep in which nothing is compared along the axis: each configuration by itself.
std::vector<Comparison> LoneSides(const Evidence& evidence, const std::string& axis) {
  std::vector<Comparison> points;
  const std::vector<std::string> tuned = TuningAxes(evidence.spec);
  for (std::vector<int>& group : TuningGroups(evidence.spec, evidence.cells)) {
    Axes condition = SharedAxes(evidence.cells, group);
    for (const std::string& name : tuned) condition.erase(name);
    const std::string architecture = condition.extract(kArchitectureAxis).mapped();
    points.push_back(
        {.condition = std::move(condition),
         .candidate = {{.terms = {{kArchitectureAxis, {architecture}}}}, std::move(group)}});
  }
  return JoinAlong(axis, points);
}

std::string Amount(double x, const std::string& unit) {
  if (unit == "bytes") return RoundBytes(std::llround(x));
  if (unit == "flops" || x < 1000 || x > 1e15) return RoundFlops(x);
  return FormatCount(std::llround(*ParseReal(RoundFlops(x))));
}

class Fitter {
 public:
  Fitter(const Evidence& evidence, const std::string& axis, Comparison joined)
      : evidence_(evidence),
        joined_(std::move(joined)),
        measure_(evidence, joined_),
        alpha_(measure_.judging.alpha()),
        unit_(AmountOf(axis, joined_.parts[0].value).second) {
    scaling_.set_axis(axis);
    scaling_.set_metric(measure_.judging.metric());
    scaling_.mutable_setting()->insert(joined_.condition.begin(), joined_.condition.end());
    std::erase_if(joined_.parts, [&](const Part& part) {
      const auto [x, unit] = AmountOf(axis, part.value);
      return x <= 0 || unit != unit_;
    });
    std::ranges::sort(joined_.parts, {},
                      [&](const Part& part) { return AmountOf(axis, part.value).first; });
  }

  // Returns whether a side has a law.
  bool Fit() {
    if (joined_.parts.size() < kFewestSizes) return false;
    FitSide(&Part::candidate, joined_.candidate, joined_.baseline);
    if (!joined_.baseline.cells.empty()) {
      FitSide(&Part::baseline, joined_.baseline, joined_.candidate);
    }
    return !sides_.empty();
  }

  // That two sides' exponents are the same. Picking the best cells can tilt a line, so the slopes
  // must differ whichever of the cells in contention are taken.
  std::optional<double> PValue() const {
    if (sides_.size() < 2) return std::nullopt;
    const bool first_is_lower = sides_[0].lines.Slope().mean < sides_[1].lines.Slope().mean;
    const Sample& lower = sides_[first_is_lower ? 0 : 1].highest_slope;
    const Sample& higher = sides_[first_is_lower ? 1 : 0].lowest_slope;
    if (!WelchTest::IsPossible(lower, higher)) return std::nullopt;
    return std::min(1.0, 2 * WelchTest(lower, higher).PValueBelow());
  }

  v1::Scaling Finish(std::optional<double> adjusted_p_value) && {
    const v1::PowerLaw& first = scaling_.laws(0);
    const v1::PowerLaw& last = *scaling_.laws().rbegin();
    const double from = std::max(first.xs(0), last.xs(0));
    const double to = std::min(*first.xs().rbegin(), *last.xs().rbegin());
    std::string text = absl::StrCat("from ", Amount(from, unit_), " to ", Amount(to, unit_),
                                    unit_ == "bytes" ? "" : " " + unit_,
                                    DescribeCondition(joined_.condition, AxisNames(evidence_.spec)),
                                    ", ", scaling_.metric(), " goes as the power ",
                                    absl::StrJoin(scaling_.laws(), " and ", DescribeLaw));
    if (adjusted_p_value) {
      scaling_.set_adjusted_p_value(*adjusted_p_value);
      absl::StrAppend(&text, ": ",
                      *adjusted_p_value < alpha_
                          ? absl::StrFormat("the slopes differ (p = %.2g), %s", *adjusted_p_value,
                                            Cross(from, to))
                          : "the slopes are not shown to differ");
    }
    for (const v1::PowerLaw& law : scaling_.laws()) {
      if (law.has_misfit()) {
        absl::StrAppend(&text, "; ", law.name(), " strays from its line by up to ",
                        Percent(law.misfit()));
      }
    }
    scaling_.set_summary(text + (scaling_.provisional() ? " [provisional]" : ""));
    return std::move(scaling_);
  }

 private:
  static void DescribeLaw(std::string* text, const v1::PowerLaw& law) {
    absl::StrAppendFormat(text, "%.3f (%s) for %s", law.exponent(),
                          law.has_interval() ? absl::StrFormat("%.3f to %.3f", law.interval().low(),
                                                               law.interval().high())
                                             : "no interval",
                          law.name());
  }

  void FitSide(std::vector<int> Part::* cells, const Side& side, const Side& other) {
    v1::PowerLaw law;
    law.set_name(NameOfJoinedSide(evidence_, side, other));
    std::vector<int> best;
    std::vector<int> worst;
    std::vector<double> xs;
    for (const Part& part : joined_.parts) {
      const SideStats stats = StatsOf(part.*cells);
      if (stats.contenders.empty()) return;
      best.push_back(stats.best.cell);
      worst.push_back(std::ranges::max(stats.contenders, {}, [](const CellStats& one) {
                        return std::pair(!one.diverged, one.standing.mean);
                      }).cell);
      const v1::Cell& cell = evidence_.cells[best.back()];
      // A side of one size stands beside each of the other's.
      if (!cell.axes().contains(scaling_.axis())) return;
      const int64_t actual = unit_ == "bytes" ? cell.packed_bytes() : cell.parameters();
      const bool has_actual = actual > 0 && findings::IsSizeAxis(scaling_.axis());
      law.add_xs(has_actual ? static_cast<double>(actual)
                            : AmountOf(scaling_.axis(), part.value).first);
      law.add_cells(best.back());
      xs.push_back(std::log(*law.xs().rbegin()));
    }
    const std::optional<SeedLines> lines = LinesThrough(xs, best);
    if (!lines || !std::isnormal(std::exp(lines->At(0).mean))) return;

    const Sample slope = lines->Slope();
    law.set_n(slope.n);
    law.set_exponent(slope.mean);
    law.set_factor(std::exp(lines->At(0).mean));
    for (size_t i = 0; i < xs.size(); ++i) law.add_values(std::exp(lines->Observed(i)));
    // Seeds that all agree say nothing of the noise.
    if (slope.sd > 0) {
      law.mutable_interval()->set_low(slope.mean - slope.HalfWidth(alpha_));
      law.mutable_interval()->set_high(slope.mean + slope.HalfWidth(alpha_));
    }
    if (const std::optional<double> misfit = lines->Misfit(alpha_)) {
      law.set_misfit(std::expm1(*misfit));
    }
    *scaling_.add_laws() = std::move(law);

    std::vector slopes = {slope};
    for (const bool at_small_end : {true, false}) {
      std::vector<int> tilted = best;
      for (size_t i = 0; i < xs.size(); ++i) {
        if ((xs[i] < Sample::Of(xs).mean) == at_small_end) tilted[i] = worst[i];
      }
      if (const auto through = LinesThrough(xs, tilted)) slopes.push_back(through->Slope());
    }
    const auto [lowest, highest] = std::ranges::minmax(slopes, {}, &Sample::mean);
    sides_.push_back({*lines, lowest, highest});
  }

  // Unset if no seed has a result in all of `cells`, or some result has no logarithm.
  std::optional<SeedLines> LinesThrough(const std::vector<double>& xs,
                                        const std::vector<int>& cells) const {
    if (std::ranges::adjacent_find(xs, std::greater_equal()) != xs.end()) return std::nullopt;
    const AlignedSeeds aligned(measure_.results, cells, CellResults::kAllSeeds);
    std::vector<std::vector<double>> seeds;
    for (int i = 0; i < aligned.fewest; ++i) {
      std::vector<double> values;
      for (const int cell : cells) {
        const CellResults::Seed& seed =
            measure_.results[cell].seeds()[aligned.positions.at(cell)[i]];
        if (seed.state != v1::RUN_STATE_SUCCEEDED) continue;
        if (seed.value <= 0) return std::nullopt;
        values.push_back(std::log(seed.value));
      }
      if (values.size() == cells.size()) seeds.push_back(std::move(values));
    }
    return seeds.empty() ? std::nullopt : std::optional(SeedLines(xs, std::move(seeds)));
  }

  SideStats StatsOf(const std::vector<int>& cells) {
    std::vector<CellStats> all;
    for (const int cell : cells) {
      all.push_back(measure_.StatsOf(cell));
      const v1::RunCounts runs = measure_.results[cell].Counts();
      if (evidence_.may_grow || runs.succeeded() + runs.diverged() < runs.total()) {
        scaling_.set_provisional(true);
      }
    }
    SideStats stats(std::move(all), /*picked_elsewhere=*/true);
    if (stats.best.diverged) scaling_.set_provisional(true);
    return stats;
  }

  std::string Cross(double from, double to) {
    const auto crossing =
        FindCrossing(sides_[0].lines, sides_[1].lines, std::log(from), std::log(to), alpha_);
    if (!crossing) return "and the lines do not cross within what was run";
    // Straight lines through bent curves may cross where those do not.
    std::set<bool> orders;
    for (size_t i = 0; i < joined_.parts.size(); ++i) {
      orders.insert(sides_[0].lines.Observed(i) < sides_[1].lines.Observed(i));
    }
    if (orders.size() == 1) return "and the order is the same at every size that was run";
    scaling_.set_crossing(std::exp(crossing->x));
    scaling_.mutable_crossing_interval()->set_low(std::exp(crossing->low));
    scaling_.mutable_crossing_interval()->set_high(std::exp(crossing->high));
    const std::string where = "and the lines cross near " + Amount(scaling_.crossing(), unit_);
    if (std::ranges::any_of(scaling_.laws(),
                            [](const v1::PowerLaw& law) { return law.misfit() > 0.01; })) {
      scaling_.clear_crossing_interval();
      return where + ", which is rough";
    }
    if (crossing->low == std::log(from) || crossing->high == std::log(to)) {
      return where + ", though the seeds do not show that the order turns";
    }
    return absl::StrCat(where, " (", Amount(std::exp(crossing->low), unit_), " to ",
                        Amount(std::exp(crossing->high), unit_), ")");
  }

  const Evidence& evidence_;
  Comparison joined_;
  Measure measure_;
  double alpha_;
  std::string unit_;
  struct Fitted {
    SeedLines lines;
    Sample lowest_slope;
    Sample highest_slope;
  };
  std::vector<Fitted> sides_;
  v1::Scaling scaling_;
};

}  // namespace

std::vector<v1::Scaling> FitScalings(const Evidence& evidence,
                                     std::span<const Comparison> comparisons) {
  std::vector<Fitter> fitters;
  std::vector<double> p_values;
  for (const std::string& axis : AxisNames(evidence.spec)) {
    if ((!findings::IsSizeAxis(axis) && !findings::IsBudgetAxis(axis)) ||
        IsTuningAxis(evidence.spec, axis)) {
      continue;
    }
    std::vector<Comparison> all = JoinAlong(axis, WithoutOverall(comparisons));
    if (all.empty()) all = LoneSides(evidence, axis);
    for (Comparison& joined : all) {
      Fitter fitter(evidence, axis, std::move(joined));
      if (!fitter.Fit()) continue;
      if (const std::optional<double> p_value = fitter.PValue()) p_values.push_back(*p_value);
      fitters.push_back(std::move(fitter));
    }
  }
  p_values = HolmAdjust(p_values);
  std::vector<v1::Scaling> scalings;
  for (size_t next = 0; Fitter& fitter : fitters) {
    std::optional<double> adjusted;
    if (fitter.PValue()) adjusted = std::min(1.0, p_values[next++] * evidence.look_count);
    scalings.push_back(std::move(fitter).Finish(adjusted));
  }
  return scalings;
}

}  // namespace fairsweep
