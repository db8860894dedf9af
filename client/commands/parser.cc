// The only file that includes CLI11, which is slow to compile.

#include "client/commands/parser.h"

#include <unistd.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <sstream>
#include <string>
#include <vector>

#include "absl/functional/overload.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "client/commands/output.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/base/version.h"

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

}  // namespace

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

}  // namespace fairsweep
