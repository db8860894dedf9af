#pragma once

#include <google/protobuf/descriptor.h>

#include <string>
#include <vector>

#include "client/commands/syntax.h"

// The shapes of parameter, and those that several commands take.
namespace fairsweep::commands {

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

}  // namespace fairsweep::commands
