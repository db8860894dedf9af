#pragma once

#include <cstdint>

#include "absl/status/statusor.h"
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

}  // namespace fairsweep::data
