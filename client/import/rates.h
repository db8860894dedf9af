// Finds the axes on which each side competes at its best.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "client/import/draft.h"
#include "client/import/roles.h"
#include "client/import/sheet.h"

namespace fairsweep::importer {

// True for "config.optimizer.lr", "LearningRate" and "base_lr".
bool NamesThePeakRate(const std::string& column);

// If just one axis is the learning rate, calls it "lr".
void AdoptRateAxis(Sheet& sheet, std::vector<AxisColumn>& axes);

// Adds to the draft's `best_of` the axes that `names` mean, and the rates that only a tracker's
// prefix hides. Notes the rates that stay settings. The error is InvalidArgument.
absl::Status AddTunedAxes(std::span<const std::string> names, Draft& draft);

}  // namespace fairsweep::importer
