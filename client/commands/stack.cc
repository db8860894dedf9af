// The commands that start, stop and show the local stack.

#include "client/render/stack.h"

#include "absl/strings/str_cat.h"
#include "client/commands/commands.h"
#include "client/commands/output.h"

namespace fairsweep::commands {
namespace {

absl::StatusOr<LocalStack> FindStack(const Session& session) {
  if (!session.named_server().empty()) {
    Note(absl::StrCat("note: this acts on the local stack, not on ", session.named_server()));
  }
  return LocalStack::FromEnvironment();
}

absl::Status NamedServerStatus(Session& session) {
  ASSIGN_OR_RETURN(const Connection connection, session.Connect());
  // A call that needs the token and the database shows more than a health check would.
  v1::ListSweepsRequest request;
  request.set_page_size(1);
  absl::Status reply = session.Retry([&](const Connection& server) {
    return server.Call(&Api::ListSweeps, request, absl::Seconds(5)).status();
  });
  v1::StackStatus status;
  status.set_server_address(connection.address());
  status.set_running(!IsTransient(reply));
  RETURN_IF_ERROR(session.Print(status, reply.ok() ? RenderStackStatus(status) : ""));
  return reply;
}

}  // namespace

absl::Status Up(Session& session, const StackOptions& options) {
  ASSIGN_OR_RETURN(const LocalStack stack, FindStack(session));
  ASSIGN_OR_RETURN(const v1::StackStatus status, stack.Up(options));
  return session.Print(status, RenderStackStatus(status));
}

absl::Status Database(Session& session) {
  ASSIGN_OR_RETURN(const LocalStack stack, FindStack(session));
  ASSIGN_OR_RETURN(const v1::StackStatus status, stack.StartDatabase());
  return session.Print(status, status.database() + "\n");
}

absl::Status Down(Session& session) {
  ASSIGN_OR_RETURN(const LocalStack stack, FindStack(session));
  ASSIGN_OR_RETURN(const v1::StackStatus status, stack.Down());
  return session.Print(status, RenderStackStatus(status));
}

absl::Status Status(Session& session) {
  if (!session.named_server().empty()) return NamedServerStatus(session);
  ASSIGN_OR_RETURN(const LocalStack stack, LocalStack::FromEnvironment());
  ASSIGN_OR_RETURN(const v1::StackStatus status, stack.Status());
  return session.Print(status, RenderStackStatus(status));
}

}  // namespace fairsweep::commands
