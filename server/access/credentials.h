#pragma once

#include <grpcpp/security/server_credentials.h>

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "server/access/gate.h"

namespace fairsweep {

// A certificate chain and its private key, in PEM.
struct TlsIdentity {
  // InvalidArgument unless both can be read and belong together.
  static absl::StatusOr<TlsIdentity> Load(const std::filesystem::path& certificate_file,
                                          const std::filesystem::path& key_file);

  std::string certificate;
  std::string key;
};

// Credentials for a port on which every call must pass the gate, which outlives the server. The
// check comes before any service sees the call, so it covers reflection and any new RPC.
std::shared_ptr<grpc::ServerCredentials> GatedCredentials(Gate& gate,
                                                          const std::optional<TlsIdentity>& tls);

// Credentials for a port without TLS that refuses all but health checks, whatever the token.
std::shared_ptr<grpc::ServerCredentials> HealthOnlyCredentials();

}  // namespace fairsweep
