#include "client/ui/server.h"

#define CPPHTTPLIB_ZLIB_SUPPORT
#define CPPHTTPLIB_LISTEN_BACKLOG 128
#include <httplib.h>

#include <fstream>
#include <mutex>

#include "absl/strings/str_replace.h"
#include "client/documents/assets.h"
#include "client/documents/sections.h"
#include "client/render/listings.h"
#include "client/render/words.h"
#include "client/ui/assets.h"
#include "client/ui/pages.h"
#include "common/base/crypto.h"
#include "common/base/text.h"

namespace fairsweep::ui {
namespace {

using httplib::Request;
using httplib::Response;

constexpr const char* kLoopback = "127.0.0.1";
constexpr const char* kPlainText = "text/plain; charset=utf-8";
// live.js sends the version of the page that it shows, and is answered in JSON.
constexpr const char* kShownHeader = "Fairsweep-Shown";

// Another name would be that of a site which has been pointed at loopback. The port may be a
// tunnel's.
bool IsLoopbackHost(std::string_view host) {
  if (const size_t colon = host.rfind(':');
      colon != std::string_view::npos && !host.ends_with(']')) {
    if (!std::ranges::all_of(host.substr(colon + 1), absl::ascii_isdigit)) return false;
    host = host.substr(0, colon);
  }
  return IsAmong(absl::AsciiStrToLower(host), "127.0.0.1 localhost [::1]");
}

// A browser names the origin of every change.
bool IsFromOwnPages(const Request& request) {
  const std::string host = request.get_header_value("Host");
  if (!IsLoopbackHost(host)) return false;
  return request.has_header("Origin") ? request.get_header_value("Origin") == "http://" + host
                                      : request.method != "POST";
}

int HttpStatusOf(const absl::Status& error) {
  if (absl::IsPermissionDenied(error) || absl::IsUnauthenticated(error)) return 403;
  if (absl::IsInvalidArgument(error)) return 404;
  return absl::IsFailedPrecondition(error) ? 409 : 503;
}

void SendText(Response& response, const absl::StatusOr<std::string>& text) {
  response.status = text.ok() ? 200 : HttpStatusOf(text.status());
  response.set_content(text.ok() ? *text : std::string(text.status().message()), kPlainText);
}

// The secret is the first part of every path. In a cookie it would go to every port of the host.
class Site {
 public:
  Site(Session& session, const ServeOptions& options)
      : options_(options), is_local_(session.named_server().empty()), source_(session) {}

  const std::string& root() const { return root_; }

  httplib::Headers Headers() const {
    return {{"Content-Security-Policy",
             absl::StrCat("default-src 'none'; style-src 'sha256-", PolicyHash(style_),
                          "'; script-src 'sha256-", PolicyHash(LiveScript()),
                          "'; connect-src 'self'; img-src data:; base-uri 'none'; form-action "
                          "'none'; frame-ancestors 'none'")},
            {"Cache-Control", "no-store"},
            {"Cross-Origin-Opener-Policy", "same-origin"},
            {"Cross-Origin-Resource-Policy", "same-origin"},
            {"Referrer-Policy", "same-origin"},
            {"X-Content-Type-Options", "nosniff"}};
  }

  void Answer(const Request& request, Response& response) {
    if (!IsFromOwnPages(request)) {
      SendText(response, absl::PermissionDeniedError(
                             "Only pages on loopback that fairsweep served may ask."));
      return;
    }
    // By hashes, so that the time it takes gives nothing away.
    if (Sha256Hex(request.path.substr(0, root_.size())) != Sha256Hex(root_)) {
      SendPage(request, response, {},
               absl::PermissionDeniedError("Open the address that `fairsweep ui` printed. It has a "
                                           "secret, which is new each time."));
      return;
    }
    Place place{.root = root_, .path = ToStorableText(request.path.substr(root_.size()), 1000)};
    for (const auto& [name, value] : request.params) {
      place.query[ToStorableText(name, 1000)] = ToStorableText(value, 1000);
    }
    const std::vector<std::string> parts = absl::StrSplit(place.path, '/', absl::SkipEmpty());
    const bool is_of_sweep = parts.size() > 1 && parts[0] == "sweeps";
    if (request.method == "POST") {
      SendText(response, is_of_sweep && parts.size() == 3 ? Act(parts[1], parts[2]) : NoSuchPage());
    } else if (is_of_sweep && parts.size() == 5 && parts[2] == "runs" && parts[4] == "log") {
      SendText(response, WholeLog(place, parts[3]));
    } else if (is_of_sweep && parts.size() == 5 && parts[2] == "runs" && parts[4] == "file") {
      if (const absl::Status sent = SendFile(response, place, parts[1], parts[3]); !sent.ok()) {
        SendText(response, sent);
      }
    } else {
      SendPage(request, response, place, Draw(place, parts));
    }
  }

