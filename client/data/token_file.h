// The form of a token file. See docs/data.md.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "client/tokenizers/tokenizer.h"
#include "fairsweep/v1/sweep_spec.pb.h"

namespace fairsweep::data {

void AppendTokens(std::span<const tokenizers::Token> tokens, int64_t vocabulary, std::string& file);

void AppendExample(uint32_t label, std::span<const tokenizers::Token> tokens, int64_t vocabulary,
                   std::string& file);

// Of a file that these wrote. Running text has no examples.
v1::TokenFile DescribeTokenFile(const v1::Blob& blob, int64_t vocabulary, int64_t examples = 0);

}  // namespace fairsweep::data
