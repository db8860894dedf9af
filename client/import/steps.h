// Columns that say how far a run had come.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "client/import/roles.h"
#include "client/import/sheet.h"

namespace fairsweep::importer {

// Rows of a table, in its order.
using RowGroup = std::vector<size_t>;

// "epoch", "_step", "trainer/global_step", "steps". A metric such as "loss_step" passes, but never
// counts up.
bool NamesProgress(const std::string& column);

// The same without names such as "warmup_steps" and "max_epochs", which are settings.
bool NamesAStage(const std::string& column);

// The column of the step at which a row's metric was measured, if `roles` leaves one.
std::optional<size_t> FindStepColumn(const Sheet& sheet, const Roles& roles);

// Unset unless the field is a step. It may be a fraction, as epochs are.
std::optional<double> StepAt(const Sheet& sheet, size_t row, size_t column);

// The groups in which the column reads as a log. The epochs at which independent runs stopped early
// differ too, but follow no pattern.
std::vector<RowGroup> LoggedGroups(const Sheet& sheet, std::span<const RowGroup> groups,
                                   size_t column);

}  // namespace fairsweep::importer
