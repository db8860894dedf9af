#include <chrono>
#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "tests/client/sweep_file/study.h"

namespace fairsweep {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

std::string Repeat(std::string_view text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) all.append(text);
  return all;
}

class CorpusTest : public StudyTest {
 protected:
  static std::string Sweep(std::string_view data) {
    return absl::StrCat("data: {", data, "}\nrecipe: {budget: 1M, context: 4}\n",
                        "architectures: {small: {family: transformer, layers: 1, width: 8}}");
  }

  v1::Data Data(std::string_view data) { return Must(Load(Sweep(data))).data(); }
};

TEST_F(CorpusTest, JoinsAFoldersFilesInOrderAndAListsAsListed) {
  folder.Write("texts/b.txt", "\xEF\xBB\xBF" + Repeat("b\r\n", 50));
  folder.Write("texts/a/z.txt", Repeat("a", 100));
  folder.Write("texts/empty.txt", "");
  folder.Write("texts/.DS_Store", "hidden");
  folder.Write("texts/.git/config", "hidden");
  const v1::Data data = Data("train: texts/");
  EXPECT_EQ(Staged(data.train()), Repeat("a", 100) + Repeat("b\n", 45));
  EXPECT_EQ(Staged(data.valid()), Repeat("b\n", 5));
  EXPECT_EQ(Staged(Data("train: [texts/b.txt, texts/a]").train()),
            Repeat("b\n", 50) + Repeat("a", 90));
}

TEST_F(CorpusTest, AFolderGivesNeitherTheSweepFileNorTheValidationText) {
  folder.Write("train.txt", "to train on");
  folder.Write("valid.txt", "to validate on");
  EXPECT_EQ(Staged(Data("train: ., valid: valid.txt").train()), "to train on");
  EXPECT_EQ(Staged(Data("train: valid.txt, valid: valid.txt").train()), "to validate on");
}

// The address has no host, so nothing can be fetched.
TEST_F(CorpusTest, TakesAnAddressFromTheCacheByItsHash) {
  const std::string text = Repeat("remote", 100);
  elsewhere.Write("fairsweep/downloads/" + Sha256Hex(text), text);
  const v1::Data data = Data(absl::StrCat(
      "train: {url: 'https://', sha256: ", absl::AsciiStrToUpper(Sha256Hex(text)), "}"));
  EXPECT_EQ(Staged(data.train()) + Staged(data.valid()), text);
  EXPECT_EQ(data.valid().token_count(), 30);
}

TEST_F(CorpusTest, CharsAreThoseOfTrainAndValid) {
  folder.Write("a.txt", "学éaaé");
  folder.Write("b.txt", "😀aaaa");
  const v1::Data data = Data("train: a.txt, valid: b.txt, tokenizer: Chars");
  EXPECT_EQ(data.alphabet(), "aé学😀");
  EXPECT_EQ(data.vocabulary(), 4);
  EXPECT_EQ(Staged(data.train()), std::string("\2\1\0\0\1", 5));
  EXPECT_EQ(Staged(data.valid()), std::string("\3\0\0\0\0", 5));
}

TEST_F(CorpusTest, ATestSplitLeavesTheOthersAsTheyWere) {
  folder.Write("texts/train.txt", Repeat("abc", 100));
  const v1::Data without = Data("train: texts, tokenizer: chars");
  folder.Write("texts/test.txt", "cbacba");
  v1::Data data = Data("train: texts, test: texts/test.txt, tokenizer: chars");
  EXPECT_EQ(Staged(data.test()), std::string("\2\1\0\2\1\0", 6));
  data.clear_test();
  EXPECT_EQ(data.DebugString(), without.DebugString());

  ShareAbove(100);
  EXPECT_FALSE(Data("train: texts/train.txt").has_test());
  EXPECT_EQ(Staged(Data("train: texts/train.txt, test: texts/test.txt").test()), "cbacba");
}

TEST_F(CorpusTest, RefusesATestSplitThatCannotServe) {
  folder.Write("a.txt", Repeat("ab\n", 100));
  folder.Write("copy.txt", Repeat("ab\n", 100));
  folder.Write("windows.txt", Repeat("ab\r\n", 100));
  folder.Write("alike.txt", Repeat("ab\n", 99) + "ba\n");
  folder.Write("odd.txt", "ababé");
  folder.Write("short.txt", "abab");
  for (const auto& [data, cause] :
       {std::pair{"train: a.txt, test: a.txt", "a.txt is also in 'train', so"},
        {"train: alike.txt, valid: a.txt, test: [odd.txt, copy.txt]", "is also in 'valid', as "},
        {"train: alike.txt, valid: a.txt, test: windows.txt", "the same tokens as 'valid'"},
        {"train: a.txt, test: odd.txt, tokenizer: chars", "odd.txt: the character 'é' (U+00E9)"},
        {"train: a.txt, test: short.txt", "shorter than one window"}}) {
    EXPECT_THAT(ErrorOf(Sweep(data)), AllOf(StartsWith("1: data.test: "), HasSubstr(cause)));
  }
  EXPECT_EQ(Data("train: a.txt, test: alike.txt").test().token_count(), 300);
}

TEST_F(CorpusTest, WideTokensAreLittleEndianAndHeldOutWhole) {
  folder.Write("a.txt", Repeat("word ", 133));
  for (const auto& [blanks, token] :
       {std::pair{0x102, std::string("\2\1")}, std::pair{0x10203, std::string("\3\2\1\0", 4)}}) {
    folder.Write("bert/vocab.txt", Repeat("x\n", blanks) + "word\n[UNK]\n[CLS]\n[SEP]\n");
    const v1::Data data = Data("train: a.txt, tokenizer: {wordpiece: bert}");
    EXPECT_EQ(data.train().token_count(), 127);
    EXPECT_EQ(Staged(data.valid()), Repeat(token, 6));
  }
}

