#pragma once

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "client/commands/parameters.h"
#include "client/commands/session.h"
#include "client/commands/syntax.h"

// The commands of docs/cli.md. Each file defines some: their syntax, and what they do.
namespace fairsweep::commands {

using Commands = std::vector<CommandSyntax>;

Commands SweepFileCommands();
Commands FamilyCommands();
Commands ResultCommands();
Commands ImportCommands();
Commands DownloadCommands();
Commands HistoryCommands();
Commands ChangeCommands();
Commands TokenCommands();
Commands StackCommands();
Commands ShellCommands();

// What `report` does with no option.
absl::Status PrintPlainReport(Session& session, const std::string& sweep);

}  // namespace fairsweep::commands
