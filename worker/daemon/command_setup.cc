#include "worker/daemon/command_setup.h"

#include <array>
#include <map>
#include <system_error>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "common/base/files.h"
#include "common/base/folders.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/process/environment.h"
#include "common/process/search_paths.h"
#include "common/rpc/protocol.h"
#include "worker/daemon/devices.h"
#include "worker/daemon/json_text.h"

namespace fairsweep {
namespace {

namespace fs = std::filesystem;
using OrderedJson = nlohmann::ordered_json;

constexpr std::array kThreadCounts = {"OMP_NUM_THREADS", "MKL_NUM_THREADS", "OPENBLAS_NUM_THREADS",
                                      "NUMEXPR_NUM_THREADS", "RAYON_NUM_THREADS"};

// Copies, since the command may change them. Only files and folders are made, so with no ".." a
// path cannot lead out.
absl::Status Unpack(const OrderedJson& files, const fs::path& work, const DataCache& cache,
                    const std::stop_token& stop) {
  RETURN_IF_ERROR(CreateFolders(work));
  for (const auto& [path, file] : files.items()) {
    if (!IsCheckpointPath(path)) {
      return absl::InvalidArgumentError(Quote(path) + " is not a plain path within its folder");
    }
    ASSIGN_OR_RETURN(const fs::path source, cache.Fetch(file.value("sha256", ""), stop));
    const fs::path target = work / path;
    const fs::perms mode = file.value("executable", false)
                               ? fs::perms::owner_all
                               : fs::perms::owner_read | fs::perms::owner_write;
    RETURN_IF_ERROR(CreateFolders(target.parent_path()));
    std::error_code error;
    copy_file(source, target, error);
    if (!error) permissions(target, mode, error);
    if (error) return absl::ErrnoToStatus(error.value(), "cannot write " + Quote(path));
  }
  return absl::OkStatus();
}

// The architecture's options and the recipe's settings.
OrderedJson SettingsOf(const OrderedJson& run) {
  OrderedJson settings = run.value("recipe", OrderedJson::object());
  settings.update(run.value("options", OrderedJson::object()));
  return settings;
}

absl::StatusOr<std::vector<std::string>> FillPlaceholders(const OrderedJson& run) {
  OrderedJson values = SettingsOf(run);
  for (const char* name : {"seed", "device"}) values[name] = run.value(name, OrderedJson());
  for (const char* name : {"train", "valid", "test"}) {
    const OrderedJson::json_pointer path(absl::StrCat("/data/", name, "/path"));
    if (run.contains(path)) values[name] = run.at(path);
  }
  std::map<std::string, std::string> placeholders;
  for (const auto& [name, value] : values.items()) {
    placeholders["{" + name + "}"] = value.is_string() ? value.get<std::string>() : JsonText(value);
  }
  std::vector<std::string> arguments = run.at("command");
  if (arguments.empty()) return absl::InvalidArgumentError("its command is empty");
  for (std::string& argument : arguments) absl::StrReplaceAll(placeholders, &argument);
  return arguments;
}

// Throws if `run` has not the shape that the planner gives it.
absl::StatusOr<Command> SetUp(OrderedJson& run, const AttemptFolder& folder, const DataCache& cache,
                              const CommandConfig& config, const std::stop_token& stop) {
  RETURN_IF_ERROR(Unpack(run.value("files", OrderedJson::object()), folder.work(), cache, stop));

  Command command = {.folder = folder.work()};
  auto& environment = command.environment;
  if (!config.search_paths.empty()) {
    environment = LoadSearchPaths(config.search_paths, run.value("sweep", ""));
  }
  const std::string device = run.at("device");
  environment["CUDA_VISIBLE_DEVICES"] = VisibleDevices(device, GetVariable("CUDA_VISIBLE_DEVICES"));
  run["device"] = device.substr(0, device.find(':'));  // It is the only one that the command sees.
  // The others would override OpenMP's, which is the one that people set.
  for (const char* name : kThreadCounts) {
    if (!GetVariable(name) && !GetVariable("OMP_NUM_THREADS")) environment[name] = "1";
  }
  environment["PYTHONUNBUFFERED"] = "1";
  environment["PWD"] = folder.work();
  environment["FAIRSWEEP_RUN"] = folder.run_file();
  environment["FAIRSWEEP_CHECKPOINT_DIR"] = folder.output();
  environment["FAIRSWEEP_RESUME_FROM"] = std::nullopt;
  if (run.at("checkpoints").contains("resume_from")) {
    environment["FAIRSWEEP_RESUME_FROM"] = folder.resume_from();
  }

  ASSIGN_OR_RETURN(command.arguments, FillPlaceholders(run));
  const OrderedJson settings = SettingsOf(run);
  for (const auto& [name, value] : settings.items()) run.emplace(name, OrderedJson(value));
  RETURN_IF_ERROR(WriteFileAtomically(folder.run_file(), JsonText(run, 2) + "\n"));
  return command;
}

}  // namespace

absl::StatusOr<Command> SetUpCommand(OrderedJson run, const AttemptFolder& folder,
                                     const DataCache& cache, const CommandConfig& config,
                                     const std::stop_token& stop) {
  try {
    return SetUp(run, folder, cache, config, stop);
  } catch (const OrderedJson::exception& error) {
    return absl::InvalidArgumentError(absl::StrCat("it is not a command's: ", error.what()));
  }
}

}  // namespace fairsweep
