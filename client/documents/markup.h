#pragma once

#include <algorithm>
#include <concepts>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace fairsweep {

// A piece of HTML or SVG. Tags come only from the literals given to Html, and all other text is
// escaped on its way in, so users' text cannot become markup.
class Markup {
 public:
  Markup() = default;
  // Fit for an element's content, and for an attribute in quotes.
  explicit Markup(std::string_view text);
  // A coordinate, to two decimals.
  explicit Markup(double number);
  explicit Markup(std::integral auto number) : html_(std::to_string(number)) {}

  Markup& operator+=(const Markup& more);

  bool empty() const { return html_.empty(); }
  const std::string& html() const { return html_; }

 private:
  template <size_t kHoles>
  friend class Pattern;

  static Markup Fill(std::string_view pattern, std::initializer_list<Markup> parts);

  std::string html_;
};

// A literal with this many "{}", which the compiler checks.
template <size_t kHoles>
class Pattern {
 public:
  consteval Pattern(const char* literal) : text_(literal) {  // NOLINT(google-explicit-constructor)
    size_t holes = 0;
    for (size_t at = 0; at + 1 < text_.size(); ++at) {
      if (text_[at] == '{' && text_[at + 1] == '}') ++holes;
    }
    if (holes != kHoles) NeedsOnePartForEachHole();
  }

  Markup Fill(std::initializer_list<Markup> parts) const { return Markup::Fill(text_, parts); }

 private:
  // Not constexpr, so that a call fails to compile.
  static void NeedsOnePartForEachHole() {}

  std::string_view text_;
};

// Html("<b>{}</b>", name). A part is Markup, text or a number.
template <typename... Parts>
Markup Html(Pattern<sizeof...(Parts)> pattern, const Parts&... parts) {
  return pattern.Fill({Markup(parts)...});
}

// What sections are made of. style.css has their classes.

// The classes c0 to c7.
inline constexpr int kColorCount = 8;

// A name in a chart: cut short if it is long, with all of it on hovering.
Markup Name(std::string_view text);

// A chart in a frame, and frames side by side as far as there is room. Both are empty if their
// content is.
Markup Panel(std::string_view title, const Markup& chart);
Markup Panels(const Markup& panels);

// `sample` is SVG for a box of 22 by 12 pixels.
Markup LegendEntry(int color, const Markup& sample, std::string_view label);
Markup Legend(const Markup& entries);

// Content that is hidden until `summary` is clicked.
Markup Folded(std::string_view summary, const Markup& content);

// "Showing the best 20 of 300 cells." Empty if `total` is within `limit`.
Markup CapNote(std::string_view which, size_t limit, size_t total, std::string_view things);

// Up to `limit` items from the front.
template <typename T>
std::span<const T> First(size_t limit, const std::vector<T>& items) {
  return {items.data(), std::min(limit, items.size())};
}

inline constexpr size_t kMostPanels = 12;
inline constexpr size_t kMostRows = 20;

// The panels that `draw` makes of the first `items`, with a note if there are more such `things`.
template <typename T, typename Draw>
Markup PanelsOf(const std::vector<T>& items, std::string_view things, const Draw& draw) {
  Markup panels;
  for (const T& item : First(kMostPanels, items)) panels += draw(item);
  if (panels.empty()) return {};
  return Html("{}{}", Panels(panels), CapNote("first", kMostPanels, items.size(), things));
}

}  // namespace fairsweep
