#pragma once

#include <bitset>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "client/tokenizers/tokenizer.h"

namespace fairsweep::tokenizers {

// What a tokenizer's files list.
struct Vocabulary {
  absl::flat_hash_map<std::string, Token> tokens;
  // One more than the highest token.
  int64_t size = 0;
  // Those of `tokens` that are markers. None is empty.
  std::vector<std::string> special;
};

// A tokenizer with a vocabulary. A marker that is spelled out in the text, as "<|endoftext|>" is,
// becomes its token, and the stretches between markers are tokenized as texts of their own.
class Subword : public Tokenizer {
 public:
  int64_t vocabulary() const final { return size_; }
  void Feed(std::string_view piece, Tokens& tokens) final;
  void Finish(Tokens& tokens) final;
  bool IsSpecial(Token token) const final;

 protected:
  explicit Subword(const Vocabulary& vocabulary);

 private:
  struct Marker {
    std::string text;
    Token token;
  };

  // As Feed and Finish, for a stretch with no marker.
  virtual void FeedPlain(std::string_view piece, Tokens& tokens) = 0;
  virtual void FinishPlain(Tokens& tokens) = 0;

  // Consumes `held_`, but for an end that may grow into a marker if `more` is to come.
  void Scan(bool more, Tokens& tokens);

  int64_t size_;
  std::vector<Marker> markers_;  // The longest first.
  std::bitset<256> starts_marker_;
  std::string held_;
};

// One of a tokenizer's files as valid UTF-8, with LF line ends and no white space at its end.
// Errors are InvalidArgument, and name the file.
absl::StatusOr<std::string> ReadVocabularyText(const std::filesystem::path& path);

// InvalidArgument, as "PATH cause".
absl::Status BadFile(const std::filesystem::path& path, std::string_view cause);

}  // namespace fairsweep::tokenizers
