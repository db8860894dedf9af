#include "client/documents/scale.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "client/render/words.h"
#include "common/base/numbers.h"

namespace fairsweep {
namespace {

// Keeps every difference and ratio below finite.
constexpr double kLargest = 1e150;
// Between ticks, in places. The narrowest axis is about 150 pixels long.
constexpr double kLabelWidth = 19;
constexpr double kLabelHeight = 13;

// "3e-4", "0.25", "61.9K".
std::string Label(double value, int digits) {
  const double rounded = ParseReal(absl::StrFormat("%.*g", digits, value)).value_or(value);
  const double size = std::abs(rounded);
  if (size < 1 && size > 0) return FormatReal(rounded);
  if (size < 1e4 || size >= 1e12) {
    return absl::StrReplaceAll(absl::StrFormat("%.12g", rounded), {{"e+", "e"}});
  }
  if (size < 1e6) return absl::StrFormat("%.12gK", rounded / 1e3);
  return size < 1e9 ? absl::StrFormat("%.12gM", rounded / 1e6)
                    : absl::StrFormat("%.12gB", rounded / 1e9);
}

}  // namespace

void Extent::Include(double value) {
  if (!std::isfinite(value)) return;
  low = std::min(low, value);
  high = std::max(high, value);
}

void Extent::Include(const Extent& other) {
  Include(other.low);
  Include(other.high);
}

size_t CountInScale(std::span<const Extent> extents, size_t least) {
  Extent covered;
  for (size_t i = 0; i < extents.size(); ++i) {
    const double width = covered.high - covered.low;
    covered.Include(extents[i]);
    if (i >= least && width > 0 && covered.high - covered.low > 8 * width) return i;
  }
  return extents.size();
}

Scale::Scale(Extent extent, double spare, bool is_logarithmic) : is_logarithmic_(is_logarithmic) {
  if (extent.empty()) extent = {0, 1};
  low_ = is_logarithmic ? std::log(extent.low) : std::clamp(extent.low, -kLargest, kLargest);
  high_ = is_logarithmic ? std::log(extent.high) : std::clamp(extent.high, -kLargest, kLargest);
  double room = spare * (high_ - low_);
  if (const double size = std::abs(high_); high_ - low_ <= std::max(1e-9 * size, 1 / kLargest)) {
    room = size > 1 / kLargest ? 0.05 * size : 1;
  }
  low_ -= room;
  high_ += room;
}

Scale Scale::Around(Extent extent, std::string_view unit) {
  Scale scale(extent, /*spare=*/0.06, /*is_logarithmic=*/false);
  scale.AddRoundTicks(kLabelWidth, unit);
  return scale;
}

Scale Scale::Exactly(Extent extent, std::string_view unit) {
  Scale scale(extent, /*spare=*/0, /*is_logarithmic=*/false);
  scale.AddRoundTicks(kLabelWidth, unit);
  return scale;
}

Scale Scale::Upward(Extent extent) {
  Scale scale(extent, /*spare=*/0.06, /*is_logarithmic=*/false);
  scale.AddRoundTicks(kLabelHeight, "");
  return scale;
}

Scale Scale::Through(std::vector<double> values) {
  std::ranges::sort(values);
  Extent extent;
  for (const double value : values) extent.Include(value);
  Scale scale(extent, /*spare=*/0.07, extent.low > 0 && extent.high >= 4 * extent.low);
  for (const double value : values) {
    const double place = scale.Place(value);
    if (!scale.ticks_.empty() && place - scale.ticks_.back().place < 0.7 * kLabelWidth) continue;
    scale.ticks_.push_back({place, Label(value, value >= 1e3 && value < 1e4 ? 4 : 3)});
  }
  return scale;
}

Scale Scale::OfPowers(Extent extent) {
  for (double* end : {&extent.low, &extent.high}) *end = std::clamp(*end, 1 / kLargest, kLargest);
  Scale scale(extent, /*spare=*/0.06, /*is_logarithmic=*/true);
  const double decades = std::log10(extent.high / extent.low);
  if (decades < 1) {
    scale.AddRoundTicks(kLabelWidth, "");
    return scale;
  }
  const int stride = static_cast<int>(std::ceil(decades * kLabelWidth / 100));
  for (auto power = static_cast<int>(std::floor(std::log10(extent.low)));
       std::pow(10, power) <= 2 * extent.high; power += stride) {
    for (const int multiple : {1, 3}) {
      const double value = multiple * std::pow(10, power);
      if (!scale.Covers(value) || (multiple > 1 && decades > 2.2)) continue;
      scale.ticks_.push_back({scale.Place(value), Label(value, 1)});
    }
  }
  return scale;
}

Scale Scale::OfNames(const std::vector<std::string>& names) {
  constexpr int kMostLabels = 6;
  Scale scale({-0.5, static_cast<double>(names.size()) - 0.5}, /*spare=*/0,
              /*is_logarithmic=*/false);
  const int count = static_cast<int>(names.size());
  for (int position = 0; position < count; position += 1 + (count - 1) / kMostLabels) {
    scale.ticks_.push_back(
        {scale.Place(position), Truncate(names[position], 48 / std::min(count, kMostLabels))});
  }
  return scale;
}

Extent Scale::ends() const {
  if (!is_logarithmic_) return {low_, high_};
  return {std::exp(low_), std::exp(high_)};
}

double Scale::Place(double value) const {
  const double place =
      100 * (((is_logarithmic_ ? std::log(value) : value) - low_) / (high_ - low_));
  return std::isnan(place) ? -1000 : std::clamp(place, -1000.0, 1000.0);
}

bool Scale::Covers(double value) const {
  const double place = Place(value);
  return place >= 0 && place <= 100;
}

void Scale::AddRoundTicks(double least_gap, std::string_view unit) {
  const auto [low, high] = ends();
  const double least = (high - low) * least_gap / 100;
  const int exponent = static_cast<int>(std::floor(std::log10(least)));
  double step = 0;
  for (const int multiple : {10, 5, 2, 1}) {
    const double candidate = multiple * std::pow(10.0, exponent);
    if (candidate >= least) step = candidate;
  }
  const int decimals = std::max(0, -static_cast<int>(std::floor(std::log10(step) + 1e-9)));
  const auto first = static_cast<int64_t>(std::ceil(low / step - 1e-9));
  const auto last = static_cast<int64_t>(std::floor(high / step + 1e-9));
  for (int64_t i = first; i <= last; ++i) {
    const double value = static_cast<double>(i) * step;
    const std::string number =
        decimals > 0 && decimals <= 5 ? absl::StrFormat("%.*f", decimals, value) : Label(value, 12);
    ticks_.push_back({Place(value), absl::StrCat(number, unit)});
  }
}

}  // namespace fairsweep
