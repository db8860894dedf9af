#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "client/documents/documents.h"
#include "tests/client/documents/made_up_sweep.h"
#include "tests/client/render/sample_report.h"

namespace fairsweep {
namespace {

using testing::HasSubstr;

v1::GetReportResponse WithFinding() {
  v1::GetReportResponse report = SampleReport();
  *report.add_findings() = SampleFinding();
  return report;
}

v1::GetReportResponse Named(const std::string& architecture) {
  return MadeUpSweep({{"architecture", {architecture}}}).report;
}

TEST(MarkdownTest, HasTheVerdictsFindingsAndTables) {
  EXPECT_EQ(RenderMarkdown(WithFinding()), R"(# shapes

## Verdicts

- routed is 1.0% below wide at 16M: within seed noise

| verdict | outcome | diff | 95% interval | adj. p | 2-sigma | detects | settle |
|---|---|--:|--:|--:|--:|--:|--:|
| **16M** |  |  |  |  |  |  |  |
| &emsp;routed vs wide | within noise\* | -0.0270 | -0.1210 to +0.0670 | 0.264 | 0.0466 | 0.0900 | 8 |

- Rule: Welch's t-test, adj. p \< 0.05, with Holm's correction within each setting.
- diff: candidate minus baseline, each at its best. Intervals are not adjusted.
- detects: the smallest true gap that these seeds would show four times out of five.
- settle: the seeds per cell that would show a true gap of diff as often.
- \* Provisional: some of its runs have no result, or ended at unequal steps.

## Findings

- **incomplete**: routed lost 1 of 3 seeds
  - Remedy: rerun it

## Cells

val_loss (lower is better) in sweep 3 (shapes): 5 succeeded, 3 diverged, 1 failed.

| architecture | lr | budget | parameters | seeds | mean | sd | not averaged |
|---|---|---|--:|--:|--:|--:|---|
| wide | 3e-4 | 16M | 61,880 | 3 | 2.8350 | 0.0120 |  |
| routed | 3e-3 | 16M | 60,800 | 2 | 2.8080 | 0.0200 | 1 failed |
| routed | 1 | 16M | 60,800 | 0 | - | - | 3 diverged |
)");
}

TEST(MarkdownTest, KeepsUsersTextAsText) {
  for (const auto& [name, written] : std::vector<std::pair<std::string, std::string>>{
           {"=1+1<b>", R"(\=1+1\<b\>)"},
           {"a|b\nc", R"(a\|b\\nc)"},
           {"![x](y) `z` $1$", R"(!\[x\](y) \`z\` \$1\$)"},
           {"_a_b_ *c* ~~d~~ &lt;", R"(\_a_b\_ \*c\* \~\~d\~\~ \&lt;)"},
           {"1. 2.5", R"(1\. 2.5)"},
           {"- # 学習", R"(\- \# 学習)"},
           {"http://a.example www.b.example", R"(http\://a.example www\.b.example)"}}) {
    EXPECT_THAT(RenderMarkdown(Named(name)), HasSubstr("\n| " + written + " | 1,000 |"));
  }
}

TEST(MarkdownTest, SetsARemedysCodeAsCodeUnlessANameBreaksThePairs) {
  v1::GetReportResponse report = WithFinding();
  for (const auto& [remedy, written] : std::vector<std::pair<std::string, std::string>>{
           {"Write `lr: [1]` in <a>.", R"(Write `lr: [1]` in \<a\>.)"},
           {"Write `<a>`b`", R"(Write \`\<a\>\`b\`)"},
           {"Write `<a>``<b>`", R"(Write \`\<a\>\`\`\<b\>\`)"}}) {
    report.mutable_findings(0)->set_remedy(remedy);
    EXPECT_THAT(RenderMarkdown(report), HasSubstr("Remedy: " + written + "\n"));
  }
}

TEST(LatexTest, HasBooktabsTablesAndTheFindings) {
  const std::string latex = RenderLatex(WithFinding());
  EXPECT_THAT(latex, testing::StartsWith("% Needs \\usepackage{booktabs,graphicx}\n"));
  EXPECT_THAT(latex, HasSubstr(R"(\begin{tabular}{llrrrrrr}
\toprule
verdict & outcome & diff & 95\% interval & adj. p & 2-sigma & detects & settle \\
\midrule
\multicolumn{8}{l}{\emph{16M}} \\
\quad routed vs wide & within noise{*} & $-$0.0270 & $-$0.1210 to +0.0670 & 0.264 & 0.0466 & 0.0900 & 8 \\
\bottomrule
\end{tabular}})"));
  EXPECT_THAT(latex, HasSubstr("\nrouted & 1 & 16M & 60,800 & 0 & -- & -- & 3 diverged \\\\\n"));
  EXPECT_THAT(latex, HasSubstr("\\item[incomplete] routed lost 1 of 3 seeds\n"
                               "  \\emph{Remedy:} rerun it\n"));
}

TEST(LatexTest, LetsALongTableRunOverPages) {
  const std::string latex = RenderLatex(MadeUpSweep({{"architecture", Numbered("a", 41)}}).report);
  EXPECT_THAT(latex, testing::AllOf(HasSubstr("\\usepackage{booktabs,graphicx,longtable}"),
                                    HasSubstr("\\begin{longtable}{lrrrr}")));
}

TEST(LatexTest, KeepsUsersTextAsText) {
  for (const auto& [name, written] : std::vector<std::pair<std::string, std::string>>{
           {R"(\input{x} 5% a_b & $#)", R"(\textbackslash{}input\{x\} 5\% a\_b \& \$\#)"},
           {"[3pt] a--b", "{[}3pt{]} a-{}-{}b"},
           {"^^5c~", R"(\textasciicircum{}\textasciicircum{}5c\textasciitilde{})"},
           {"学習\n", R"(学習\textbackslash{}n)"}}) {
    EXPECT_THAT(RenderLatex(Named(name)), HasSubstr("\n" + written + " & 1,000 &"));
  }
}

}  // namespace
}  // namespace fairsweep
