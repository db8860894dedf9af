#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "common/architectures/family.h"
#include "common/base/numbers.h"
#include "common/planning/values.h"
#include "server/findings/words.h"

namespace fairsweep::findings {
namespace {

// Null for a command, whose family is only a label.
const Family* FamilyOf(const Design& design, const v1::Cell& cell) {
  return design.IsBuiltIn(cell.index()) ? FindFamily(cell.family()) : nullptr;
}

// 0 if the cell has no such option.
int64_t OptionOf(const v1::Cell& cell, const std::string& name) {
  const auto found = cell.options().fields().find(name);
  return found == cell.options().fields().end() ? 0 : ReadInteger(found->second).value_or(0);
}

// "wide (in place of `width` and `ffn`)".
std::string WhereToWriteSize(const Design& design, const v1::Cell& cell) {
  const v1::Architecture* entry = design.EntryOf(cell.index());
  const Family* family = FamilyOf(design, cell);
  if (entry == nullptr) return ArchitectureOf(cell);
  if (family == nullptr) return entry->name() + " (once its program has that size)";
  const auto& given = entry->options().fields();
  if (given.contains("parameters")) return entry->name();

  const Sizing& sizing = family->sizing;
  std::vector<std::string> solved = {sizing.option, sizing.fine_option};
  std::vector<std::string> changes;
  if (entry->has_frozen_embedding()) {  // It fixes the width.
    solved = {sizing.fine_option};
    changes.push_back(absl::StrCat("with `solve: ", sizing.fine_option, "`"));
  }
  std::erase_if(solved, [&](const std::string& option) { return !given.contains(option); });
  if (!solved.empty()) {
    changes.push_back(absl::StrCat("in place of `", absl::StrJoin(solved, "` and `"), "`"));
  }
  if (changes.empty()) return entry->name();
  return absl::StrCat(entry->name(), " (", absl::StrJoin(changes, ", "), ")");
}

// Tiers meet only if their nominal counts are the same.
std::string SizesOf(const Design& design, const v1::Cell& cell) {
  const v1::Architecture* entry = design.EntryOf(cell.index());
  if (entry == nullptr || !entry->options().fields().contains("parameters")) {
    return RoundCount(static_cast<double>(cell.parameters()));
  }
  std::vector<std::string> tiers;
  for (const Value& tier : Items(entry->options().fields().at("parameters"))) {
    tiers.push_back(FormatCount(ReadInteger(tier).value_or(0)));
  }
  return tiers.size() == 1 ? tiers[0] : absl::StrCat("[", absl::StrJoin(tiers, ", "), "]");
}

}  // namespace

std::string MatchSizes(const Design& design, const v1::Cell& candidate, const v1::Cell& baseline) {
  const std::string ours = WhereToWriteSize(design, candidate);
  const std::string theirs = WhereToWriteSize(design, baseline);
  return absl::StrFormat("Write `parameters: %s` in %s.", SizesOf(design, baseline),
                         ours == theirs ? ours : absl::StrCat(ours, " and in ", theirs));
}

std::string OtherShapes(const Design& design, const v1::Cell& cell) {
  const v1::Architecture* entry = design.EntryOf(cell.index());
  const Family* family = FamilyOf(design, cell);
  const int64_t depth = OptionOf(cell, "layers");
  if (entry == nullptr || family == nullptr || depth == 0 || entry->has_frozen_embedding()) {
    return "";
  }
  std::string kept;
  for (const OptionSpec& option : family->options) {
    if (!option.required() || option.name == "layers" || option.name == family->sizing.option) {
      continue;
    }
    absl::StrAppend(&kept, option.name, ": ", OptionOf(cell, option.name), ", ");
  }
  return absl::StrFormat("other: {family: %s, layers: [%d, %d], %sparameters: %s}", family->name,
                         depth == 1 ? 2 : depth / 2, depth == 1 ? 4 : depth * 2, kept,
                         SizesOf(design, cell));
}

}  // namespace fairsweep::findings
