#include "common/planning/solver.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <limits>
#include <ranges>
#include <utility>
#include <variant>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "common/base/numbers.h"

namespace fairsweep {
namespace {

constexpr double kTolerance = 0.015;
// A count further off than this has its second option moved, so that two models solved for one
// target are within the 2% at which a report calls their sizes mismatched.
constexpr double kCloseEnough = 0.009;
// The second option moves by at most this factor. Where embeddings hold most parameters, a count
// could otherwise be met by a feed-forward layer of one channel, or of thousands.
constexpr int64_t kMostStretch = 4;

struct Shape {
  Options given;
  Options resolved;
  int64_t count = 0;
  // Of the parameters in both pools, the share of the second.
  double second_share = 0;
};

// The shape at one value of an option; unset where the family's rules forbid that value.
using ShapeAt = std::function<std::optional<Shape>(int64_t)>;

// The allowed shapes on either side of where `is_past` turns true, which it does once as the value
// rises. There is only one at an end of the range, and none if no value is allowed.
std::vector<Shape> Straddle(int64_t min, int64_t max, const ShapeAt& shape_at,
                            const std::function<bool(const Shape&)>& is_past) {
  constexpr int64_t kLongestGap = 1024;  // Between allowed values, as of widths for many heads.
  std::optional<Shape> below;
  std::optional<Shape> above;
  while (min <= max) {
    // Doubling until the answer is enclosed keeps clear of absurdly large shapes.
    const int64_t probe = std::min(min + (max - min) / 2, above ? max : 2 * min);
    int64_t value = probe;
    std::optional<Shape> shape = shape_at(value);
    while (!shape && value < std::min(max, probe + kLongestGap)) shape = shape_at(++value);
    if (shape && !is_past(*shape)) {
      below = std::move(shape);
      min = value + 1;
    } else {
      if (shape) above = std::move(shape);
      max = probe - 1;
    }
  }
  std::vector<Shape> shapes;
  if (below) shapes.push_back(*std::move(below));
  if (above) shapes.push_back(*std::move(above));
  return shapes;
}

class Solver {
 public:
  Solver(const Family& family, const DataShape& data, const SizeTarget& target)
      : family_(family), data_(data), target_(target) {}

  absl::StatusOr<SolvedSize> Solve(const Options& given) {
    std::vector<Shape> shapes = Around(given, target_.option, target_.share.has_value());
    if (shapes.empty()) return absl::InvalidArgumentError(last_refusal_);
    if (shapes.back().count < target_.count) {
      return absl::InvalidArgumentError(absl::StrCat("no ", target_.option, " reaches ",
                                                     TargetWords(), "; the nearest count is ",
                                                     shapes.back().count));
    }
    std::ranges::stable_sort(shapes, {}, [&](const Shape& shape) { return Error(shape); });

    const Sizing& sizing = family_.sizing;
    const std::string& fine = sizing.pools ? sizing.option : sizing.fine_option;
    Shape best = shapes.front();
    if (family_.FindOption(fine) != nullptr && !given.contains(fine)) {
      // From the nearer shape first, so that the second option moves as little as it can.
      for (const Shape& coarse : shapes) {
        if (Error(best) <= kCloseEnough) break;
        const int64_t usual = IntegerOption(coarse.resolved, fine);
        for (Shape& shape :
             Around(coarse.given, fine, /*balanced=*/false,
                    (usual + kMostStretch - 1) / kMostStretch, usual * kMostStretch)) {
          if (Error(shape) < Error(best)) best = std::move(shape);
        }
      }
    }
    if (Error(best) > kTolerance) return NoSolution(std::move(shapes), best, given);
    std::vector<std::string> moved = Moved(best, given);
    return SolvedSize{std::move(best.resolved), std::move(moved)};
  }

 private:
  std::string TargetWords() const {
    if (!target_.is_bytes) return FormatCount(target_.count) + " parameters";
    constexpr std::array kPrecisions = {"fp32", "bf16", "ternary"};
    return absl::StrCat(FormatBytes(target_.count), " in ",
                        kPrecisions.at(static_cast<size_t>(data_.packing)));
  }

  // Bytes may be twice as far below their target as a count on either side, and never above it.
  double Error(const Shape& shape) const {
    const double excess = static_cast<double>(shape.count) / static_cast<double>(target_.count) - 1;
    if (!target_.is_bytes) return std::abs(excess);
    return excess > 0 ? 1 + excess : -excess / 2;
  }

