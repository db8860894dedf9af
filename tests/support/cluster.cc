#include "tests/support/cluster.h"

#include <algorithm>
#include <csignal>
#include <exception>
#include <iostream>
#include <pqxx/pqxx>

#include "client/local/folders.h"
#include "common/base/crypto.h"
#include "common/base/files.h"
#include "common/process/descriptor.h"
#include "common/rpc/blobs.h"
#include "tests/support/places.h"
#include "tests/support/specs.h"

namespace fairsweep {
namespace {

// `arguments`, followed by the flags of `defaults` that it does not have.
Arguments WithDefaults(Arguments arguments, const std::map<std::string, std::string>& defaults) {
  for (const auto& [flag, value] : defaults) {
    if (std::ranges::count(arguments, flag) == 0) arguments.insert(arguments.end(), {flag, value});
  }
  return arguments;
}

// A freshly made database, kept in the build folder. Copying it is much quicker than initdb.
std::filesystem::path BlankData() {
  const std::filesystem::path folder =
      ProgramPath("../blank-postgres-" + Sha256Hex(ToolPath("")).substr(0, 8));
  const FileLock lock = Must(FileLock::Acquire(folder.string() + ".lock"));
  if (!exists(folder / "stopped")) {
    const Postgres postgres(folder);
    Must(postgres.Start());
    Must(postgres.Stop());
    Must(WriteFileAtomically(folder / "stopped", ""));
  }
  return folder / "data";
}

}  // namespace

Cluster::Cluster(const Arguments& server_flags)
    : postgres_(folder_.path() / "postgres"), token_(RandomId()) {
  Must(MakePrivateFolder(folder_.path() / "postgres"));
  copy(BlankData(), folder_.path() / "postgres/data", std::filesystem::copy_options::recursive);
  Must(postgres_.Start());
  try {
    StartServer(server_flags);
  } catch (...) {
    postgres_.Stop().IgnoreError();
    throw;
  }
}

Cluster::~Cluster() {
  for (const Process& worker : workers_) {
    worker.Signal(SIGCONT);
    worker.Signal(SIGTERM);
  }
  for (const Process& worker : workers_) worker.Wait(absl::Seconds(20));
  workers_.clear();
  server_.reset();
  EXPECT_EQ(postgres_.Stop(), absl::OkStatus());
  if (!testing::Test::HasFailure() && std::uncaught_exceptions() == 0) return;
  constexpr size_t kTailBytes = 4000;
  for (const char* name : {"fairsweep-server.log", "fairsweep-worker.log"}) {
    const std::string log = ReadFile(folder_.path() / name).value_or("");
    std::cerr << "--- " << name << "\n"
              << log.substr(log.size() - std::min(log.size(), kTailBytes));
  }
}

Command Cluster::Program(std::string_view name, const Arguments& arguments) const {
  const std::filesystem::path log = folder_.path() / absl::StrCat(name, ".log");
  Command command{.arguments = {ProgramPath(name)},
                  .environment = {{"FAIRSWEEP_TOKEN", token_},
                                  {"FAIRSWEEP_SHARED", std::nullopt},
                                  {"FAIRSWEEP_HOME", folder_.path() / "home"},
                                  {"FAIRSWEEP_SERVER", connection_ ? connection_->address() : ""}},
                  .folder = folder_.path(),
                  .out = log,
                  .err = log};
  command.arguments.insert(command.arguments.end(), arguments.begin(), arguments.end());
  return command;
}

void Cluster::StartServer(const Arguments& flags) {
  const std::filesystem::path ready_file = folder_.path() / "ready.json";
  remove(ready_file);
  server_.reset();
  server_ = Must(Process::Start(Program(
      "fairsweep-server",
      WithDefaults(flags, {{"--database", postgres_.ConnectionString()},
                           {"--listen", connection_ ? connection_->address() : "127.0.0.1:0"},
                           {"--metrics-listen", "127.0.0.1:0"},
                           {"--ready-file", ready_file}}))));
  Await([&] { return exists(ready_file) || server_->Wait(absl::ZeroDuration()); });
  if (!exists(ready_file)) {
    Must(absl::UnavailableError(Must(ReadFile(folder_.path() / "fairsweep-server.log"))));
  }
  const auto ready = nlohmann::json::parse(Must(ReadFile(ready_file)));
  metrics_url_ = ready["metrics_url"];
  if (!connection_) connection_.emplace(ready["address"], token_);
  Await([&] { return Call(&Sweeps::ListWorkers).ok(); });
}

Process& Cluster::StartWorker(const Arguments& flags) {
  return workers_.emplace_back(Must(Process::Start(Program(
      "fairsweep-worker", WithDefaults(flags, {{"--device", "cpu"},
                                               {"--slots", "1"},
                                               {"--name", absl::StrCat("worker-", workers_.size())},
                                               {"--cache", folder_.path() / "cache"}})))));
}

std::string Cluster::TamperingTrainer(std::string_view command) const {
  const std::filesystem::path script = folder_.path() / ("trainer-" + RandomId());
  Must(WriteFileAtomically(
      script,
      absl::StrCat("#!/usr/bin/env bash\nhere='", folder_.path().string(), "'\n",
                   "[ $# -gt 0 ] || exec < <(while read -r run; do\n", command, "\ndone)\n",
                   "exec '", ProgramPath("fairsweep-trainer"), "' \"$@\"\n"),
      0777));
  return script;
}

Command Cluster::Cli(const Arguments& arguments) const { return Program("fairsweep", arguments); }

ProcessResult Cluster::Run(const Arguments& arguments) const {
  return Must(RunToCompletion(Cli(arguments), absl::Minutes(5)));
}

nlohmann::json Cluster::Json(Arguments arguments, int status) const {
  arguments.emplace_back("--json");
  const ProcessResult result = Run(arguments);
  EXPECT_EQ(result.status.code, status) << arguments[0] << ": " << result.err;
  return nlohmann::json::parse(result.out);
}

v1::CreateSweepResponse Cluster::Submit(const v1::SweepSpec& spec) const {
  Must(UploadBlob(connection(), SampleText()));
  v1::CreateSweepRequest request;
  *request.mutable_spec() = spec;
  return Must(connection().Call(&Sweeps::CreateSweep, request));
}

std::vector<v1::Run> Cluster::Runs(const std::string& sweep) const {
  std::vector<v1::Run> runs;
  v1::ListRunsRequest request;
  request.set_sweep(sweep);
  do {
    const v1::ListRunsResponse page = Must(connection().Call(&Sweeps::ListRuns, request));
    runs.insert(runs.end(), page.runs().begin(), page.runs().end());
    request.set_page_token(page.next_page_token());
  } while (!request.page_token().empty());
  return runs;
}

std::string Cluster::Sql(std::string_view statement) const {
  pqxx::connection database(postgres_.ConnectionString());
  const pqxx::result rows = pqxx::nontransaction(database).exec(statement);
  return rows.empty() ? "" : std::string(rows[0][0].view());
}

}  // namespace fairsweep
