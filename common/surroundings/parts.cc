#include "common/surroundings/parts.h"

#include <fnmatch.h>

#include <algorithm>
#include <ranges>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "common/base/crypto.h"
#include "common/base/text.h"

namespace fairsweep {
namespace {

constexpr std::string_view kIncidentalVariables =
    // Shells and terminals.
    "_ __* PWD OLDPWD SHLVL SHELL PS[1-4] PROMPT* RPROMPT HIST* BASH_FUNC_* ZDOTDIR ZSH* FPATH "
    "STARSHIP_* ATUIN_* DIRENV_* P9K_* _P9K_* *_PROMPT *_PROMPT_MODIFIER CONDA_SHLVL "
    "CONDA_PREFIX_* "
    "_CE_* _OLD_VIRTUAL_* _ModuleTable* _ZO_* FZF_* FNM_* TERM TERM_* TERMCAP TERMINFO* TERMINAL_* "
    "TERMINATOR_* COLORTERM COLORFGBG *_COLOR CLICOLOR* LS_COLORS LSCOLORS LESS* *PAGER EDITOR "
    "VISUAL BROWSER COLUMNS LINES WINDOWID WINDOWPATH WINDOW STY TMUX* BYOBU_* ZELLIJ* TTY GPG_TTY "
    "VTE_* KITTY_* ALACRITTY_* WEZTERM_* ITERM_* KONSOLE_* GHOSTTY_* TILIX_* WARP_* XTERM_* WT_* "
    "LANG LANGUAGE LC_* MANPATH INFOPATH "
    // Logins and desktops.
    "SSH_* MOSH_* SUDO_* XDG_* DBUS_* DISPLAY WAYLAND_* XAUTHORITY GNOME_* GIO_* GDM* GTK_* KDE_* "
    "QT_* DESKTOP_* SESSION_MANAGER GPG_AGENT_INFO KRB5CCNAME MAIL MOTD_SHOWN HOSTNAME WSL* "
    "INVOCATION_ID JOURNAL_STREAM SYSTEMD_EXEC_PID MANAGERPID MEMORY_PRESSURE_* TMPDIR TMP TEMP "
    // Editors and notebooks.
    "VSCODE_* CURSOR_* ELECTRON_* CHROME_DESKTOP ORIGINAL_XDG_* GIT_ASKPASS GIT_EDITOR *DEBUGPY* "
    "PYDEVD_* PYCHARM_* IDEA_* INTELLIJ_* JETBRAINS_* INSIDE_EMACS EMACS* VIM* NVIM* MYVIMRC "
    "PYTHONSTARTUP PYTHON_BASIC_REPL PYTHONUNBUFFERED PYTHONIOENCODING JPY_* JUPYTER* "
    "KERNEL_LAUNCH_TIMEOUT IPYKERNEL_* COLAB_* MPLBACKEND PYTEST_* "
    // Jobs, and what fairsweep sets itself.
    "SLURM* SRUN_* SBATCH_* SALLOC_* PMI_* PMIX_* PBS_* LSB_* CUDA_VISIBLE_DEVICES "
    "ROCR_VISIBLE_DEVICES GPU_DEVICE_ORDINAL ZE_AFFINITY_MASK FAIRSWEEP_* "
    // Credentials.
    "TOKEN *_TOKEN *SECRET* *PASSWORD* *PASSWD* *PASSPHRASE* *CREDENTIAL* *API_KEY *APIKEY "
    "*ACCESS_KEY* *PRIVATE_KEY* *_AUTH";

// They look like credentials, and are a tokenizer's.
constexpr std::string_view kSpecialTokens = "*[BE]OS_TOKEN *PAD_TOKEN *UNK_TOKEN *MASK_TOKEN";

bool MatchesAny(const std::string& name, const std::vector<std::string>& patterns) {
  return std::ranges::any_of(patterns, [&](const std::string& pattern) {
    return fnmatch(pattern.c_str(), name.c_str(), 0) == 0;
  });
}

std::string FirstFew(const std::vector<std::string>& texts, std::string_view separator) {
  constexpr size_t kMostShown = 5;
  std::string shown = absl::StrJoin(texts | std::views::take(kMostShown), separator);
  if (texts.size() <= kMostShown) return shown;
  return absl::StrCat(shown, separator, "and ", texts.size() - kMostShown, " more");
}

// A version is short, and a hash says nothing to a reader.
std::string DescribeItemChange(const std::string& item, const std::string& before,
                               const std::string& after) {
  constexpr size_t kLongestVersion = 30;
  if (std::max(before.size(), after.size()) > kLongestVersion) return item;
  return absl::StrCat(item, " ", before, " to ", after);
}

}  // namespace

v1::SurroundingsPart MakePart(const Items& items) {
  v1::SurroundingsPart part;
  Sha256 hash;
  for (const auto& [item, value] : items) {
    hash.Update(absl::StrCat(item, "\n", value, "\n"));
    if (part.items_size() < kMaxPartItems) (*part.mutable_items())[item] = value;
  }
  part.set_digest(hash.Finish());
  return part;
}

std::string Printable(std::string_view bytes) {
  return IsPrintable(bytes) ? std::string(bytes) : absl::CEscape(bytes);
}

bool IsIgnoredVariable(const std::string& name, const std::vector<std::string>& ignore) {
  static const std::vector<std::string> incidental = absl::StrSplit(kIncidentalVariables, ' ');
  static const std::vector<std::string> special = absl::StrSplit(kSpecialTokens, ' ');
  return MatchesAny(name, ignore) || (MatchesAny(name, incidental) && !MatchesAny(name, special));
}

std::string DescribeChange(std::string_view name, const v1::SurroundingsPart& before,
                           const v1::SurroundingsPart& after) {
  // Where a list was cut short, an item that it lacks may only have been left out.
  const bool are_whole = std::max(before.items_size(), after.items_size()) < kMaxPartItems;
  std::vector<std::string> changes;
  for (const auto& [item, value] : before.items()) {
    const auto now = after.items().find(item);
    if (now == after.items().end()) {
      if (are_whole) changes.push_back(item + " removed");
    } else if (now->second != value && !item.empty()) {
      changes.push_back(DescribeItemChange(item, value, now->second));
    }
  }
  for (const auto& [item, value] : after.items()) {
    if (are_whole && !before.items().contains(item)) changes.push_back(item + " added");
  }
  if (changes.empty()) return std::string(name);
  std::ranges::sort(changes);
  return absl::StrCat(name, " (", absl::StripAsciiWhitespace(FirstFew(changes, ", ")), ")");
}

std::vector<std::string> DescribeChanges(const v1::Surroundings& before,
                                         const v1::Surroundings& after) {
  std::vector<std::string> changes;
  for (const auto& [name, now] : after.parts()) {
    const auto old = before.parts().find(name);
    if (old == before.parts().end() || old->second.digest() == now.digest()) continue;
    if (now.digest() != kAnyDigest) changes.push_back(DescribeChange(name, old->second, now));
  }
  std::ranges::sort(changes);
  return changes;
}

std::string JoinChanges(const std::vector<std::string>& changes) {
  constexpr size_t kMaxBytes = 1000;
  return ToStorableText(FirstFew(changes, "; "), kMaxBytes);
}

}  // namespace fairsweep
