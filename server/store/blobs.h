#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "fairsweep/v1/blob.pb.h"
#include "server/store/database.h"

namespace fairsweep::store {

struct StoredBlob {
  int64_t id = 0;
  int64_t size_bytes = 0;
};

// NotFound unless a complete blob has this hash.
absl::StatusOr<StoredBlob> FindBlob(Transaction& tx, const std::string& sha256);

// As FindBlob, and restarts the blob's grace period if it is unused.
absl::StatusOr<StoredBlob> TouchBlob(Transaction& tx, const std::string& sha256);

// As FindBlob, and keeps it from collection while this transaction makes a reference to it.
// It finds a shared file that has been noted too.
absl::StatusOr<StoredBlob> HoldBlob(Transaction& tx, const v1::Blob& blob);

// Starts to keep account of a file in the shared folder's outputs, or restarts its grace period.
void NoteSharedFile(Transaction& tx, const v1::Blob& blob);

// Chunks are numbered from 0.
absl::StatusOr<std::string> ReadChunk(Transaction& tx, int64_t blob_id, int number);

// An upload is BeginBlob, its chunks, then CompleteBlob, each in a transaction of its own.
int64_t BeginBlob(Transaction& tx, const std::string& sha256, int64_t size_bytes);
void WriteChunk(Transaction& tx, int64_t blob_id, int number, std::string_view data);
// If another upload of the same content finished first, this one is dropped.
void CompleteBlob(Transaction& tx, int64_t blob_id);
void AbandonBlob(Transaction& tx, int64_t blob_id);

// How long a blob stays once nothing refers to it.
struct Grace {
  absl::Duration released;
  // If someone has uploaded it, or asked for it in place of that, and has yet to refer to it.
  absl::Duration expected;
};

struct Collected {
  bool removed_any = false;
  bool has_more = false;
};

// Removes unused blobs, and uploads that were begun over a day ago and never finished. Does a
// bounded amount of work.
Collected CollectBlobs(Transaction& tx, Grace grace);

// Frees the space of removed blobs now, where PostgreSQL would take its time. For
// Database::Maintain.
void VacuumBlobs(Transaction& bare);

// As CollectBlobs for shared files, and returns whether there may be more. `remove` gets each one's
// hash and returns whether the file is gone; if not, it comes up again later. Until the transaction
// ends, none is noted again.
bool CollectSharedFiles(Transaction& tx, Grace grace,
                        absl::FunctionRef<bool(const std::string&)> remove);

}  // namespace fairsweep::store
