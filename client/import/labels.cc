#include "client/import/labels.h"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>
#include <unordered_map>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "client/tables/text.h"
#include "common/base/numbers.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/planning/values.h"

namespace fairsweep::importer {
namespace {

constexpr double kNoNumber = std::numeric_limits<double>::infinity();

struct Spelling {
  std::string_view written;
  size_t first_row = 0;
  int count = 0;
  // The same for all spellings of one value.
  std::string key;
  std::string text;
  double number = kNoNumber;
};

bool IsDigits(std::string_view text) { return std::ranges::all_of(text, absl::ascii_isdigit); }

// "500K" or "1.5M".
std::optional<double> ParseSize(std::string_view text) {
  if (!absl::StrContains("kKmMbB", text.back()) || absl::StrContains(text, '_')) return {};
  const absl::StatusOr<double> size = ParseReal(text);
  return size.ok() ? std::optional(*size) : std::nullopt;
}

// Fills in the key, the text and the number.
void Interpret(std::optional<double> number, const Setting* setting, Spelling& spelling) {
  const std::string_view written = spelling.written;
  const std::optional<double> size = ParseSize(written);
  spelling.number = number.value_or(size.value_or(kNoNumber));
  if (IsDigits(written)) {  // Exact, where a double would merge two long ids.
    spelling.key = written.substr(std::min(written.find_first_not_of('0'), written.size() - 1));
  } else {
    spelling.key = number || size ? FormatReal(spelling.number) : tables::Fold(written);
  }
  const bool is_plain = number && !written.ends_with('%');
  const bool is_truth = spelling.key == "true" || spelling.key == "false";
  spelling.text = is_plain || is_truth ? spelling.key : std::string(written);
  if (setting == nullptr) return;
  const auto canonical = ReadSetting(*setting, TextValue(number ? spelling.key : spelling.text));
  if (canonical.ok()) spelling.key = spelling.text = canonical->text;
}

// Each value's spellings, the commonest first.
std::vector<std::vector<const Spelling*>> GroupByValue(const std::vector<Spelling>& spellings) {
  std::vector<std::vector<const Spelling*>> values;
  std::unordered_map<std::string_view, size_t> positions;
  for (const Spelling& spelling : spellings) {
    const auto [entry, is_new] = positions.try_emplace(spelling.key, values.size());
    if (is_new) values.emplace_back();
    values[entry->second].push_back(&spelling);
  }
  for (auto& value : values) {
    std::ranges::stable_sort(value, {}, [](const Spelling* one) { return -one->count; });
  }
  std::ranges::stable_sort(values, {}, [](const auto& value) { return value[0]->number; });
  return values;
}

// "1.1" and "1.10" are one number, but two versions.
absl::Status CheckNoVersionsMerge(const std::vector<const Spelling*>& value, size_t column,
                                  const Sheet& sheet) {
  for (const Spelling* longer : value) {
    for (const Spelling* shorter : value) {
      const std::string_view text = shorter->written;
      const size_t point = text.find('.');
      if (point == std::string_view::npos || shorter->number < 1 || text.ends_with('0') ||
          longer->written != absl::StrCat(text, "0")) {
        continue;
      }
      return sheet.FieldError(
          longer->first_row, column,
          absl::StrCat(Quote(longer->written), " and ", Quote(text),
                       " could be one number or two versions; write them alike, or as v",
                       longer->written, " and v", text));
    }
  }
  return absl::OkStatus();
}

void NoteMerges(const std::vector<std::vector<const Spelling*>>& values, size_t column,
                Sheet& sheet) {
  const auto is_merged = [](const auto& value) { return value.size() > 1; };
  const auto first = std::ranges::find_if(values, is_merged);
  if (first == values.end()) return;
  const auto others = std::ranges::count_if(values, is_merged) - 1;
  sheet.Note(absl::StrCat(
      "in column ", sheet.NameOf(column), ", ", Quote((*first)[0]->written), " and ",
      Quote((*first)[1]->written), " are one value",
      others == 0 ? "" : absl::StrCat("; so are the spellings of ", Plural(others, "other"))));
}

// A slip such as "ca. 0.001" would otherwise become a cell of its own unremarked.
void NoteTextAmongNumbers(const std::vector<Spelling>& spellings, size_t column, Sheet& sheet) {
  int64_t balance = 0;
  for (const Spelling& one : spellings) balance += one.number == kNoNumber ? -one.count : one.count;
  const auto text = std::ranges::find(spellings, kNoNumber, &Spelling::number);
  if (balance <= 0 || text == spellings.end()) return;
  sheet.Note(absl::StrCat("column ", sheet.NameOf(column), " holds mostly numbers, but ",
                          Quote(text->written), " on ", sheet.DescribeLines({&text->first_row, 1}),
                          " is none; it counts as a value of its own"));
}

}  // namespace

bool IsBlank(std::string_view text) { return text.empty() || text == "NaN" || text == "nan"; }

absl::StatusOr<Labels> ReadLabels(Sheet& sheet, size_t column, const Setting* setting) {
  std::vector<Spelling> spellings;
  std::unordered_map<std::string_view, size_t> positions;
  for (const size_t row : sheet.rows()) {
    const std::string_view written = sheet.At(row, column);
    if (IsBlank(written)) continue;
    const auto [entry, is_new] = positions.try_emplace(written, spellings.size());
    if (is_new) spellings.push_back({written, row});
    ++spellings[entry->second].count;
  }
  const tables::NumeralReader numerals = sheet.NumeralsOf(column);
  for (Spelling& spelling : spellings) {
    const absl::Status usable = ReadLabel(spelling.written).status();
    if (!usable.ok()) return sheet.FieldError(spelling.first_row, column, usable.message());
    const auto number = numerals.Read(spelling.written);
    if (!number.ok()) return sheet.NumeralError(spelling.first_row, column, number.status());
    Interpret(*number, setting, spelling);
  }

  const auto values = GroupByValue(spellings);
  // Two spellings are all that versions have, and more would take long to compare.
  for (const auto& value : values) {
    if (setting == nullptr && value.size() == 2) {
      RETURN_IF_ERROR(CheckNoVersionsMerge(value, column, sheet));
    }
  }
  NoteMerges(values, column, sheet);
  NoteTextAmongNumbers(spellings, column, sheet);
  Labels labels{.of_row = std::vector<int>(sheet.table().rows.size(), Labels::kNone)};
  std::unordered_map<std::string_view, int> label_of;
  for (const auto& value : values) {
    for (const Spelling* one : value) {
      label_of[one->written] = static_cast<int>(labels.texts.size());
    }
    labels.texts.push_back(value[0]->text);
  }
  for (const size_t row : sheet.rows()) {
    const auto found = label_of.find(sheet.At(row, column));
    if (found != label_of.end()) labels.of_row[row] = found->second;
  }
  return labels;
}

}  // namespace fairsweep::importer
