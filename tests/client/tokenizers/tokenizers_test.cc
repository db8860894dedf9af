#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <memory>
#include <nlohmann/json.hpp>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "client/tokenizers/gpt2.h"
#include "client/tokenizers/tokenizer.h"
#include "client/tokenizers/wordpiece.h"
#include "common/base/status_macros.h"
#include "common/base/utf8.h"
#include "common/process/process.h"
#include "tests/support/must.h"
#include "tests/support/places.h"
#include "tests/support/temp_folder.h"

namespace fairsweep::tokenizers {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

absl::StatusOr<std::unique_ptr<Tokenizer>> Gpt2In(const fs::path& place) {
  ASSIGN_OR_RETURN(const std::vector<fs::path> files, FindGpt2Files(place));
  return LoadGpt2(files);
}

Tokens EncodeInPieces(Tokenizer& tokenizer, std::string_view text, std::mt19937& random) {
  Tokens tokens;
  while (!text.empty()) {
    const std::string_view start = text;
    for (auto count = random() % 5; count > 0 && !text.empty(); --count) TakeCharacter(text);
    tokenizer.Feed(start.substr(0, start.size() - text.size()), tokens);
  }
  tokenizer.Finish(tokens);
  return tokens;
}

class HuggingFaceTest : public testing::TestWithParam<std::string> {
 protected:
  static bool IsGpt2() { return GetParam() == "gpt2"; }

  static std::unique_ptr<Tokenizer> Load(const fs::path& place,
                                         const char* vocabulary = "vocab.txt") {
    return Must(IsGpt2() ? Gpt2In(place) : LoadWordPiece(place / vocabulary));
  }

  nlohmann::json Reference(const std::vector<std::string>& arguments) const {
    Command command{{ToolPath("python"), SourcePath("tests/client/tokenizers/reference.py"),
                     GetParam(), arguments[0], folder.path()}};
    command.arguments.insert(command.arguments.end(), arguments.begin() + 1, arguments.end());
    const ProcessResult result = Must(RunToCompletion(command, absl::Minutes(9)));
    EXPECT_TRUE(result.status.ok()) << result.err;
    return nlohmann::json::parse(Must(ReadFile(folder.path() / "cases.json")));
  }

  static void ExpectSame(Tokenizer& tokenizer, const nlohmann::json& reference) {
    EXPECT_EQ(tokenizer.vocabulary(), reference.at("vocabulary"));
    ASSERT_GE(reference.at("cases").size(), 3000U);
    std::mt19937 random(1);
    for (const nlohmann::json& entry : reference.at("cases")) {
      const std::string text = entry[0];
      Tokens tokens = tokenizer.Encode(text);
      ASSERT_EQ(EncodeInPieces(tokenizer, text, random), tokens) << entry[0].dump(-1, ' ', true);
      tokenizer.Frame(tokens);
      ASSERT_EQ(tokens, entry[1].get<Tokens>()) << entry[0].dump(-1, ' ', true);
    }
  }

