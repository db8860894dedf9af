#include "worker/daemon/devices.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "absl/log/log.h"
#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/process/process.h"
#include "common/rpc/protocol.h"
#include "worker/daemon/child_command.h"
#include "worker/daemon/exits.h"

namespace fairsweep {
namespace {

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
