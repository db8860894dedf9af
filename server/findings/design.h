#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/base/text.h"
#include "common/planning/comparison.h"
#include "common/planning/rounds.h"
#include "fairsweep/v1/sweep.pb.h"
#include "fairsweep/v1/sweep_spec.pb.h"

namespace fairsweep::findings {

// Imported results name their axes as they please, so these know the usual names, in any case.
bool IsSizeAxis(const std::string& axis);
bool IsBudgetAxis(const std::string& axis);

// Empty if the cell has none.
const std::string& ArchitectureOf(const v1::Cell& cell);

// Whether the claim sets out to compare values of such an axis.
bool Contrasts(const Comparison& comparison, bool (*is_axis)(const std::string&));

// Two cells by what tells them apart, and what they share: "routed", "wide", " at 16M fp32".
struct PairNames {
  std::string first;
  std::string second;
  std::string where;
};

// What is known of a sweep before anything is trained. It keeps references to its arguments.
// A comparison's position is also that of its verdict.
class Design {
 public:
  // `trials` has those of each cell's rounds, if they are known better than from the plan.
  Design(const v1::SweepSpec& spec, std::span<const v1::Cell> cells,
         std::span<const Comparison> comparisons, bool imported, std::vector<int> trials = {});

  const v1::SweepSpec& spec() const { return spec_; }
  std::span<const v1::Cell> cells() const { return cells_; }
  const v1::Cell& cell(int index) const { return cells_[index]; }
  const Comparison& comparison(int position) const { return comparisons_[position]; }
  int comparison_count() const { return static_cast<int>(comparisons_.size()); }
  bool imported() const { return imported_; }
  // "3 seeds", or in a tuned sweep "3 rounds".
  std::string Replicates(int count) const { return Plural(count, ReplicateOf(spec_)); }

  // The cells that are in some comparison, and the comparisons that one is in. Both ascending.
  const std::vector<int>& compared_cells() const { return compared_cells_; }
  const std::vector<int>& ComparisonsOf(int cell) const { return comparisons_of_[cell]; }

  // The positions of each claim's comparisons. An automatic pair counts as a claim.
  const std::vector<std::vector<int>>& claims() const { return claims_; }

  // The entry under `architectures` that the cell comes from. Null for a table's results.
  const v1::Architecture* EntryOf(int cell) const;

  // Whether the trainer ran it, so that its defaults and all its counts are known.
  bool IsBuiltIn(int cell) const;

  // The configurations that a side is picked from.
  double CountTries(const Side& side) const;

  // Those that vary.
  const std::vector<std::string>& tuning_axes() const { return tuning_axes_; }

  bool Varies(const std::string& axis) const;
  bool HasSeveralArchitectures(std::span<const int> cells) const;

  // A setting's canonical text for the cell, from its axes, the recipe or the default. Unset if
  // that cannot be known, as the defaults of a command or of imported results cannot.
  std::optional<std::string> SettingOf(int cell, const std::string& name) const;

  // These leave out the axes that have one value in the whole sweep.
  std::string Name(int cell) const;
  std::string NameAtAnyRate(int cell) const;
  PairNames Names(int first, int second) const;
  PairNames NamesAtAnyRate(int first, int second) const;
  // As " at 16M fp32", or empty.
  std::string Where(const Axes& condition) const;

  // Picks the remedy that the user can act on: imported results have no sweep file.
  std::string Remedy(std::string for_sweep_file, std::string for_import) const;

 private:
  PairNames NamesOn(std::span<const std::string> axes, int first, int second) const;

  const v1::SweepSpec& spec_;
  std::span<const v1::Cell> cells_;
  std::span<const Comparison> comparisons_;
  bool imported_;
  std::vector<int> trials_;
  std::map<std::string_view, const v1::Architecture*> entries_;
  std::vector<int> compared_cells_;
  std::vector<std::vector<int>> comparisons_of_;
  std::vector<std::vector<int>> claims_;
  std::vector<std::string> tuning_axes_;
  std::vector<std::string> varying_axes_;
  std::vector<std::string> varying_axes_but_rates_;
};

}  // namespace fairsweep::findings
