#pragma once

#include "absl/status/status.h"
#include "client/import/draft.h"
#include "client/import/sheet.h"

namespace fairsweep::importer {

// Refuses a table whose column of metrics' names has some of which less is better, and some more.
absl::Status CheckOneDirection(const Sheet& sheet);

// Makes the column that `--across` names the axis of tasks, and refuses values there that are no
// tasks, or go the other way than the judged metric. The goal has been settled.
absl::Status SettleTasks(const Options& options, Draft& draft);

}  // namespace fairsweep::importer
