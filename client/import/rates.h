// Finds the learning rate among a table's axes, under the names that people give it.
#pragma once

#include <string_view>
#include <vector>

#include "client/import/roles.h"
#include "client/import/sheet.h"

namespace fairsweep::importer {

// True for "optimizer.lr", "LearningRate" and "base_lr", and false for "min_lr" and "encoder_lr".
bool NamesThePeakRate(std::string_view column);

// Renames the one axis that is the learning rate to "lr", and notes the rates that stay as they
// are.
void AdoptRateAxis(Sheet& sheet, std::vector<AxisColumn>& axes);

}  // namespace fairsweep::importer