 private:
  static absl::Status NoSuchPage() { return absl::InvalidArgumentError("There is no such page."); }

  absl::StatusOr<Page> Draw(const Place& place, const std::vector<std::string>& parts) {
    const std::scoped_lock lock(mutex_);
    source_.Tidy();
    if (parts.empty()) return FrontPage(source_, place);
    if (parts.size() < 2 || parts[0] != "sweeps") return NoSuchPage();
    if (parts.size() == 2) return OverviewPage(source_, place, parts[1]);
    if (parts.size() == 3 && parts[2] == "report") return ReportPage(source_, place, parts[1]);
    if (parts.size() > 4 || parts[2] != "runs") return NoSuchPage();
    return parts.size() == 3 ? RunsPage(source_, place, parts[1])
                             : RunPage(source_, place, parts[1], parts[3]);
  }

  void SendPage(const Request& request, Response& response, const Place& place,
                const absl::StatusOr<Page>& drawn) const {
    std::string trouble(drawn.status().message());
    if (IsTransient(drawn.status()) && is_local_) {
      trouble = "the local stack does not answer; `fairsweep up` starts it";
    }
    // As when its sweep has been deleted.
    const bool is_gone = absl::IsInvalidArgument(drawn.status());
    const Page page = drawn.value_or(Page{
        "No page",
        {Html(
            R"(<header id="top"><p class="origin"><a href="{}">fairsweep</a></p><p class="notice">{}</p></header>)",
            place.root, trouble)}});
    const std::string title = EscapeControls(page.title) + " · fairsweep";
    const auto parts = page.parts | std::views::transform(&Markup::html);
    const std::string whole = absl::StrJoin(parts.begin(), parts.end(), "");
    if (request.has_header(kShownHeader)) {
      // The page stays as it is through an outage, which is no error of the request's.
      nlohmann::json update = {{"trouble", is_gone ? "" : trouble}, {"version", Sha256Hex(whole)}};
      if ((drawn.ok() || is_gone) && update["version"] != request.get_header_value(kShownHeader)) {
        update["title"] = title;
        update["parts"] = std::vector(parts.begin(), parts.end());
      }
      if (place.root.empty()) response.status = 403;
      response.set_content(update.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace),
                           "application/json");
      return;
    }
    if (!drawn.ok()) response.status = HttpStatusOf(drawn.status());
    // One pass, so a name that looks like a placeholder is not taken for one.
    response.set_content(absl::StrReplaceAll(FrameTemplate(), {{"{title}", Markup(title).html()},
                                                               {"{style}", style_},
                                                               {"{root}", place.root},
                                                               {"{parts}", whole},
                                                               {"{script}", LiveScript()}}),
                         "text/html; charset=utf-8");
  }

  absl::StatusOr<std::string> Act(const std::string& sweep, const std::string& name) {
    const auto action = options_.actions.find(name);
    if (action == options_.actions.end()) return NoSuchPage();
    Session session = OwnSession();
    absl::StatusOr<std::string> outcome = action->second(session, sweep);
    const std::scoped_lock lock(mutex_);
    source_.Forget();
    return outcome;
  }

  absl::StatusOr<std::string> WholeLog(const Place& place, const std::string& run) {
    v1::ListLogsRequest request;
    request.set_run(run);
    request.set_attempt(static_cast<int>(place.Count("attempt").value_or(0)));
    ASSIGN_OR_RETURN(const auto list, OwnSession().CallForAllPages(&Api::ListLogs, request));
    return RenderLogs(list);
  }

