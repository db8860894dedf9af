#include "tests/chaos/fleet.h"

#include <csignal>
#include <utility>
#include <vector>

#include "absl/strings/substitute.h"
#include "common/rpc/connection.h"
#include "tests/chaos/descendants.h"
#include "tests/support/places.h"

namespace fairsweep {
namespace {

constexpr std::string_view kPacedTrainer = "#!/bin/sh\nexec '$0' -I -S '$1' '$2' '$3' \"$$@\"\n";

constexpr std::array<const char*, Fleet::kWorkers> kCheckpointIntervals = {"0s", "300ms", "2s"};

ExitStatus AwaitEnd(const Process& process) {
  Await([&] { return process.Wait(absl::ZeroDuration()).has_value(); });
  return *process.Wait(absl::ZeroDuration());
}

}  // namespace

Fleet::Fleet(Cluster& cluster, std::filesystem::path logs)
    : cluster_(cluster),
      logs_(std::move(logs)),
      pacing_file_(cluster.folder().Write("pacing", "")),
      trainer_(cluster.folder().path() / "paced-trainer") {
  Must(
      WriteFileAtomically(trainer_,
                          absl::Substitute(kPacedTrainer, ToolPath("python"),
                                           SourcePath("tests/chaos/pace.py").string(),
                                           pacing_file_.string(), ProgramPath("fairsweep-trainer")),
                          0777));
  cluster.server().Signal(SIGTERM);
  AwaitEnd(cluster.server());
  for (size_t i = 0; i < servers_.size(); ++i) servers_[i].name = absl::StrCat("server-", i);
  for (size_t i = 0; i < workers_.size(); ++i) workers_[i].name = absl::StrCat("worker-", i);
  Heal();
}

std::string Fleet::addresses(size_t first) const {
  return absl::StrCat(proxies_[first % 2].address(), ",", proxies_[(first + 1) % 2].address());
}

bool Fleet::Strike(Member& member, int signal) {
  if (member.signal != 0 || member.process->Wait(absl::ZeroDuration())) return false;
  member.signal = signal;
  member.process->Signal(signal);
  return true;
}

bool Fleet::SignalTrainer(size_t choice, int signal) {
  const pid_t worker = workers_[choice % workers_.size()].process->pid();
  for (const ProcessEntry& process : Descendants()) {
    if (process.parent == worker && process.name.starts_with("fairsweep-train")) {
      return struck_trainers_.insert(process.pid).second && kill(process.pid, signal) == 0;
    }
  }
  return false;
}

bool Fleet::SignalCommand(size_t choice, int signal) {
  const pid_t worker = workers_[choice % workers_.size()].process->pid();
  const std::vector<ProcessEntry> processes = Descendants();
  for (const ProcessEntry& keeper : processes) {
    if (keeper.parent != worker || keeper.name != "fairsweep-keep") continue;
    const auto command = std::ranges::find(processes, keeper.pid, &ProcessEntry::parent);
    return command != processes.end() && kill(command->pid, signal) == 0;
  }
  return false;
}

bool Fleet::SignalWorker(size_t choice, int signal) {
  return Strike(workers_[choice % workers_.size()], signal);
}

bool Fleet::SignalServer(size_t choice, int signal) {
  const size_t index = choice % servers_.size();
  if (servers_[index].signal != 0) return false;
  // A dead server's port may pass to any program.
  if (signal != SIGSTOP) proxies_[index].SetTarget(0);
  return Strike(servers_[index], signal);
}

bool Fleet::SignalPostgres(int signal) {
  if (std::exchange(postgres_struck_, true)) return false;
  Must(cluster_.postgres().daemon().Stop(signal));
  return true;
}

bool Fleet::CutConnections(size_t choice) { return proxies_[choice % proxies_.size()].Cut() > 0; }

bool Fleet::DropReplies(size_t choice) {
  Proxy& proxy = proxies_[choice % proxies_.size()];
  deaf_proxies_.insert(&proxy);
  return proxy.DropReplies() > 0;
}

bool Fleet::CutDatabaseConnections() {
  return !postgres_struck_ && cluster_.Sql(R"sql(
      SELECT count(*) FILTER (WHERE pg_terminate_backend(pid)) FROM pg_stat_activity
      WHERE backend_type = 'client backend' AND pid <> pg_backend_pid())sql") != "0";
}

bool Fleet::Member::Recover() {
  if (!process) return true;
  const int cause = std::exchange(signal, 0);
  const bool was_ended = cause == SIGKILL || cause == SIGTERM;
  const std::optional<ExitStatus> exit =
      was_ended ? AwaitEnd(*process) : process->Wait(absl::ZeroDuration());
  if (exit && cause != SIGKILL && (cause != SIGTERM || !exit->ok())) {
    Must(absl::InternalError(absl::StrCat(name, " ", exit->Describe())));
  }
  return was_ended;
}

void Fleet::Heal() {
  if (std::exchange(postgres_struck_, false)) Must(cluster_.postgres().Start());
  for (Proxy* proxy : std::exchange(deaf_proxies_, {})) proxy->Cut();
  for (const ProcessEntry& process : Descendants()) {
    if (process.parent == getpid() || struck_trainers_.contains(process.pid)) {
      kill(process.pid, SIGCONT);
    }
  }
  struck_trainers_.clear();
  for (size_t i = 0; i < servers_.size(); ++i) {
    if (servers_[i].Recover()) StartServer(i);
  }
  for (size_t i = 0; i < workers_.size(); ++i) {
    if (workers_[i].Recover()) LaunchWorker(i);
  }
  for (const Member& worker : workers_) AwaitReady(worker);
}

void Fleet::StopPacing() const { remove(pacing_file_); }

void Fleet::Stop() {
  for (Member& worker : workers_) Strike(worker, SIGTERM);
  for (Member& worker : workers_) worker.Recover();
  for (size_t i = 0; i < servers_.size(); ++i) SignalServer(i, SIGTERM);
  for (Member& server : servers_) server.Recover();
}

void Fleet::Launch(Member& member, std::string_view program, const Arguments& flags) const {
  const std::filesystem::path ready_file = cluster_.folder().path() / member.name;
  remove(ready_file);
  Command command = cluster_.Cli(flags);
  command.arguments[0] = ProgramPath(program);
  command.arguments.insert(command.arguments.end(), {"--ready-file", ready_file});
  command.out = command.err = logs_ / (member.name + ".log");
  member.process = Must(Process::Start(command));
}

std::string Fleet::AwaitReady(const Member& member) const {
  const std::filesystem::path ready_file = cluster_.folder().path() / member.name;
  Await([&] { return exists(ready_file) || member.process->Wait(absl::ZeroDuration()); });
  return nlohmann::json::parse(Must(ReadFile(ready_file)))["address"];
}

void Fleet::StartServer(size_t index) {
  Launch(servers_[index], "fairsweep-server",
         {"--database", cluster_.postgres().ConnectionString(), "--listen", "127.0.0.1:0",
          "--lease", absl::FormatDuration(kLease), "--retries", "1000", "--lease-retries", "1000",
          "--blob-grace", "10s"});
  const std::string address = AwaitReady(servers_[index]);
  proxies_[index].SetTarget(Must(Address::Parse(address)).port);
  connection_.emplace(address, cluster_.token());
}

void Fleet::LaunchWorker(size_t index) {
  // The last worker is a machine that comes back with an empty disk.
  const std::string cache = index + 1 == workers_.size() ? RandomId() : absl::StrCat(index);
  Launch(workers_[index], "fairsweep-worker",
         {"--server", addresses(index), "--name", workers_[index].name, "--device", "cpu",
          "--slots", "1", "--trainer", trainer_, "--cache", "cache-" + cache, "--checkpoint-every",
          kCheckpointIntervals[index], "--allow-commands"});
}

}  // namespace fairsweep
