#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "client/tokenizers/tokenizer.h"
#include "fairsweep/v1/sweep_spec.pb.h"

namespace fairsweep::data {

using Files = std::vector<std::filesystem::path>;

// Tells the user what was assumed, or what is about to take a while.
using Notify = std::function<void(std::string_view)>;

struct TokenizerChoice {
  // As in v1::Data.
  std::string name = "bytes";
  Files files;
};

// What a sweep file's `data` names.
struct Sources {
  Files train;
  // Empty: part of `train` is held out.
  Files valid;
  // May be empty. Nothing about the other two depends on it.
  Files test;
  TokenizerChoice tokenizer;
};

// Only "chars" uses `alphabet`. Errors come from SpecError.
absl::StatusOr<std::unique_ptr<tokenizers::Tokenizer>> LoadTokenizer(const TokenizerChoice& choice,
                                                                     std::string_view alphabet);

// What only the test split must meet. Errors are InvalidArgument.

// Refuses a file of `test` that is also in `train` or `valid`, under any name.
absl::Status CheckTestIsApart(const Sources& sources);

// Refuses a test text with a character that `alphabet` lacks. To add it would change the models.
absl::Status CheckCharacters(std::string_view text, std::string_view alphabet);

// The form of a token file. See docs/reference/data.md.

void AppendTokens(std::span<const tokenizers::Token> tokens, int64_t vocabulary, std::string& file);

void AppendExample(uint32_t label, std::span<const tokenizers::Token> tokens, int64_t vocabulary,
                   std::string& file);

// Of a file that these wrote. Running text has no examples.
v1::TokenFile DescribeTokenFile(const v1::Blob& blob, int64_t vocabulary, int64_t examples = 0);

}  // namespace fairsweep::data