  // As a download, whatever it holds: a run's file must never become a page of this site.
  absl::Status SendFile(Response& response, const Place& place, const std::string& sweep,
                        const std::string& run) {
    Session session = OwnSession();
    ASSIGN_OR_RETURN(const auto found, session.GetRun(run, sweep));
    const auto attempt = std::ranges::find(found.attempts(), place.Count("attempt").value_or(0),
                                           &v1::Attempt::number);
    const std::string path = place.Text("path");
    if (attempt == found.attempts().end() ||
        (path.empty() ? !attempt->has_weights() : !attempt->outputs().contains(path))) {
      return NoSuchPage();
    }
    const v1::Blob& blob = path.empty() ? attempt->weights() : attempt->outputs().at(path);
    const std::filesystem::path folder =
        std::filesystem::temp_directory_path() / ("fairsweep-" + RandomId());
    if (mkdir(folder.c_str(), 0700) != 0) {
      return absl::ErrnoToStatus(errno, "cannot make " + folder.string());
    }
    const absl::Status fetched = session.Download(blob, folder / "file");
    const auto file = std::make_shared<std::ifstream>(folder / "file", std::ios::binary);
    std::error_code ignored;
    remove_all(folder, ignored);  // What is open can still be read.
    RETURN_IF_ERROR(fetched);
    const std::string name = path.empty() ? ShortRunId(found.run().id()) + ".safetensors"
                                          : std::filesystem::path(path).filename().string();
    response.set_header("Content-Disposition",
                        "attachment; filename*=UTF-8''" + PercentEncode(name));
    response.set_content_provider(blob.size_bytes(), "application/octet-stream",
                                  [file](size_t offset, size_t length, httplib::DataSink& sink) {
                                    std::string piece(std::min<size_t>(length, 1 << 20), '\0');
                                    return file->seekg(static_cast<std::streamoff>(offset))
                                               .read(piece.data(), std::ssize(piece)) &&
                                           sink.write(piece.data(), piece.size());
                                  });
    return absl::OkStatus();
  }

  // For what takes long, and would hold up the pages.
  Session OwnSession() {
    const std::scoped_lock lock(mutex_);
    return source_.session();
  }

  const ServeOptions& options_;
  bool is_local_;
  const std::string root_ = absl::StrCat("/", RandomId(), "/");
  const std::string style_ = absl::StrCat(StyleSheet(), LiveStyle());
  std::mutex mutex_;
  Source source_;  // Guarded by mutex_.
};

}  // namespace

absl::Status Serve(Session& session, const ServeOptions& options) {
  Site site(session, options);
  httplib::Server server;
  // The library's choice, SO_REUSEPORT, would let two programs share the port and its requests.
  server.set_socket_options(
      [](int socket) { httplib::set_socket_opt(socket, SOL_SOCKET, SO_REUSEADDR, 1); });
  server.set_tcp_nodelay(true).set_payload_max_length(1024).set_default_headers(site.Headers());
  // A route's pattern takes a frame of the stack for each character of the path.
  server.set_pre_routing_handler([](const Request& request, Response& response) {
    if (request.path.size() < 500) return httplib::Server::HandlerResponse::Unhandled;
    response.status = 414;
    return httplib::Server::HandlerResponse::Handled;
  });
  const auto answer = std::bind_front(&Site::Answer, &site);
  server.Get(".*", answer).Post(".*", httplib::Server::Handler(answer));

  int port = options.port.value_or(kUsualPort);
  if (port == 0 || !server.bind_to_port(kLoopback, port)) {
    if (options.port > 0) {
      return absl::FailedPreconditionError(
          absl::StrCat("cannot listen on port ", port, "; name another, or leave out --port"));
    }
    server.stop();  // After a failure it would refuse to bind again.
    port = server.bind_to_any_port(kLoopback);
  }
  if (port < 0) return absl::FailedPreconditionError("cannot listen on loopback");
  RETURN_IF_ERROR(options.announce(absl::StrCat("http://", kLoopback, ":", port, site.root())));
  server.listen_after_bind();
  return absl::InternalError("the pages can no longer be served");
}

}  // namespace fairsweep::ui