  static std::vector<std::string> Moved(const Shape& shape, const Options& given) {
    std::vector<std::string> moved;
    for (const std::string& name : shape.given | std::views::keys) {
      if (!given.contains(name)) moved.push_back(name);
    }
    return moved;
  }

  std::optional<Shape> Measure(Options given, const std::string& option, int64_t value) {
    given[option] = value;
    auto resolved = ResolveOptions(family_, given);
    if (auto* error = std::get_if<OptionError>(&resolved)) {
      last_refusal_ = std::move(error->cause);
      return std::nullopt;
    }
    Shape shape{std::move(given), std::get<Options>(std::move(resolved))};
    const Manifest manifest = family_.manifest(shape.resolved, data_);
    shape.count =
        target_.is_bytes ? manifest.PackedBytes(data_.packing) : manifest.ParameterCount();
    if (const auto& pools = family_.sizing.pools) {
      const auto size_of = [&](const std::string& mark) {
        double size = 0;
        for (const ParameterSpec& parameter : manifest.parameters) {
          if (absl::StrContains(parameter.name, mark)) {
            size += static_cast<double>(parameter.ElementCount());
          }
        }
        return size;
      };
      const double second = size_of(pools->second_mark);
      shape.second_share = second / (size_of(pools->first_mark) + second);
    }
    return shape;
  }

  // Sizes the second pool to the target's share.
  std::optional<Shape> Balance(const Shape& shape) {
    const double wanted = 1 - target_.share.value_or(1);
    if (wanted == 0 || !family_.sizing.pools) return shape;
    const OptionSpec& option = *family_.FindOption(family_.sizing.pools->second_option);
    const std::vector<Shape> shapes = Straddle(
        1, option.max, [&](int64_t value) { return Measure(shape.given, option.name, value); },
        [&](const Shape& probe) { return probe.second_share > wanted; });
    if (shapes.empty()) return std::nullopt;
    return std::ranges::min(
        shapes, {}, [&](const Shape& probe) { return std::abs(probe.second_share - wanted); });
  }

  // The shapes just under and over the target as one option moves.
  std::vector<Shape> Around(const Options& given, const std::string& name, bool balanced,
                            int64_t min = 1, int64_t max = std::numeric_limits<int64_t>::max()) {
    const OptionSpec& option = *family_.FindOption(name);
    const ShapeAt shape_at = [&](int64_t value) {
      const std::optional<Shape> shape = Measure(given, name, value);
      return shape && balanced ? Balance(*shape) : shape;
    };
    return Straddle(std::max(option.min, min), std::min(option.max, max), shape_at,
                    [&](const Shape& shape) { return shape.count > target_.count; });
  }

  absl::Status NoSolution(std::vector<Shape> shapes, const Shape& best,
                          const Options& given) const {
    // The best attempt replaces the one on its own side of the target.
    std::erase_if(shapes, [&](const Shape& shape) {
      return (shape.count > target_.count) == (best.count > target_.count);
    });
    shapes.push_back(best);
    std::ranges::sort(shapes, {}, &Shape::count);
    const auto describe = [&](std::string* out, const Shape& shape) {
      const auto setting = [&](std::string* text, const std::string& name) {
        absl::StrAppend(text, name, " ", IntegerOption(shape.resolved, name));
      };
      absl::StrAppend(out, shape.count, " (", absl::StrJoin(Moved(shape, given), ", ", setting),
                      ")");
    };
    return absl::InvalidArgumentError(absl::StrCat(
        "no ", target_.option,
        target_.is_bytes ? " comes within 3% below " : " comes within 1.5% of ", TargetWords(),
        "; the nearest ", shapes.size() > 1 ? "counts are " : "count is ",
        absl::StrJoin(shapes, " and ", describe)));
  }

  const Family& family_;
  const DataShape& data_;
  const SizeTarget& target_;
  std::string last_refusal_;
};

}  // namespace

absl::StatusOr<SolvedSize> SolveSize(const Family& family, const Options& given,
                                     const DataShape& data, const SizeTarget& target) {
  return Solver(family, data, target).Solve(given);
}

}  // namespace fairsweep
