#pragma once

#include <string>
#include <string_view>

namespace fairsweep {

// How text takes up a terminal. Text is UTF-8, whatever the locale says.

// Spells out control characters and invalid bytes ("\x1b", "\n"), so that the result is one line
// and cannot steer a terminal.
std::string EscapeControls(std::string_view text);

// As EscapeControls, but keeps line ends and tabs.
std::string EscapeControlsInLines(std::string_view text);

// The columns that `text` fills. It holds no control characters.
int DisplayWidth(std::string_view text);

// At most `width` columns of `text`, ending in "..." if that is not all of it.
std::string Truncate(std::string_view text, int width);

// `text` as one word of a shell command that is offered for copying.
std::string ShellWord(std::string_view text);

}  // namespace fairsweep
