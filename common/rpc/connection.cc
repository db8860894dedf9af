#include "common/rpc/connection.h"

#include <grpcpp/create_channel.h>
#include <grpcpp/security/credentials.h>

#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"

namespace fairsweep {

Connection::Connection(std::string address, std::string token)
    : address_(std::move(address)), token_(std::move(token)) {
  grpc::ChannelArguments arguments;
  // The plan or report of a large sweep is one message.
  arguments.SetMaxReceiveMessageSize(256 << 20);
  // By default the pause between reconnections grows to two minutes, which outlasts a lease.
  arguments.SetInt(GRPC_ARG_INITIAL_RECONNECT_BACKOFF_MS, 100);
  arguments.SetInt(GRPC_ARG_MAX_RECONNECT_BACKOFF_MS, 2000);
  // Notices a server that vanished during a stream. The server allows pings at this rate.
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIME_MS, 30'000);
  // gRPC would send even loopback calls, token and all, through $http_proxy.
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  channel_ = grpc::CreateCustomChannel(address_, grpc::InsecureChannelCredentials(), arguments);
}

std::unique_ptr<grpc::ClientContext> Connection::NewContext(absl::Duration timeout) const {
  auto context = std::make_unique<grpc::ClientContext>();
  context->AddMetadata("authorization", absl::StrCat("Bearer ", token_));
  if (timeout != absl::InfiniteDuration()) {
    context->set_deadline(absl::ToChronoTime(absl::Now() + timeout));
  }
  return context;
}

bool IsTransient(const absl::Status& status) {
  // A server that shuts down cancels the calls that it has not finished.
  return absl::IsUnavailable(status) || absl::IsDeadlineExceeded(status) ||
         absl::IsCancelled(status);
}

}  // namespace fairsweep
