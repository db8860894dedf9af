#include "tests/server/steering/landscapes/landscape.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "common/base/files.h"
#include "server/verdicts/statistics.h"
#include "tests/support/places.h"

namespace fairsweep {
namespace {

using Fields = std::map<std::string, std::string>;

struct Published {
  std::vector<double> point;
  LossCurve curve;
};

std::vector<Fields> ReadRows(std::string_view file) {
  const std::vector<std::string> lines = absl::StrSplit(ReadFile(PublicDataPath(file)).value_or(""),
                                                        absl::ByAnyChar("\r\n"), absl::SkipEmpty());
  std::vector<Fields> rows;
  for (size_t i = 1; i < lines.size(); ++i) {
    const std::vector<std::string> names = absl::StrSplit(lines[0], ',');
    Fields& row = rows.emplace_back();
    for (const std::string_view field : absl::StrSplit(lines[i], ',')) {
      row[names.at(row.size())] = field;
    }
  }
  return rows;
}

// Stretches the points to fill the unit cube.
Landscape NearestOf(std::string name, std::vector<Published> all, double noise) {
  const size_t dimensions = all.front().point.size();
  std::vector<double> places(dimensions * all.size());
  for (size_t axis = 0; axis < dimensions; ++axis) {
    const auto on_axis = [&](const Published& one) { return one.point[axis]; };
    const double low = on_axis(std::ranges::min(all, {}, on_axis));
    const double high = on_axis(std::ranges::max(all, {}, on_axis));
    for (size_t i = 0; i < all.size(); ++i) {
      places[i * dimensions + axis] = (on_axis(all[i]) - low) / (high - low);
    }
  }
  std::vector<double> finals;
  for (const Published& one : all) {
    if (std::ranges::all_of(one.curve, [](double loss) { return std::isfinite(loss); })) {
      finals.push_back(one.curve.back());
    }
  }
  std::ranges::sort(finals);
  const auto nearest = [all = std::move(all), places](std::span<const double> point) {
    std::pair<double, size_t> best{std::numeric_limits<double>::infinity(), 0};
    for (size_t i = 0; i < all.size(); ++i) {
      double distance = 0;
      for (size_t axis = 0; axis < point.size(); ++axis) {
        const double gap = places[i * point.size() + axis] - point[axis];
        distance += gap * gap;
      }
      if (distance < best.first) best = {distance, i};
    }
    return all[best.second].curve;
  };
  return {std::move(name), static_cast<int>(dimensions), nearest, noise,
          finals.front(),  finals[finals.size() / 2]};
}

}  // namespace

Landscape Landscape::Shifted(double by) const {
  Landscape shifted = *this;
  shifted.curve = [by, curve = curve](std::span<const double> point) {
    LossCurve losses = curve(point);
    for (double& loss : losses) loss += by;
    return losses;
  };
  return shifted;
}

Landscape BowlAround(const std::vector<double>& centre) {
  const auto curve = [centre](std::span<const double> point) {
    const double outward = centre[0] < 0.5 ? -1 : 1;
    double rest = 0;
    for (size_t i = 1; i < point.size(); ++i) rest += std::pow(point[i] - centre[i], 2);
    const auto at = [&](double offset, double lean) {
      return offset + 100 * (rest + std::pow(point[0] - centre[0] - lean * outward, 2));
    };
    return LossCurve{at(60, 0.1), at(20, 0.05), at(0, 0)};
  };
  const auto dimensions = static_cast<int>(centre.size());
  return {absl::StrCat("a bowl in ", dimensions, " dimensions"),
          dimensions,
          curve,
          1,
          0,
          10.0 * dimensions};
}

std::vector<Landscape> DeepObsLandscapes() {
  std::map<std::string, std::vector<Fields>> searches;
  for (Fields& row : ReadRows("results/deepobs_curves.csv")) {
    searches[row["problem"] + " " + row["optimizer"]].push_back(row);
  }
  std::vector<Landscape> landscapes;
  for (const auto& [name, rows] : searches) {
    const std::string& chosen =
        std::ranges::find(rows, "43", [](const Fields& row) { return row.at("seed"); })->at("lr");
    std::vector<Published> all;
    std::vector<double> seeds;
    for (const Fields& row : rows) {
      const auto number = [&](const char* column) { return std::stod(row.at(column)); };
      const LossCurve curve{number("test_loss_9th"), number("test_loss_3rd"),
                            number("test_loss_end")};
      if (row.at("seed") == "42") all.push_back({{std::log(number("lr"))}, curve});
      if (row.at("lr") == chosen && std::isfinite(curve.back())) seeds.push_back(curve.back());
    }
    landscapes.push_back(NearestOf(name, std::move(all), Sample::Of(seeds).sd));
  }
  return landscapes;
}

std::vector<Landscape> DebertaLandscapes() {
  std::map<std::string, std::vector<Published>> searches;
  for (const Fields& row : ReadRows("results/deberta_search.csv")) {
    const auto number = [&](const char* column) { return std::stod(row.at(column)); };
    searches[row.at("model")].push_back(
        {{std::log(number("learning_rate")), number("num_train_epochs"), number("train_batch_size"),
          number("warmup_steps") / number("total_model_steps"), number("cls_drop_out")},
         {1 - number("matched_9th"), 1 - number("matched_3rd"), 1 - number("matched_end")}});
  }
  std::vector<Landscape> landscapes;
  landscapes.reserve(searches.size());
  for (auto& [name, all] : searches) landscapes.push_back(NearestOf(name, std::move(all), 0.001));
  return landscapes;
}

}  // namespace fairsweep
