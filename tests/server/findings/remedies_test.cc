// Findings from real sweep files, and whether their remedies, written in, clear them.

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "client/input/document.h"
#include "client/sweep_file/spec_reader.h"
#include "common/architectures/conventions.h"
#include "tests/server/findings/study.h"
#include "tests/support/must.h"
#include "tests/support/specs.h"

namespace fairsweep {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

v1::SweepSpec FromYaml(std::string_view architectures) {
  const std::string file =
      absl::StrCat("recipe: {budget: 1M, context: 128}\narchitectures:", architectures);
  v1::SweepSpec spec = Must(ReadSpec(Must(ParseDocument(file)), "test"));
  *spec.mutable_data() = Spec("{}").data();
  return spec;
}

Study Planned(std::string_view architectures) { return Study(FromYaml(architectures)); }

// What the remedy has between backquotes, counting from 0.
std::string CodeIn(const v1::Finding& finding, int position) {
  const std::vector<std::string> parts = absl::StrSplit(finding.remedy(), '`');
  return parts.at(2 * position + 1);
}

TEST(Remedies, PinnedWidthIsRaisedForCwNodeUntilTheWidthIsSolved) {
  constexpr std::string_view kFile = R"(
  dense: {family: cw_node, layers: 3, width: 16, parameters: 500K}
  mixed: {family: cw_node, layers: 3, width: 16, parameters: 500K, external_share: 70%})";
  const v1::Finding finding = Only(Planned(kFile).Plan(), "pinned-width");
  EXPECT_THAT(finding.message(), HasSubstr("are at width 16"));
  EXPECT_EQ(CodeIn(finding, 1), "width");
  EXPECT_THAT(Planned(absl::StrReplaceAll(kFile, {{"width: 16", CodeIn(finding, 2)}})).Plan(),
              IsEmpty());
}

Study ClassifiersWithTokenizer(const std::string& tokenizer, int64_t vocabulary) {
  v1::SweepSpec spec = FromYaml(R"(
  bert: {family: bert, layers: 4, width: 4, heads: 2, ffn: 8}
  fourier: {family: fourier, layers: 4, width: 4, ffn: 8})");
  v1::Data& data = *spec.mutable_data();
  data.set_tokenizer(tokenizer);
  data.set_vocabulary(vocabulary);
  for (const char* label : {"no", "yes"}) data.mutable_classification()->add_labels(label);
  for (v1::TokenFile* file : {data.mutable_train(), data.mutable_valid()}) {
    file->set_example_count(100);
    file->set_size_bytes(file->token_count() * TokenBytes(vocabulary) +
                         int64_t{100} * kExampleHeaderBytes);
  }
  return Study(spec);
}

TEST(Remedies, EmbeddingDominatedIsRaisedForTheTinyBertUntilItReadsBytes) {
  const v1::Finding finding =
      Only(ClassifiersWithTokenizer("wordpiece", 30'522).Plan(), "embedding-dominated");
  EXPECT_THAT(finding.message(), testing::ContainsRegex("99.4% of bert, .* of 123,334 "));
  EXPECT_EQ(CodeIn(finding, 0), "tokenizer: bytes");
  EXPECT_THAT(ClassifiersWithTokenizer("bytes", 256).Plan(), Lacks("embedding-dominated"));
}

TEST(Remedies, ParametersReplacesTheOptionsThatEachFamilySolves) {
  constexpr std::string_view kFile = R"(
  cw: {family: cw_node, layers: 2, width: 16, external_width: 90}
  tf: {family: transformer, layers: [1, 2], width: 52, ffn: 104})";
  const v1::Finding finding = Only(Planned(kFile).Plan(), "parameter-mismatch");
  EXPECT_THAT(finding.remedy(), HasSubstr(" in cw (in place of `external_width`)"));
  EXPECT_THAT(finding.remedy(), HasSubstr(" in tf (in place of `width` and `ffn`)"));
  const std::string size = CodeIn(finding, 0);
  EXPECT_THAT(Planned(absl::StrReplaceAll(
                          kFile, {{"external_width: 90", size}, {"width: 52, ffn: 104", size}}))
                  .Plan(),
              IsEmpty());
}

Study WithFrozenEmbeddings(std::string_view architectures) {
  v1::SweepSpec spec = FromYaml(architectures);
  for (v1::Architecture& entry : *spec.mutable_architectures()) {
    (*entry.mutable_options()->mutable_fields())["embedding"].set_string_value("frozen");
    v1::FrozenEmbedding& embedding = *entry.mutable_frozen_embedding();
    embedding.set_vocabulary(256);
    embedding.set_width(48);
    embedding.mutable_blob()->set_sha256(spec.data().train().sha256());
    embedding.mutable_blob()->set_size_bytes(int64_t{256} * 48 * 4);
  }
  return Study(spec);
}

TEST(Remedies, AFrozenEmbeddingKeepsItsWidth) {
  constexpr std::string_view kFile = R"(
  two: {family: decoder, layers: 2, heads: 2, ffn: 200}
  three: {family: decoder, layers: 3, heads: 2, ffn: 200})";
  const v1::Finding finding = Only(WithFrozenEmbeddings(kFile).Plan(), "parameter-mismatch");
  EXPECT_THAT(finding.remedy(), HasSubstr("two (with `solve: ffn`, in place of `ffn`)"));
  const std::string size = absl::StrCat(CodeIn(finding, 0), ", ", CodeIn(finding, 1));
  EXPECT_THAT(WithFrozenEmbeddings(absl::StrReplaceAll(kFile, {{"ffn: 200", size}})).Plan(),
              IsEmpty());
}

Findings WhereNewWins(std::string_view architectures) {
  return Planned(
             absl::StrCat(architectures, R"(
compare: [{candidate: {architecture: new}, against: {family: )",
                          absl::StrContains(architectures, "cw_node") ? "cw_node" : "transformer",
                          "}}]"))
      .Diagnose([](const v1::Cell& cell) { return Around(cell.family() == "routed" ? 2 : 3); });
}

TEST(Remedies, TheOtherShapesThatAreProposedClearSingleBaseline) {
  for (const char* file : {R"(
  new: {family: routed, layers: 4, width: 64}
  old: {family: transformer, layers: 2, parameters: 60.8K})",
                           R"(
  new: {family: routed, layers: 4, parameters: [60K, 200K]}
  old: {family: cw_node, layers: 2, width: 16, parameters: [60K, 200K]})"}) {
    const v1::Finding finding = Only(WhereNewWins(file), "single-baseline");
    EXPECT_THAT(WhereNewWins(absl::StrCat(file, "\n  ", CodeIn(finding, 1))), IsEmpty())
        << finding.remedy();
  }
}

TEST(Remedies, ACommandThatDeclaresItsSizeIsNotTakenForABuiltIn) {
  const Findings findings = WhereNewWins(R"(
  new: {family: routed, layers: 4, width: 64}
  old: {command: [train], family: transformer, layers: 2, parameters: 90K})");
  EXPECT_THAT(Only(findings, "single-baseline").remedy(), Not(HasSubstr("layers")));
  EXPECT_THAT(Only(findings, "parameter-mismatch").remedy(),
              HasSubstr("old (once its program has that size)"));
}

}  // namespace
}  // namespace fairsweep
