#include "server/api/reply.h"

#include "absl/log/log.h"
#include "common/rpc/convert.h"
#include "common/rpc/grpc_status.h"

namespace fairsweep {

grpc::Status Reply(const absl::Status& status) {
  if (!absl::IsInternal(status)) return ToGrpc(status);
  LOG(ERROR) << status;
  return {grpc::StatusCode::INTERNAL, "the server met an internal error; its log has the cause"};
}

}  // namespace fairsweep
