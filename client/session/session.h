#pragma once

#include <google/protobuf/message.h>

#include <optional>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "client/local/stack.h"
#include "common/base/status_macros.h"
#include "common/rpc/connection.h"
#include "common/rpc/shared_folder.h"
#include "fairsweep/v1/sweep_service.grpc.pb.h"

namespace fairsweep {

// The options that every command takes.
struct GlobalOptions {
  // Empty: FAIRSWEEP_SERVER, or else the local stack.
  std::string server;
  std::string token_file;
  // Empty: FAIRSWEEP_TLS_CA, unless `insecure`.
  std::string tls_ca;
  bool insecure = false;
  // Empty: FAIRSWEEP_SHARED, or else the local stack's.
  std::string shared;
  bool json = false;
};

using Api = v1::SweepService::Stub;

template <typename Stub, typename Request, typename Response>
using ApiMethod = grpc::Status (Stub::*)(grpc::ClientContext*, const Request&, Response*);

// One command's way to its server and to its user. Nothing is contacted or started before the first
// call, so a command checks its input first. Not thread-safe.
class Session {
 public:
  explicit Session(GlobalOptions options);

  bool json() const { return options_.json; }

  // Empty for the local stack.
  const std::string& named_server() const { return named_server_; }

  // Starts the local stack if its server is wanted and is not running.
  absl::StatusOr<Connection> Connect();

  // For commands that queue runs: also brings back the local stack's worker if it has gone.
  absl::Status PrepareToTrain();

  // Where files too large for a blob go. Nothing if a server is named and no folder is.
  absl::StatusOr<std::optional<SharedFolder>> Shared() const;

  // LocalStack::Up, with this session's shared folder.
  absl::StatusOr<v1::StackStatus> Up(const LocalStack& stack, StackOptions options) const;

  // Restarts what has crashed of the local stack, and follows one that was restarted.
  void Reconnect();

  // Repeats `attempt` while its error is transient: for a few seconds, and until every server has
  // had its turn. Errors are Explained. A change that may have reached the server gets longer, to
  // learn its outcome.
  absl::Status Retry(absl::FunctionRef<absl::Status(const Connection&)> attempt,
                     bool is_change = false);

  // A server's error in a user's terms. An unknown sweep or run becomes InvalidArgument.
  absl::Status Explain(const absl::Status& error) const;

  // One call, with retries. A change carries a request id, which makes them safe. It has no
  // deadline, since the server would go on with it all the same.
  template <typename Stub, typename Request, typename Response>
  absl::StatusOr<Response> Call(ApiMethod<Stub, Request, Response> method, const Request& request) {
    constexpr bool kIsChange = requires { request.request_id(); };
    Response response;
    const auto attempt = [&](const Connection& connection) -> absl::Status {
      ASSIGN_OR_RETURN(response, kIsChange
                                     ? connection.Call(method, request, absl::InfiniteDuration())
                                     : connection.Call(method, request));
      return absl::OkStatus();
    };
    RETURN_IF_ERROR(Retry(attempt, kIsChange));
    return response;
  }

  // Every page of a list, merged into one reply.
  template <typename Stub, typename Request, typename Response>
  absl::StatusOr<Response> CallForAllPages(ApiMethod<Stub, Request, Response> method,
                                           Request request) {
    Response all;
    do {
      ASSIGN_OR_RETURN(const Response page, Call(method, request));
      all.MergeFrom(page);
      request.set_page_token(page.next_page_token());
      // "The latest attempt" must not come to mean another between two pages.
      if constexpr (requires { page.attempt(); }) request.set_attempt(page.attempt());
    } while (!request.page_token().empty());
    all.clear_next_page_token();
    return all;
  }

  absl::StatusOr<v1::GetSweepResponse> GetSweep(const std::string& sweep);
  // An empty `sweep` stands for the newest that has the run.
  absl::StatusOr<v1::GetRunResponse> GetRun(const std::string& run, const std::string& sweep);
  // From the server, or from the shared folder.
  absl::Status Download(const v1::Blob& blob, const std::filesystem::path& target);

  // Prints a command's result: `reply` under --json, and otherwise `text`.
  absl::Status Print(const google::protobuf::Message& reply, std::string_view text) const;

  // As Print. An empty list is told on standard error, so that a pipe gets no lines for no items.
  absl::Status PrintList(const google::protobuf::Message& list, std::string_view text,
                         std::string_view if_empty) const;

  // The command line that runs `arguments` against this session's server.
  std::string Suggest(std::string_view arguments) const;

 private:
  absl::StatusOr<Connection> ConnectToNamedServer() const;
  absl::StatusOr<Connection> ConnectToLocalStack(bool needs_worker) const;

  GlobalOptions options_;
  std::string named_server_;
  std::optional<Connection> connection_;
};

}  // namespace fairsweep
