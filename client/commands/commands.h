#pragma once

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "client/commands/parameters.h"
#include "client/commands/session.h"
#include "client/commands/syntax.h"
#include "common/base/crypto.h"

// The commands of docs/cli.md. Each file defines some: their syntax, and what they do.
namespace fairsweep::commands {

using Commands = std::vector<CommandSyntax>;

Commands SweepFileCommands();
Commands FamilyCommands();
Commands ResultCommands();
Commands ImportCommands();
Commands DownloadCommands();
Commands HistoryCommands();
Commands ProvenanceCommands();
Commands MoreRunsCommands();
Commands ChangeCommands();
Commands TokenCommands();
Commands StackCommands();
Commands ShellCommands();

// A request to change a sweep, which is safe to repeat.
template <typename Request>
Request ChangeOf(const std::string& sweep) {
  Request request;
  request.set_sweep(sweep);
  request.set_request_id(RandomId());
  return request;
}

// A line that says how to follow or resume the sweep. Empty if it has ended.
std::string NextStep(const Session& session, const v1::Sweep& sweep);

// What `report` does with no option.
absl::Status PrintPlainReport(Session& session, const std::string& sweep);

}  // namespace fairsweep::commands
