#include "client/tokenizers/gpt2.h"

#include <cstddef>
#include <utility>

namespace fairsweep::tokenizers {
namespace {

// These bound the words that are remembered to about 30 MB.
constexpr size_t kMaxKnownWords = 100'000;
constexpr size_t kMaxKnownWordBytes = 32;

}  // namespace

Gpt2::Gpt2(const Vocabulary& vocabulary, BytePairs pairs)
    : Subword(vocabulary), pairs_(std::move(pairs)) {}

void Gpt2::FeedPlain(std::string_view piece, Tokens& tokens) {
  unsplit_.append(piece);
  TakeWords(/*more=*/true, tokens);
}

void Gpt2::TakeWords(bool more, Tokens& tokens) {
  std::string_view rest = unsplit_;
  while (!rest.empty()) {
    const size_t size = words_.First(rest, more);
    if (size == 0) break;
    AppendWord(rest.substr(0, size), tokens);
    rest.remove_prefix(size);
  }
  unsplit_.erase(0, unsplit_.size() - rest.size());
}

void Gpt2::AppendWord(std::string_view word, Tokens& tokens) {
  if (const auto known = known_words_.find(word); known != known_words_.end()) {
    tokens.insert(tokens.end(), known->second.begin(), known->second.end());
    return;
  }
  Tokens encoded = pairs_.Encode(word);
  tokens.insert(tokens.end(), encoded.begin(), encoded.end());
  if (word.size() > kMaxKnownWordBytes) return;
  if (known_words_.size() == kMaxKnownWords) known_words_.clear();
  known_words_.emplace(word, std::move(encoded));
}

}  // namespace fairsweep::tokenizers
