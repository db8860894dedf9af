// The command that serves the live pages.

#include <unistd.h>

#include "client/commands/commands.h"
#include "client/documents/markup.h"
#include "client/local/stack.h"
#include "client/session/output.h"
#include "client/ui/server.h"
#include "common/base/files.h"
#include "common/base/text.h"
#include "common/process/environment.h"
#include "common/process/process.h"

namespace fairsweep::commands {
namespace {

struct UiArguments {
  std::string sweep;
  std::string port;
  bool no_browser = false;
};

// Every user of a machine can read a command line, so the browser gets the address in a private
// file.
absl::Status OpenBrowser(const std::string& address) {
  ASSIGN_OR_RETURN(const LocalStack stack, LocalStack::FromEnvironment());
  RETURN_IF_ERROR(CreateFolders(stack.home()));
  const std::filesystem::path file = stack.home() / "open-ui.html";
  const Markup page =
      Html(R"(<!DOCTYPE html><meta http-equiv="refresh" content="0;url={}">)", address);
  RETURN_IF_ERROR(WriteFileAtomically(file, page.html(), 0600));
  ASSIGN_OR_RETURN(Process opener, Process::Start({.arguments = {"xdg-open", file}}));
  std::move(opener).Detach();
  return absl::OkStatus();
}

template <v1::RunState kState>
absl::StatusOr<std::string> QueueAgain(Session& session, const std::string& sweep) {
  ASSIGN_OR_RETURN(const auto reply, RerunFromElsewhere(session, sweep, kState));
  return absl::StrCat("Queued ", Plural(reply.rerun_count(), "run"), " again.");
}

template <typename Request, typename Response>
auto ButtonFor(ApiMethod<Api, Request, Response> method, const char* done) {
  return [=](Session& session, const std::string& sweep) -> absl::StatusOr<std::string> {
    if (std::is_same_v<Request, v1::ResumeSweepRequest>) RETURN_IF_ERROR(session.PrepareToTrain());
    RETURN_IF_ERROR(session.Call(method, ChangeOf<Request>(sweep)).status());
    return done;
  };
}

absl::Status ServePages(Session& session, const UiArguments& in) {
  ui::ServeOptions options;
  if (uint32_t port = 0; absl::SimpleAtoi(in.port, &port) && port <= 65535) {
    options.port = port;
  } else if (!in.port.empty()) {
    return absl::InvalidArgumentError(
        "--port takes a number up to 65535, or 0 for any that is free");
  }
  // A wrong server, token or name is told here, and not in the browser.
  v1::ListStandingsRequest request;
  request.set_sweep(in.sweep);
  request.set_page_size(1);
  ASSIGN_OR_RETURN(const auto list, session.Call(&Api::ListStandings, request));
  const std::string path = in.sweep.empty() ? "" : "sweeps/" + list.standings().at(0).sweep().id();

  options.actions = {
      {"rerun", QueueAgain<v1::RUN_STATE_FAILED>},
      {"restore", QueueAgain<v1::RUN_STATE_CANCELLED>},
      {"pause", ButtonFor(&Api::PauseSweep, "Paused. Running runs stop at a checkpoint.")},
      {"resume", ButtonFor(&Api::ResumeSweep, "Resumed.")},
      {"cancel", ButtonFor(&Api::CancelSweep, "Cancelled.")}};
  options.announce = [&](const std::string& root) -> absl::Status {
    const std::string address = root + path;
    RETURN_IF_ERROR(
        WriteTo(STDOUT_FILENO,
                (session.json() ? nlohmann::json{{"url", address}}.dump() : address) + "\n"));
    Note(
        "Whoever has that address and can reach this machine's loopback acts with your token. "
        "Ctrl-C stops the pages, and sweeps carry on.");
    if (in.no_browser || !(GetVariable("DISPLAY") || GetVariable("WAYLAND_DISPLAY"))) {
      return absl::OkStatus();
    }
    if (const absl::Status opened = OpenBrowser(address); !opened.ok()) {
      Note(absl::StrCat("note: no browser was opened: ", opened.message()));
    }
    return absl::OkStatus();
  };
  return ui::Serve(session, options);
}

}  // namespace

Commands UiCommands() {
  const auto in = std::make_shared<UiArguments>();
  return {
      {"ui",
       "Serve live pages of sweeps, curves and verdicts, on loopback",
       "ui shapes",
       {Optional(SweepArgument(in->sweep)),
        Option("--port", "N", &in->port,
               absl::StrCat("0 for any; default: ", ui::kUsualPort, ", or any if that is taken")),
        Flag("--no-browser", in->no_browser, "Only print the address")},
       [in](Session& s) { return ServePages(s, *in); }}};
}

}  // namespace fairsweep::commands
