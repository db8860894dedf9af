#pragma once

#include <cstddef>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "client/import/cells.h"
#include "client/import/draft.h"
#include "client/import/readings.h"
#include "client/import/roles.h"
#include "client/import/sheet.h"
#include "fairsweep/v1/run.pb.h"
#include "fairsweep/v1/sweep_spec.pb.h"

namespace fairsweep::importer {

// Lists the columns with no role in which `rows` differ, settings first. Empty if there are none.
std::string DifferingColumns(const Sheet& sheet, const Roles& roles, std::span<const size_t> rows);

// Makes one run of all the rows that a cell has for one seed.
class RepeatResolver {
 public:
  // `judging` says which point of a curve is its result. The arguments must outlive the resolver.
  RepeatResolver(Sheet& sheet, const Roles& roles, std::span<const Reading> readings,
                 std::span<const CellRows> cells, Duplicates policy, const v1::Judging& judging);

  // Whether a seed's rows are the stages of one run.
  bool has_curves() const { return has_curves_; }

  // The run's state, its steps, and its value or error. `rows` is in the table's order and not
  // empty. An error comes from ErrorAt.
  absl::StatusOr<v1::Run> Resolve(std::span<const size_t> rows);

  // Tells of the rows that Resolve dropped or merged.
  void NoteOutcome();

 private:
  void LookForCurves(std::span<const CellRows> cells);
  bool IsCurve(std::span<const size_t> results) const;
  v1::Run RunOf(size_t row) const;
  v1::Run MeanOf(std::span<const size_t> results) const;
  v1::Run EndOfCurve(std::span<const size_t> results, std::span<const size_t> failures) const;
  absl::Status RepeatError(std::span<const size_t> results) const;

  Sheet& sheet_;
  const Roles& roles_;
  std::span<const Reading> readings_;
  Duplicates policy_;
  const v1::Judging& judging_;
  bool has_curves_ = false;
  // Those at which some curve has a value.
  std::set<double> measured_steps_;
  std::vector<size_t> made_good_;
  std::vector<size_t> repeated_;
};

}  // namespace fairsweep::importer
