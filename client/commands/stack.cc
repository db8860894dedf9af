// The commands that start, stop and show the local stack.

#include "client/local/stack.h"

#include <memory>

#include "absl/strings/str_cat.h"
#include "client/commands/commands.h"
#include "client/render/listings.h"
#include "client/session/output.h"

namespace fairsweep::commands {
namespace {

absl::StatusOr<LocalStack> FindStack(const Session& session) {
  if (!session.named_server().empty()) {
    Note(absl::StrCat("note: this acts on the local stack, not on ", session.named_server()));
  }
  return LocalStack::FromEnvironment();
}

void AddTroublesOfWorkers(const Connection& server, v1::StackStatus& status) {
  const auto list = server.Call(&Api::ListWorkers, v1::ListWorkersRequest(), absl::Seconds(5));
  if (!list.ok()) return;
  for (const v1::Worker& worker : list->workers()) {
    if (worker.trouble().empty() || worker.state() == v1::WORKER_STATE_LOST) continue;
    status.add_troubles(absl::StrCat("worker ", worker.name(), ": ", worker.trouble()));
  }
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
  if (reply.ok()) AddTroublesOfWorkers(connection, status);
  RETURN_IF_ERROR(session.Print(status, reply.ok() ? RenderStackStatus(status) : ""));
  return reply;
}

absl::Status Up(Session& session, const StackOptions& options) {
  ASSIGN_OR_RETURN(const LocalStack stack, FindStack(session));
  ASSIGN_OR_RETURN(const v1::StackStatus status, session.Up(stack, options));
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
  ASSIGN_OR_RETURN(v1::StackStatus status, stack.Status());
  if (const auto server = stack.Connect();
      server.ok() && status.running() && status.troubles().empty()) {
    AddTroublesOfWorkers(*server, status);
  }
  return session.Print(status, RenderStackStatus(status));
}

}  // namespace

Commands StackCommands() {
  const auto in = std::make_shared<StackOptions>();
  return {
      {"up",
       "Start the local stack: PostgreSQL, a server and a worker",
       "up --slots 4 --device cpu",
       {Option("--slots", "N", &in->slots, "Runs at once on each device"),
        Option("--device", "DEVICE", &in->device, "auto, cpu, cuda or cuda:N",
               {"auto", "cpu", "cuda"})},
       [in](Session& s) { return Up(s, *in); }},
      {"database",
       "Start the local PostgreSQL alone, and print its connection string",
       "database",
       {},
       Database},
      {"down", "Stop the local stack; its data stays", "down", {}, Down},
      {"status", "Say whether the server is there; start nothing", "status --json", {}, Status}};
}

}  // namespace fairsweep::commands
