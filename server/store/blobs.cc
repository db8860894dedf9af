#include "server/store/blobs.h"

#include "absl/strings/str_cat.h"
#include "server/store/transaction.h"

namespace fairsweep::store {
namespace {

constexpr Query kFind{"find_blob",
                      "SELECT id, size_bytes FROM blobs WHERE sha256 = $1 AND complete"};
constexpr Query kRead{"read_chunk",
                      "SELECT data FROM blob_chunks WHERE blob_id = $1 AND number = $2"};
constexpr Query kBegin{"begin_blob", R"sql(
  INSERT INTO blobs (sha256, size_bytes) VALUES ($1, $2) RETURNING id)sql"};
constexpr Query kWrite{"write_chunk", R"sql(
  INSERT INTO blob_chunks (blob_id, number, data) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING)sql"};
constexpr Query kLockHash{"lock_blob_hash", R"sql(
  SELECT pg_advisory_xact_lock(hashtext('fairsweep blob'), hashtext(sha256))
  FROM blobs WHERE id = $1)sql"};
constexpr Query kComplete{"complete_blob", R"sql(
  UPDATE blobs b SET complete = true, touched_at = now()
  WHERE id = $1 AND NOT EXISTS (SELECT FROM blobs WHERE sha256 = b.sha256 AND complete))sql"};
constexpr Query kAbandon{"abandon_blob", "DELETE FROM blobs WHERE id = $1 AND NOT complete"};
constexpr Query kRemoveStale{"remove_stale_uploads", R"sql(
  DELETE FROM blobs WHERE NOT complete AND touched_at < now() - interval '1 day')sql"};

}  // namespace

absl::StatusOr<StoredBlob> FindBlob(Transaction& tx, const std::string& sha256) {
  const pqxx::result rows = tx.Run(kFind, sha256);
  if (rows.empty()) return absl::NotFoundError(absl::StrCat("no blob has the hash ", sha256));
  return StoredBlob{rows[0]["id"].as<int64_t>(), rows[0]["size_bytes"].as<int64_t>()};
}

absl::StatusOr<std::string> ReadChunk(Transaction& tx, int64_t blob_id, int number) {
  const pqxx::result rows = tx.Run(kRead, blob_id, number);
  if (rows.empty()) return absl::NotFoundError("the blob is gone");
  const auto data = rows[0][0].as<pqxx::bytes>();
  return std::string(reinterpret_cast<const char*>(data.data()), data.size());
}

int64_t BeginBlob(Transaction& tx, const std::string& sha256, int64_t size_bytes) {
  return tx.Value<int64_t>(kBegin, sha256, size_bytes);
}

void WriteChunk(Transaction& tx, int64_t blob_id, int number, std::string_view data) {
  tx.Run(kWrite, blob_id, number, pqxx::binary_cast(data));
}

void CompleteBlob(Transaction& tx, int64_t blob_id) {
  tx.Run(kLockHash, blob_id);
  if (tx.Run(kComplete, blob_id).affected_rows() == 0) AbandonBlob(tx, blob_id);
}

void AbandonBlob(Transaction& tx, int64_t blob_id) { tx.Run(kAbandon, blob_id); }

void RemoveStaleUploads(Transaction& tx) { tx.Run(kRemoveStale); }

}  // namespace fairsweep::store
