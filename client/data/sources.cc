#include "client/data/sources.h"

#include "client/tokenizers/bytes.h"
#include "client/tokenizers/chars.h"
#include "client/tokenizers/gpt2_files.h"
#include "client/tokenizers/wordpiece_file.h"
#include "common/planning/spec_error.h"

namespace fairsweep::data {

absl::StatusOr<std::unique_ptr<tokenizers::Tokenizer>> LoadTokenizer(const TokenizerChoice& choice,
                                                                     std::string_view alphabet) {
  const SpecPath path{"data", "tokenizer"};
  if (choice.name == "wordpiece") return Located(path, tokenizers::LoadWordPiece(choice.files[0]));
  if (choice.name == "gpt2") return Located(path, tokenizers::LoadGpt2(choice.files));
  if (choice.name == "chars") return std::make_unique<tokenizers::Chars>(alphabet);
  return std::make_unique<tokenizers::Bytes>();
}

}  // namespace fairsweep::data
