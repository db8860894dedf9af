#include "common/planning/plan.h"

#include <google/protobuf/util/time_util.h>

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "common/base/numbers.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/planning/across.h"
#include "common/planning/architecture.h"
#include "common/planning/comparison.h"
#include "common/planning/data.h"
#include "common/planning/judging.h"
#include "common/planning/rounds.h"
#include "common/planning/seeds.h"
#include "common/planning/tuning.h"
#include "common/planning/values.h"
#include "common/rpc/protocol.h"

namespace fairsweep {
namespace {

// Checks `priority`, `device` and `timeout`, and spells out the device. Errors are SpecErrors.
absl::StatusOr<v1::Scheduling> ResolveScheduling(v1::Scheduling scheduling) {
  if (scheduling.priority() < -1000 || scheduling.priority() > 1000) {
    return SpecError({"priority"}, "out of range; it must be from -1000 to 1000");
  }
  const std::array<std::string, 3> devices{"any", "cpu", "cuda"};
  if (scheduling.device().empty()) scheduling.set_device(devices[0]);
  ASSIGN_OR_RETURN(
      *scheduling.mutable_device(),
      Located({"device"}, ReadChoice(TextValue(scheduling.device()), "device", devices)));
  constexpr int64_t kYear = int64_t{365} * 24 * 3600;
  const google::protobuf::Duration& timeout = scheduling.timeout();
  if (scheduling.has_timeout() && (!google::protobuf::util::TimeUtil::IsDurationValid(timeout) ||
                                   timeout.seconds() < 1 || timeout.seconds() > kYear)) {
    return SpecError({"timeout"}, "out of range; it must be from a second to 365 days");
  }
  return scheduling;
}

constexpr int kMaxSelectors = 1000;
constexpr size_t kMaxNotes = 50;

absl::Status CheckBracket(const Plan& plan) {
  const AxisValues values = ValuesOf(plan.cells);
  const auto has_ratio = [&](const std::string& axis) {
    return values.contains(axis) && std::ranges::count_if(values.at(axis), [](const auto& text) {
                                      return ParseReal(text).ok();
                                    }) > 1;
  };
  if (!plan.spec.bracket() || std::ranges::any_of(TuningAxes(plan.spec), has_ratio)) {
    return absl::OkStatus();
  }
  return SpecError(
      {"bracket"},
      "there is no axis to extend; give grid at least two rates, as in lr: [1e-3, 3e-3]");
}

void NoteClaimsOnRates(Plan& plan) {
  if (!plan.spec.bracket()) return;
  for (int index = 0; const v1::Claim& claim : plan.spec.judging().compare()) {
    for (const std::string& axis : TuningAxes(plan.spec)) {
      if (claim.candidate().fields().contains(axis) || claim.against().fields().contains(axis)) {
        plan.notes.push_back(
            absl::StrCat("compare.", index, " names ", axis,
                         ", so it keeps to those values whatever bracketing finds"));
      }
    }
    ++index;
  }
}

void NoteHalving(Plan& plan) {
  const v1::Tuning& tuning = plan.spec.tuning();
  std::set<std::string> whole;
  for (const v1::Cell& cell : plan.cells) {
    if (tuning.halving() && !cell.halved() && TrialCount(tuning, cell) > 1 && cell.steps() == 0 &&
        plan.configs[cell.index()].contains("command")) {
      whole.insert(cell.axes().at(kArchitectureAxis));
    }
  }
  if (whole.empty()) return;
  plan.notes.push_back(absl::StrCat(
      "no trial of ", ListOf({whole.begin(), whole.end()}),
      " can be stopped early, since its length is not known; give that as `tuning: {steps: N}`"));
}

void NotePairs(Plan& plan) {
  if (IsTuned(plan.spec) || std::ranges::none_of(plan.comparisons, PicksOnEachTask)) return;
  const int64_t seeds = MostSeeds(plan);
  if (seeds >= 6) return;
  plan.notes.push_back(absl::StrCat(
      "over all tasks, each side's cell is picked on one seed and scored on the next, so ",
      Plural(seeds, "seed"), " count as ", seeds / 2, "; write `seeds: {min: 6, max: 12}`"));
}

absl::Status ExpandAndCompare(Plan& plan) {
  RETURN_IF_ERROR(ExpandCells(plan));
  ASSIGN_OR_RETURN(plan.comparisons, ResolveClaims(plan.spec, plan.cells, plan.notes));
  return CheckScales(plan.spec.judging(), plan.comparisons);
}

// The rates to start from, for a plan that compares built-in models and gives no `lr`. Otherwise
// empty. The larger a model is, the lower its best rate.
std::vector<std::string> StartingRates(const Plan& plan) {
  const v1::SweepSpec& spec = plan.spec;
  if (spec.keep_default_rate() || spec.recipe().fields().contains("lr") ||
      std::ranges::count(spec.grid(), "lr", &v1::Axis::name) > 0) {
    return {};
  }
  int64_t largest = 0;
  for (const Comparison& comparison : plan.comparisons) {
    for (const int cell : CellsOf(comparison)) {
      if (plan.configs[cell].contains("command") || HasRange(plan.cells[cell].ranges(), "lr")) {
        continue;
      }
      // A tuned shape with no `parameters` has no count.
      largest = std::max({largest, plan.cells[cell].parameters(), int64_t{1}});
    }
  }
  if (largest == 0) return {};
  if (largest < 1'000'000) return {"3e-3", "0.01", "0.03"};
  if (largest < 30'000'000) return {"1e-3", "3e-3", "0.01"};
  return {"3e-4", "1e-3", "3e-3"};
}

// From a tenth of the lowest of `rates` to three times the highest.
void AddRangeOfRates(Plan& plan, const std::vector<std::string>& rates) {
  const auto times = [](double factor, const std::string& rate) {
    return *ParseReal(absl::StrFormat("%.0e", factor * *ParseReal(rate)));
  };
  v1::Range range;
  range.set_name("lr");
  range.set_kind(v1::RANGE_KIND_LOG);
  range.set_low(times(0.1, rates.front()));
  range.set_high(times(3.3, rates.back()));
  for (v1::Architecture& entry : *plan.spec.mutable_architectures()) {
    if (entry.command().empty() && !HasRange(entry.tune(), "lr")) {
      *entry.add_tune() = range;
    }
  }
  plan.notes.push_back(
      absl::StrCat("where no lr is written it is tuned too, over ", RangeAsWritten(range)));
}

void TuneRates(Plan& plan, const std::vector<std::string>& rates) {
  if (IsTuned(plan.spec)) {
    AddRangeOfRates(plan, rates);
    return;
  }
  v1::Axis& axis = *plan.spec.add_grid();
  axis.set_name("lr");
  for (const std::string& rate : rates) *axis.add_values() = TextValue(rate);
  plan.spec.set_bracket(true);
  plan.notes.push_back(absl::StrCat("no lr is written, so each side's is tuned, starting from ",
                                    absl::StrJoin(rates, ", "),
                                    "; write `lr`, or `bracket: false`, to train at one rate"));
}

}  // namespace

absl::Status CheckNameAndSelectors(const v1::SweepSpec& spec) {
  RETURN_IF_ERROR(Located({"name"}, ReadLabel(spec.name())).status());
  if (std::ranges::all_of(spec.name(), absl::ascii_isdigit)) {
    return SpecError({"name"}, "a name of digits alone would read as a sweep's id; add a letter");
  }
  for (const auto& [key, count] :
       {std::pair{"exclude", spec.exclude_size()}, std::pair{"best_of", spec.best_of_size()},
        std::pair{"compare", spec.judging().compare_size()}}) {
    if (count > kMaxSelectors) {
      return SpecError({key},
                       absl::StrCat("the list is over the limit of ", kMaxSelectors, " entries"));
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<Plan> PlanSweep(const v1::SweepSpec& spec) {
  RETURN_IF_ERROR(CheckNameAndSelectors(spec));
  Plan plan{.spec = spec};
  RETURN_IF_ERROR(CheckSurroundings(spec, plan.notes));
  ASSIGN_OR_RETURN(*plan.spec.mutable_scheduling(), ResolveScheduling(spec.scheduling()));
  RETURN_IF_ERROR(ResolveDataSets(plan.spec));
  if (plan.spec.has_data()) {
    ASSIGN_OR_RETURN(*plan.spec.mutable_data(), ResolveData(plan.spec.data()));
    if (std::ranges::any_of(DataSetsOf(spec), [](const v1::Data* data) {
          return data->train().sha256() == data->valid().sha256();
        })) {
      plan.notes.emplace_back(
          "train and valid are the same text, so the losses reward memorising it");
    }
  } else if (HasBuiltIn(spec)) {
    return SpecError({}, "'data' is missing; add `data: {train: corpus.txt}`");
  }
  ASSIGN_OR_RETURN(*plan.spec.mutable_judging(), ResolveJudging(plan.spec, plan.notes));
  if (spec.seeds().from_rows()) return SpecError({"seeds"}, "from_rows is only for imports");
  RETURN_IF_ERROR(ResolveTuning(plan.spec));
  if (!IsTuned(plan.spec)) {
    ASSIGN_OR_RETURN(plan.seeds, ResolveSeeds(spec.seeds(), plan.notes));
  }
  if (!IsTuned(plan.spec) && !spec.seeds().has_range()) {
    plan.spec.mutable_seeds()->mutable_list()->mutable_values()->Assign(plan.seeds.begin(),
                                                                        plan.seeds.end());
  }
  Plan unexpanded = plan;
  RETURN_IF_ERROR(ExpandAndCompare(plan));
  if (const std::vector<std::string> rates = StartingRates(plan); !rates.empty()) {
    plan = std::move(unexpanded);
    TuneRates(plan, rates);
    RETURN_IF_ERROR(ExpandAndCompare(plan));
  }
  RETURN_IF_ERROR(CheckBracket(plan));
  NotePairs(plan);
  NoteHalving(plan);
  NoteClaimsOnRates(plan);
  if (plan.notes.size() > kMaxNotes) {
    const size_t more = plan.notes.size() - kMaxNotes;
    plan.notes.resize(kMaxNotes);
    plan.notes.push_back(absl::StrCat("and ", more, " more notes"));
  }
  return plan;
}

int64_t MostSeeds(const Plan& plan) {
  return std::max<int64_t>(std::ssize(plan.seeds), plan.spec.seeds().range().max());
}

int64_t MaxRunCount(const Plan& plan) {
  if (IsTuned(plan.spec)) return std::ssize(plan.cells) * MostRunsOfCell(plan.spec.tuning());
  const double runs = MostCells(plan.spec, plan.cells) * static_cast<double>(MostSeeds(plan));
  return static_cast<int64_t>(std::min<double>(runs, kMaxRunsPerSweep));
}

}  // namespace fairsweep
