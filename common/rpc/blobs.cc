#include "common/rpc/blobs.h"

#include "absl/strings/str_cat.h"
#include "common/base/crypto.h"
#include "common/base/files.h"
#include "common/base/status_macros.h"
#include "common/rpc/convert.h"
#include "fairsweep/v1/blob_service.grpc.pb.h"

namespace fairsweep {
namespace {

using Stub = v1::BlobService::Stub;
using Producer = absl::FunctionRef<absl::Status(const ByteSink&)>;

// `produce` writes the content, in pieces that fit a message.
absl::Status Send(const Connection& connection, const v1::Blob& blob, Producer produce,
                  const std::stop_token& stop) {
  return connection.Try(absl::InfiniteDuration(), stop, [&](const auto& channel, auto& context) {
    Stub stub(channel);
    v1::UploadBlobResponse response;
    const auto stream = stub.UploadBlob(&context, &response);
    v1::UploadBlobRequest request;
    *request.mutable_blob() = blob;
    bool is_open = stream->Write(request);
    request.Clear();
    absl::Status produced = produce([&](std::string_view piece) {
      request.set_data(piece);
      is_open = is_open && stream->Write(request);
      return is_open ? absl::OkStatus() : absl::CancelledError();
    });
    stream->WritesDone();
    absl::Status finished = FromGrpc(stream->Finish());
    return is_open && !produced.ok() ? produced : finished;
  });
}

absl::Status Upload(const Connection& connection, const v1::Blob& blob, Producer produce,
                    const std::stop_token& stop) {
  v1::GetBlobRequest query;
  query.set_sha256(blob.sha256());
  absl::Status found = connection.Call(&Stub::GetBlob, query, absl::Minutes(1), stop).status();
  return absl::IsNotFound(found) ? Send(connection, blob, produce, stop) : found;
}

}  // namespace

absl::Status UploadBlob(const Connection& connection, std::string_view content) {
  v1::Blob blob;
  blob.set_sha256(Sha256Hex(content));
  blob.set_size_bytes(std::ssize(content));
  const auto produce = [&](const ByteSink& sink) {
    for (size_t start = 0; start < content.size(); start += kBlobPieceBytes) {
      RETURN_IF_ERROR(sink(content.substr(start, kBlobPieceBytes)));
    }
    return absl::OkStatus();
  };
  return Upload(connection, blob, produce, {});
}

absl::StatusOr<v1::Blob> DescribeFile(const std::filesystem::path& file, int64_t max_bytes) {
  v1::Blob blob;
  Sha256 hash;
  RETURN_IF_ERROR(ReadFileInPieces(file, [&](std::string_view piece) {
    hash.Update(piece);
    blob.set_size_bytes(blob.size_bytes() + std::ssize(piece));
    if (blob.size_bytes() <= max_bytes) return absl::OkStatus();
    return absl::OutOfRangeError(absl::StrCat(file.filename().string(), " is over the limit of ",
                                              max_bytes, " bytes in a blob"));
  }));
  blob.set_sha256(hash.Finish());
  return blob;
}

absl::Status UploadFile(const Connection& connection, const v1::Blob& blob,
                        const std::filesystem::path& file, const std::stop_token& stop) {
  return Upload(
      connection, blob, [&](const ByteSink& sink) { return ReadFileInPieces(file, sink); }, stop);
}

absl::Status AnnounceSharedFile(const Connection& connection, const v1::Blob& blob,
                                const std::stop_token& stop) {
  return Send(connection, blob, [](const ByteSink&) { return absl::OkStatus(); }, stop);
}

absl::Status DownloadBlob(const Connection& connection, std::string_view sha256,
                          const std::filesystem::path& target, const std::stop_token& stop) {
  return WriteFileAtomically(target, [&](const ByteSink& sink) -> absl::Status {
    Sha256 hash;
    absl::Status written;
    RETURN_IF_ERROR(
        connection.Try(absl::InfiniteDuration(), stop, [&](const auto& channel, auto& context) {
          Stub stub(channel);
          v1::DownloadBlobRequest request;
          request.set_sha256(sha256);
          const auto stream = stub.DownloadBlob(&context, request);
          for (v1::DownloadBlobResponse piece; stream->Read(&piece);) {
            hash.Update(piece.data());
            if (written.ok()) written = sink(piece.data());
            if (!written.ok()) context.TryCancel();
          }
          written.Update(FromGrpc(stream->Finish()));
          return written;
        }));
    if (hash.Finish() != sha256) {
      return absl::DataLossError(absl::StrCat("blob ", sha256, " does not match its hash"));
    }
    return absl::OkStatus();
  });
}

}  // namespace fairsweep
