#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "client/tokenizers/tokenizer.h"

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

}  // namespace fairsweep::data
