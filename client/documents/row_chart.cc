#include <algorithm>
#include <array>
#include <vector>

#include "client/documents/charts.h"
#include "client/documents/markup.h"
#include "client/render/words.h"

namespace fairsweep {
namespace {

// Dots take turns at these heights, so that seeds which agree do not hide each other.
constexpr std::array kDotHeights = {15, 11, 19, 13, 17};

// The attributes of a rectangle that reaches from one value to another.
Markup Across(const Scale& scale, double from, double to) {
  const double left = std::clamp(scale.Place(std::min(from, to)), 0.0, 100.0);
  const double right = std::clamp(scale.Place(std::max(from, to)), 0.0, 100.0);
  return Html(R"(x="{}%" width="{}%")", left, right - left);
}

Markup Upright(std::string_view kind, double place, int top, int bottom) {
  return Html(R"(<line class="{}" x1="{}%" x2="{}%" y1="{}%" y2="{}%"/>)", kind, place, place, top,
              bottom);
}

}  // namespace

Markup RowChart(std::span<const ChartRow> rows, const Scale& scale) {
  Markup body;
  for (const ChartRow& row : rows) {
    const Markup remark = row.remark.empty() ? Markup() : Html("<small>{}</small>", row.remark);
    body += Html(R"(<div class="row c{}"><span class="label">{}{}</span>{})"
                 R"(<span class="figure">{}</span></div>)",
                 row.color, Name(row.label), remark,
                 Strip(scale, row.backdrop, row.marks, row.label), row.figure);
  }
  return Html(R"(<div class="rows">{}{}</div>)", body, Ruler(scale));
}

Markup Strip(const Scale& scale, const Markup& backdrop, const Markup& marks,
             std::string_view description) {
  Markup grid;
  for (const Scale::Tick& tick : scale.ticks()) grid += Upright("grid", tick.place, 0, 100);
  return Html(R"(<div class="strip" role="img" aria-label="{}">)"
              R"(<svg class="behind">{}{}</svg><svg>{}</svg></div>)",
              description, grid, backdrop, marks);
}

Markup Ruler(const Scale& scale) {
  Markup labels;
  for (const Scale::Tick& tick : scale.ticks()) {
    labels += Html(R"(<text x="{}%" y="15">{}</text>)", tick.place, tick.label);
  }
  return Html(R"(<svg class="ruler" aria-hidden="true">{}</svg>)", labels);
}

Markup BackdropMark(const Scale& scale, double low, double high) {
  return Html(R"(<rect class="backdrop" {} height="100%"/>)", Across(scale, low, high));
}

Markup ZeroMark(const Scale& scale) { return Upright("zero", scale.Place(0), 0, 100); }

Markup IntervalMark(const Scale& scale, double low, double high) {
  Markup mark =
      Html(R"(<rect class="interval" {} y="7" height="16" rx="3"/>)", Across(scale, low, high));
  // One that is cut must not look tight.
  if (scale.Place(low) < 0 && scale.Place(high) > 0) {
    mark += Html(R"(<text class="beyond end" y="19">←</text>)");
  }
  if (scale.Place(high) > 100 && scale.Place(low) < 100) {
    mark += Html(R"(<text class="beyond" x="100%" y="19">→</text>)");
  }
  return mark;
}

Markup MeanMark(const Scale& scale, double value) {
  if (scale.Covers(value)) return Upright("mean", scale.Place(value), 13, 87);
  return scale.Place(value) < 0
             ? Html(R"(<text class="beyond" y="19">← off the scale</text>)")
             : Html(R"(<text class="beyond end" x="100%" y="19">off the scale →</text>)");
}

Markup BarMark(const Scale& scale, double from, double to) {
  return Html(R"(<rect class="bar" {} y="7" height="16"/>)", Across(scale, from, to));
}

Markup SeedMarks(const Scale& scale,
                 const google::protobuf::RepeatedPtrField<v1::SeedValue>& seeds) {
  std::vector<const v1::SeedValue*> ranked(seeds.pointer_begin(), seeds.pointer_end());
  std::ranges::stable_sort(ranked, {}, &v1::SeedValue::value);
  const size_t count = std::min<size_t>(ranked.size(), kMostDots);
  Markup dots;
  for (size_t i = 0; i < count; ++i) {
    const v1::SeedValue& seed = *ranked[i == 0 ? 0 : i * (ranked.size() - 1) / (count - 1)];
    if (!scale.Covers(seed.value())) continue;
    dots +=
        Html(R"(<circle class="seed" cx="{}%" cy="{}" r="3.5"><title>seed {}: {}</title></circle>)",
             scale.Place(seed.value()), kDotHeights.at(i % kDotHeights.size()), seed.seed(),
             FormatMetric(seed.value()));
  }
  return dots;
}

}  // namespace fairsweep
