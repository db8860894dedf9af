#include "client/render/server_errors.h"

#include <array>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"

namespace fairsweep {
namespace {

struct Cause {
  std::string_view clue;
  std::string_view explanation;
};

// All that a plain client sees of a server that expects TLS.
constexpr std::string_view kHungUp =
    "it hung up at once; if it uses TLS, leave out --insecure, and on loopback pass --tls-ca FILE";
constexpr std::string_view kWrongHost = "its TLS certificate is for another host name";

// The first that matches counts.
constexpr std::array kConnectionCauses = std::to_array<Cause>({
    {"connection refused", "connection refused"},
    {"certificate has expired", "its TLS certificate has expired"},
    {"hostname verification", kWrongHost},
    {"not in peer certificate", kWrongHost},
    {"verify failed", "its TLS certificate is not trusted; name its authority with --tls-ca FILE"},
    {"wrong version number", "it does not use TLS; --insecure connects without"},
    {"timed out", "it does not answer"},
    {"timeout", "it does not answer"},
    {"handshake", "the TLS handshake failed; if it does not use TLS, --insecure connects without"},
    {"socket closed", kHungUp},
    {"connection reset", kHungUp},
    {"end of tcp stream", kHungUp},
    {"broken pipe", kHungUp},
});

}  // namespace

std::string WhyUnreachable(std::string_view grpc_message) {
  if (absl::StrContains(grpc_message, "errors resolving")) return "its name does not resolve";
  if (!absl::StrContains(grpc_message, "failed to connect")) return std::string(grpc_message);
  for (const Cause& cause : kConnectionCauses) {
    if (absl::StrContainsIgnoreCase(grpc_message, cause.clue)) {
      return std::string(cause.explanation);
    }
  }
  // gRPC's account of a failed connection is long, and ends with the cause.
  return std::string(absl::StripAsciiWhitespace(grpc_message.substr(grpc_message.rfind(':') + 1)));
}

}  // namespace fairsweep
