#include "worker/daemon/devices.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/process/process.h"
#include "common/rpc/protocol.h"
#include "worker/daemon/trainer.h"

namespace fairsweep {
namespace {

std::optional<TrainerDescription> ParseDescription(std::string_view line) {
  try {
    const nlohmann::json json = nlohmann::json::parse(line);
    TrainerDescription description = {.numerics_version = json.at("numerics_version")};
    for (const nlohmann::json& device : json.at("devices")) {
      description.devices.push_back({.id = device.at("device"), .name = device.at("name")});
    }
    return description;
  } catch (const nlohmann::json::exception&) {
    return std::nullopt;
  }
}

}  // namespace

absl::StatusOr<TrainerDescription> DescribeTrainer(const std::filesystem::path& trainer) {
  Command command = TrainerCommand(trainer);
  command.arguments.emplace_back("--describe");
  ASSIGN_OR_RETURN(const ProcessResult result, RunToCompletion(command));
  if (result.status.ok()) {
    // Libraries print banners and warnings of their own.
    for (const std::string_view line : absl::StrSplit(result.out, '\n')) {
      if (auto description = ParseDescription(line)) return *std::move(description);
    }
  }
  const std::string output = ToStorableText(result.out + result.err, kMaxErrorBytes);
  return absl::FailedPreconditionError(absl::StripTrailingAsciiWhitespace(
      absl::StrCat(trainer.string(), " --describe ", result.status.Describe(),
                   " and gave no description\n", output)));
}

absl::StatusOr<std::vector<TrainerDevice>> PlanSlots(std::span<const TrainerDevice> devices,
                                                     std::string_view wanted,
                                                     std::optional<int> slots_per_device,
                                                     int cores) {
  const auto is_gpu = [](const TrainerDevice& device) { return device.kind() == "cuda"; };
  if (wanted == "auto") wanted = std::ranges::any_of(devices, is_gpu) ? "cuda" : "cpu";
  std::vector<TrainerDevice> slots;
  std::vector<std::string> ids;
  for (const TrainerDevice& device : devices) {
    ids.push_back(device.id);
    if (device.id != wanted && device.kind() != wanted) continue;
    slots.insert(slots.end(), slots_per_device.value_or(is_gpu(device) ? 1 : cores), device);
  }
  if (slots.empty()) {
    return absl::InvalidArgumentError(absl::StrCat("the trainer has no device ", Quote(wanted),
                                                   " here; it has ", absl::StrJoin(ids, ", ")));
  }
  return slots;
}

}  // namespace fairsweep