TEST_F(CorpusTest, GivesThePlaceOfInvalidUtf8) {
  // The first character that a read cuts in two is sound.
  const std::string start = Repeat("学", 30'000) + "\r\n";
  for (const char* bad : {"é\xE9 and more", "é\xE9", "é\xE9\xA0"}) {
    folder.Write("a.txt", start + bad);
    EXPECT_THAT(ErrorOf(Sweep("train: a.txt, tokenizer: chars")),
                AllOf(StartsWith("1: data.train: "),
                      HasSubstr("a.txt is not UTF-8 text: line 2, column 2 has the byte 0xE9")));
    EXPECT_TRUE(Load(Sweep("train: a.txt")).ok());
  }
}

TEST_F(CorpusTest, ALargeCorpusGoesToTheSharedFolderAndIsTokenizedOnce) {
  const std::filesystem::path text = folder.Write("a.txt", Repeat("ab", 1000));
  const v1::Data unshared = Data("train: a.txt");
  ShareAbove(1000);
  const v1::Data data = Data("train: a.txt");
  EXPECT_TRUE(data.train().shared() && data.valid().shared());
  EXPECT_THAT(staging.waiting(), testing::IsEmpty());
  EXPECT_EQ(data.train().sha256(), unshared.train().sha256());
  EXPECT_EQ(Staged(data.train()), Repeat("ab", 950));

  // A change that keeps the size and the time goes unseen, so the file was not read.
  const auto rewrite = [&, time = last_write_time(text)](std::string_view pair, int later) {
    last_write_time(folder.Write("a.txt", Repeat(pair, 1000)), time + std::chrono::seconds(later));
  };
  rewrite("cd", 0);
  EXPECT_EQ(Data("train: a.txt").SerializeAsString(), data.SerializeAsString());
  EXPECT_EQ(Data("train: a.txt, tokenizer: chars").alphabet(), "cd");
  remove(staging.shared()->PathOf(data.valid().sha256()));
  EXPECT_EQ(Staged(Data("train: a.txt").train()), Repeat("cd", 950));
  rewrite("ef", 1);
  EXPECT_EQ(Staged(Data("train: a.txt").train()), Repeat("ef", 950));
}

TEST_F(CorpusTest, ALargeCorpusNeedsASharedFolder) {
  folder.Write("a.txt", Repeat("ab", 1000));
  staging = data::Staging(std::nullopt, 1000);
  EXPECT_THAT(ErrorOf(Sweep("train: a.txt")),
              AllOf(StartsWith("1: data.train: "), HasSubstr("--shared or FAIRSWEEP_SHARED")));
}

TEST_F(CorpusTest, SaysWhatToWrite) {
  folder.Write("a.txt", Repeat("ab", 1000));
  create_directories(folder.path() / "none");
  create_directories(folder.path() / "loop");
  create_directory_symlink(".", folder.path() / "loop/again");
  for (const auto& [data, cause] : std::vector<std::pair<std::string, std::string>>{
           {"train: none", "none is a folder with no files"},
           {"train: loop", "a link to a folder that holds it"},
           {"train: []", "the list is empty"},
           {"train: 'https://'", "as {url: ..., sha256: ...}"},
           {"train: {url: 'https://'}", "give both 'url' and 'sha256'"},
           {"train: a.txt, tokenizer: gpt2", "as in {gpt2: FOLDER}"},
           {"train: a.txt, tokenizer: {chars: a.txt}", "chars takes no file"},
           {"train: a.txt, tokenizer: {wordpeice: a.txt}", "did you mean 'wordpiece'?"},
           {"train: a.txt, tokenizer: {wordpiece: lost.txt}", "No such file"},
           {"train: a.txt, label: y", "'label' needs `task: classification`"}}) {
    EXPECT_THAT(ErrorOf(Sweep(data)), AllOf(StartsWith("1: "), HasSubstr(cause)));
  }
}

TEST_F(CorpusTest, PointsOutUtf16ThatCannotBeToldFromBinary) {
  std::string unmarked;
  for (int i = 0; i < 300; ++i) unmarked += "\x16\x04";  // U+0416
  unmarked += std::string("\n\0", 2);
  folder.Write("unmarked.txt", unmarked);
  folder.Write("marked.txt", "\xFF\xFE" + unmarked);
  Data("train: marked.txt");
  EXPECT_THAT(notes, testing::IsEmpty());
  Data("train: unmarked.txt");
  EXPECT_THAT(notes, testing::ElementsAre(HasSubstr("or UTF-16 without a byte-order mark")));
}

TEST_F(CorpusTest, PointsOutFilesThatAreStillPacked) {
  const std::string filler(600, 'a');
  folder.Write("plain.txt", "BZh9 and PK start no archive. " + filler);
  Data("train: plain.txt");
  EXPECT_THAT(notes, testing::IsEmpty());

  folder.Write("parts/a.gz", "\x1F\x8B\x08" + filler);
  folder.Write("parts/b.bz2", "BZh11AY&SY" + filler);
  folder.Write("parts/c.zst", "\x28\xB5\x2F\xFD" + filler);
  folder.Write("valid.tar", "a.txt" + std::string(252, '\0') + "ustar" + filler);
  Data("train: [plain.txt, parts], valid: valid.tar");
  EXPECT_THAT(notes, testing::ElementsAre(AllOf(HasSubstr("a.gz is compressed with gzip"),
                                                HasSubstr("See also 2 other files")),
                                          HasSubstr("valid.tar is a tar archive")));
}

}  // namespace
}  // namespace fairsweep
