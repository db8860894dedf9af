#include "server/store/blobs.h"

#include <vector>

#include "absl/strings/str_cat.h"
#include "server/store/transaction.h"

namespace fairsweep::store {
namespace {

constexpr Query kFindBlob{"find_blob",
                          "SELECT id, size_bytes FROM blobs WHERE sha256 = $1 AND complete"};
constexpr Query kRead{"read_chunk",
                      "SELECT data FROM blob_chunks WHERE blob_id = $1 AND number = $2"};
constexpr Query kBeginBlob{"begin_blob", R"sql(
  INSERT INTO blobs (sha256, size_bytes) VALUES ($1, $2) RETURNING id)sql"};
constexpr Query kWrite{"write_chunk", R"sql(
  INSERT INTO blob_chunks (blob_id, number, data) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING)sql"};
constexpr Query kLockHash{"lock_blob_hash", R"sql(
  SELECT pg_advisory_xact_lock(hashtext('fairsweep blob'), hashtext(sha256))
  FROM blobs WHERE id = $1)sql"};
constexpr Query kComplete{"complete_blob", R"sql(
  UPDATE blobs b SET complete = true, unused_since = now(), expected = 1
  WHERE id = $1 AND NOT EXISTS (SELECT FROM blobs WHERE sha256 = b.sha256 AND complete))sql"};
constexpr Query kAbandon{"abandon_blob", "DELETE FROM blobs WHERE id = $1 AND NOT complete"};
constexpr Query kTouchBlob{"touch_blob", R"sql(
  UPDATE blobs SET unused_since = now(), expected = expected + 1 WHERE sha256 = $1 AND complete)sql"};

// If the row is busy, the blob merely waits out its grace period when its time comes.
constexpr Query kArrive{"note_reference", R"sql(
  UPDATE blobs SET expected = expected - 1
  WHERE id = (SELECT id FROM blobs WHERE id = $1 AND expected > 0 FOR NO KEY UPDATE SKIP LOCKED))sql"};
constexpr Query kHold{"hold_blob", R"sql(
  SELECT id, size_bytes FROM blobs WHERE sha256 = $1 AND complete FOR KEY SHARE)sql"};
constexpr Query kHoldShared{"hold_shared_file", R"sql(
  SELECT id, size_bytes FROM blobs WHERE sha256 = $1 AND shared FOR KEY SHARE)sql"};
constexpr Query kNoteShared{"note_shared_file", R"sql(
  INSERT INTO blobs (sha256, size_bytes, shared, expected) VALUES ($1, $2, true, 1)
  ON CONFLICT (sha256) WHERE shared
  DO UPDATE SET unused_since = now(), expected = blobs.expected + 1)sql"};

constexpr size_t kCollectionBatch = 100;
constexpr Query kLockDue{"lock_due_blobs", R"sql(
  SELECT id FROM blobs
  WHERE unused_since < now() - make_interval(secs => $4) AND shared = $3
    AND (expected = 0 OR unused_since < now() - make_interval(secs => $1))
    AND (complete OR shared OR unused_since < now() - interval '1 day')
  LIMIT $2 FOR UPDATE SKIP LOCKED)sql"};
constexpr Query kRemoveUnused{"remove_unused_blobs", R"sql(
  DELETE FROM blobs b
  WHERE id = ANY($1::bigint[]) AND NOT EXISTS (SELECT FROM blob_references WHERE blob_id = b.id))sql"};
constexpr Query kKeepUsed{"keep_used_blobs", R"sql(
  UPDATE blobs SET unused_since = NULL, expected = 0 WHERE id = ANY($1::bigint[]))sql"};
constexpr Query kUnused{"unused_blobs", R"sql(
  SELECT id, sha256 FROM blobs b
  WHERE id = ANY($1::bigint[]) AND NOT EXISTS (SELECT FROM blob_references WHERE blob_id = b.id))sql"};
constexpr Query kPutOff{"put_off_blobs", R"sql(
  UPDATE blobs SET unused_since = now(), expected = 1 WHERE id = ANY($1::bigint[]))sql"};

absl::StatusOr<StoredBlob> Find(Transaction& tx, const Query& query, const std::string& sha256) {
  const pqxx::result rows = tx.Run(query, sha256);
  if (rows.empty()) return absl::NotFoundError(absl::StrCat("no blob has the hash ", sha256));
  return StoredBlob{rows[0]["id"].as<int64_t>(), rows[0]["size_bytes"].as<int64_t>()};
}

std::vector<int64_t> LockDue(Transaction& tx, Grace grace, bool shared) {
  return tx.Column<int64_t>(kLockDue, absl::ToDoubleSeconds(grace.expected), kCollectionBatch,
                            shared, absl::ToDoubleSeconds(grace.released));
}

}  // namespace

absl::StatusOr<StoredBlob> FindBlob(Transaction& tx, const std::string& sha256) {
  return Find(tx, kFindBlob, sha256);
}

absl::StatusOr<StoredBlob> TouchBlob(Transaction& tx, const std::string& sha256) {
  tx.Run(kTouchBlob, sha256);
  return Find(tx, kFindBlob, sha256);
}

absl::StatusOr<StoredBlob> HoldBlob(Transaction& tx, const v1::Blob& blob) {
  absl::StatusOr<StoredBlob> held = Find(tx, blob.shared() ? kHoldShared : kHold, blob.sha256());
  if (held.ok()) tx.Run(kArrive, held->id);
  return held;
}

void NoteSharedFile(Transaction& tx, const v1::Blob& blob) {
  tx.Run(kNoteShared, blob.sha256(), blob.size_bytes());
}

absl::StatusOr<std::string> ReadChunk(Transaction& tx, int64_t blob_id, int number) {
  const pqxx::result rows = tx.Run(kRead, blob_id, number);
  if (rows.empty()) return absl::NotFoundError("the blob is gone");
  const auto data = rows[0][0].as<pqxx::bytes>();
  return std::string(reinterpret_cast<const char*>(data.data()), data.size());
}

int64_t BeginBlob(Transaction& tx, const std::string& sha256, int64_t size_bytes) {
  return tx.Value<int64_t>(kBeginBlob, sha256, size_bytes);
}

void WriteChunk(Transaction& tx, int64_t blob_id, int number, std::string_view data) {
  tx.Run(kWrite, blob_id, number, pqxx::binary_cast(data));
}

void CompleteBlob(Transaction& tx, int64_t blob_id) {
  tx.Run(kLockHash, blob_id);
  if (tx.Run(kComplete, blob_id).affected_rows() == 0) AbandonBlob(tx, blob_id);
}

void AbandonBlob(Transaction& tx, int64_t blob_id) { tx.Run(kAbandon, blob_id); }

Collected CollectBlobs(Transaction& tx, Grace grace) {
  const std::vector<int64_t> due = LockDue(tx, grace, /*shared=*/false);
  if (due.empty()) return {};
  const bool removed_any = tx.Run(kRemoveUnused, due).affected_rows() > 0;
  tx.Run(kKeepUsed, due);
  return {removed_any, due.size() == kCollectionBatch};
}

void VacuumBlobs(Transaction& bare) { bare.RunScript("VACUUM (SKIP_LOCKED) blob_chunks"); }

bool CollectSharedFiles(Transaction& tx, Grace grace,
                        absl::FunctionRef<bool(const std::string&)> remove) {
  const std::vector<int64_t> due = LockDue(tx, grace, /*shared=*/true);
  if (due.empty()) return false;
  std::vector<int64_t> gone;
  std::vector<int64_t> stuck;
  for (const auto row : tx.Run(kUnused, due)) {
    (remove(row["sha256"].as<std::string>()) ? gone : stuck).push_back(row["id"].as<int64_t>());
  }
  tx.Run(kRemoveUnused, gone);
  tx.Run(kKeepUsed, due);
  tx.Run(kPutOff, stuck);
  return due.size() == kCollectionBatch;
}

}  // namespace fairsweep::store
