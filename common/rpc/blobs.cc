#include "common/rpc/blobs.h"

#include "absl/strings/str_cat.h"
#include "common/base/crypto.h"
#include "common/base/files.h"
#include "common/base/status_macros.h"
#include "common/rpc/protocol.h"
#include "fairsweep/v1/blob_service.grpc.pb.h"

namespace fairsweep {

absl::Status UploadBlob(const Connection& connection, std::string_view content) {
  v1::GetBlobRequest query;
  query.set_sha256(Sha256Hex(content));
  absl::Status found = connection.Call(&v1::BlobService::Stub::GetBlob, query).status();
  if (!absl::IsNotFound(found)) return found;

  v1::BlobService::Stub stub(connection.channel());
  const auto context = connection.NewContext(absl::InfiniteDuration());
  v1::UploadBlobResponse response;
  const auto stream = stub.UploadBlob(context.get(), &response);
  v1::UploadBlobRequest request;
  request.mutable_blob()->set_sha256(query.sha256());
  request.mutable_blob()->set_size_bytes(static_cast<int64_t>(content.size()));
  do {
    request.set_data(content.substr(0, kBlobPieceBytes));
    content.remove_prefix(request.data().size());
    if (!stream->Write(request)) break;  // Finish says why.
    request.clear_blob();
  } while (!content.empty());
  stream->WritesDone();
  return FromGrpc(stream->Finish());
}

absl::Status DownloadBlob(const Connection& connection, grpc::ClientContext& context,
                          std::string_view sha256, const std::filesystem::path& target) {
  return WriteFileAtomically(target, [&](const ByteSink& sink) -> absl::Status {
    v1::BlobService::Stub stub(connection.channel());
    v1::DownloadBlobRequest request;
    request.set_sha256(sha256);
    const auto stream = stub.DownloadBlob(&context, request);
    Sha256 hash;
    absl::Status written;
    for (v1::DownloadBlobResponse piece; stream->Read(&piece);) {
      hash.Update(piece.data());
      if (written.ok()) written = sink(piece.data());
      if (!written.ok()) context.TryCancel();
    }
    written.Update(FromGrpc(stream->Finish()));
    RETURN_IF_ERROR(written);
    if (hash.Finish() != sha256) {
      return absl::DataLossError(absl::StrCat("blob ", sha256, " does not match its hash"));
    }
    return absl::OkStatus();
  });
}

}  // namespace fairsweep
