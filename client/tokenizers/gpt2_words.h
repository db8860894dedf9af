#pragma once

#include <cstddef>
#include <memory>
#include <string_view>

namespace fairsweep::tokenizers {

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

}  // namespace fairsweep::tokenizers
