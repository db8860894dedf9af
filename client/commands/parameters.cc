#include <utility>

#include "client/commands/commands.h"
#include "common/rpc/convert.h"
#include "fairsweep/v1/run.pb.h"

namespace fairsweep::commands {

Parameter Flag(std::string name, bool& target, std::string help) {
  return Option(std::move(name), "", &target, std::move(help));
}

Parameter Option(std::string name, std::string value_name, Parameter::Target target,
                 std::string help, std::vector<std::string> words) {
  return {.name = std::move(name),
          .value_name = std::move(value_name),
          .target = std::move(target),
          .help = std::move(help),
          .words = std::move(words)};
}

Parameter FileOption(std::string name, std::string& target, std::string help) {
  Parameter option = Option(std::move(name), "FILE", &target, std::move(help));
  option.kind = Parameter::Kind::kFile;
  return option;
}

Parameter Positional(std::string name, Parameter::Target target, std::string help,
                     std::vector<std::string> words) {
  return Required(
      Option(std::move(name), "", std::move(target), std::move(help), std::move(words)));
}

Parameter PositionalFile(std::string name, std::string& target, std::string help) {
  Parameter argument = Positional(std::move(name), &target, std::move(help));
  argument.kind = Parameter::Kind::kFile;
  return argument;
}

Parameter Required(Parameter parameter) {
  parameter.required = true;
  return parameter;
}

Parameter Optional(Parameter parameter) {
  parameter.required = false;
  return parameter;
}

Parameter SweepArgument(std::string& target) {
  return Positional("SWEEP", &target, "An id, or a name for the newest of that name");
}

Parameter RunArgument(std::string& target) {
  return Positional("RUN", &target, "A run's id, or its first six or more digits");
}

Parameter AttemptOption(int& target, const std::string& otherwise) {
  return Option("--attempt", "N", &target, "Which attempt, from 1; default: " + otherwise);
}

Parameter OutputOption(std::string& target, std::string help) {
  Parameter option = FileOption("--output", target, std::move(help));
  option.short_name = "-o";
  return option;
}

Parameter ForceFlag(bool& target) {
  return Flag("--force", target, "Replace the file if it exists");
}

Parameter StateOption(std::vector<std::string>& target) {
  return Option("--state", "STATE", &target,
                "queued, running, succeeded, diverged, failed or cancelled; repeatable",
                WordsOf(*v1::RunState_descriptor()));
}

Parameter WhereOption(std::vector<std::string>& target) {
  return Option("--where", "AXIS=VALUE", &target,
                "An axis of the grid, architecture, family or seed; repeatable");
}

std::vector<std::string> WordsOf(const google::protobuf::EnumDescriptor& type) {
  std::vector<std::string> words;
  for (int i = 1; i < type.value_count(); ++i) {  // The first is "unspecified".
    words.push_back(EnumWords(type, type.value(i)->number(), '-'));
  }
  return words;
}

}  // namespace fairsweep::commands
