#include <string_view>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "client/documents/documents.h"
#include "client/render/report.h"
#include "client/render/report_parts.h"
#include "client/render/words.h"

namespace fairsweep {
namespace {

// Whether the character between `before` and `after` could be read as more than itself. People read
// the source too, so "val_loss" and "1.5" are left alone.
bool IsSpecial(std::string_view before, char character, std::string_view after) {
  if (absl::StrContains("\\`*[]<>|&~$^{#", character)) return true;
  if (character == '_') {
    return before.empty() || after.empty() || !absl::ascii_isalnum(before.back()) ||
           !absl::ascii_isalnum(after.front());
  }
  // What starts a list, or a formula once the table is pasted into a spreadsheet.
  if (before.empty()) return absl::StrContains("+-=@", character) && !after.empty();
  if ((character == '.' || character == ')') && (after.empty() || after.front() == ' ')) {
    return before.find_first_not_of("0123456789") == std::string_view::npos;
  }
  // What makes a bare address a link.
  return (character == ':' && after.starts_with("//")) ||
         (character == '.' && before.ends_with("www"));
}

std::string EscapeMarkdown(std::string_view raw) {
  const std::string line = EscapeControls(raw);
  const std::string_view text = line;
  std::string escaped;
  for (size_t i = 0; i < text.size(); ++i) {
    if (IsSpecial(text.substr(0, i), text[i], text.substr(i + 1))) escaped.push_back('\\');
    escaped.push_back(text[i]);
  }
  return escaped;
}

// For text that starts a line or a cell, where spaces have a meaning too.
std::string EscapeBlock(std::string_view text) {
  return EscapeMarkdown(absl::StripAsciiWhitespace(text));
}

std::string MarkdownTable(const Table& whole) {
  const Table table = whole.WithoutEmptyColumns();
  std::string text = "|";
  std::string rule = "|";
  for (const Table::Column& column : table.columns()) {
    absl::StrAppend(&text, " ", EscapeMarkdown(column.title), " |");
    rule.append(column.align == Table::Align::kLeft ? "---|" : "--:|");
  }
  absl::StrAppend(&text, "\n", rule, "\n");
  for (const Table::Row& row : table.rows()) {
    absl::StrAppend(&text, row.is_indented ? "| &emsp;" : "| ");
    for (size_t i = 0; i < table.columns().size(); ++i) {
      if (i > 0) text.push_back(' ');
      if (!row.cells.empty()) {
        const bool is_figure = table.columns()[i].align == Table::Align::kRight;
        text.append(is_figure ? row.cells[i] : EscapeBlock(row.cells[i]));
      } else if (i == 0) {
        absl::StrAppend(&text, "**", EscapeBlock(row.heading), "**");
      }
      text.append(" |");
    }
    text.push_back('\n');
  }
  return text;
}

std::string Verdicts(const v1::GetReportResponse& report) {
  if (report.verdicts().empty()) return absl::StrCat(kNoVerdicts, "\n");
  std::string text;
  for (const v1::Verdict* verdict : VerdictsInOrder(report)) {
    absl::StrAppend(&text, "- ", EscapeBlock(verdict->summary()), "\n");
  }
  for (const v1::Scaling& scaling : report.scalings()) {
    absl::StrAppend(&text, "- ", EscapeBlock(scaling.summary()), "\n");
  }
  absl::StrAppend(&text, "\n", MarkdownTable(VerdictTable(report)), "\n");
  for (const std::string& note : VerdictNotes(report)) {
    absl::StrAppend(&text, "- ", EscapeMarkdown(note), "\n");
  }
  return text;
}

std::string MarkdownFindings(const Findings& findings) {
  if (findings.empty()) return absl::StrCat(kNoFindings, "\n");
  std::string text;
  for (const v1::Finding& finding : findings) {
    absl::StrAppend(&text, "- **", EscapeMarkdown(finding.code()),
                    "**: ", EscapeMarkdown(finding.message()), "\n");
    if (finding.remedy().empty()) continue;
    text.append("  - Remedy: ");
    for (const auto& [part, is_code] : SplitRemedy(finding.remedy())) {
      text.append(is_code ? absl::StrCat("`", EscapeControls(part), "`") : EscapeMarkdown(part));
    }
    text.push_back('\n');
  }
  return text;
}

}  // namespace

std::string RenderMarkdown(const v1::GetReportResponse& report) {
  const Table costs = CostTable(report);
  return absl::StrCat(
      "# ", EscapeMarkdown(report.sweep().name()), "\n\n## Verdicts\n\n", Verdicts(report),
      "\n## Findings\n\n", MarkdownFindings(report.findings()), "\n## Cells\n\n",
      EscapeBlock(CellCaption(report)), ".\n\n", MarkdownTable(CellTable(report)),
      costs.rows().empty()
          ? ""
          : absl::StrCat("\n## Costs\n\n", kCostCaption, ".\n\n", MarkdownTable(costs)),
      report.has_tuning() ? absl::StrCat("\n## Rounds\n\n", RoundCaption(report), ".\n\n",
                                         MarkdownTable(RoundTable(report)))
                          : "");
}

}  // namespace fairsweep
