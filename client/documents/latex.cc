#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/substitute.h"
#include "client/documents/documents.h"
#include "client/render/report.h"
#include "client/render/report_parts.h"
#include "client/render/words.h"
#include "common/planning/judging.h"

namespace fairsweep {
namespace {

// More do not fit on a page, and a float cannot be split.
constexpr size_t kMostRowsInFloat = 40;

// Both take the caption, the alignments, the head, the rows and the notes. A float shrinks to fit.
constexpr std::string_view kFloat = R"(\begin{table}[htbp]
\caption{$0}\smallskip
{\centering\small\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%
\begin{tabular}{$1}
$2$3\bottomrule
\end{tabular}}\par}
$4\end{table}
)";
constexpr std::string_view kLongTable = R"({\footnotesize\setlength{\tabcolsep}{3pt}
\begin{longtable}{$1}
\caption{$0} \\
$2\endfirsthead
$2\endhead
$3\bottomrule
\end{longtable}}
$4)";

std::string EscapeLatex(std::string_view text) {
  // After \\ or \item, a bracket or a star would be read as an option. The last three would join
  // into ligatures.
  return absl::StrReplaceAll(EscapeControls(text), {{"\\", "\\textbackslash{}"},
                                                    {"{", "\\{"},
                                                    {"}", "\\}"},
                                                    {"$", "\\$"},
                                                    {"&", "\\&"},
                                                    {"#", "\\#"},
                                                    {"%", "\\%"},
                                                    {"_", "\\_"},
                                                    {"^", "\\textasciicircum{}"},
                                                    {"~", "\\textasciitilde{}"},
                                                    {"<", "\\textless{}"},
                                                    {">", "\\textgreater{}"},
                                                    {"|", "\\textbar{}"},
                                                    {"`", "\\textasciigrave{}"},
                                                    {"\"", "\\texttt{\\char34}"},
                                                    {"[", "{[}"},
                                                    {"]", "{]}"},
                                                    {"*", "{*}"},
                                                    {"--", "-{}-{}"},
                                                    {"''", "'{}'{}"},
                                                    {",,", ",{},{}"}});
}

// With true minus signs.
std::string Figure(std::string_view text) {
  if (text == "-") return "--";
  return absl::StrReplaceAll(EscapeLatex(text), {{"e-", "e-"}, {"-", "$-$"}});
}

std::string LatexRow(const Table& table, const Table::Row& row) {
  if (row.cells.empty()) {
    return absl::StrCat("\\multicolumn{", table.columns().size(), "}{l}{\\emph{",
                        EscapeLatex(row.heading), "}} \\\\\n");
  }
  std::vector<std::string> cells;
  for (size_t i = 0; i < row.cells.size(); ++i) {
    const bool is_figure = table.columns()[i].align == Table::Align::kRight;
    cells.push_back(is_figure ? Figure(row.cells[i]) : EscapeLatex(row.cells[i]));
  }
  return absl::StrCat(row.is_indented ? "\\quad " : "", absl::StrJoin(cells, " & "), " \\\\\n");
}

bool IsLong(const Table& table) { return table.rows().size() > kMostRowsInFloat; }

std::string LatexTable(const Table& whole, std::string_view caption, std::string_view notes) {
  const Table table = whole.WithoutEmptyColumns();
  std::string alignments;
  std::vector<std::string> titles;
  for (const Table::Column& column : table.columns()) {
    alignments.push_back(column.align == Table::Align::kLeft ? 'l' : 'r');
    titles.push_back(EscapeLatex(column.title));
  }
  const std::string head =
      absl::StrCat("\\toprule\n", absl::StrJoin(titles, " & "), " \\\\\n\\midrule\n");
  std::string body;
  for (const Table::Row& row : table.rows()) body.append(LatexRow(table, row));
  return absl::Substitute(IsLong(table) ? kLongTable : kFloat, EscapeLatex(caption), alignments,
                          head, body,
                          notes.empty() ? ""
                                        : absl::StrCat(R"(\par\smallskip\noindent{\footnotesize )",
                                                       EscapeLatex(notes), "\\par}\n"));
}

std::string LatexFindings(const Findings& findings) {
  if (findings.empty()) return absl::StrCat(kNoFindings, "\n");
  std::string text = "\\begin{description}\n";
  for (const v1::Finding& finding : findings) {
    absl::StrAppend(&text, "\\item[", EscapeLatex(finding.code()), "] ",
                    EscapeLatex(finding.message()), "\n");
    if (finding.remedy().empty()) continue;
    text.append("  \\emph{Remedy:} ");
    for (const auto& [part, is_code] : SplitRemedy(finding.remedy())) {
      text.append(is_code ? absl::StrCat("\\texttt{", EscapeLatex(part), "}") : EscapeLatex(part));
    }
    text.push_back('\n');
  }
  return text + "\\end{description}\n";
}

}  // namespace

std::string RenderLatex(const v1::GetReportResponse& report) {
  const Table verdicts = VerdictTable(report);
  const Table cells = CellTable(report);
  const Table costs = CostTable(report);
  const Table rounds = report.has_tuning() ? RoundTable(report) : Table();
  std::string text = absl::StrCat(
      "% Needs \\usepackage{booktabs,graphicx",
      IsLong(verdicts) || IsLong(cells) || IsLong(rounds) ? ",longtable" : "", "}\n\n");
  if (!report.verdicts().empty()) {
    absl::StrAppend(&text,
                    LatexTable(verdicts,
                               absl::StrCat("Verdicts on ", report.judging().metric(), " (",
                                            GoalWords(report.judging()),
                                            OtherMetrics(report.judging()).empty()
                                                ? ")."
                                                : "), or on the metric that a row names."),
                               absl::StrJoin(VerdictNotes(report), " ")),
                    "\n");
  }
  absl::StrAppend(&text, LatexTable(cells, CellCaption(report) + ".", /*notes=*/""), "\n");
  if (!costs.rows().empty()) {
    absl::StrAppend(&text, LatexTable(costs, absl::StrCat(kCostCaption, "."), /*notes=*/""), "\n");
  }
  if (report.has_tuning()) {
    absl::StrAppend(&text, LatexTable(rounds, RoundCaption(report) + ".", /*notes=*/""), "\n");
  }
  return text + LatexFindings(report.findings());
}

}  // namespace fairsweep
