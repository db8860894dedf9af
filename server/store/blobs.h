#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "server/store/database.h"

namespace fairsweep::store {

struct StoredBlob {
  int64_t id = 0;
  int64_t size_bytes = 0;
};

// NotFound unless a complete blob has this hash.
absl::StatusOr<StoredBlob> FindBlob(Transaction& tx, const std::string& sha256);

// Chunks are numbered from 0.
absl::StatusOr<std::string> ReadChunk(Transaction& tx, int64_t blob_id, int number);

// An upload is BeginBlob, its chunks, then CompleteBlob, each in a transaction of its own.
int64_t BeginBlob(Transaction& tx, const std::string& sha256, int64_t size_bytes);
void WriteChunk(Transaction& tx, int64_t blob_id, int number, std::string_view data);
// If another upload of the same content finished first, this one is dropped.
void CompleteBlob(Transaction& tx, int64_t blob_id);
void AbandonBlob(Transaction& tx, int64_t blob_id);

// Removes the uploads that a dead server left unfinished over a day ago.
void RemoveStaleUploads(Transaction& tx);

}  // namespace fairsweep::store
