#include "common/surroundings/variables.h"

#include <fnmatch.h>

#include <algorithm>
#include <string_view>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "common/base/text.h"

namespace fairsweep {
namespace {

// A pattern here must fit no name that someone might give a hyperparameter.
constexpr std::string_view kIncidentalNames =
    // Shells and terminals.
    "_ __* PWD OLDPWD SHLVL SHELL PS[1-4] PROMPT_COMMAND PROMPT_DIRTRIM RPROMPT HISTCONTROL "
    "HISTFILE* HISTIGNORE HISTSIZE HISTTIMEFORMAT BASH_FUNC_* ZDOTDIR ZSH* FPATH STARSHIP_* "
    "ATUIN_* "
    "DIRENV_* P9K_* _P9K_* VIRTUAL_ENV*_PROMPT CONDA_PROMPT_MODIFIER CONDA_SHLVL CONDA_PREFIX_* "
    "_CE_* _OLD_VIRTUAL_* _ModuleTable* _ZO_* FZF_* FNM_* TERM TERM_PROGRAM* TERM_SESSION_ID "
    "TERM_FEATURES TERMCAP TERMINFO* TERMINAL_EMULATOR TERMINATOR_* COLORTERM COLORFGBG NO_COLOR "
    "FORCE_COLOR CLICOLOR* LS_COLORS LSCOLORS LESS LESSOPEN LESSCLOSE LESS_TERMCAP_* *PAGER EDITOR "
    "VISUAL BROWSER COLUMNS LINES WINDOWID WINDOWPATH STY TMUX* BYOBU_* ZELLIJ* TTY GPG_TTY VTE_* "
    "KITTY_* ALACRITTY_* WEZTERM_* ITERM_* KONSOLE_* GHOSTTY_* TILIX_* WARP_*SESSION* XTERM_* "
    "WT_SESSION WT_PROFILE_ID LC_* MANPATH INFOPATH "
    // Logins and desktops.
    "SSH_* MOSH_* SUDO_* XDG_* DBUS_* DISPLAY WAYLAND_* XAUTHORITY GNOME_* GIO_* GDM* GTK_* KDE_* "
    "QT_* DESKTOP_* SESSION_MANAGER GPG_AGENT_INFO KRB5CCNAME MAIL MOTD_SHOWN HOSTNAME WSL* "
    "INVOCATION_ID JOURNAL_STREAM SYSTEMD_EXEC_PID MANAGERPID MEMORY_PRESSURE_* TMPDIR "
    // Editors and notebooks.
    "VSCODE_* CURSOR_* ELECTRON_* CHROME_DESKTOP ORIGINAL_XDG_* GIT_ASKPASS GIT_EDITOR *DEBUGPY* "
    "PYDEVD_* PYCHARM_* IDEA_* INTELLIJ_* JETBRAINS_* INSIDE_EMACS EMACS* VIM VIMRUNTIME NVIM* "
    "MYVIMRC PYTHONSTARTUP PYTHON_BASIC_REPL PYTHONUNBUFFERED PYTHONIOENCODING JPY_* JUPYTER* "
    "KERNEL_LAUNCH_TIMEOUT IPYKERNEL_* COLAB_* MPLBACKEND PYTEST_* "
    // Jobs, and what fairsweep sets itself.
    "SLURM* SRUN_* SBATCH_* SALLOC_* PMI_* PMIX_* PBS_* LSB_* CUDA_VISIBLE_DEVICES "
    "ROCR_VISIBLE_DEVICES GPU_DEVICE_ORDINAL ZE_AFFINITY_MASK FAIRSWEEP_*";

constexpr std::string_view kCredentials =
    "HF_TOKEN *ACCESS_TOKEN *API_TOKEN *PASSWORD* *PASSWD* *PASSPHRASE* *CREDENTIAL* *API_KEY "
    "*APIKEY *ACCESS_KEY* *PRIVATE_KEY*";
// Unless the value is a setting's, as in EXPERTS_PER_TOKEN=2, or the token is a tokenizer's.
constexpr std::string_view kLikelyCredentials = "TOKEN *_TOKEN *SECRET* *_AUTH";
constexpr std::string_view kSpecialTokens =
    "*[BE]OS_TOKEN *PAD_TOKEN *UNK_TOKEN *MASK_TOKEN *CLS_TOKEN *SEP_TOKEN *STOP_TOKEN";

bool Fits(const std::string& name, std::string_view patterns) {
  return MatchesAny(name, absl::StrSplit(patterns, ' '));
}

bool IsCredential(const std::string& name, const std::string& value) {
  double number = 0;
  const bool is_setting = (value.size() < kShortestSecret && absl::SimpleAtod(value, &number)) ||
                          IsAmong(absl::AsciiStrToLower(value), "true false yes no on off");
  return Fits(name, kCredentials) ||
         (Fits(name, kLikelyCredentials) && !is_setting && !Fits(name, kSpecialTokens));
}

}  // namespace

std::string ValueOf(const Variables& variables, const std::string& name) {
  const auto found = variables.find(name);
  return found == variables.end() ? "" : found->second;
}

bool MatchesAny(const std::string& name, const std::vector<std::string>& patterns) {
  return std::ranges::any_of(patterns, [&](const std::string& pattern) {
    return fnmatch(pattern.c_str(), name.c_str(), 0) == 0;
  });
}

bool IsIncidental(const Variables& variables, const std::string& name) {
  const std::string value = ValueOf(variables, name);
  // These may also be a temperature, a window's length, or the language to translate into.
  if (IsAmong(name, "TEMP TMP")) return value.starts_with('/');
  if (name == "WINDOW") return variables.contains("STY");
  if (IsAmong(name, "LANG LANGUAGE")) {
    return value.empty() || !std::ranges::all_of(value, absl::ascii_islower);
  }
  return Fits(name, kIncidentalNames) || IsCredential(name, value);
}

std::vector<std::string> SecretsAmong(const Variables& variables) {
  std::vector<std::string> secrets;
  for (const auto& [name, value] : variables) {
    if (IsCredential(name, value) && !value.starts_with('/')) secrets.push_back(value);
    const size_t scheme = value.find("://");
    if (scheme == std::string::npos) continue;
    const size_t colon = value.find(':', scheme + 1);
    if (const size_t at = value.find('@'); at != std::string::npos && colon < at) {
      secrets.push_back(value.substr(colon + 1, at - colon - 1));
    }
  }
  std::erase_if(secrets, [](const std::string& secret) { return secret.size() < kShortestSecret; });
  return secrets;
}

}  // namespace fairsweep
