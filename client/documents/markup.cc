#include "client/documents/markup.h"

#include <cmath>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "client/render/words.h"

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

Markup Name(std::string_view text) {
  constexpr int kLongest = 64;
  const std::string whole = EscapeControls(text);
  if (DisplayWidth(whole) <= kLongest) return Markup(whole);
  // Long names tend to differ at their ends, so it is the middle that goes.
  std::string_view tail = whole;
  tail.remove_prefix(Truncate(whole, DisplayWidth(whole) - kLongest / 2).size() - 3);
  return Html(R"(<span title="{}">{}{}</span>)", whole, Truncate(whole, kLongest / 2 - 3), tail);
}

Markup Panel(std::string_view title, const Markup& chart) {
  if (chart.empty()) return {};
  const Markup caption =
      title.empty() ? Markup() : Html("<figcaption>{}</figcaption>", Name(title));
  return Html("<figure>{}{}</figure>\n", caption, chart);
}

Markup Panels(const Markup& panels) {
  return panels.empty() ? Markup() : Html(R"(<div class="panels">{}</div>)", panels);
}

Markup LegendEntry(int color, const Markup& sample, std::string_view label) {
  return Html(R"(<li><svg class="c{}" aria-hidden="true">{}</svg><span>{}</span></li>)", color,
              sample, Name(label));
}

Markup Legend(const Markup& entries) { return Html(R"(<ul class="legend">{}</ul>)", entries); }

Markup Folded(std::string_view summary, const Markup& content) {
  return Html("<details><summary>{}</summary>{}</details>", summary, content);
}

Markup CapNote(std::string_view which, size_t limit, size_t total, std::string_view things) {
  if (total <= limit) return {};
  return Html(R"(<p class="note">Showing the {} {} of {} {}.</p>)", which,
              FormatThousands(static_cast<int64_t>(limit)),
              FormatThousands(static_cast<int64_t>(total)), things);
}

}  // namespace fairsweep
