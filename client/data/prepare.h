#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "absl/status/statusor.h"
#include "client/data/examples.h"
#include "client/data/sources.h"
#include "client/data/staging.h"
#include "fairsweep/v1/sweep_spec.pb.h"

namespace fairsweep::data {

// How many tokens from the end of a corpus serve for validation when no other text is given.
constexpr int64_t HeldOutTokens(int64_t corpus_tokens) { return corpus_tokens / 20; }

// Tokenizes running text, in memory that does not grow with it. Several files are read as if they
// were joined. A corpus that went to the shared folder is remembered, and not read again until a
// file changes. Errors come from SpecError.
absl::StatusOr<v1::Data> StageCorpus(const Sources& sources, Staging& staging,
                                     const Notify& notify);

enum class CorruptionUnit : uint8_t { kChar, kToken };

struct ClassificationTask {
  Columns columns;
  // Of the corrupted copies: rising, above 0 and up to 1.
  std::vector<double> rates;
  CorruptionUnit unit = CorruptionUnit::kChar;
};

// Tokenizes tables of labelled text, and corrupts copies of the held-out examples. Errors come
// from SpecError.
absl::StatusOr<v1::Data> StageClassification(const Sources& sources, const ClassificationTask& task,
                                             Staging& staging, const Notify& notify);

// GPT-2's token embedding as 32-bit floats, from a safetensors file or from a folder that holds
// model.safetensors. The other tensors are not read. Errors name the file.
absl::StatusOr<v1::FrozenEmbedding> StageFrozenEmbedding(const std::filesystem::path& place,
                                                         Staging& staging);

}  // namespace fairsweep::data
