#include "server/api/reply.h"

#include "absl/log/log.h"
#include "absl/strings/str_cat.h"
#include "common/base/crypto.h"
#include "common/base/text.h"
#include "common/rpc/convert.h"

namespace fairsweep {

grpc::Status Reply(const absl::Status& status) {
  if (!absl::IsInternal(status)) return ToGrpc(status);
  LOG(ERROR) << status;
  return {grpc::StatusCode::INTERNAL, "the server met an internal error; its log has the cause"};
}

absl::Status CheckHash(std::string_view sha256) {
  if (IsSha256Hex(sha256)) return absl::OkStatus();
  return absl::InvalidArgumentError("sha256 must be 64 lower-case hexadecimal digits");
}

absl::Status CheckId(std::string_view field, std::string_view id) {
  constexpr size_t kMaxIdBytes = 128;
  if (id.size() <= kMaxIdBytes && IsPrintable(id)) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat(field, " must be printable text of at most ", kMaxIdBytes, " bytes"));
}

}  // namespace fairsweep
