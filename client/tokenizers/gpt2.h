#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "client/tokenizers/subword.h"
#include "client/tokenizers/tokenizer.h"

namespace fairsweep::tokenizers {

// The rules of a byte-pair encoding.
struct BytePairs {
  struct Merge {
    uint32_t rank;
    Token result;
  };

  // Starts from the word's bytes, and makes the merge of lowest rank, leftmost first, until none
  // applies. `word` is not empty.
  Tokens Encode(std::string_view word) const;

  std::array<Token, 256> bytes{};
  absl::flat_hash_map<std::pair<Token, Token>, Merge> merges;
};

// Finds the words within which GPT-2 merges bytes. Not thread-safe.
class Gpt2Words {
 public:
  Gpt2Words();
  ~Gpt2Words();

  // The size of the word that `text` starts with, which is valid UTF-8 and not empty. 0 if that
  // depends on the `more` that is to come.
  size_t First(std::string_view text, bool more);

 private:
  struct Pattern;
  std::unique_ptr<Pattern> pattern_;
};

// GPT-2's byte-level byte-pair encoding.
class Gpt2 final : public Subword {
 public:
  Gpt2(const Vocabulary& vocabulary, BytePairs pairs);

 private:
  void FeedPlain(std::string_view piece, Tokens& tokens) override;
  void FinishPlain(Tokens& tokens) override { TakeWords(/*more=*/false, tokens); }

  void TakeWords(bool more, Tokens& tokens);
  void AppendWord(std::string_view word, Tokens& tokens);

  BytePairs pairs_;
  Gpt2Words words_;
  absl::flat_hash_map<std::string, Tokens> known_words_;
  std::string unsplit_;
};

// Errors here are InvalidArgument, and name the file.

// A folder's vocabulary and merges, under any of their usual names, or else its tokenizer.json.
// `place` may also be one of those files.
absl::StatusOr<std::vector<std::filesystem::path>> FindGpt2Files(
    const std::filesystem::path& place);

// From what FindGpt2Files found.
absl::StatusOr<std::unique_ptr<Tokenizer>> LoadGpt2(
    const std::vector<std::filesystem::path>& files);

}  // namespace fairsweep::tokenizers
