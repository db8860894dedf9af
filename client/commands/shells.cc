// The command that prints a shell's completion script. The scripts know no command or option: they
// ask the program, as command_line.h describes.

#include <unistd.h>

#include <memory>
#include <string>
#include <string_view>

#include "client/commands/commands.h"
#include "client/session/output.h"

namespace fairsweep::commands {
namespace {

constexpr std::string_view kBash = R"sh(# Completion of fairsweep for bash.
_fairsweep() {
  local IFS=$' \t\n' words answer word
  # COMP_WORDS is also cut at = and :. The dot keeps an empty last word.
  # shellcheck disable=SC2162  # A backslash is to keep a space in its word.
  read -a words <<<"${COMP_LINE:0:COMP_POINT}."
  words[-1]=${words[-1]%.}
  mapfile -t answer < <("${words[0]/#\~/$HOME}" __complete "${words[@]:1}" 2>/dev/null)
  COMPREPLY=()
  case ${answer[0]:-} in
    files) compopt -o default ;;
    folders) compopt -o dirnames ;;
    words)
      for word in "${answer[@]:1}"; do
        word=${word%%$'\t'*}
        if [[ $COMP_WORDBREAKS == *=* ]]; then word=${word#*=}; fi
        COMPREPLY+=("$word")
      done
      ;;
  esac
}
complete -F _fairsweep fairsweep
)sh";

constexpr std::string_view kZsh = R"sh(#compdef fairsweep
_fairsweep() {
  local -a answer offers
  answer=("${(@f)$(${(Q)words[1]/#\~/$HOME} __complete "${(@Q)words[2,CURRENT-1]}" "$PREFIX" 2>/dev/null)}")
  case $answer[1] in
    files) compset -P '--*='; _files ;;
    folders) compset -P '--*='; _files -/ ;;
    words)
      offers=("${(@)answer[2,-1]/$'\t'/:}")
      _describe fairsweep offers
      ;;
  esac
}
# Loaded from fpath, this file is itself the function.
if [[ $funcstack[1] == _fairsweep ]]; then _fairsweep "$@"; else compdef _fairsweep fairsweep; fi
)sh";

constexpr std::string_view kFish = R"sh(# Completion of fairsweep for fish.
function __fairsweep_ask
    set -l words (commandline -opc)
    set -l typed (commandline -ct)
    set -l program (string replace -r '^~' -- $HOME $words[1])
    set -e words[1]
    command -q $program; and $program __complete $words "$typed" 2>/dev/null
end
complete -c fairsweep -e
complete -c fairsweep -f -a '(__fairsweep_ask)[2..]'
complete -c fairsweep -F -n 'contains -- (__fairsweep_ask)[1] files folders'
)sh";

}  // namespace

Commands ShellCommands() {
  const auto script = std::make_shared<std::string_view>();
  const auto choose = [script](const std::string& shell) {
    if (shell == "bash") *script = kBash;
    if (shell == "zsh") *script = kZsh;
    if (shell == "fish") *script = kFish;
  };
  return {{"completion",
           "Print the script that completes commands and options in a shell",
           "completion fish > ~/.config/fish/completions/fairsweep.fish",
           {Positional("SHELL", choose, "The shell", {"bash", "zsh", "fish"})},
           [script](const Session& session) {
             if (session.json()) return absl::InvalidArgumentError("a script has no --json form");
             return WriteTo(STDOUT_FILENO, *script);
           }}};
}

}  // namespace fairsweep::commands
