#include "client/tokenizers/gpt2_words.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include "absl/log/check.h"

namespace fairsweep::tokenizers {
namespace {

// GPT-2's, with a bound on each run, so that no text makes a word that fills memory. PCRE2's \s is
// not quite White_Space.
constexpr std::string_view kWord = R"('s|'t|'re|'ve|'m|'ll|'d)"
                                   R"(| ?\p{L}{1,65535}+)"
                                   R"(| ?\p{N}{1,65535}+)"
                                   R"(| ?[^\p{White_Space}\p{L}\p{N}]{1,65535}+)"
                                   R"(|\p{White_Space}{1,65535}(?!\P{White_Space}))"
                                   R"(|\p{White_Space})";

}  // namespace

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

}  // namespace fairsweep::tokenizers
