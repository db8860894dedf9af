#pragma once

#include <concepts>
#include <initializer_list>
#include <string>
#include <string_view>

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

}  // namespace fairsweep
