#include "client/commands/session.h"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "client/commands/output.h"
#include "client/local/stack.h"
#include "client/render/display.h"
#include "common/base/text.h"
#include "common/rpc/token.h"

namespace fairsweep {
namespace {

// Enough for a server to restart, and little for someone who mistyped its address.
constexpr absl::Duration kPatience = absl::Seconds(4);
constexpr absl::Duration kRetryPause = absl::Milliseconds(250);

std::string NamedServer(const GlobalOptions& options) {
  const char* variable = std::getenv("FAIRSWEEP_SERVER");
  if (!options.server.empty() || variable == nullptr) return options.server;
  return std::string(absl::StripAsciiWhitespace(variable));
}

// gRPC would take anything else for a name to look up, and fail with a page of its own terms.
bool IsHostAndPort(std::string_view address) {
  const size_t colon = address.rfind(':');
  int port = 0;
  return colon != std::string_view::npos && colon > 0 && !absl::StrContains(address, '/') &&
         absl::SimpleAtoi(address.substr(colon + 1), &port) && port > 0 && port <= 65535;
}

// gRPC's account of a failed connection is long, and ends with the cause.
std::string_view CauseOf(std::string_view message) {
  if (absl::StrContains(message, "errors resolving")) return "its name does not resolve";
  if (absl::StrContains(message, "Connection refused")) return "connection refused";
  if (!absl::StrContains(message, "failed to connect")) return message;
  return absl::StripAsciiWhitespace(message.substr(message.rfind(':') + 1));
}

}  // namespace

Session::Session(GlobalOptions options)
    : options_(std::move(options)), named_server_(NamedServer(options_)) {}

absl::StatusOr<Connection> Session::Connect() {
  if (!connection_) {
    ASSIGN_OR_RETURN(connection_, named_server_.empty()
                                      ? ConnectToLocalStack(/*needs_worker=*/false)
                                      : ConnectToNamedServer());
  }
  return *connection_;
}

absl::Status Session::PrepareToTrain() {
  if (!named_server_.empty()) return absl::OkStatus();
  ASSIGN_OR_RETURN(connection_, ConnectToLocalStack(/*needs_worker=*/true));
  return absl::OkStatus();
}

void Session::Reconnect() {
  if (!named_server_.empty()) return;
  const absl::StatusOr<LocalStack> stack = LocalStack::FromEnvironment();
  if (!stack.ok()) return;
  if (absl::StatusOr<Connection> moved = stack->Connect(); moved.ok()) {
    connection_ = *std::move(moved);
  }
}

absl::StatusOr<Connection> Session::ConnectToNamedServer() const {
  if (!IsHostAndPort(named_server_)) {
    return absl::InvalidArgumentError(
        absl::StrCat("a server is named as HOST:PORT, not ", Quote(named_server_)));
  }
  ASSIGN_OR_RETURN(std::string token, LoadToken(options_.token_file));
  return Connection(named_server_, std::move(token));
}

absl::StatusOr<Connection> Session::ConnectToLocalStack(bool needs_worker) const {
  if (!options_.token_file.empty()) {
    return absl::InvalidArgumentError(
        "--token-file goes with --server; the local stack has a token of its own");
  }
  ASSIGN_OR_RETURN(const LocalStack stack, LocalStack::FromEnvironment());
  ASSIGN_OR_RETURN(const v1::StackStatus status, stack.Status());
  const auto is_missing = [&](const v1::StackProcess& process) {
    return !process.running() && (needs_worker || process.name() != "worker");
  };
  if (!status.running() || std::ranges::any_of(status.processes(), is_missing)) {
    Note(absl::StrCat("Starting the local stack in ", stack.home().string(),
                      "; `fairsweep down` stops it."));
    RETURN_IF_ERROR(stack.Up().status());
  }
  return stack.Connect();
}

absl::Status Session::Retry(absl::FunctionRef<absl::Status(const Connection&)> attempt) {
  RETURN_IF_ERROR(Connect().status());
  const absl::Time deadline = absl::Now() + kPatience;
  absl::Status status = attempt(*connection_);
  while (IsTransient(status) && absl::Now() < deadline) {
    absl::SleepFor(kRetryPause);
    Reconnect();
    status = attempt(*connection_);
  }
  return Explain(status);
}

absl::Status Session::Explain(const absl::Status& error) const {
  if (error.ok()) return error;
  const std::string server = "the server at " + connection_->address();
  if (absl::IsNotFound(error)) return absl::InvalidArgumentError(error.message());
  if (absl::IsUnauthenticated(error) || absl::IsPermissionDenied(error)) {
    return {error.code(), absl::StrCat(server, " refused the token: ", error.message())};
  }
  if (absl::IsUnimplemented(error)) {
    return {error.code(), absl::StrCat(server, " is not a fairsweep server, or is an older one")};
  }
  if (IsTransient(error)) {
    return {error.code(), absl::StrCat("cannot reach ", server, ": ", CauseOf(error.message()))};
  }
  return error;
}

absl::Status Session::Print(const google::protobuf::Message& reply, std::string_view text) const {
  return json() ? WriteTo(STDOUT_FILENO, ToJson(reply) + "\n") : WriteTo(STDOUT_FILENO, text);
}

std::string Session::Suggest(std::string_view arguments) const {
  std::string command = absl::StrCat("fairsweep ", arguments);
  if (!options_.server.empty()) absl::StrAppend(&command, " --server ", ShellWord(options_.server));
  if (!options_.token_file.empty()) {
    absl::StrAppend(&command, " --token-file ", ShellWord(options_.token_file));
  }
  return EscapeControls(command);
}

}  // namespace fairsweep
