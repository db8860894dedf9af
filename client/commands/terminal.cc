#include "client/commands/terminal.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "client/commands/output.h"
#include "client/render/display.h"
#include "common/process/environment.h"

namespace fairsweep {
namespace {

constexpr std::string_view kEraseRestOfLine = "\x1b[K";
constexpr std::string_view kEraseBelow = "\x1b[J";

// Plain storage, as a signal handler may run on any thread and at any time.
std::array<char, 1024> farewell_text;
size_t farewell_size = 0;

void SayFarewell(int signal) {
  [[maybe_unused]] const ssize_t count = write(STDERR_FILENO, farewell_text.data(), farewell_size);
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

bool LocaleIsUtf8() {
  for (const char* variable : {"LC_ALL", "LC_CTYPE", "LANG"}) {
    if (const auto locale = GetVariable(variable)) {
      return absl::StrContainsIgnoreCase(*locale, "utf");
    }
  }
  return false;
}

}  // namespace

bool CanRedraw(int fd) { return isatty(fd) == 1 && GetVariable("TERM") != "dumb"; }

Screen LiveRegion::screen() const {
  Screen screen{.unicode = LocaleIsUtf8()};
  winsize size{};
  if (ioctl(fd_, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 && size.ws_row > 0) {
    screen.columns = size.ws_col;
    screen.rows = size.ws_row;
  }
  return screen;
}

absl::Status LiveRegion::Draw(const std::vector<std::string>& lines) {
  // A window that has become narrower has folded the old lines.
  const int columns = screen().columns;
  int old_rows = 0;
  for (const int width : drawn_widths_) old_rows += std::max(1, (width + columns - 1) / columns);

  // Writing over the old text, not erasing it first, keeps the picture from flickering.
  std::string text = old_rows > 0 ? absl::StrCat("\r\x1b[", old_rows, "A") : "";
  drawn_widths_.clear();
  for (const std::string& line : lines) {
    absl::StrAppend(&text, line, kEraseRestOfLine, "\n");
    drawn_widths_.push_back(DisplayWidth(line));
  }
  return WriteTo(fd_, text.append(kEraseBelow));
}

InterruptNotice::InterruptNotice(std::string_view farewell) {
  farewell_size = farewell.copy(farewell_text.data(), farewell_text.size());
  previous_handler_ = std::signal(SIGINT, SayFarewell);
}

InterruptNotice::~InterruptNotice() { std::signal(SIGINT, previous_handler_); }

}  // namespace fairsweep
