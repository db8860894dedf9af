#include "client/documents/markup.h"

#include <cmath>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "client/render/display.h"

namespace fairsweep {

Markup::Markup(std::string_view text)
    : html_(absl::StrReplaceAll(
          EscapeControls(text),
          {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}, {"'", "&#39;"}})) {}

Markup::Markup(double number) : html_(absl::StrCat(std::round(100 * number) / 100)) {}

Markup& Markup::operator+=(const Markup& more) {
  html_.append(more.html_);
  return *this;
}

Markup Markup::Fill(std::string_view pattern, std::initializer_list<Markup> parts) {
  Markup whole;
  for (const Markup& part : parts) {
    const size_t hole = pattern.find("{}");
    absl::StrAppend(&whole.html_, pattern.substr(0, hole), part.html_);
    pattern.remove_prefix(hole + 2);
  }
  whole.html_.append(pattern);
  return whole;
}

}  // namespace fairsweep
