#include "client/commands/command_line.h"

#include <unistd.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <span>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/functional/overload.h"
#include "absl/status/statusor.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "client/commands/commands.h"
#include "client/commands/syntax.h"
#include "client/session/output.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/base/version.h"
#include "common/surroundings/file_tree.h"

namespace fairsweep {
namespace {

// For values that travel in the API's strings, which must be UTF-8.
CLI::Validator Text() {
  return {[](const std::string& value) {
            return !value.empty() && IsPrintable(value) ? "" : Quote(value) + " is not a name";
          },
          ""};
}

CLI::Validator Count() {
  return {[](const std::string& value) {
            int count = 0;
            const bool good = absl::SimpleAtoi(value, &count) && count > 0;
            return good ? "" : Quote(value) + " is not a whole number from 1 up";
          },
          ""};
}

CLI::Option* Add(CLI::App& app, const Parameter& parameter) {
  const std::string name = parameter.short_name.empty()
                               ? parameter.name
                               : absl::StrCat(parameter.short_name, ",", parameter.name);
  const std::string& help = parameter.help;
  const absl::Overload bind{
      [&](bool* flag) { return app.add_flag(name, *flag, help); },
      [&](std::string* text) {
        CLI::Option* option = app.add_option(name, *text, help);
        return parameter.kind == Parameter::Kind::kText ? option->check(Text()) : option;
      },
      [&](std::optional<std::string>* text) {
        return app.add_option(name, *text, help)->check(Text());
      },
      [&](std::vector<std::string>* texts) {
        return app.add_option(name, *texts, help)->allow_extra_args(false)->check(Text());
      },
      [&](const Parameter::Chooser& choose) {
        return app.add_option_function<std::string>(name, choose, help)
            ->transform(CLI::IsMember(parameter.words, CLI::ignore_case));
      },
      [&](auto* count) { return app.add_option(name, *count, help)->check(Count()); }};
  CLI::Option* option = std::visit(bind, parameter.target);
  if (parameter.is_list) option->delimiter(',');
  return option->type_name(parameter.value_name)->required(parameter.required);
}

void Define(CLI::App& app, const CommandSyntax& command, std::span<const Parameter> common) {
  app.footer("Example: fairsweep " + command.example);
  for (const Parameter& parameter : common) Add(app, parameter)->group("Common options");
  for (const Parameter& parameter : command.parameters) Add(app, parameter);
  if (!command.subcommands.empty()) app.require_subcommand(0, 1);
  for (const CommandSyntax& child : command.subcommands) {
    Define(*app.add_subcommand(child.name, child.purpose)->group("Commands"), child, common);
  }
}

// The innermost command that has been read.
struct Chosen {
  const CLI::App* app;
  const CommandSyntax* command;
  // As "fairsweep token list".
  std::string words;
};

Chosen FindChosen(const CLI::App& app, const CommandSyntax& program) {
  Chosen chosen = {&app, &program, program.name};
  while (!chosen.app->get_subcommands().empty()) {
    chosen.app = chosen.app->get_subcommands()[0];
    const std::string& name = chosen.app->get_name();
    chosen.command = &*std::ranges::find(chosen.command->subcommands, name, &CommandSyntax::name);
    absl::StrAppend(&chosen.words, " ", name);
  }
  return chosen;
}

absl::Status UsageError(const Chosen& chosen, const CLI::ParseError& error) {
  std::vector<std::string> names;
  names.reserve(chosen.command->subcommands.size());
  for (const CommandSyntax& command : chosen.command->subcommands) names.push_back(command.name);
  const std::vector<std::string> extra = chosen.app->remaining();
  if (!names.empty() && !extra.empty() && !extra[0].starts_with('-')) {
    return absl::InvalidArgumentError(UnknownName("command", extra[0], names));
  }
  return absl::InvalidArgumentError(
      absl::StrCat(error.what(), "\nSee `", chosen.words, " --help`."));
}

// Fills in the parameters' targets, and returns the command that the arguments name. Null if they
// ask for the help or the version, which has then been printed. `common` may stand at any level.
absl::StatusOr<const CommandSyntax*> ParseCommandLine(const CommandSyntax& program,
                                                      std::span<const Parameter> common, int argc,
                                                      const char* const* argv) {
  CLI::App app(program.purpose, program.name);
  app.set_version_flag("--version", absl::StrCat(program.name, " ", Version()));
  Define(app, program, common);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {  // --help or --version.
    std::ostringstream text;
    app.exit(request, text, text);
    RETURN_IF_ERROR(WriteTo(STDOUT_FILENO, text.str()));
    return nullptr;
  } catch (const CLI::ParseError& error) {
    return UsageError(FindChosen(app, program), error);
  }
  if (const CommandSyntax* command = FindChosen(app, program).command; command->action) {
    return command;
  }
  Note(app.help());
  return absl::InvalidArgumentError("a command is needed");
}

CommandSyntax Program() {
  CommandSyntax program = {
      .name = "fairsweep",
      .purpose = "Runs grids of small training jobs, and says which differences exceed seed noise.",
      .example = "init corpus.txt && fairsweep run sweep.yaml"};
  for (const auto define :
       {commands::SweepFileCommands, commands::FamilyCommands, commands::ResultCommands,
        commands::UiCommands, commands::ImportCommands, commands::DownloadCommands,
        commands::HistoryCommands, commands::ProvenanceCommands, commands::MoreRunsCommands,
        commands::ChangeCommands, commands::TokenCommands, commands::StackCommands,
        commands::ShellCommands}) {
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
