#include "client/documents/blocks.h"

#include "client/render/display.h"
#include "client/render/words.h"

namespace fairsweep {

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
