#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "common/base/numbers.h"
#include "common/planning/values.h"
#include "common/wording/cells.h"
#include "server/findings/checks.h"
#include "server/findings/words.h"

namespace fairsweep::findings {
namespace {

constexpr double kMaxCountGap = 0.02;
constexpr double kMaxCoverageGap = 0.05;
constexpr double kMaxEmbeddingShare = 0.9;

// Whether the comparison's point is different architectures of one size.
bool MatchesSizes(const Design& design, const Comparison& comparison) {
  // Cells that were fitted into the same bytes are matched by those.
  const std::vector<int> cells = CellsOf(comparison);
  const auto first = static_cast<double>(design.cell(cells[0]).packed_bytes());
  if (std::ranges::all_of(cells, [&](int cell) {
        return design.IsBuiltIn(cell) && design.EntryOf(cell) != nullptr &&
               design.EntryOf(cell)->options().fields().contains(kBytesAxis) &&
               std::abs(static_cast<double>(design.cell(cell).packed_bytes()) - first) <=
                   0.032 * first;
      })) {
    return false;
  }
  return !Contrasts(comparison, IsSizeAxis) && design.HasSeveralArchitectures(CellsOf(comparison));
}

// Whether its point is the models at all, and not how one model is trained.
bool ComparesModels(const Design& design, const Comparison& comparison) {
  return Contrasts(comparison, IsSizeAxis) || design.HasSeveralArchitectures(CellsOf(comparison));
}

double ShareOf(const v1::Cell& cell, int64_t count) {
  return static_cast<double>(count) / static_cast<double>(cell.parameters());
}

// Tells a model from the others, whatever setting it is trained in.
std::string ModelKey(const v1::Cell& cell) {
  return absl::StrCat(ArchitectureOf(cell), "\n", cell.parameters(), "\n");
}

struct Measured {
  const v1::Cell* cell;
  double value;
};

// Visits, in every comparison of matched sizes, each cell with the other side's lowest and highest
// by some measure. That finds every cell that is far from any opponent, without trying all pairs.
// Cells that have no such measure are left out.
void VisitExtremePairs(
    const Design& design, absl::FunctionRef<std::optional<double>(const v1::Cell&)> measure,
    absl::FunctionRef<void(int, const Measured& candidate, const Measured& baseline)> visit) {
  std::vector<std::optional<double>> values(design.cells().size());
  for (const int cell : design.compared_cells()) values[cell] = measure(design.cell(cell));
  const auto measured = [&](const Side& side) {
    std::vector<Measured> all;
    for (const int cell : side.cells) {
      if (values[cell]) all.push_back({&design.cell(cell), *values[cell]});
    }
    return all;
  };
  for (int position = 0; position < design.comparison_count(); ++position) {
    const Comparison& comparison = design.comparison(position);
    const std::vector<Measured> ours = measured(comparison.candidate);
    const std::vector<Measured> theirs = measured(comparison.baseline);
    if (ours.empty() || theirs.empty() || !MatchesSizes(design, comparison)) continue;
    const auto [our_low, our_high] = std::ranges::minmax(ours, {}, &Measured::value);
    const auto [their_low, their_high] = std::ranges::minmax(theirs, {}, &Measured::value);
    for (const Measured& candidate : ours) {
      visit(position, candidate, their_low);
      if (their_high.value != their_low.value) visit(position, candidate, their_high);
    }
    for (const Measured& baseline : theirs) {
      visit(position, our_low, baseline);
      if (our_high.value != our_low.value) visit(position, our_high, baseline);
    }
  }
}

Case PairCase(int position, const Measured& candidate, const Measured& baseline, double gap) {
  return {ModelKey(*candidate.cell) + ModelKey(*baseline.cell),
          std::abs(gap),
          {candidate.cell->index(), baseline.cell->index()},
          {position}};
}

// The width that all the cells were held at while other options were solved, if there is one. A
// frozen embedding leaves no choice of width.
std::optional<int64_t> PinnedWidth(const Design& design, const std::vector<int>& cells) {
  std::optional<int64_t> pinned;
  bool any_is_solved = false;
  for (const int index : cells) {
    const v1::Cell& cell = design.cell(index);
    const auto option = cell.options().fields().find("width");
    if (option == cell.options().fields().end() || cell.frozen_parameters() > 0 ||
        std::ranges::count(cell.solved(), "width") > 0) {
      return std::nullopt;
    }
    const int64_t width = ReadInteger(option->second).value_or(0);
    if (pinned.value_or(width) != width) return std::nullopt;
    pinned = width;
    any_is_solved |= !cell.solved().empty();
  }
  return any_is_solved ? pinned : std::nullopt;
}

}  // namespace

void CheckParameterCounts(const Design& design, Findings& findings) {
  Cases cases("parameter-mismatch", "Compared models differ in size by more than 2%");
  const auto count = [](const v1::Cell& cell) {
    return cell.parameters() > 0 ? std::optional(static_cast<double>(cell.parameters()))
                                 : std::nullopt;
  };
  VisitExtremePairs(design, count, [&](int position, const Measured& ours, const Measured& theirs) {
    const double gap = (ours.value - theirs.value) / theirs.value;
    if (std::abs(gap) <= kMaxCountGap) return;
    cases.Add(PairCase(position, ours, theirs, gap), [&] {
      const std::string& candidate = ArchitectureOf(*ours.cell);
      const std::string& baseline = ArchitectureOf(*theirs.cell);
      return Account{absl::StrFormat("%s has %s %s parameters than %s (%s against %s)", candidate,
                                     Percent(gap), gap > 0 ? "more" : "fewer", baseline,
                                     FormatThousands(ours.cell->parameters()),
                                     FormatThousands(theirs.cell->parameters())),
                     design.Remedy(MatchSizes(design, *ours.cell, *theirs.cell),
                                   absl::StrFormat("Train %s at the size of %s, and import again.",
                                                   candidate, baseline)),
                     {{"candidate_parameters", ours.value},
                      {"baseline_parameters", theirs.value},
                      {"difference", gap}}};
    });
  });
  cases.Report(findings);
}

void CheckQuantizationCoverage(const Design& design, Findings& findings) {
  Cases cases("quantization-coverage",
              "Ternary models keep unequal shares of their parameters in full precision");
  const auto share = [&](const v1::Cell& cell) {
    return design.IsBuiltIn(cell.index()) &&
                   design.SettingOf(cell.index(), "precision") == "ternary"
               ? std::optional(ShareOf(cell, cell.full_precision_parameters()))
               : std::nullopt;
  };
  VisitExtremePairs(design, share, [&](int position, const Measured& ours, const Measured& theirs) {
    const double gap = ours.value - theirs.value;
    if (std::abs(gap) <= kMaxCoverageGap) return;
    cases.Add(PairCase(position, ours, theirs, gap), [&] {
      const Measured& more = gap > 0 ? ours : theirs;
      const Measured& less = gap > 0 ? theirs : ours;
      const std::string& name = ArchitectureOf(*more.cell);
      const std::string remedy =
          more.cell->family() == "transformer"
              ? absl::StrFormat(
                    "Write `quantize_positions: true` or `positions: rope` in %s and in any other "
                    "transformer.",
                    name)
              : absl::StrFormat(
                    "Give %s fewer, wider layers, since norms and other vectors stay "
                    "in full precision.",
                    name);
      return Account{
          absl::StrFormat("%s keeps %s and %s %s", name, Percent(more.value),
                          ArchitectureOf(*less.cell), Percent(less.value)),
          design.Remedy(remedy, "Quantize the same share of each model, and import again."),
          {{"candidate_share", ours.value}, {"baseline_share", theirs.value}}};
    });
  });
  cases.Report(findings);
}

void CheckPinnedWidth(const Design& design, Findings& findings) {
  Cases cases("pinned-width",
              "Sizes were solved with every architecture held at one width, which may starve one "
              "more than another");
  for (int position = 0; position < design.comparison_count(); ++position) {
    const Comparison& comparison = design.comparison(position);
    const std::vector<int> cells = CellsOf(comparison);
    const std::optional<int64_t> width = PinnedWidth(design, cells);
    if (!width || !ComparesModels(design, comparison)) continue;
    const std::string& ours = ArchitectureOf(design.cell(cells.front()));
    const std::string& theirs = ArchitectureOf(design.cell(cells.back()));
    cases.Add({absl::StrCat(ours, "\n", theirs, "\n", *width), 0, cells, {position}}, [&] {
      return Account{
          ours == theirs ? absl::StrFormat("every size of %s is at width %d", ours, *width)
                         : absl::StrFormat("%s and %s are at width %d", ours, theirs, *width),
          design.Remedy("Let each architecture find its own width under the same `parameters`: "
                        "where that is given, take out `width` and write `solve: width`.",
                        "Train each architecture at other widths of the same size, and import "
                        "again."),
          {{"width", static_cast<double>(*width)}}};
    });
  }
  cases.Report(findings);
}

void CheckEmbeddingShare(const Design& design, Findings& findings) {
  Cases cases("embedding-dominated",
              "Over 90% of the matched parameters are embeddings, so the counts say little about "
              "the architectures");
  const char* remedy = design.spec().data().vocabulary() > 256
                           ? "Shrink the vocabulary with `tokenizer: bytes` in `data`, or give "
                             "every architecture more `layers`."
                           : "Give every architecture more `layers`.";
  for (int position = 0; position < design.comparison_count(); ++position) {
    const Comparison& comparison = design.comparison(position);
    if (!ComparesModels(design, comparison)) continue;
    for (const int index : CellsOf(comparison)) {
      const v1::Cell& cell = design.cell(index);
      const double share = cell.parameters() > 0 ? ShareOf(cell, cell.embedding_parameters()) : 0;
      if (share <= kMaxEmbeddingShare) continue;
      cases.Add({ModelKey(cell), share, {index}, {position}}, [&] {
        const int64_t rest = cell.parameters() - cell.embedding_parameters();
        return Account{
            absl::StrFormat("%s of %s, which leaves %s of %s for its layers", Percent(share),
                            ArchitectureOf(cell), FormatThousands(rest),
                            FormatThousands(cell.parameters())),
            design.Remedy(remedy,
                          "Train with a smaller vocabulary or more layers, and import again."),
            {{"embedding_share", share}, {"other_parameters", static_cast<double>(rest)}}};
      });
    }
  }
  cases.Report(findings);
}

}  // namespace fairsweep::findings
