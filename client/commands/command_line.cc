#include "client/commands/command_line.h"

#include <unistd.h>

#include <algorithm>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "client/commands/commands.h"
#include "client/commands/completion.h"
#include "client/commands/output.h"
#include "client/commands/parser.h"
#include "common/base/text.h"
#include "common/surroundings/file_tree.h"

namespace fairsweep {
namespace {

CommandSyntax Program() {
  CommandSyntax program = {
      .name = "fairsweep",
      .purpose = "Runs grids of small training jobs, and says which differences exceed seed noise.",
      .example = "init corpus.txt && fairsweep run sweep.yaml"};
  for (const auto define :
       {commands::SweepFileCommands, commands::FamilyCommands, commands::ResultCommands,
        commands::ImportCommands, commands::DownloadCommands, commands::HistoryCommands,
        commands::ProvenanceCommands, commands::MoreRunsCommands, commands::ChangeCommands,
        commands::TokenCommands, commands::StackCommands, commands::ShellCommands}) {
    for (CommandSyntax& command : define()) program.subcommands.push_back(std::move(command));
  }
  return program;
}

std::vector<Parameter> CommonOptions(GlobalOptions& in) {
  Parameter shared = commands::Option("--shared", "DIR", &in.shared,
                                      "For files over 1 GiB; default: FAIRSWEEP_SHARED");
  shared.kind = Parameter::Kind::kFolder;
  return {
      commands::Flag("--json", in.json, "Print one JSON document"),
      commands::Option("--server", "HOST:PORT[,...]", &in.server,
                       "Default: FAIRSWEEP_SERVER, else the local stack"),
      commands::FileOption("--token-file", in.token_file, "Default: the token in FAIRSWEEP_TOKEN"),
      commands::FileOption("--tls-ca", in.tls_ca,
                           "Trust this authority; default: FAIRSWEEP_TLS_CA"),
      commands::Flag("--insecure", in.insecure, "Use no TLS, even off loopback"),
      shared};
}

// `fairsweep help token list` stands for `fairsweep token list --help`.
absl::Status PrintHelp(const CommandSyntax& program, std::span<const Parameter> common,
                       std::span<const char* const> words) {
  std::vector<const char*> line{program.name.c_str()};
  const CommandSyntax* command = &program;
  for (const std::string_view word : words) {
    if (command->subcommands.empty() || word.starts_with('-') || word == "help") break;
    std::vector<std::string> names;
    names.reserve(command->subcommands.size());
    for (const CommandSyntax& child : command->subcommands) names.push_back(child.name);
    const auto found = std::ranges::find(names, word);
    if (found == names.end()) {
      return absl::InvalidArgumentError(UnknownName("command", word, names));
    }
    command = &command->subcommands[found - names.begin()];
    line.push_back(command->name.c_str());
  }
  line.push_back("--help");
  return ParseCommandLine(program, common, static_cast<int>(line.size()), line.data()).status();
}

}  // namespace

absl::Status RunCommandLine(int argc, const char* const* argv) {
  GlobalOptions options;
  const CommandSyntax program = Program();
  const std::vector<Parameter> common = CommonOptions(options);
  if (argc > 2 && argv[1] == kCompletionRequest) {
    const std::vector<std::string> words(argv + 2, argv + argc);
    return WriteTo(STDOUT_FILENO, Complete(program, common, words));
  }
  if (argc > 1 && std::string_view(argv[1]) == "help") {
    return PrintHelp(program, common, {argv + 2, argv + argc});
  }
  ASSIGN_OR_RETURN(const CommandSyntax* chosen, ParseCommandLine(program, common, argc, argv));
  if (chosen == nullptr) return absl::OkStatus();
  // A report that is sent to a file beside a sweep must not change that sweep's inputs.
  for (const char* stream : {"/dev/stdout", "/dev/stderr"}) MarkAsOutput(stream);
  Session session(options);
  return chosen->action(session);
}

}  // namespace fairsweep
