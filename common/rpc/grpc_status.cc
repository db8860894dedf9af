#include "common/rpc/grpc_status.h"

#include "common/base/text.h"

namespace fairsweep {

absl::Status FromGrpc(const grpc::Status& status) {
  return {static_cast<absl::StatusCode>(status.error_code()), status.error_message()};
}

grpc::Status ToGrpc(const absl::Status& status) {
  // The message travels percent-encoded in a header, and clients refuse headers over 8 KiB.
  constexpr size_t kMaxMessageBytes = 2000;
  return {static_cast<grpc::StatusCode>(status.code()),
          ToStorableText(status.message(), kMaxMessageBytes)};
}

}  // namespace fairsweep