  TempFolder folder;
};

TEST_P(HuggingFaceTest, AgreesOnSst2TinyStoriesAndRandomUnicode) {
  const fs::path data = PublicDataPath();
  if (!exists(data / "tokenizers")) GTEST_SKIP() << data << " is absent";
  const nlohmann::json reference = Reference({"real", data});
  EXPECT_EQ(reference.at("cases").size(), 1U + 3000 + 67'349 + 872);
  ExpectSame(*Load(data / "tokenizers", "bert-base-uncased-vocab.txt"), reference);
}

TEST_P(HuggingFaceTest, AgreesOnRandomUnicodeUnderATrainedVocabulary) {
  const nlohmann::json reference = Reference({"random"});
  ExpectSame(*Load(folder.path()), reference);
  if (IsGpt2()) ExpectSame(*Load(folder.path() / "whole"), reference);
}

TEST_P(HuggingFaceTest, AgreesOnEveryCharacter) {
  const nlohmann::json reference = Reference({"every"});
  ExpectSame(*Load(folder.path()), reference);
}

INSTANTIATE_TEST_SUITE_P(Tokenizers, HuggingFaceTest, testing::Values("wordpiece", "gpt2"),
                         [](const auto& info) { return info.param; });

TEST(CharsTest, NumbersTheDistinctCharactersByCodePoint) {
  Alphabet alphabet;
  alphabet.Add("b😀a");
  alphabet.Add("éab\n");
  EXPECT_EQ(alphabet.ToString(), "\nabé😀");
  Chars chars(alphabet.ToString());
  EXPECT_EQ(chars.vocabulary(), 5);
  EXPECT_THAT(chars.Encode("😀aé\n"), ElementsAre(4, 1, 3, 0));
}

TEST(WordPieceFileTest, ReadsTheSameFromWindowsAndNamesWhatIsWrong) {
  const TempFolder folder;
  const auto load = [&](std::string_view text) {
    return LoadWordPiece(folder.Write("v.txt", text));
  };
  const auto tokenizer = Must(load("\xEF\xBB\xBF[UNK]\r\n[CLS]\r\n[SEP]\r\nun \r\n##do\r\n\r\n"));
  EXPECT_EQ(tokenizer->vocabulary(), 5);
  EXPECT_THAT(tokenizer->Encode("ÚNDO undone"), ElementsAre(3, 4, 0));
  EXPECT_THAT(load("[UNK]\n[SEP]\n").status().message(), HasSubstr("v.txt has no line [CLS]"));
  EXPECT_THAT(load("[UNK]\ncaf\xE9\n").status().message(), HasSubstr("line 2, column 4"));
  EXPECT_THAT(load("\n").status().message(), HasSubstr("v.txt is empty"));
}

class Gpt2FilesTest : public testing::Test {
 protected:
  Gpt2FilesTest() {
    for (char32_t code = '!'; code < 0x144; ++code) {
      std::string text;
      AppendUtf8(code, text);
      vocabulary[text] = code;
    }
    vocabulary["aa"] = 0;
  }

  absl::StatusOr<std::unique_ptr<Tokenizer>> Load(std::string_view merges) const {
    folder.Write("encoder.json", vocabulary.dump());
    folder.Write("vocab.bpe", merges);
    return Gpt2In(folder.path());
  }

  TempFolder folder;
  nlohmann::json vocabulary;
};

TEST_F(Gpt2FilesTest, NamesWhatIsWrong) {
  const auto error = [](const auto& loaded) { return std::string(loaded.status().message()); };
  EXPECT_THAT(error(Gpt2In(folder.path())), HasSubstr("is not a folder with vocab.json and"));
  EXPECT_THAT(error(Gpt2In(folder.path() / "lost")), HasSubstr("No such file"));
  EXPECT_THAT(error(Gpt2In(folder.Write("tokenizer.json", R"({"model": {"vocab": {}}})"))),
              HasSubstr("is not GPT-2's kind"));
  EXPECT_THAT(error(Gpt2In(folder.Write("tokenizer.json", "{\n\"model\": "))),
              HasSubstr("not valid JSON on line 2"));
  EXPECT_THAT(error(Load("#version: 0.2\na a\na\n")), HasSubstr("'a' on line 3, which is not two"));
  EXPECT_THAT(error(Load("a b\n")), HasSubstr("on line 1, but the vocabulary lacks 'ab'"));
  vocabulary.erase("z");
  EXPECT_THAT(error(Load("a a\n")), HasSubstr("encoder.json lacks the token 'z'"));
  vocabulary["z"] = -1;
  EXPECT_THAT(error(Load("a a\n")), HasSubstr("does not give 'z' a whole number"));
}

TEST_F(Gpt2FilesTest, HoldsBackABoundedPartOfAnEndlessWord) {
  const auto tokenizer = Must(Load("a a\r\n"));
  for (const char letter : {'a', '1', '!', ' '}) {
    const std::string text(300'000, letter);
    Tokens tokens;
    for (size_t start = 0; start < text.size(); start += 7000) {
      tokenizer->Feed(std::string_view(text).substr(start, 7000), tokens);
    }
    const size_t settled = tokens.size();
    tokenizer->Finish(tokens);
    EXPECT_LE(tokens.size() - settled, 65'536U);
    EXPECT_TRUE(tokens == tokenizer->Encode(text)) << letter;
  }
}

}  // namespace
}  // namespace fairsweep::tokenizers
