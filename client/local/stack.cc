#include "client/local/stack.h"

#include <chrono>
#include <climits>
#include <nlohmann/json.hpp>
#include <system_error>
#include <utility>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "client/local/folders.h"
#include "client/local/postgres_programs.h"
#include "common/base/crypto.h"
#include "common/base/files.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/process/descriptor.h"
#include "common/process/environment.h"
#include "common/rpc/secret_files.h"
#include "common/surroundings/private_copy.h"

namespace fairsweep {
namespace {

namespace fs = std::filesystem;

constexpr const char* kAnyLoopbackPort = "127.0.0.1:0";

bool Exists(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

// A home that holds other things too, such as the user's own, keeps its permissions. All that is
// put there is private by itself.
absl::Status MakeHome(const fs::path& home) {
  std::error_code ignored;
  if (fs::is_directory(home, ignored) && !fs::is_empty(home, ignored)) return absl::OkStatus();
  return MakePrivateFolder(home);
}

// A channel is ready once the server has answered its handshake, which a suspended one does not.
bool Answers(grpc::Channel& channel) {
  const auto deadline = std::chrono::system_clock::now() + std::chrono::seconds(5);
  while (true) {
    const grpc_connectivity_state state = channel.GetState(/*try_to_connect=*/true);
    if (state == GRPC_CHANNEL_READY) return true;
    if (state == GRPC_CHANNEL_TRANSIENT_FAILURE || !channel.WaitForStateChange(state, deadline)) {
      return false;
    }
  }
}

// Fills in what `options` leave out from the file that Remember wrote.
StackOptions Recall(const fs::path& file, StackOptions options) {
  auto saved =
      nlohmann::json::parse(ReadFile(file).value_or(""), nullptr, /*allow_exceptions=*/false);
  if (!saved.is_object()) return options;
  if (!options.slots && saved["slots"].is_number_integer()) options.slots = saved["slots"];
  if (!options.device && saved["device"].is_string()) options.device = saved["device"];
  return options;
}

absl::Status Remember(const fs::path& file, const StackOptions& options) {
  nlohmann::json saved = nlohmann::json::object();
  if (options.slots) saved["slots"] = *options.slots;
  if (options.device) saved["device"] = *options.device;
  return WriteFileAtomically(file, saved.dump() + "\n");
}

}  // namespace

absl::StatusOr<LocalStack> LocalStack::FromEnvironment() {
  if (const auto home = GetVariable("FAIRSWEEP_HOME")) return LocalStack(*home);
  ASSIGN_OR_RETURN(const fs::path home, XdgFolder("XDG_DATA_HOME", ".local/share"));
  return LocalStack(home);
}

LocalStack::LocalStack(const fs::path& home, const fs::path& programs)
    : home_(CanonicalPath(home)),
      programs_(programs.empty() ? ProgramFolder() : CanonicalPath(programs)),
      postgres_(home_ / "postgres"),
      server_("server", home_ / "server"),
      worker_("worker", home_ / "worker") {}

absl::Status LocalStack::CheckInstalled() const {
  std::vector<std::string> missing;
  for (const char* name : {"fairsweep-server", "fairsweep-worker"}) {
    if (!Exists(programs_ / name)) missing.emplace_back(name);
  }
  if (missing.empty()) return FindPostgresPrograms().status();
  return absl::FailedPreconditionError(absl::StrCat(
      "the local stack needs programs that are not in ", programs_.string(), ": ",
      absl::StrJoin(missing, ", "),
      "\nInstall the conda package `fairsweep`, which has them and PostgreSQL, or run `./dev "
      "install PREFIX` in a checkout."
      "\nTo use a server elsewhere, pass --server HOST:PORT or set FAIRSWEEP_SERVER."));
}

absl::StatusOr<v1::StackStatus> LocalStack::Up(const StackOptions& options) const {
  // A client that is installed alone may still use a stack that another installation started.
  if (!postgres_.Pid() || !server_.Find() || !worker_.Find()) RETURN_IF_ERROR(CheckInstalled());
  RETURN_IF_ERROR(MakeHome(home_));
  ASSIGN_OR_RETURN(const FileLock lock, FileLock::Acquire(lock_file()));
  RETURN_IF_ERROR(StartAll(options));
  return Status();
}

absl::StatusOr<std::vector<std::string>> LocalStack::Revive() const {
  const auto find_crashed = [&] {
    std::vector<std::string> names;
    for (const Daemon* daemon : {&postgres_.daemon(), &server_.daemon(), &worker_.daemon()}) {
      if (daemon->HasCrashed()) names.push_back(daemon->name());
    }
    return names;
  };
  if (find_crashed().empty()) return std::vector<std::string>();
  // Again under the lock, since a program that `down` is stopping looks the same for a moment.
  ASSIGN_OR_RETURN(const FileLock lock, FileLock::Acquire(lock_file()));
  std::vector<std::string> crashed = find_crashed();
  if (!crashed.empty()) RETURN_IF_ERROR(StartAll({}));
  return crashed;
}

absl::Status LocalStack::StartAll(const StackOptions& options) const {
  if (!Exists(token_file())) {
    RETURN_IF_ERROR(WriteFileAtomically(token_file(), RandomId() + "\n", 0600));
  }

  if (options.shared) RETURN_IF_ERROR(ChangeShared(*options.shared));

  const bool started_postgres = !postgres_.Pid();
  bool started_server = false;
  absl::Cleanup undo = [&] {
    if (started_server) server_.Stop().IgnoreError();
    if (started_postgres) postgres_.Stop().IgnoreError();
  };
  RETURN_IF_ERROR(postgres_.Start());
  ASSIGN_OR_RETURN(started_server, EnsureServer());
  const bool had_worker = worker_.Find().has_value();
  if (absl::Status ensured = EnsureWorker(options); !ensured.ok()) {
    // A slip in the options must not leave a sweep without its worker.
    if (had_worker) EnsureWorker({}).IgnoreError();
    return ensured;
  }
  std::move(undo).Cancel();
  return absl::OkStatus();
}

absl::StatusOr<v1::StackStatus> LocalStack::StartDatabase() const {
  RETURN_IF_ERROR(MakeHome(home_));
  ASSIGN_OR_RETURN(const FileLock lock, FileLock::Acquire(lock_file()));
  RETURN_IF_ERROR(postgres_.Start());
  return Status();
}

fs::path LocalStack::SharedPath() const {
  return ReadFile(shared_record()).value_or(home_ / "shared");
}

absl::Status LocalStack::ChangeShared(const fs::path& folder) const {
  if (folder == CanonicalPath(SharedPath())) return absl::OkStatus();
  RETURN_IF_ERROR(worker_.Stop());
  RETURN_IF_ERROR(server_.Stop());
  return WriteFileAtomically(shared_record(), folder.native());
}

absl::StatusOr<SharedFolder> LocalStack::Shared() const {
  if (!Exists(shared_record())) {
    RETURN_IF_ERROR(MakeHome(home_));
    if (!Exists(SharedPath())) RETURN_IF_ERROR(MakePrivateFolder(SharedPath()));
  }
  return SharedFolder::Open(SharedPath());
}

std::vector<std::string> LocalStack::Troubles() const {
  for (const fs::path& folder : {home_, SharedPath()}) {
    if (const std::string trouble = DiskTrouble(folder); !trouble.empty()) {
      return {ToStorableText(trouble, PATH_MAX)};
    }
  }
  return {};
}

fs::path LocalStack::socket() const { return SocketFolder(home_ / "server") / "grpc"; }

absl::StatusOr<bool> LocalStack::EnsureServer() const {
  if (!server_.daemon().IsOutdated() && server_.AwaitReady() && Exists(socket())) return false;
  RETURN_IF_ERROR(server_.Stop());
  RETURN_IF_ERROR(MakePrivateFolder(home_ / "server"));
  RETURN_IF_ERROR(MakePrivateFolder(socket().parent_path()));
  const auto start = [&](const std::string& address) {
    return server_.Ensure({programs_ / "fairsweep-server", "--database",
                           postgres_.ConnectionString(), "--listen", address, "--metrics-listen",
                           kAnyLoopbackPort, "--token-file", token_file(), "--shared", SharedPath(),
                           "--local-home", home_, "--socket", socket()});
  };
  // At its old address, users' own clients find it again.
  const fs::path address_file = home_ / "server" / "address";
  if (const auto old = ReadFile(address_file); old.ok() && start(*old).ok()) return true;
  RETURN_IF_ERROR(start(kAnyLoopbackPort).status());
  RETURN_IF_ERROR(
      WriteFileAtomically(address_file, server_.Find().value_or(Service::Endpoints()).address));
  return true;
}

absl::Status LocalStack::EnsureWorker(const StackOptions& asked) const {
  const fs::path options_file = home_ / "worker" / "options.json";
  const StackOptions options = Recall(options_file, asked);
  ASSIGN_OR_RETURN(const Connection server, Connect());
  std::vector<std::string> arguments = {programs_ / "fairsweep-worker"};
  const auto add = [&](const char* flag, const std::string& value) {
    arguments.insert(arguments.end(), {flag, value});
  };
  add("--server", server.address());
  add("--token-file", token_file());
  add("--cache", LocalHome{home_}.cache());
  add("--cache-limit", "0");  // The database is on the same disk.
  add("--metrics-listen", kAnyLoopbackPort);
  add("--shared", SharedPath());
  arguments.emplace_back("--allow-commands");
  add("--local-home", home_);
  add("--device", options.device.value_or("auto"));
  if (options.slots) add("--slots", absl::StrCat(*options.slots));
  ASSIGN_OR_RETURN(const bool started, worker_.Ensure(std::move(arguments)));
  return started ? Remember(options_file, options) : absl::OkStatus();
}

absl::StatusOr<v1::StackStatus> LocalStack::Down() const {
  if (!Exists(lock_file())) return Status();
  ASSIGN_OR_RETURN(const FileLock lock, FileLock::Acquire(lock_file()));
  // In this order each can still reach the next, so the worker's checkpoints are stored.
  absl::Status stopped = worker_.Stop();
  stopped.Update(server_.Stop());
  stopped.Update(postgres_.Stop());
  RETURN_IF_ERROR(stopped);
  std::error_code ignored;
  fs::remove(socket(), ignored);
  fs::remove(socket().parent_path(), ignored);
  return Status();
}

absl::StatusOr<v1::StackStatus> LocalStack::Status() const {
  v1::StackStatus status;
  status.set_home(home_.string());
  status.set_token_file(token_file().string());
  status.set_database(postgres_.ConnectionString());
  for (const Daemon* daemon : {&postgres_.daemon(), &server_.daemon(), &worker_.daemon()}) {
    const std::optional<pid_t> pid = daemon->Pid();
    v1::StackProcess& process = *status.add_processes();
    process.set_name(daemon->name());
    process.set_running(pid.has_value());
    process.set_pid(pid.value_or(0));
    process.set_log_file(daemon->log_file().string());
  }
  for (const Service* service : {&server_, &worker_}) {
    if (const auto endpoints = service->Find()) status.add_metrics_urls(endpoints->metrics_url);
  }
  if (const absl::StatusOr<Connection> server = Connect(); server.ok()) {
    status.set_server_address(server_.Find().value_or(Service::Endpoints()).address);
    status.set_running(Answers(*server->channel()));
  }
  for (std::string& trouble : Troubles()) status.add_troubles(std::move(trouble));
  return status;
}

absl::StatusOr<Connection> LocalStack::Connect() const {
  const std::optional<Service::Endpoints> server = server_.Find();
  if (!server || server->socket.empty()) {
    return absl::UnavailableError(
        absl::StrCat("the local server in ", home_.string(), " is not running"));
  }
  ASSIGN_OR_RETURN(std::string token, LoadToken(token_file()));
  return Connection("unix:" + server->socket, std::move(token));
}

}  // namespace fairsweep
