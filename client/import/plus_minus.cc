#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "client/import/reshape.h"
#include "client/tables/numerals.h"
#include "client/tables/table.h"
#include "client/tables/text.h"
#include "common/base/text.h"

namespace fairsweep::importer {
namespace {

struct MeanAndSpread {
  std::string mean;
  std::string spread;
  std::string count;
};

bool IsNumberOrNan(std::string_view text) {
  return tables::ParseNumeral(text, tables::DecimalMark::kPoint) ||
         tables::ParseNumeral(text, tables::DecimalMark::kComma) ||
         IsAmong(absl::AsciiStrToLower(text), "nan inf -inf");
}

std::optional<MeanAndSpread> SplitField(std::string_view field, bool allows_brackets) {
  // Most fields end here. The last byte is that of "±".
  if (field.find_first_of("(+\\\xB1") == std::string_view::npos) return std::nullopt;
  // Without the marks of Markdown and LaTeX.
  std::string text = absl::StrReplaceAll(tables::Unguard(field), {{"+/-", "±"},
                                                                  {"+-", "±"},
                                                                  {"\\pm", "±"},
                                                                  {"\\textbf", ""},
                                                                  {"\\mathbf", ""},
                                                                  {"\\underline", ""},
                                                                  {"\\%", "%"},
                                                                  {"\\,", ""},
                                                                  {"$", ""},
                                                                  {"*", ""},
                                                                  {"_", ""},
                                                                  {"{", ""},
                                                                  {"}", ""}});
  MeanAndSpread parts;
  const std::string squeezed = absl::StrReplaceAll(absl::AsciiStrToLower(text), {{" ", ""}});
  if (const size_t at = squeezed.rfind("(n="); at != std::string::npos && squeezed.ends_with(')')) {
    parts.count = squeezed.substr(at + 3, squeezed.size() - at - 4);
    text.resize(text.rfind('('));
  }
  const bool is_bracketed = !absl::StrContains(text, "±");
  if (is_bracketed && !allows_brackets) return std::nullopt;
  text = is_bracketed ? absl::StrReplaceAll(text, {{"(", "±"}, {")", ""}})
                      : absl::StrReplaceAll(text, {{"(", ""}, {")", ""}});
  constexpr std::string_view kSign = "±";
  const size_t sign = text.find(kSign);
  if (sign == std::string::npos) return std::nullopt;
  parts.mean = tables::Trim(std::string_view(text).substr(0, sign));
  parts.spread = tables::Trim(std::string_view(text).substr(sign + kSign.size()));
  if (!IsNumberOrNan(parts.mean) || !IsNumberOrNan(parts.spread)) return std::nullopt;
  // The 7 of "80.2 (7)" may be a count, or the doubt in the last digit.
  const auto has_decimals = [](const std::string& number) {
    return number.find_first_of(".,") != std::string::npos;
  };
  if (is_bracketed && has_decimals(parts.mean) && !has_decimals(parts.spread)) return std::nullopt;
  // One percent sign serves both.
  if (parts.mean.ends_with('%') != parts.spread.ends_with('%')) {
    (parts.mean.ends_with('%') ? parts.spread : parts.mean).push_back('%');
  }
  return parts;
}

}  // namespace

tables::Table SplitPlusMinus(tables::Table table, const Options& options) {
  const size_t width = table.columns.size();
  std::vector<bool> is_axis(width);
  for (const std::string& name : options.by) {
    for (const size_t column : tables::MatchColumns(table.columns, name)) is_axis[column] = true;
  }
  // With no --by, it is an export of fairsweep's own, and any column may be an axis.
  const bool allows_brackets = !options.by.empty();
  std::vector<bool> is_split(width);
  for (size_t column = 0; column < width; ++column) {
    for (size_t row = 0; row < table.rows.size() && !is_axis[column] && !is_split[column]; ++row) {
      is_split[column] = SplitField(table.rows.At(row, column), allows_brackets).has_value();
    }
    if (!is_split[column]) continue;
    for (const std::string_view suffix : {kSpreadSuffix, kCountSuffix}) {
      table.columns.push_back(absl::StrCat(table.columns[column], suffix));
    }
  }
  if (table.columns.size() == width) return table;

  tables::Rows rows;
  for (size_t row = 0; row < table.rows.size(); ++row) {
    rows.Add(table.rows.LineOf(row));
    std::vector<std::string> added;
    for (size_t column = 0; column < width; ++column) {
      MeanAndSpread parts{.mean = std::string(table.rows.At(row, column))};
      if (is_split[column]) {
        parts = SplitField(parts.mean, allows_brackets).value_or(parts);
        added.insert(added.end(), {parts.spread, parts.count});
      }
      rows.Set(column, parts.mean);
    }
    for (size_t column = width; const std::string& text : added) rows.Set(column++, text);
  }
  table.rows = std::move(rows);
  return table;
}

}  // namespace fairsweep::importer
