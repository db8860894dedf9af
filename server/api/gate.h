#pragma once

#include <grpcpp/security/server_credentials.h>

#include <memory>
#include <string>

namespace fairsweep {

// Credentials for a port that refuses every call without this bearer token, health checks aside.
// The check comes before any service sees a call, so it covers reflection and any new RPC.
std::shared_ptr<grpc::ServerCredentials> GatedCredentials(std::string token);

}  // namespace fairsweep
