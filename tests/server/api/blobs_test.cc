#include "common/rpc/blobs.h"

#include <future>
#include <random>

#include "common/base/crypto.h"
#include "common/base/files.h"
#include "common/rpc/convert.h"
#include "common/rpc/protocol.h"
#include "fairsweep/v1/blob_service.grpc.pb.h"
#include "tests/support/cluster.h"

namespace fairsweep {
namespace {

TEST(Blobs, RacingUploadsStoreOneCopyThatComesBackWhole) {
  const Cluster cluster;
  std::string content(5 * kBlobPieceBytes + 17, '\0');
  std::ranges::generate(
      content, [random = std::mt19937(1)]() mutable { return static_cast<char>(random()); });
  auto other =
      std::async(std::launch::async, [&] { return UploadBlob(cluster.connection(), content); });
  Must(UploadBlob(cluster.connection(), content));
  Must(other.get());
  EXPECT_EQ(cluster.Sql("SELECT count(*) FROM blobs"), "1");

  const auto file = cluster.folder().path() / "copy";
  Must(DownloadBlob(cluster.connection(), Sha256Hex(content), file));
  EXPECT_TRUE(Must(ReadFile(file)) == content);
}

TEST(Blobs, ContentThatIsNotAsAnnouncedIsNotKept) {
  const Cluster cluster;
  const auto upload = [&](const std::string& announced, int64_t size, const std::string& sent) {
    v1::BlobService::Stub stub(cluster.connection().channel());
    const auto context = cluster.connection().NewContext(absl::Minutes(1));
    v1::UploadBlobResponse response;
    const auto stream = stub.UploadBlob(context.get(), &response);
    v1::UploadBlobRequest request;
    request.mutable_blob()->set_sha256(Sha256Hex(announced));
    request.mutable_blob()->set_size_bytes(size);
    request.set_data(sent);
    stream->WriteLast(request, {});
    return FromGrpc(stream->Finish());
  };
  EXPECT_THAT(upload("abc", 3, "abd"), IsError(absl::StatusCode::kInvalidArgument, "hash"));
  EXPECT_THAT(upload("abc", 4, "abc"), IsError(absl::StatusCode::kInvalidArgument, "size"));
  EXPECT_THAT(upload("abc", kMaxBlobBytes + 1, ""),
              IsError(absl::StatusCode::kInvalidArgument, "limit"));
  EXPECT_EQ(cluster.Sql("SELECT count(*) FROM blobs"), "0");
}

}  // namespace
}  // namespace fairsweep
