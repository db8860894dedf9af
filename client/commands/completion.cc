#include <algorithm>
#include <vector>

#include "absl/strings/str_cat.h"
#include "client/commands/command_line.h"

namespace fairsweep {
namespace {

// Follows a command line word by word. Whatever is wrong in it is left for the parser to report.
class Completer {
 public:
  Completer(const CommandSyntax& program, std::span<const Parameter> common)
      : program_(program), common_(common), command_(&program) {}

  void Pass(const std::string& word) {
    if (awaited_ != nullptr) {
      awaited_ = nullptr;
    } else if (IsOption(word)) {
      options_ended_ = word == "--";
      const Parameter* option = FindOption(word);
      if (option != nullptr && !option->is_flag()) awaited_ = option;
    } else if (const auto child =
                   std::ranges::find(command_->subcommands, word, &CommandSyntax::name);
               child != command_->subcommands.end()) {
      command_ = &*child;
    } else {
      ++positional_count_;
    }
  }

  std::string Complete(std::string_view typed) const {
    if (awaited_ != nullptr) return Values(awaited_, "", typed);
    if (IsOption(typed)) {
      const size_t equals = typed.find('=');
      if (equals == std::string_view::npos) return Options(typed);
      return Values(FindOption(typed.substr(0, equals)), typed.substr(0, equals + 1), typed);
    }
    if (command_->subcommands.empty()) return Values(NextPositional(), "", typed);
    std::string answer = "words\n";
    for (const CommandSyntax& child : command_->subcommands) {
      answer += Offer(child.name, child.purpose, typed);
    }
    return answer;
  }

 private:
  static std::string Offer(std::string_view word, std::string_view meaning,
                           std::string_view typed) {
    if (!word.starts_with(typed)) return "";
    return absl::StrCat(word, meaning.empty() ? "" : "\t", meaning, "\n");
  }

  // `lead` is the part of `typed` before the value.
  static std::string Values(const Parameter* parameter, std::string_view lead,
                            std::string_view typed) {
    std::string answer = "words\n";
    if (parameter == nullptr) return answer;
    if (parameter->kind == Parameter::Kind::kFile) return "files\n";
    if (parameter->kind == Parameter::Kind::kFolder) return "folders\n";
    for (const std::string& word : parameter->words) {
      answer += Offer(absl::StrCat(lead, word), "", typed);
    }
    return answer;
  }

  std::string Options(std::string_view typed) const {
    std::string answer = "words\n";
    for (const Parameter* option : AllOptions()) answer += Offer(option->name, option->help, typed);
    answer += Offer("--help", "Print the help", typed);
    if (command_ == &program_) answer += Offer("--version", "Print the version", typed);
    return answer;
  }

  bool IsOption(std::string_view word) const { return !options_ended_ && word.starts_with('-'); }

  std::vector<const Parameter*> AllOptions() const {
    std::vector<const Parameter*> options;
    for (const Parameter& parameter : command_->parameters) {
      if (parameter.is_option()) options.push_back(&parameter);
    }
    for (const Parameter& parameter : common_) options.push_back(&parameter);
    return options;
  }

  const Parameter* FindOption(std::string_view name) const {
    for (const Parameter* option : AllOptions()) {
      if (name == option->name || name == option->short_name) return option;
    }
    return nullptr;
  }

  const Parameter* NextPositional() const {
    int index = 0;
    for (const Parameter& parameter : command_->parameters) {
      if (!parameter.is_option() && index++ == positional_count_) return &parameter;
    }
    return nullptr;
  }

  const CommandSyntax& program_;
  std::span<const Parameter> common_;
  const CommandSyntax* command_;
  // The option whose value comes next.
  const Parameter* awaited_ = nullptr;
  int positional_count_ = 0;
  bool options_ended_ = false;
};

}  // namespace

std::string Complete(const CommandSyntax& program, std::span<const Parameter> common,
                     std::span<const std::string> words) {
  Completer completer(program, common);
  for (const std::string& word : words.first(words.size() - 1)) completer.Pass(word);
  return completer.Complete(words.back());
}

}  // namespace fairsweep
