#include "client/session/session.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "client/render/words.h"
#include "client/session/output.h"
#include "common/process/environment.h"
#include "common/rpc/blobs.h"
#include "common/rpc/secret_files.h"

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

// Why a server was not reached, in a user's terms, from the message of gRPC's error.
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

// Enough for a server to restart, and little for someone who mistyped its address.
constexpr absl::Duration kPatience = absl::Seconds(4);
constexpr absl::Duration kRetryPause = absl::Milliseconds(250);

std::string NamedServer(const GlobalOptions& options) {
  if (!options.server.empty()) return options.server;
  return std::string(absl::StripAsciiWhitespace(GetVariable("FAIRSWEEP_SERVER").value_or("")));
}

bool IsRunning(const v1::StackStatus& status, std::string_view name) {
  return std::ranges::any_of(status.processes(), [&](const v1::StackProcess& process) {
    return process.name() == name && process.running();
  });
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

absl::StatusOr<std::optional<SharedFolder>> Session::Shared() const {
  ASSIGN_OR_RETURN(std::optional<SharedFolder> named, SharedFolder::Named(options_.shared));
  if (named || !named_server_.empty()) return named;
  ASSIGN_OR_RETURN(const LocalStack stack, LocalStack::FromEnvironment());
  return stack.Shared();
}

absl::StatusOr<v1::StackStatus> Session::Up(const LocalStack& stack, StackOptions options) const {
  ASSIGN_OR_RETURN(const std::optional<SharedFolder> shared, Shared());
  if (shared) options.shared = shared->path();
  return stack.Up(options);
}

void Session::Reconnect() {
  if (!named_server_.empty()) return;
  const absl::StatusOr<LocalStack> stack = LocalStack::FromEnvironment();
  if (!stack.ok()) return;
  stack->Revive().IgnoreError();
  if (absl::StatusOr<Connection> moved = stack->Connect(); moved.ok()) {
    connection_ = *std::move(moved);
  }
}

absl::StatusOr<Connection> Session::ConnectToNamedServer() const {
  ServerOptions server = {
      .addresses = named_server_, .tls_ca = options_.tls_ca, .insecure = options_.insecure};
  if (server.tls_ca.empty() && !server.insecure) {
    server.tls_ca = GetVariable("FAIRSWEEP_TLS_CA").value_or("");
  }
  ASSIGN_OR_RETURN(server.token, LoadToken(options_.token_file));
  return Connection::Open(server);
}

absl::StatusOr<Connection> Session::ConnectToLocalStack(bool needs_worker) const {
  if (!options_.token_file.empty()) {
    return absl::InvalidArgumentError(
        "--token-file goes with --server; the local stack has a token of its own");
  }
  if (!options_.tls_ca.empty()) {
    return absl::InvalidArgumentError("--tls-ca goes with --server; the local stack uses no TLS");
  }
  ASSIGN_OR_RETURN(const LocalStack stack, LocalStack::FromEnvironment());
  ASSIGN_OR_RETURN(const v1::StackStatus status, stack.Status());
  const bool is_whole = status.running() && IsRunning(status, "postgres");
  if (!is_whole) {
    RETURN_IF_ERROR(stack.CheckInstalled());  // Before it is announced.
    Note(absl::StrCat("Starting the local stack in ", stack.home().string(),
                      "; `fairsweep down` stops it."));
  } else if (needs_worker && !IsRunning(status, "worker")) {
    Note("Starting the local worker again.");
  }
  // Before training, this also replaces programs that have been rebuilt.
  if (!is_whole || needs_worker) RETURN_IF_ERROR(Up(stack, {}).status());
  return stack.Connect();
}

absl::Status Session::Retry(absl::FunctionRef<absl::Status(const Connection&)> attempt,
                            bool is_change) {
  RETURN_IF_ERROR(Connect().status());
  absl::Time deadline = absl::Now() + kPatience;
  absl::Status status = attempt(*connection_);
  // gRPC's words for a call that was never sent.
  const bool is_in_doubt = is_change && IsTransient(status) &&
                           !absl::StrContains(status.message(), "failed to connect") &&
                           !absl::StrContains(status.message(), "resolving");
  if (is_in_doubt) {
    Note("No answer came; asking the server what became of the request.");
    deadline = absl::Now() + absl::Minutes(1);
  }
  // Giving up on a frozen server takes longer than the patience lasts.
  for (auto untried = std::ranges::count(named_server_, ','); untried > 0 && IsTransient(status);
       --untried) {
    status = attempt(*connection_);
  }
  while (IsTransient(status) && absl::Now() < deadline) {
    absl::SleepFor(kRetryPause);
    Reconnect();
    status = attempt(*connection_);
  }
  if (!is_in_doubt || !IsTransient(status)) return Explain(status);
  return absl::UnavailableError(
      absl::StrCat(Explain(status).message(),
                   "\nThe request may have been carried out; see: ", Suggest("list")));
}

absl::Status Session::Explain(const absl::Status& error) const {
  if (error.ok()) return error;
  const std::string server = "the server at " + connection_->address();
  if (absl::IsNotFound(error)) return absl::InvalidArgumentError(error.message());
  if (absl::IsUnauthenticated(error)) {
    return {error.code(), absl::StrCat(server, " refused the token: ", error.message())};
  }
  if (absl::IsPermissionDenied(error)) {
    return {error.code(), absl::StrCat("not allowed with this token: ", error.message())};
  }
  if (absl::IsUnimplemented(error)) {
    return {error.code(), absl::StrCat(server, " is not a fairsweep server, or is an older one")};
  }
  if (IsTransient(error)) {
    return {error.code(),
            absl::StrCat("cannot reach ", server, ": ", WhyUnreachable(error.message()))};
  }
  return error;
}

absl::StatusOr<v1::GetSweepResponse> Session::GetSweep(const std::string& sweep) {
  v1::GetSweepRequest request;
  request.set_sweep(sweep);
  return Call(&Api::GetSweep, request);
}

absl::StatusOr<v1::GetRunResponse> Session::GetRun(const std::string& run,
                                                   const std::string& sweep) {
  v1::GetRunRequest request;
  request.set_run(run);
  request.set_sweep(sweep);
  return Call(&Api::GetRun, request);
}

absl::Status Session::Download(const v1::Blob& blob, const std::filesystem::path& target) {
  if (!blob.shared()) {
    return Retry([&](const Connection& connection) {
      return DownloadBlob(connection, blob.sha256(), target);
    });
  }
  ASSIGN_OR_RETURN(const std::optional<SharedFolder> shared, Shared());
  if (shared) return shared->Outputs().CopyOut(blob, target);
  return absl::FailedPreconditionError(
      absl::StrCat("the file lies in the shared folder, as outputs/", blob.sha256(),
                   "; name that folder with --shared or FAIRSWEEP_SHARED"));
}

absl::Status Session::Print(const google::protobuf::Message& reply, std::string_view text) const {
  return json() ? WriteTo(STDOUT_FILENO, ToJson(reply) + "\n") : WriteTo(STDOUT_FILENO, text);
}

absl::Status Session::PrintList(const google::protobuf::Message& list, std::string_view text,
                                std::string_view if_empty) const {
  if (text.empty() && !json()) Note(if_empty);
  return Print(list, text);
}

std::string Session::Suggest(std::string_view arguments) const {
  std::string command = absl::StrCat("fairsweep ", arguments);
  const auto add = [&](std::string_view flag, const std::string& value) {
    if (!value.empty()) absl::StrAppend(&command, " ", flag, " ", ShellWord(value));
  };
  add("--server", options_.server);
  add("--token-file", options_.token_file);
  add("--tls-ca", options_.tls_ca);
  add("--shared", options_.shared);
  if (options_.insecure) command += " --insecure";
  return EscapeControls(command);
}

}  // namespace fairsweep
