#include "client/render/display.h"

#include <utf8proc.h>

#include <algorithm>
#include <cstdint>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "common/base/text.h"

namespace fairsweep {
namespace {

struct Glyph {
  std::string_view bytes;
  int width;
};

// Takes one code point, or one byte if it starts none.
Glyph TakeGlyph(std::string_view& text) {
  int32_t code = 0;
  const auto length = utf8proc_iterate(reinterpret_cast<const uint8_t*>(text.data()),
                                       static_cast<utf8proc_ssize_t>(text.size()), &code);
  const Glyph glyph = length > 0 ? Glyph{text.substr(0, length), utf8proc_charwidth(code)}
                                 : Glyph{text.substr(0, 1), 1};
  text.remove_prefix(glyph.bytes.size());
  return glyph;
}

std::string EscapeExcept(std::string_view text, std::string_view kept) {
  std::string escaped;
  while (!text.empty()) {
    const std::string_view bytes = TakeGlyph(text).bytes;
    if (IsPrintable(bytes) || absl::StrContains(kept, bytes)) {
      escaped.append(bytes);
    } else {
      escaped.append(absl::CHexEscape(bytes));
    }
  }
  return escaped;
}

}  // namespace

std::string EscapeControls(std::string_view text) { return EscapeExcept(text, ""); }

std::string EscapeControlsInLines(std::string_view text) { return EscapeExcept(text, "\n\t"); }

int DisplayWidth(std::string_view text) {
  int width = 0;
  while (!text.empty()) width += TakeGlyph(text).width;
  return width;
}

std::string Truncate(std::string_view text, int width) {
  if (DisplayWidth(text) <= width) return std::string(text);
  const int dots = std::clamp(width, 0, 3);
  std::string kept;
  for (int room = width - dots; !text.empty();) {
    const Glyph glyph = TakeGlyph(text);
    room -= glyph.width;
    if (room < 0) break;
    kept.append(glyph.bytes);
  }
  return kept.append(dots, '.');
}

std::string ShellWord(std::string_view text) {
  const auto is_plain = [](char c) {
    return absl::ascii_isalnum(c) || absl::StrContains("_-./:=@%+,", c);
  };
  if (!text.empty() && std::ranges::all_of(text, is_plain)) return std::string(text);
  return absl::StrCat("'", absl::StrReplaceAll(text, {{"'", "'\\''"}}), "'");
}

}  // namespace fairsweep
