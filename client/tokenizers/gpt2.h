#pragma once

#include <string>
#include <string_view>

#include "absl/container/flat_hash_map.h"
#include "client/tokenizers/byte_pairs.h"
#include "client/tokenizers/gpt2_words.h"
#include "client/tokenizers/subword.h"

namespace fairsweep::tokenizers {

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

}  // namespace fairsweep::tokenizers
