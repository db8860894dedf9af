#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace fairsweep {

// How many cores this process can keep busy: those of its affinity mask, or fewer under a quota.
int UsableCores();

// The tightest CPU quota, in cores, on a process's cgroups (v1 or v2) and their ancestors.
// `membership` is the content of its /proc/PID/cgroup, and `root` is /sys/fs/cgroup.
std::optional<double> CpuQuota(std::string_view membership, const std::filesystem::path& root);

struct TrainerDevice {
  // "cpu" or "cuda:N".
  std::string id;
  // The processor's model.
  std::string name;
  // With the CPU of a trainer that was built with CUDA: why that finds no GPU.
  std::string no_gpu;
  // As in v1::Device.
  std::string kernels;

  // "cpu" or "cuda".
  std::string kind() const { return id.substr(0, id.find(':')); }
};

struct TrainerDescription {
  int numerics_version = 0;
  std::vector<TrainerDevice> devices;
};

// Runs `trainer --describe`. The daemon links no LibTorch, and only the trainer knows which devices
// its build can use. Cancelled if a stop signal ended it.
absl::StatusOr<TrainerDescription> DescribeTrainer(const std::filesystem::path& trainer);

// For a worker with no trainer: the CPU, and the GPUs that nvidia-smi lists and that it may use.
std::vector<TrainerDevice> DevicesForCommands();

// The device of each slot. `wanted` is "auto", a kind or an id; "auto" is the GPUs if there are
// any, and warns if a trainer with CUDA has none. By default a GPU has one slot, and the CPU has
// `cores`. Errors are InvalidArgument.
absl::StatusOr<std::vector<TrainerDevice>> PlanSlots(std::span<const TrainerDevice> devices,
                                                     std::string_view wanted,
                                                     std::optional<int> slots_per_device,
                                                     int cores);

// The N of "cuda:N", and nothing for "cpu".
std::optional<int> GpuIndex(std::string_view device);

// The CUDA_VISIBLE_DEVICES that leaves a program only `device`, which is "cpu" or "cuda:N" among
// the devices that the worker's own value leaves it.
std::string VisibleDevices(std::string_view device, const std::optional<std::string>& workers);

}  // namespace fairsweep
