#include <string>

#include "absl/strings/str_cat.h"
#include "common/base/crypto.h"
#include "common/rpc/protocol.h"
#include "fairsweep/v1/blob_service.grpc.pb.h"
#include "server/api/backend.h"
#include "server/api/checks.h"
#include "server/store/blobs.h"

namespace fairsweep {
namespace {

using store::Transaction;

// No call holds a database connection while it waits for its peer.
class BlobService final : public v1::BlobService::Service {
 public:
  explicit BlobService(store::Database& database) : database_(database) {}

  grpc::Status GetBlob(grpc::ServerContext*, const v1::GetBlobRequest* request,
                       v1::GetBlobResponse* response) override {
    if (const absl::Status checked = CheckHash(request->sha256()); !checked.ok()) {
      return Reply(checked);
    }
    const auto blob =
        database_.Write([&](Transaction& tx) { return store::TouchBlob(tx, request->sha256()); });
    if (blob.ok()) {
      response->mutable_blob()->set_sha256(request->sha256());
      response->mutable_blob()->set_size_bytes(blob->size_bytes);
    }
    return Reply(blob.status());
  }

  grpc::Status UploadBlob(grpc::ServerContext*, grpc::ServerReader<v1::UploadBlobRequest>* stream,
                          v1::UploadBlobResponse* response) override {
    return Reply(Upload(*stream, *response->mutable_blob()));
  }

  grpc::Status DownloadBlob(grpc::ServerContext*, const v1::DownloadBlobRequest* request,
                            grpc::ServerWriter<v1::DownloadBlobResponse>* stream) override {
    return Reply(Download(request->sha256(), *stream));
  }

 private:
  absl::Status Upload(grpc::ServerReader<v1::UploadBlobRequest>& stream, v1::Blob& blob) {
    v1::UploadBlobRequest piece;
    if (!stream.Read(&piece)) return absl::InvalidArgumentError("the upload has no message");
    blob = piece.blob();
    RETURN_IF_ERROR(CheckHash(blob.sha256()));
    if (blob.shared()) return NoteShared(piece);
    if (blob.size_bytes() < 0 || blob.size_bytes() > kMaxBlobBytes) {
      return absl::InvalidArgumentError(absl::StrCat(
          "a blob of ", blob.size_bytes(), " bytes is outside the limit of ", kMaxBlobBytes));
    }
    ASSIGN_OR_RETURN(const int64_t id, database_.Write([&](Transaction& tx) {
      return absl::StatusOr<int64_t>(store::BeginBlob(tx, blob.sha256(), blob.size_bytes()));
    }));
    absl::Status received = Receive(stream, piece, blob, id);
    received.Update(database_.Write([&](Transaction& tx) {
      (received.ok() ? store::CompleteBlob : store::AbandonBlob)(tx, id);
      return absl::OkStatus();
    }));
    return received;
  }

  absl::Status NoteShared(const v1::UploadBlobRequest& request) {
    if (request.blob().size_bytes() < 0 || !request.data().empty()) {
      return absl::InvalidArgumentError("a shared file is announced with its size and no content");
    }
    return database_.Write([&](Transaction& tx) {
      store::NoteSharedFile(tx, request.blob());
      return absl::OkStatus();
    });
  }

  // Stores `piece` and the rest of the stream in chunks of one size, however it was cut up.
  absl::Status Receive(grpc::ServerReader<v1::UploadBlobRequest>& stream,
                       v1::UploadBlobRequest& piece, const v1::Blob& blob, int64_t id) {
    Sha256 hash;
    int64_t missing = blob.size_bytes();
    int chunk_count = 0;
    std::string pending;
    do {
      missing -= std::ssize(piece.data());
      if (missing < 0) break;
      hash.Update(piece.data());
      pending += piece.data();
      while (pending.size() >= kBlobPieceBytes || (missing == 0 && !pending.empty())) {
        RETURN_IF_ERROR(database_.Write([&](Transaction& tx) {
          store::WriteChunk(tx, id, chunk_count,
                            std::string_view(pending).substr(0, kBlobPieceBytes));
          return absl::OkStatus();
        }));
        pending.erase(0, kBlobPieceBytes);
        ++chunk_count;
      }
    } while (stream.Read(&piece));
    if (missing != 0) return absl::InvalidArgumentError("the content does not have the size given");
    if (hash.Finish() != blob.sha256()) {
      return absl::InvalidArgumentError("the content does not have the hash given");
    }
    return absl::OkStatus();
  }

  absl::Status Download(const std::string& sha256,
                        grpc::ServerWriter<v1::DownloadBlobResponse>& stream) {
    RETURN_IF_ERROR(CheckHash(sha256));
    ASSIGN_OR_RETURN(const store::StoredBlob blob,
                     database_.Read([&](Transaction& tx) { return store::FindBlob(tx, sha256); }));
    v1::DownloadBlobResponse piece;
    int number = 0;
    for (int64_t sent = 0; sent < blob.size_bytes; sent += std::ssize(piece.data()), ++number) {
      ASSIGN_OR_RETURN(*piece.mutable_data(), database_.Read([&](Transaction& tx) {
        return store::ReadChunk(tx, blob.id, number);
      }));
      if (!stream.Write(piece)) return absl::CancelledError();
    }
    return absl::OkStatus();
  }

  store::Database& database_;
};

}  // namespace

std::unique_ptr<grpc::Service> MakeBlobService(const Backend& backend) {
  return std::make_unique<BlobService>(backend.database);
}

}  // namespace fairsweep
