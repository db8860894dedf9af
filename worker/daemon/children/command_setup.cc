#include "worker/daemon/children/command_setup.h"

#include <fcntl.h>
#include <linux/fs.h>
#include <sys/ioctl.h>

#include <array>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "absl/log/log.h"
#include "absl/strings/str_cat.h"
#include "common/base/files.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/process/descriptor.h"
#include "common/process/environment.h"
#include "common/rpc/protocol.h"
#include "common/scripts/paths.h"
#include "common/surroundings/private_copy.h"
#include "worker/daemon/children/child.h"
#include "worker/daemon/link/retry.h"
#include "worker/daemon/slots/devices.h"
#include "worker/daemon/slots/ending.h"

namespace fairsweep {
namespace {

namespace fs = std::filesystem;
using OrderedJson = nlohmann::ordered_json;

constexpr std::array kThreadCounts = {"OMP_NUM_THREADS", "MKL_NUM_THREADS", "OPENBLAS_NUM_THREADS",
                                      "NUMEXPR_NUM_THREADS", "RAYON_NUM_THREADS"};

// Some file systems share the blocks until one side writes, which takes no time or space.
bool Clone(const fs::path& source, const fs::path& target) {
  const Descriptor from(open(source.c_str(), O_RDONLY | O_CLOEXEC));
  const Descriptor to(open(target.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
  if (ioctl(to.get(), FICLONE, from.get()) == 0) return true;
  unlink(target.c_str());
  return false;
}

absl::Status CopyForCommand(const fs::path& source, const fs::path& target, fs::perms mode) {
  std::error_code error;
  copy_file(source, target, error);
  if (!error) permissions(target, mode | fs::perms::owner_read | fs::perms::owner_write, error);
  if (!error) return absl::OkStatus();
  return absl::ErrnoToStatus(error.value(), "cannot write " + Quote(target.filename().native()));
}

// Points each "path" at or under `data` to a copy, since the command may change it. A file too
// large for that is a read-only one in the shared folder.
absl::Status CopyData(OrderedJson& data, const AttemptFolder& folder, KeeperRequest& request) {
  if (!data.is_structured()) return absl::OkStatus();
  for (OrderedJson& member : data) RETURN_IF_ERROR(CopyData(member, folder, request));
  if (!data.contains("sha256") || !data.contains("path")) return absl::OkStatus();
  const fs::path source = data["path"].get<std::string>();
  const fs::path copy = folder.inputs() / ("copy-" + source.filename().native());
  std::error_code error;
  if (!exists(copy, error) && !Clone(source, copy)) {
    if (std::cmp_greater(file_size(source, error), kMaxBlobBytes)) {
      request.obeys_permissions = true;
      return absl::OkStatus();
    }
    RETURN_IF_ERROR(CopyForCommand(source, copy, fs::perms::none));
  }
  data["path"] = copy.string();
  return absl::OkStatus();
}

Variables VariablesFor(const Invocation& invocation, const AttemptFolder& folder,
                       const CommandSurroundings& surroundings) {
  Variables variables = invocation.environment;
  variables.insert(surroundings.variables().begin(), surroundings.variables().end());
  // The others would override OpenMP's, which is the one that people set.
  const bool has_thread_count = !variables["OMP_NUM_THREADS"].empty();
  for (const char* name : kThreadCounts) {
    if (!has_thread_count && variables[name].empty()) variables[name] = "1";
  }
  if (const std::string& hooks = surroundings.hooks(); !hooks.empty()) {
    std::string& path = variables["PYTHONPATH"];
    path = path.empty() ? hooks : absl::StrCat(hooks, ":", path);
    variables["FAIRSWEEP_OPENED"] = folder.opened();
  }
  variables["PYTHONUNBUFFERED"] = "1";

  variables["FAIRSWEEP_RUN"] = folder.run_file();
  variables["FAIRSWEEP_CHECKPOINT_DIR"] = folder.output();
  variables.erase("FAIRSWEEP_RESUME_FROM");
  return variables;
}

}  // namespace

CommandSurroundings::CommandSurroundings(const WorkerConfig& config,
                                         const v1::Assignment& assignment,
                                         const nlohmann::json& run, const AttemptFolder& folder,
                                         std::shared_ptr<Pythons> pythons)
    : home_(config.home),
      assignment_(assignment),
      invocation_(Invocation::Of(run)),
      site_{.variables = Environment(),
            .shipped = FolderWithin(folder.work(), run),
            .memos = MemosIn(config.cache),
            .own_folders = home_.path.empty() ? std::vector{config.cache} : home_.folders(),
            .ignore = {assignment.ignore().begin(), assignment.ignore().end()},
            .mentioned_paths = {assignment.mentioned_paths().begin(),
                                assignment.mentioned_paths().end()},
            .has_all_runs = !assignment.local_key().empty(),
            .pythons = std::move(pythons)},
      opened_(folder.opened()) {
  for (const auto& [secret, unset] : ChildCommand("").environment) site_.variables.erase(secret);
}

absl::StatusOr<v1::BeginCommandResponse> CommandSurroundings::Begin(const Connection& connection,
                                                                    const std::string& worker_id,
                                                                    const std::stop_token& stop) {
  v1::BeginCommandRequest request;
  request.set_worker_id(worker_id);
  request.set_attempt_id(assignment_.attempt_id());
  const PrivateCopy copy(home_.copies(), assignment_.local_key());
  if (!assignment_.local_key().empty()) {
    request.set_obstacle(copy.Load(site_, /*only_variables=*/assignment_.is_check()).message());
  }
  if (request.obstacle().empty()) {
    RETURN_IF_ERROR(fingerprinter_.emplace(site_).Add(invocation_));
    *request.mutable_surroundings() = fingerprinter_->found();
    if (site_.has_all_runs) hooks_ = copy.opening_hook_folder();
    if (fingerprinter_->uses_snapshot()) hooks_.insert(0, copy.hook_folder().native() + ":");
  }
  return RetryCall(connection, &v1::WorkerService::Stub::BeginCommand, request, kCallTimeout, stop);
}

void CommandSurroundings::End(v1::AttemptEnding& ending) {
  const v1::Surroundings before = fingerprinter_->found();
  if (const absl::Status noted = fingerprinter_->NoteOpened(opened_); !noted.ok()) {
    LOG(WARNING) << "cannot record the files that a run opened: " << noted.message();
  }
  fingerprinter_->Reset();
  if (fingerprinter_->uses_snapshot() &&
      !PrivateCopy(home_.copies(), assignment_.local_key()).SnapshotHolds()) {
    PrivateCopy::DoWithoutSnapshot(site_);
    fingerprinter_.emplace(site_);
  }
  if (!fingerprinter_->Add(invocation_).ok()) {
    // A job's signal has ended the Python that was being asked, so the result cannot be checked.
    ending = MakeEnding(v1::ATTEMPT_STATE_RELEASED);
    return;
  }
  const v1::Surroundings& after = fingerprinter_->found();
  ending.set_changed(JoinChanges(DescribeChanges(before, after)));
  for (const auto& [name, part] : before.parts()) {
    const auto now = after.parts().find(name);
    if (now != after.parts().end() && now->second.digest() == kAnyDigest &&
        part.digest() != kAnyDigest) {
      ending.add_written_parts(name);
    }
  }
}

// Only files and folders are made, and there is a folder for each "..", so no path leads out.
absl::StatusOr<fs::path> UnpackFiles(const OrderedJson& run, const AttemptFolder& folder,
                                     const DataCache& cache, const std::stop_token& stop) {
  fs::path within = FolderWithin(folder.work(), run);
  RETURN_IF_ERROR(CreateFolders(within));
  const OrderedJson files = run.value("files", OrderedJson::object());
  for (const auto& [path, file] : files.items()) {
    if (!IsShippedPath(path)) {
      return absl::InvalidArgumentError(Quote(path) + " is not a plain path within its folder");
    }
    ASSIGN_OR_RETURN(const fs::path source, cache.Fetch(file.value("sha256", ""), stop));
    const fs::path target = (within / path).lexically_normal();
    RETURN_IF_ERROR(CreateFolders(target.parent_path()));
    RETURN_IF_ERROR(CopyForCommand(
        source, target, file.value("executable", false) ? fs::perms::owner_exec : fs::perms::none));
  }
  return within;
}

absl::StatusOr<KeeperRequest> SetUpCommand(OrderedJson run, const AttemptFolder& folder,
                                           const CommandSurroundings& surroundings) {
  KeeperRequest request = {.writable = surroundings.writable(),
                           .merges_streams = run.contains("read_metrics")};
  if (run.contains("data")) RETURN_IF_ERROR(CopyData(run["data"], folder, request));
  const std::string device = run.at("device");
  run["device"] = device.substr(0, device.find(':'));  // It is the only one that the command sees.
  const Invocation invocation = Invocation::Of(run);

  request.command = {.arguments = invocation.arguments, .folder = FolderWithin(folder.work(), run)};
  auto& environment = request.command.environment;
  for (const auto& [name, value] : Environment()) environment[name] = std::nullopt;
  for (const auto& [name, value] : VariablesFor(invocation, folder, surroundings)) {
    environment[name] = value;
  }
  environment["PWD"] = request.command.folder;
  environment["CUDA_VISIBLE_DEVICES"] = VisibleDevices(device, GetVariable("CUDA_VISIBLE_DEVICES"));
  if (run.at("checkpoints").contains("resume_from")) {
    environment["FAIRSWEEP_RESUME_FROM"] = folder.resume_from();
  }

  for (const auto& [name, value] : invocation.settings.items()) {
    run.emplace(name, OrderedJson(value));
  }
  // It need not outlast a crash, and so need not wait for the disk.
  if (!(std::ofstream(folder.run_file()) << JsonText(run, 2) << '\n' << std::flush)) {
    return absl::ErrnoToStatus(errno, "cannot write " + folder.run_file().string());
  }
  return request;
}

}  // namespace fairsweep
