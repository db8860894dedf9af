#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "client/import/options.h"
#include "client/import/readings.h"
#include "client/import/roles.h"
#include "client/import/sheet.h"
#include "fairsweep/v1/run.pb.h"

namespace fairsweep::importer {

// Makes one run of all the rows that a cell has for one seed.
class RepeatResolver {
 public:
  // The arguments must outlive it.
  RepeatResolver(Sheet& sheet, const Roles& roles, std::span<const Reading> readings,
                 Duplicates policy)
      : sheet_(sheet), roles_(roles), readings_(readings), policy_(policy) {}

  // The run's state, and its value or error. `rows` is in the table's order and not empty. An error
  // comes from ErrorAt.
  absl::StatusOr<v1::Run> Resolve(std::span<const size_t> rows);

  // Tells of the rows that Resolve dropped or merged.
  void NoteOutcome();

 private:
  v1::Run RunOf(size_t row) const;
  v1::Run MeanOf(std::span<const size_t> results) const;
  absl::Status RepeatError(std::span<const size_t> results) const;

  Sheet& sheet_;
  const Roles& roles_;
  std::span<const Reading> readings_;
  Duplicates policy_;
  std::vector<size_t> made_good_;
  std::vector<size_t> repeated_;
};

}  // namespace fairsweep::importer
