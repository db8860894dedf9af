#include "client/tokenizers/wordpiece.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "common/base/status_macros.h"
#include "common/base/utf8.h"

namespace fairsweep::tokenizers {
namespace {

// A longer word is unknown.
constexpr size_t kMaxLetters = 100;

}  // namespace

WordPiece::WordPiece(Vocabulary vocabulary)
    : Subword(vocabulary),
      first_pieces_(std::move(vocabulary.tokens)),
      unknown_(first_pieces_.at("[UNK]")),
      opening_(first_pieces_.at("[CLS]")),
      closing_(first_pieces_.at("[SEP]")) {
  for (const auto& [piece, token] : first_pieces_) {
    if (piece.starts_with("##")) later_pieces_.emplace(piece.substr(2), token);
  }
}

void WordPiece::Frame(Tokens& tokens) const {
  tokens.insert(tokens.begin(), opening_);
  tokens.push_back(closing_);
}

void WordPiece::FeedPlain(std::string_view piece, Tokens& tokens) {
  while (!piece.empty()) {
    for (const BertCharacter& character : NormalizeForBert(TakeCharacter(piece))) {
      if (character.combining_class == 0 && !marks_.empty()) SettleMarks();
      switch (character.role) {
        case Role::kLetter:
          AddLetter(character);
          break;
        case Role::kAlone:
          EndWord(tokens);
          AddLetter(character);
          EndWord(tokens);
          break;
        case Role::kSpace:
          EndWord(tokens);
          break;
        case Role::kAccent:
          break;
      }
    }
  }
}

void WordPiece::AddLetter(const BertCharacter& letter) {
  if (++letters_ > kMaxLetters) return;
  if (letter.combining_class == 0) {
    AppendUtf8(letter.code, word_);
    return;
  }
  marks_.insert(
      std::ranges::upper_bound(marks_, letter.combining_class, {}, &BertCharacter::combining_class),
      letter);
}

void WordPiece::SettleMarks() {
  for (const BertCharacter& mark : marks_) AppendUtf8(mark.code, word_);
  marks_.clear();
}

void WordPiece::EndWord(Tokens& tokens) {
  SettleMarks();
  const size_t before = tokens.size();
  if (letters_ > kMaxLetters || !AppendPieces(word_, tokens)) {
    tokens.resize(before);
    tokens.push_back(unknown_);
  }
  word_.clear();
  letters_ = 0;
}

bool WordPiece::AppendPieces(std::string_view word, Tokens& tokens) const {
  for (const auto* pieces = &first_pieces_; !word.empty(); pieces = &later_pieces_) {
    // Pieces are valid UTF-8, so a cut within a character finds none.
    size_t size = word.size();
    auto found = pieces->find(word);
    while (found == pieces->end()) {
      if (--size == 0) return false;
      found = pieces->find(word.substr(0, size));
    }
    tokens.push_back(found->second);
    word.remove_prefix(size);
  }
  return true;
}

absl::StatusOr<std::unique_ptr<Tokenizer>> LoadWordPiece(const std::filesystem::path& file) {
  ASSIGN_OR_RETURN(const std::string text, ReadVocabularyText(file));
  Vocabulary vocabulary;
  // A token is its line's number, so blank and repeated lines count too.
  for (const std::string_view line : absl::StrSplit(text, '\n')) {
    vocabulary.tokens[absl::StripAsciiWhitespace(line)] = static_cast<Token>(vocabulary.size++);
  }
  for (const char* needed : {"[UNK]", "[CLS]", "[SEP]"}) {
    if (vocabulary.tokens.contains(needed)) continue;
    return BadFile(file,
                   absl::StrCat("has no line ", needed,
                                "; it should list one piece a line, as BERT's vocab.txt does"));
  }
  for (const char* marker : {"[UNK]", "[CLS]", "[SEP]", "[PAD]", "[MASK]"}) {
    if (vocabulary.tokens.contains(marker)) vocabulary.special.emplace_back(marker);
  }
  return std::make_unique<WordPiece>(std::move(vocabulary));
}

}  // namespace fairsweep::tokenizers
