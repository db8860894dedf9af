#pragma once

#include <google/protobuf/descriptor.h>

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "client/commands/syntax.h"
#include "client/session/session.h"
#include "common/base/crypto.h"

namespace fairsweep::commands {

// The shapes of parameter, and those that several commands take.

Parameter Flag(std::string name, bool& target, std::string help);
Parameter Option(std::string name, std::string value_name, Parameter::Target target,
                 std::string help, std::vector<std::string> words = {});
Parameter FileOption(std::string name, std::string& target, std::string help);
// Positional ones are required.
Parameter Positional(std::string name, Parameter::Target target, std::string help,
                     std::vector<std::string> words = {});
Parameter PositionalFile(std::string name, std::string& target, std::string help);

Parameter Required(Parameter parameter);
Parameter Optional(Parameter parameter);

Parameter SweepArgument(std::string& target);
Parameter RunArgument(std::string& target);
Parameter AttemptOption(int& target, const std::string& otherwise);
Parameter OutputOption(std::string& target, std::string help);
Parameter ForceFlag(bool& target);
Parameter StateOption(std::vector<std::string>& target);
Parameter WhereOption(std::vector<std::string>& target);

// An enum of the API as users write it: "two-sigma" for RULE_TWO_SIGMA.
std::vector<std::string> WordsOf(const google::protobuf::EnumDescriptor& type);

// The commands of docs/reference/cli.md. Each file defines some: their syntax, and what they do.

using Commands = std::vector<CommandSyntax>;

Commands SweepFileCommands();
Commands FamilyCommands();
Commands ResultCommands();
Commands UiCommands();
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

// What `rerun --state` does, for a process whose variables need not be the submitter's.
absl::StatusOr<v1::RerunRunsResponse> RerunFromElsewhere(Session& session, const std::string& sweep,
                                                         v1::RunState state);

// What `report` does with no option.
absl::Status PrintPlainReport(Session& session, const std::string& sweep);

}  // namespace fairsweep::commands
