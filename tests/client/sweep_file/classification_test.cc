#include <array>
#include <cstdint>
#include <cstring>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "tests/client/sweep_file/study.h"
#include "tests/support/places.h"

namespace fairsweep {
namespace {

using testing::AllOf;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;
using testing::StartsWith;

class ClassificationTest : public StudyTest {
 protected:
  static std::string Sweep(std::string_view data, std::string_view more = "") {
    return absl::StrCat("data: {", data, "}\n", more, "\ntask: classification\n",
                        "recipe: {budget: 1M}\n",
                        "architectures: {small: {family: bert, layers: 1, width: 4, heads: 2}}");
  }

  v1::Data Data(std::string_view data, std::string_view more = "") {
    return Must(Load(Sweep(data, more))).data();
  }

  // Labels and tokens, where a token is one byte.
  std::vector<std::pair<uint32_t, std::string>> Examples(const v1::TokenFile& file) const {
    const std::string bytes = Staged(file);
    std::vector<std::pair<uint32_t, std::string>> examples;
    for (size_t at = 0; at < bytes.size(); at += 8 + examples.back().second.size()) {
      std::array<uint32_t, 2> header{};
      std::memcpy(header.data(), &bytes[at], 8);
      examples.emplace_back(header[0], bytes.substr(at + 8, header[1]));
    }
    EXPECT_EQ(std::ssize(examples), file.example_count());
    return examples;
  }
};

TEST_F(ClassificationTest, ReadsGluesBareQuotesAndASpreadsheetsRealOnes) {
  folder.Write("train.tsv",
               "sentence\tlabel\n\"so bad \t0\nit is \"good\" \t1.0\nmeh\"\t10\nok\t2\n");
  folder.Write("valid.csv",
               "\xEF\xBB\xBFId;Label;Text\r\n1;1,0;\"a; \"\"b\"\"\"\r\n2;1;c\r\n3;0;d\r\n");
  const v1::Data data = Data("train: train.tsv, valid: valid.csv");
  EXPECT_THAT(data.classification().labels(), ElementsAre("0", "1", "2", "10"));
  EXPECT_THAT(Examples(data.train()), ElementsAre(Pair(0, "\"so bad"), Pair(1, "it is \"good\""),
                                                  Pair(3, "meh\""), Pair(2, "ok")));
  EXPECT_THAT(Examples(data.valid()), ElementsAre(Pair(1, "a; \"b\""), Pair(1, "c"), Pair(0, "d")));
  EXPECT_EQ(data.valid().token_count(), 8);
  EXPECT_DOUBLE_EQ(data.classification().majority_share(), 2.0 / 3);
  EXPECT_THAT(notes, ElementsAre(HasSubstr("read as bytes")));
}

TEST_F(ClassificationTest, ATestSplitAddsNoLabelAndNoCharacter) {
  folder.Write("train.csv", "text,label\nab,no\nba,no\naa,yes\nbb,yes\n");
  const std::string_view with_test = "train: train.csv, test: test.csv, tokenizer: chars";
  folder.Write("test.csv", "label,text\nYes,bbb\n");
  v1::Data data = Data(with_test);
  EXPECT_THAT(Examples(data.test()), ElementsAre(Pair(1, "\1\1\1")));
  data.clear_test();
  data.mutable_classification()->clear_test_majority_share();
  EXPECT_EQ(data.DebugString(), Data("train: train.csv, tokenizer: chars").DebugString());

  for (const auto& [row, cause] : {std::pair{"b,maybe", "test.csv:3: no row of 'train' has this"},
                                   {"abc,no", "test.csv:3: the character 'c'"}}) {
    folder.Write("test.csv", absl::StrCat("text,label\na,no\n", row));
    EXPECT_THAT(ErrorOf(Sweep(with_test)), AllOf(StartsWith("1: data.test: "), HasSubstr(cause)));
  }
}

TEST_F(ClassificationTest, HoldsOutTheEndOfEachClassOfASortedTable) {
  std::string table = "body,mood\n";
  for (int i = 0; i < 100; ++i) absl::StrAppend(&table, i, i < 60 ? ",Sad\n" : ",happy\n");
  absl::StrAppend(&table, "x,SAD.\ny,None\nz,none\nw,rare\n");
  folder.Write("t.csv", table);
  const v1::Data data = Data("train: t.csv, text: body, label: Mood");
  EXPECT_THAT(data.classification().labels(), ElementsAre("happy", "none", "rare", "sad"));
  EXPECT_EQ(data.train().example_count(), 98);
  EXPECT_THAT(notes.at(0), HasSubstr("t.csv:105: the label 'rare' is a class of only 1 row"));
  EXPECT_THAT(Examples(data.valid()), ElementsAre(Pair(3, "58"), Pair(3, "59"), Pair(0, "98"),
                                                  Pair(0, "99"), Pair(3, "x"), Pair(1, "z")));
}

TEST_F(ClassificationTest, CorruptsCharactersBeforeTokenizingOrElseTokens) {
  folder.Write("t.csv", "text,label\n1 1 1,a\n11,b\n");
  folder.Write("vocab.txt", "[PAD]\n[UNK]\n[CLS]\n[SEP]\n1\n");
  const std::string files = "train: t.csv, valid: t.csv, tokenizer: {wordpiece: vocab.txt}";
  const v1::Data data = Data(files, "corruption: [100%, 0, 0.1, 10%]");
  EXPECT_THAT(Examples(data.valid()), ElementsAre(Pair(0, "\2\4\4\4\3"), Pair(1, "\2\1\3")));
  ASSERT_EQ(data.classification().corrupted_size(), 2);
  EXPECT_EQ(data.classification().corrupted(0).rate(), 0.1);
  EXPECT_THAT(Examples(data.classification().corrupted(1).file()),
              ElementsAre(Pair(0, "\2\1\1\1\3"), Pair(1, "\2\1\3")));
  const v1::Data by_token = Data(files + ", corruption: 100%, corruption_unit: token");
  EXPECT_THAT(Examples(by_token.classification().corrupted(0).file()),
              ElementsAre(Pair(0, "\2\4\4\4\3"), Pair(1, "\2\4\3")));
}

TEST_F(ClassificationTest, CorruptsTheTestSplitToo) {
  folder.Write("t.csv", "text,label\n1x2,a\n345,b\n");
  folder.Write("test.csv", "text,label\n1,a\n22,a\n3,a\n44,b\n");
  const v1::Data data =
      Data("train: t.csv, valid: t.csv, test: test.csv, tokenizer: chars", "corruption: 1");
  EXPECT_EQ(data.classification().test_majority_share(), 0.75);
  EXPECT_THAT(Examples(data.classification().corrupted(0).test_file()),
              ElementsAre(Pair(0, "\5"), Pair(0, "\5\5"), Pair(0, "\5"), Pair(1, "\5\5")));
}

TEST_F(ClassificationTest, CorruptionStaysWithinTheAlphabetOfChars) {
  folder.Write("t.csv", "text,label\n1x2,a\n345,b\n");
  const v1::Data data = Data("train: t.csv, valid: t.csv, tokenizer: chars", "corruption: 1");
  EXPECT_EQ(data.alphabet(), "12345x");
  EXPECT_THAT(Examples(data.classification().corrupted(0).file()),
              Each(Pair(testing::_, "\5\5\5")));
}

TEST_F(ClassificationTest, NamesTheRowOrKeyThatIsWrong) {
  for (const auto& [table, cause] : std::vector<std::pair<std::string, std::string>>{
           {"text,label\na,1\nb,\n", "t.csv:3: this row's 'label' is empty"},
           {"text,label\na,1\n,0\n", "t.csv:3: this row's 'text' is empty"},
           {"text,label\na,1\nb,0\nc,NaN\n", "t.csv:4: the label 'nan' stands for a missing one"},
           {"text,label\na,1\nb,#REF!\n", "t.csv:3: the label '#ref!' stands for a missing one"},
           {"text,label\na,1\nb,1.0\n", "every row has the label '1'"},
           {"text,label\na,1\nb,2\n", "no two rows share a label"},
           {"text,y\na,1\nb,0\n", "t.csv:1: no column is called 'label'; name one with `label:`"},
           {"text,sentence,label\na,b,1\n", "could be in 'text' or 'sentence'"}}) {
    folder.Write("t.csv", table);
    EXPECT_THAT(ErrorOf(Sweep("train: t.csv")),
                AllOf(StartsWith("1: data.train: "), HasSubstr(cause)));
  }
  folder.Write("t.csv", "text,label\n1,positive\n2,negative\n");
  folder.Write("v.csv", "text,label\n1,Positive\n2,negativ\n");
  EXPECT_THAT(
      ErrorOf(Sweep("train: t.csv, valid: v.csv")),
      AllOf(HasSubstr("v.csv:3: no row of 'train'"), HasSubstr("did you mean 'negative'?")));
  const std::string both = "train: t.csv, valid: t.csv, ";
  EXPECT_THAT(ErrorOf(Sweep(both + "text: txet")), HasSubstr("unknown column 'txet'"));
  EXPECT_THAT(ErrorOf(Sweep(both, "corruption: [10]")),
              StartsWith("2: corruption: '10' is out of"));
  EXPECT_THAT(ErrorOf(Sweep(both, "corruption_unit: word")), StartsWith("2: corruption_unit: "));
  EXPECT_THAT(ErrorOf(Sweep(both + "corruption: 1%", "corruption: 2%")), HasSubstr("also under"));
  EXPECT_THAT(ErrorOf(Sweep(both + "tokenizer: chars", "corruption: 2%")),
              AllOf(StartsWith("2: "), HasSubstr("`corruption_unit: token`")));
}

TEST_F(ClassificationTest, ReadsAllOfSst2) {
  const std::filesystem::path data = PublicDataPath();
  if (!exists(data / "sst2")) GTEST_SKIP() << data << " is absent";
  create_directory_symlink(data, folder.path() / "d");
  const v1::Data sst2 = Data(
      "train: d/sst2/train.tsv, valid: d/sst2/dev.tsv, "
      "tokenizer: {wordpiece: d/tokenizers/bert-base-uncased-vocab.txt}");
  EXPECT_EQ(sst2.vocabulary(), 30'522);
  EXPECT_EQ(sst2.train().example_count(), 67'349);
  EXPECT_EQ(sst2.valid().example_count(), 872);
  EXPECT_DOUBLE_EQ(sst2.classification().majority_share(), 444.0 / 872);
  // Of the file that Hugging Face's ids make.
  EXPECT_EQ(sst2.train().sha256(),
            "8840b07275d7b20510cebab125f560eb8d3abfc59cf4b9088ec2391937817aa0");
  EXPECT_THAT(notes, testing::IsEmpty());
}

}  // namespace
}  // namespace fairsweep
