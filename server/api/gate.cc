#include "server/api/gate.h"

#include <grpc/credentials.h>
#include <grpc/slice.h>

#include <span>
#include <string_view>
#include <utility>

#include "absl/strings/match.h"
#include "common/base/crypto.h"

namespace fairsweep {
namespace {

std::string_view View(const grpc_slice& slice) {
  return {reinterpret_cast<const char*>(GRPC_SLICE_START_PTR(slice)), GRPC_SLICE_LENGTH(slice)};
}

std::string_view Header(std::span<const grpc_metadata> headers, std::string_view key) {
  for (const grpc_metadata& header : headers) {
    if (View(header.key) == key) return View(header.value);
  }
  return "";
}

// Null if the call may go on.
const char* Refusal(const std::string& token, std::span<const grpc_metadata> headers) {
  if (Header(headers, ":path").starts_with("/grpc.health.v1.Health/")) return nullptr;
  constexpr std::string_view kScheme = "Bearer ";
  const std::string_view authorization = Header(headers, "authorization");
  if (!absl::StartsWithIgnoreCase(authorization, kScheme)) {
    return "a token is needed, as the metadata 'authorization: Bearer TOKEN'";
  }
  return SecretsEqual(authorization.substr(kScheme.size()), token) ? nullptr
                                                                   : "the token is not valid";
}

// gRPC's C++ layer offers a metadata processor with TLS only; its core offers one on any port.
class Credentials final : public grpc::ServerCredentials {
 public:
  explicit Credentials(std::string token)
      : grpc::ServerCredentials(grpc_insecure_server_credentials_create()) {
    grpc_server_credentials_set_auth_metadata_processor(
        c_creds(), {.process = Process,
                    .destroy = [](void* state) { delete static_cast<std::string*>(state); },
                    .state = new std::string(std::move(token))});
  }

 private:
  static void Process(void* state, grpc_auth_context*, const grpc_metadata* headers, size_t count,
                      grpc_process_auth_metadata_done_cb done, void* call) {
    const char* refusal = Refusal(*static_cast<const std::string*>(state), {headers, count});
    done(call, nullptr, 0, nullptr, 0,
         refusal == nullptr ? GRPC_STATUS_OK : GRPC_STATUS_UNAUTHENTICATED, refusal);
  }
};

}  // namespace

std::shared_ptr<grpc::ServerCredentials> GatedCredentials(std::string token) {
  const grpc::internal::GrpcLibrary
      library;  // The core must be up before its first object is made.
  return std::make_shared<Credentials>(std::move(token));
}

}  // namespace fairsweep
