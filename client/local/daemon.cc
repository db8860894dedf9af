#include "client/local/daemon.h"

#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <fstream>
#include <iterator>
#include <nlohmann/json.hpp>
#include <span>
#include <system_error>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "client/local/folders.h"
#include "client/local/postgres_programs.h"
#include "common/base/crypto.h"
#include "common/base/files.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/process/wait.h"

namespace fairsweep {
namespace {

// Long enough for crash recovery and for migrations.
constexpr absl::Duration kStartTimeout = absl::Minutes(5);
// Outlasts the 25 seconds in which a worker hands its runs back with their checkpoints.
constexpr absl::Duration kStopTimeout = absl::Seconds(35);

// A record has five lines: the pid, the process's birth, a fingerprint of its arguments, and when
// its program was written and where.
constexpr size_t kRecordLines = 5;

std::string WriteTime(const std::filesystem::path& program) {
  std::error_code ignored;
  return absl::StrCat(last_write_time(program, ignored).time_since_epoch().count());
}

// What tells a live process from all others that ever had its pid: the boot, and the clock tick of
// its start. Empty if it has ended.
std::string Birth(pid_t pid) {
  const std::string stat = ReadFile(absl::StrCat("/proc/", pid, "/stat")).value_or("");
  // Fields 3 and up of proc_pid_stat(5). The name before them may hold any character.
  const std::vector<std::string> fields =
      absl::StrSplit(stat.substr(stat.rfind(')') + 1), ' ', absl::SkipEmpty());
  constexpr size_t kState = 0;
  constexpr size_t kThreads = 17;
  constexpr size_t kStartTime = 19;
  if (fields.size() <= kStartTime) return "";
  if (fields[kState] == "X" || (fields[kState] == "Z" && fields[kThreads] == "1")) return "";
  const std::string boot = ReadFile("/proc/sys/kernel/random/boot_id").value_or("");
  return absl::StrCat(absl::StripAsciiWhitespace(boot), " ", fields[kStartTime]);
}

std::string Fingerprint(const std::vector<std::string>& arguments) {
  return Sha256Hex(absl::StrJoin(std::span(arguments).subspan(1), std::string(1, '\0')));
}

std::streamoff FileSize(const std::filesystem::path& path) {
  return std::max<std::streamoff>(std::ifstream(path, std::ios::ate).tellg(), 0);
}

// The last whole lines that were written after `offset`.
std::string LogTail(const std::filesystem::path& log, std::streamoff offset) {
  constexpr std::streamoff kMaxBytes = 2000;
  const std::streamoff start = std::max(offset, FileSize(log) - kMaxBytes);
  std::ifstream file(log);
  file.seekg(start);
  std::string text(std::istreambuf_iterator<char>(file), {});
  text = ToStorableText(absl::StripTrailingAsciiWhitespace(text), kMaxBytes);
  return start > offset ? text.substr(text.find('\n') + 1) : text;
}

}  // namespace

Daemon::Daemon(std::string name, std::filesystem::path folder)
    : name_(std::move(name)), folder_(std::move(folder)) {}

std::vector<std::string> Daemon::ReadRecord() const {
  std::vector<std::string> lines = absl::StrSplit(ReadFile(record_file()).value_or(""), '\n');
  lines.resize(kRecordLines);
  return lines;
}

void Daemon::RemoveRecord() const {
  std::error_code ignored;
  std::filesystem::remove(record_file(), ignored);
}

std::optional<pid_t> Daemon::Pid() const {
  const std::vector<std::string> record = ReadRecord();
  pid_t pid = 0;
  if (!absl::SimpleAtoi(record[0], &pid) || record[1].empty() || record[1] != Birth(pid)) {
    return std::nullopt;
  }
  return pid;
}

bool Daemon::HasCrashed() const { return !ReadRecord()[0].empty() && !Pid(); }

bool Daemon::RunsWith(const std::vector<std::string>& arguments) const {
  return Pid() && ReadRecord()[2] == Fingerprint(arguments);
}

bool Daemon::IsOutdated() const {
  const std::vector<std::string> record = ReadRecord();
  return record[3] != WriteTime(record[4]);
}

absl::Status Daemon::Start(Command command, absl::FunctionRef<bool()> is_ready) const {
  RETURN_IF_ERROR(MakePrivateFolder(folder_));
  command.folder = "/";
  command.in = Stream::kNull;
  command.out = command.err = log_file();
  const std::streamoff old_log_size = FileSize(log_file());
  ASSIGN_OR_RETURN(Process process, Process::Start(command));
  // Recorded before the wait, so that an interruption leaves no process unaccounted for.
  RETURN_IF_ERROR(WriteFileAtomically(
      record_file(),
      absl::StrCat(process.pid(), "\n", Birth(process.pid()), "\n", Fingerprint(command.arguments),
                   "\n", WriteTime(command.arguments[0]), "\n", command.arguments[0], "\n")));

  std::optional<ExitStatus> exit;
  const auto decided = [&] {
    exit = process.Wait(absl::ZeroDuration());
    return exit || is_ready();
  };
  if (PollUntil(decided, kStartTimeout) && !exit) {
    std::move(process).Detach();
    return absl::OkStatus();
  }
  RemoveRecord();
  const bool bad_usage = exit && exit->code == 2;
  return {bad_usage ? absl::StatusCode::kInvalidArgument : absl::StatusCode::kFailedPrecondition,
          absl::StrCat("the local ", name_, " did not start: it ",
                       exit ? exit->Describe() : "took too long", ". The end of ",
                       log_file().string(), ":\n", LogTail(log_file(), old_log_size))};
}

bool Daemon::AwaitReady(absl::FunctionRef<bool()> is_ready) const {
  return PollUntil([&] { return !Pid() || is_ready(); }, kStartTimeout) && Pid();
}

absl::Status Daemon::Stop(int signal) const {
  if (const std::optional<pid_t> pid = Pid()) {
    const auto ended = [&] { return !Pid(); };
    kill(*pid, signal);
    kill(*pid, SIGCONT);  // A suspended process would not act on it.
    if (!PollUntil(ended, kStopTimeout)) kill(*pid, SIGKILL);
    if (!PollUntil(ended, kStopTimeout)) {
      return absl::FailedPreconditionError(
          absl::StrCat("the local ", name_, " (pid ", *pid, ") does not stop"));
    }
    // It is a zombie of ours if this process started it.
    waitpid(*pid, nullptr, WNOHANG);
  }
  RemoveRecord();
  return absl::OkStatus();
}

Service::Service(const std::string& name, const std::filesystem::path& folder)
    : daemon_(name, folder), ready_file_(folder / (name + ".ready")) {}

std::optional<Service::Endpoints> Service::Find() const {
  if (!daemon_.Pid()) return std::nullopt;
  auto ready = nlohmann::json::parse(ReadFile(ready_file_).value_or(""), nullptr,
                                     /*allow_exceptions=*/false);
  if (!ready.is_object() || !ready["address"].is_string() || !ready["metrics_url"].is_string()) {
    return std::nullopt;
  }
  return Endpoints{.address = ready["address"],
                   .metrics_url = ready["metrics_url"],
                   .socket = ready.value("socket", "")};
}

bool Service::AwaitReady() const {
  return daemon_.AwaitReady([this] { return Find().has_value(); });
}

absl::StatusOr<bool> Service::Ensure(std::vector<std::string> arguments) const {
  arguments.insert(arguments.end(), {"--ready-file", ready_file_});
  if (daemon_.RunsWith(arguments) && !daemon_.IsOutdated() && AwaitReady()) return false;
  RETURN_IF_ERROR(Stop());
  // The caller's variables may describe some other server or database.
  Command command = {
      .arguments = std::move(arguments),
      .environment = {{"FAIRSWEEP_SERVER", std::nullopt}, {"FAIRSWEEP_TOKEN", std::nullopt}}};
  DropPostgresVariables(command);
  RETURN_IF_ERROR(daemon_.Start(std::move(command), [this] { return Find().has_value(); }));
  return true;
}

absl::Status Service::Stop() const {
  RETURN_IF_ERROR(daemon_.Stop(SIGTERM));
  std::error_code ignored;
  std::filesystem::remove(ready_file_, ignored);
  return absl::OkStatus();
}

}  // namespace fairsweep
