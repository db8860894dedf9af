#include "client/tokenizers/gpt2.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include <functional>
#include <queue>
#include <vector>

#include "absl/log/check.h"

namespace fairsweep::tokenizers {
namespace {

constexpr int kNone = -1;

// Linked by position. One that was merged into its left neighbour has no `next`.
struct Symbol {
  Token token;
  int previous;
  int next;
};

// GPT-2's, with a bound on each run, so that no text makes a word that fills memory. PCRE2's \s is
// not quite White_Space.
constexpr std::string_view kWord = R"('s|'t|'re|'ve|'m|'ll|'d)"
                                   R"(| ?\p{L}{1,65535}+)"
                                   R"(| ?\p{N}{1,65535}+)"
                                   R"(| ?[^\p{White_Space}\p{L}\p{N}]{1,65535}+)"
                                   R"(|\p{White_Space}{1,65535}(?!\P{White_Space}))"
                                   R"(|\p{White_Space})";

// These bound the words that are remembered to about 30 MB.
constexpr size_t kMaxKnownWords = 100'000;
constexpr size_t kMaxKnownWordBytes = 32;

}  // namespace

Tokens BytePairs::Encode(std::string_view word) const {
  const int size = static_cast<int>(word.size());
  std::vector<Symbol> symbols;
  symbols.reserve(size);
  for (int i = 0; i < size; ++i) {
    symbols.push_back({bytes[static_cast<uint8_t>(word[i])], i - 1, i + 1 < size ? i + 1 : kNone});
  }
  const auto merge_at = [&](int left) -> const Merge* {
    if (left == kNone || symbols[left].next == kNone) return nullptr;
    const auto found = merges.find({symbols[left].token, symbols[symbols[left].next].token});
    return found == merges.end() ? nullptr : &found->second;
  };

  using Offer = std::pair<uint32_t, int>;  // A rank and a position.
  std::priority_queue<Offer, std::vector<Offer>, std::greater<>> offers;
  const auto offer = [&](int left) {
    if (const Merge* merge = merge_at(left)) offers.emplace(merge->rank, left);
  };
  for (int i = 0; i < size; ++i) offer(i);
  while (!offers.empty()) {
    const auto [rank, position] = offers.top();
    offers.pop();
    const Merge* merge = merge_at(position);
    if (merge == nullptr || merge->rank != rank) continue;  // A neighbour has changed since.
    Symbol& left = symbols[position];
    left.token = merge->result;
    left.next = std::exchange(symbols[left.next].next, kNone);
    if (left.next != kNone) symbols[left.next].previous = position;
    offer(left.previous);
    offer(position);
  }

  Tokens tokens;
  for (int i = 0; i != kNone; i = symbols[i].next) tokens.push_back(symbols[i].token);
  return tokens;
}

struct Gpt2Words::Pattern {
  std::unique_ptr<pcre2_code, decltype(&pcre2_code_free)> code{nullptr, &pcre2_code_free};
  std::unique_ptr<pcre2_match_data, decltype(&pcre2_match_data_free)> match{
      pcre2_match_data_create(1, nullptr), &pcre2_match_data_free};
};

Gpt2Words::Gpt2Words() : pattern_(std::make_unique<Pattern>()) {
  int error = 0;
  PCRE2_SIZE offset = 0;
  pattern_->code.reset(pcre2_compile(reinterpret_cast<PCRE2_SPTR>(kWord.data()), kWord.size(),
                                     PCRE2_UTF | PCRE2_ANCHORED, &error, &offset, nullptr));
  CHECK(pattern_->code != nullptr) << "PCRE2 error " << error << " at " << offset;
  // Where this fails, matching is only slower.
  pcre2_jit_compile(pattern_->code.get(), PCRE2_JIT_COMPLETE | PCRE2_JIT_PARTIAL_HARD);
}

Gpt2Words::~Gpt2Words() = default;

size_t Gpt2Words::First(std::string_view text, bool more) {
  const int result = pcre2_match(
      pattern_->code.get(), reinterpret_cast<PCRE2_SPTR>(text.data()), text.size(), 0,
      PCRE2_NO_UTF_CHECK | (more ? PCRE2_PARTIAL_HARD : 0U), pattern_->match.get(), nullptr);
  if (result == PCRE2_ERROR_PARTIAL) return 0;
  CHECK_GT(result, 0) << "every character starts a word";
  return pcre2_get_ovector_pointer(pattern_->match.get())[1];
}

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
