#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "client/tokenizers/bert_characters.h"
#include "client/tokenizers/subword.h"
#include "client/tokenizers/tokenizer.h"

namespace fairsweep::tokenizers {

// BERT's lower-cased WordPiece.
class WordPiece final : public Subword {
 public:
  // `vocabulary` has [UNK], [CLS] and [SEP].
  explicit WordPiece(Vocabulary vocabulary);

  void Frame(Tokens& tokens) const override;

 private:
  void FeedPlain(std::string_view piece, Tokens& tokens) override;
  void FinishPlain(Tokens& tokens) override { EndWord(tokens); }

  void AddLetter(const BertCharacter& letter);
  void SettleMarks();
  void EndWord(Tokens& tokens);
  // Appends the longest pieces from the left, or returns false at a place where none fits.
  bool AppendPieces(std::string_view word, Tokens& tokens) const;

  absl::flat_hash_map<std::string, Token> first_pieces_;
  absl::flat_hash_map<std::string, Token> later_pieces_;  // Without their "##".
  Token unknown_;
  Token opening_;
  Token closing_;

  // The word in progress is `word_` and then `marks_`, whose order is not yet settled.
  std::string word_;
  std::vector<BertCharacter> marks_;
  size_t letters_ = 0;
};

// From a file with one piece a line, as BERT's vocab.txt. Errors are InvalidArgument, and name it.
absl::StatusOr<std::unique_ptr<Tokenizer>> LoadWordPiece(const std::filesystem::path& file);

}  // namespace fairsweep::tokenizers
