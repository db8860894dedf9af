#include "client/tables/table.h"

#include <algorithm>
#include <array>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "client/input/document.h"
#include "client/tables/text.h"
#include "common/base/text.h"

namespace fairsweep::tables {
namespace {

// Of MLflow, Weights & Biases, Optuna and Ray Tune. A prefix comes before any that it starts with.
constexpr auto kPrefixes = std::to_array<std::string_view>(
    {"data_params_", "data_metrics_", "data_tags_", "info_", "params_", "metrics_", "tags_",
     "config_", "summary_metrics_", "summary_", "user_attrs_"});

std::vector<size_t> Where(std::span<const std::string> columns,
                          absl::FunctionRef<bool(const std::string&)> matches) {
  std::vector<size_t> found;
  for (size_t column = 0; column < columns.size(); ++column) {
    if (matches(columns[column])) found.push_back(column);
  }
  return found;
}

// Without the unit or the arrow that a paper puts after a name: "Accuracy (%) ↑".
std::string TitleKey(std::string_view name) {
  constexpr auto kEndings = std::to_array<std::string_view>({")", "]", "↑", "↓"});
  for (const std::string_view mark : {"(", "[", "↑", "↓"}) {
    if (std::ranges::any_of(kEndings, [&](std::string_view end) { return name.ends_with(end); })) {
      name = Trim(name.substr(0, name.find(mark)));
    }
  }
  return NameKey(name);
}

}  // namespace

std::string_view Rows::At(size_t row, size_t column) const {
  const size_t first = rows_[row].first_field;
  const size_t last = row + 1 < rows_.size() ? rows_[row + 1].first_field : fields_.size();
  const std::span<const Field> fields = std::span(fields_).subspan(first, last - first);
  const auto found = std::ranges::lower_bound(fields, column, {}, &Field::column);
  return found != fields.end() && found->column == column ? TextOf(*found) : "";
}

void Rows::ForEachField(absl::FunctionRef<void(std::string_view)> visit) const {
  for (const Field& field : fields_) visit(TextOf(field));
}

void Rows::Set(size_t column, std::string_view text) {
  if (text.empty()) return;
  fields_.push_back(
      {text_.size(), static_cast<uint32_t>(text.size()), static_cast<uint32_t>(column)});
  text_.append(text);
}

std::string_view Rows::TextOf(const Field& field) const {
  return std::string_view(text_).substr(field.offset, field.size);
}

std::string NameKey(std::string_view name) {
  const std::string folded = Fold(Unguard(Trim(name)));
  return absl::StrJoin(absl::StrSplit(folded, absl::ByAnyChar(" \t\n_-./:,"), absl::SkipEmpty()),
                       "_");
}

std::string BareKey(std::string_view name) {
  std::string key = NameKey(name);
  const auto* prefix =
      std::ranges::find_if(kPrefixes, [&](std::string_view p) { return key.starts_with(p); });
  if (prefix != kPrefixes.end()) key.erase(0, prefix->size());
  return key;
}

std::vector<std::string> WordsOf(std::string_view name) {
  return absl::StrSplit(BareKey(name), absl::ByAnyChar("_()[]@"), absl::SkipEmpty());
}

std::vector<size_t> MatchColumns(std::span<const std::string> columns, std::string_view name) {
  std::vector<size_t> found = Where(columns, [&](const std::string& c) { return c == name; });
  const std::string key = NameKey(name);
  for (const auto key_of : {NameKey, BareKey, TitleKey}) {
    if (!found.empty() || key.empty()) break;
    found = Where(columns, [&](const std::string& c) { return key_of(c) == key; });
  }
  return found;
}

absl::StatusOr<size_t> FindColumn(const Table& table, std::string_view name) {
  const std::vector<size_t> found = MatchColumns(table.columns, name);
  if (found.size() == 1) return found[0];
  if (found.empty()) {
    std::vector<std::string> names = table.columns;
    std::erase_if(names, [](const std::string& c) { return c.empty() || !IsPrintable(c); });
    return ErrorAt(table.header_line, UnknownName("column", name, names));
  }
  const std::string& first = table.columns[found[0]];
  const std::string& second = table.columns[found[1]];
  if (first == second) {
    return ErrorAt(table.header_line, absl::StrCat("columns ", found[0] + 1, " and ", found[1] + 1,
                                                   " are both ", Quote(first), "; rename one"));
  }
  return ErrorAt(table.header_line, absl::StrCat(Quote(name), " could be ", Quote(first), " or ",
                                                 Quote(second), "; write it as the file does"));
}

int CountMatches(std::span<const std::string> columns, std::span<const std::string> wanted) {
  return static_cast<int>(std::ranges::count_if(
      wanted, [&](const std::string& name) { return !MatchColumns(columns, name).empty(); }));
}

}  // namespace fairsweep::tables
