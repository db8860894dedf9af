#include "client/tokenizers/wordpiece_file.h"

#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "client/tokenizers/vocabulary_text.h"
#include "client/tokenizers/wordpiece.h"
#include "common/base/status_macros.h"

namespace fairsweep::tokenizers {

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
