#include "client/input/document.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"

namespace fairsweep {
namespace {

using testing::EndsWith;
using testing::StartsWith;

std::string Dump(const Node& node) {
  if (node.is(Node::Kind::kNull)) return "null";
  if (node.is(Node::Kind::kScalar)) return absl::StrCat("'", node.text, "'");
  const bool list = node.is(Node::Kind::kList);
  const std::string inside =
      absl::StrJoin(node.children, " ", [&](std::string* out, const Node& child) {
        absl::StrAppend(out, list ? "" : child.key + "=", Dump(child));
      });
  return list ? "[" + inside + "]" : "{" + inside + "}";
}

// The document, or its error.
std::string Parse(const std::string& text) {
  const absl::StatusOr<Node> root = ParseDocument(text);
  return root.ok() ? Dump(*root) : std::string(root.status().message());
}

TEST(DocumentTest, KeepsScalarsAsWrittenAndKeysInOrder) {
  EXPECT_EQ(Parse("z: 1E-3\na: [010, '2', no, ~]\nm:\n"),
            "{z='1E-3' a=['010' '2' 'no' null] m=null}");
}

TEST(DocumentTest, ReadsJsonWithTabsAndEscapes) {
  EXPECT_EQ(Parse("\t{\n\t\"a\"\t:\t[1e-3,\ttrue],\n\t\"b\":\"\\ud83d\\ude00\\/\\\"\"\n}\n"),
            "{a=['1e-3' 'true'] b='😀/\"'}");
}

TEST(DocumentTest, ResolvesAliasesAndMerges) {
  EXPECT_EQ(Parse("a: &a {x: 1, y: 2}\nb: &b {y: 3, z: 4}\nc: {<<: [*a, *b], x: 9}\nd: *b"),
            "{a={x='1' y='2'} b={y='3' z='4'} c={y='2' z='4' x='9'} d={y='3' z='4'}}");
  EXPECT_EQ(Parse("a:\n  <<: 1"), "2: '<<' takes a mapping or a list of mappings");
}

TEST(DocumentTest, RefusesRepeatedKeysAtAnyDepth) {
  EXPECT_EQ(Parse("a:\n  - b: 1\n    c: 2\n    'b': 3"),
            "4: repeated key 'b', first given on line 2");
  EXPECT_EQ(Parse("{\"a\": 1,\n\"a\": 2}"), "2: repeated key 'a', first given on line 1");
}

TEST(DocumentTest, WantsExactlyOneDocument) {
  EXPECT_EQ(Parse("---\na: 1\n...\n---\n"), "{a='1'}");
  EXPECT_THAT(Parse("a: 1\n---\nb: 2"), StartsWith("3: a second document"));
  EXPECT_THAT(Parse(""), StartsWith("1: the file is empty"));
  EXPECT_THAT(Parse("# nothing\n\n"), StartsWith("1: the file is empty"));
}

TEST(DocumentTest, ExplainsSlipsOfSyntax) {
  EXPECT_THAT(Parse("a: \"open\nb: 2\n"), EndsWith("a quote is never closed"));
  EXPECT_EQ(Parse("a: [1, 2\nb: 2\n"), "2: a '[' is not closed, or a ',' is missing");
  EXPECT_EQ(Parse("a:\n\tb: 1\n"), "2: YAML is indented with spaces, not tabs");
  EXPECT_EQ(Parse("a: 1\nb: caf\xE9\n"), "2: byte 0xe9 is not UTF-8 text; save the file as UTF-8");
  EXPECT_EQ(Parse("a: !include b.yaml"), "1: the tag '!include' is not supported");
  EXPECT_EQ(Parse("```yaml\na: 1\n```"), "1: remove the Markdown fence");
  EXPECT_EQ(Parse("a:\u00A01\nb: 2"), "1: replace the no-break space by a plain one");
  EXPECT_EQ(Parse("// note\n{\"a\": 1,\n\"b\": 2}"), "1: comments start with '#', not '//'");
  EXPECT_EQ(Parse(","), "1: unexpected character");
}

TEST(DocumentTest, BoundsDepthAndExpansion) {
  EXPECT_EQ(Parse(std::string(300, '[') + std::string(300, ']')),
            "1: values nest more than 16 deep");
  EXPECT_EQ(Parse("a: &a [*a]"), "1: an alias cannot stand inside its own anchor");
  std::string text = "k0: &k0 x\n";
  for (int i = 1; i < 12; ++i) {
    const std::vector<std::string> aliases(10, absl::StrCat("*k", i - 1));
    absl::StrAppendFormat(&text, "k%d: &k%d [%s]\n", i, i, absl::StrJoin(aliases, ", "));
  }
  EXPECT_THAT(Parse(text), EndsWith("aliases expand to more than the limit of 32 MiB"));
}

TEST(DocumentTest, FindsTheLineOfTheDeepestPartOfAPath) {
  const Node root =
      ParseDocument("grid:\n  lr:\n    - 1\n    - 2\nexclude:\n  a: 1\n  b: 2\n").value();
  EXPECT_EQ(LineOf(root, {"grid", "lr", "1"}), 4);
  EXPECT_EQ(LineOf(root, {"grid", "lr", "7"}), 2);
  EXPECT_EQ(LineOf(root, {"grid", "budget"}), 1);
  EXPECT_EQ(LineOf(root, {"exclude", "0", "b"}), 7);
}

}  // namespace
}  // namespace fairsweep
