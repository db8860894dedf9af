#include "worker/daemon/slots/devices.h"

#include <sched.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>
#include <thread>
#include <utility>

#include "absl/log/log.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "common/base/files.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/process/environment.h"
#include "common/process/process.h"
#include "common/rpc/protocol.h"
#include "worker/daemon/children/child.h"

namespace fairsweep {
namespace {

namespace fs = std::filesystem;

// v2 has "QUOTA PERIOD" in one file, and v1 has a file for each. "max" and -1 mean no quota.
std::optional<double> QuotaOf(const fs::path& cgroup) {
  std::stringstream text;
  for (const char* file : {"cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us"}) {
    text << ReadFile(cgroup / file).value_or("") << " ";
  }
  double quota = 0;
  double period = 0;
  if (text >> quota >> period && quota > 0 && period > 0) return quota / period;
  return std::nullopt;
}

std::optional<TrainerDescription> ParseDescription(std::string_view line) {
  try {
    const nlohmann::json json = nlohmann::json::parse(line);
    TrainerDescription description = {.numerics_version = json.at("numerics_version")};
    for (const nlohmann::json& device : json.at("devices")) {
      description.devices.push_back({.id = device.at("device"),
                                     .name = device.at("name"),
                                     .no_gpu = device.value("no_gpu", ""),
                                     .kernels = device.value("kernels", "")});
    }
    return description;
  } catch (const nlohmann::json::exception&) {
    return std::nullopt;
  }
}

}  // namespace

std::optional<double> CpuQuota(std::string_view membership, const fs::path& root) {
  std::optional<double> tightest;
  for (const std::string_view line : absl::StrSplit(membership, '\n')) {
    // ID:CONTROLLERS:PATH, with no controllers in v2.
    const std::vector<std::string_view> fields = absl::StrSplit(line, absl::MaxSplits(':', 2));
    if (fields.size() != 3) continue;
    const bool is_v2 = fields[1].empty();
    if (!is_v2 && !absl::StrContains(absl::StrCat(",", fields[1], ","), ",cpu,")) continue;
    // The walk ends at the mount itself, which in a container is the container's own cgroup.
    const fs::path mount = is_v2 ? root : root / "cpu";
    for (fs::path cgroup = fs::path(fields[2]).relative_path();; cgroup = cgroup.parent_path()) {
      const std::optional<double> quota = QuotaOf(mount / cgroup);
      if (quota && (!tightest || *quota < *tightest)) tightest = quota;
      if (cgroup.empty()) break;
    }
  }
  return tightest;
}

int UsableCores() {
  cpu_set_t mask;
  double cores = std::thread::hardware_concurrency();
  if (sched_getaffinity(0, sizeof(mask), &mask) == 0) cores = CPU_COUNT(&mask);
  const auto quota = CpuQuota(ReadFile("/proc/self/cgroup").value_or(""), "/sys/fs/cgroup");
  return std::max(1, static_cast<int>(std::min(cores, quota.value_or(cores))));
}

absl::StatusOr<TrainerDescription> DescribeTrainer(const std::filesystem::path& trainer) {
  Command command = ChildCommand(trainer);
  command.arguments.emplace_back("--describe");
  ASSIGN_OR_RETURN(const ProcessResult result, RunToCompletion(command));
  if (result.status.ok()) {
    // Libraries print banners and warnings of their own.
    for (const std::string_view line : absl::StrSplit(result.out, '\n')) {
      if (auto description = ParseDescription(line)) return *std::move(description);
    }
  }
  const std::string output = ToStorableText(result.out + result.err, kMaxErrorBytes);
  const absl::StatusCode code = EndedByStopSignal(result.status)
                                    ? absl::StatusCode::kCancelled
                                    : absl::StatusCode::kFailedPrecondition;
  return absl::Status(code, absl::StripTrailingAsciiWhitespace(absl::StrCat(
                                trainer.string(), " --describe ", result.status.Describe(),
                                " and gave no description\n", output)));
}

std::vector<TrainerDevice> DevicesForCommands() {
  const std::string about = ReadFile("/proc/cpuinfo").value_or("");
  std::string_view model =
      std::string_view(about).substr(std::min(about.find("model name"), about.size()));
  model = model.substr(0, model.find('\n'));
  std::vector<TrainerDevice> devices = {
      {.id = "cpu",
       .name = std::string(absl::StripAsciiWhitespace(model.substr(model.find(':') + 1)))}};

  Command ask = ChildCommand("nvidia-smi");
  ask.arguments.insert(ask.arguments.end(), {"--query-gpu=name", "--format=csv,noheader"});
  const absl::StatusOr<ProcessResult> listed = RunToCompletion(ask);
  if (!listed.ok() || !listed->status.ok()) return devices;
  const std::vector<std::string> names = absl::StrSplit(listed->out, '\n', absl::SkipWhitespace());
  // Unlike GetVariable, this tells an empty one, which hides every GPU, from none.
  const auto variable = Environment().extract("CUDA_VISIBLE_DEVICES");
  const auto allowed = variable ? std::optional(variable.mapped()) : std::nullopt;
  for (size_t index = 0; index < names.size(); ++index) {
    const std::string id = absl::StrCat("cuda:", index);
    const std::string visible = VisibleDevices(id, allowed);
    if (visible.empty() || visible.starts_with('-')) break;
    size_t place = 0;  // It may be a UUID instead.
    if (!absl::SimpleAtoi(visible, &place) || place >= names.size()) place = index;
    devices.push_back({.id = id, .name = names[place]});
  }
  return devices;
}

absl::StatusOr<std::vector<TrainerDevice>> PlanSlots(std::span<const TrainerDevice> devices,
                                                     std::string_view wanted,
                                                     std::optional<int> slots_per_device,
                                                     int cores) {
  const auto is_gpu = [](const TrainerDevice& device) { return device.kind() == "cuda"; };
  const bool automatic = wanted == "auto";
  if (automatic) wanted = std::ranges::any_of(devices, is_gpu) ? "cuda" : "cpu";
  std::vector<TrainerDevice> slots;
  std::vector<std::string> ids;
  for (const TrainerDevice& device : devices) {
    const bool lacks_gpu = !device.no_gpu.empty();
    LOG_IF(WARNING, automatic && lacks_gpu)
        << "the trainer has no GPU (" << device.no_gpu << "), so the worker falls back to the CPU";
    ids.push_back(lacks_gpu ? absl::StrCat(device.id, " (", device.no_gpu, ")") : device.id);
    if (device.id != wanted && device.kind() != wanted) continue;
    slots.insert(slots.end(), slots_per_device.value_or(is_gpu(device) ? 1 : cores), device);
  }
  if (slots.empty()) {
    return absl::InvalidArgumentError(absl::StrCat("the trainer has no device ", Quote(wanted),
                                                   " here; it has ", absl::StrJoin(ids, ", ")));
  }
  return slots;
}

std::optional<int> GpuIndex(std::string_view device) {
  int index = 0;
  if (absl::ConsumePrefix(&device, "cuda:") && absl::SimpleAtoi(device, &index) && index >= 0) {
    return index;
  }
  return std::nullopt;
}

std::string VisibleDevices(std::string_view device, const std::optional<std::string>& workers) {
  const std::optional<int> index = GpuIndex(device);
  if (!index) return "";
  if (!workers) return absl::StrCat(*index);
  const std::vector<std::string_view> entries = absl::StrSplit(*workers, ',');
  if (*index >= std::ssize(entries)) return "";
  return std::string(absl::StripAsciiWhitespace(entries[*index]));
}

}  // namespace fairsweep
