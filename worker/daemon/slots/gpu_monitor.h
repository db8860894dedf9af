#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "worker/daemon/slots/devices.h"

namespace fairsweep {

// What NVML does not tell is left out, such as the utilization of a MIG instance.
struct GpuReading {
  // As in TrainerDevice.
  std::string id;
  // From 0 to 1.
  std::optional<double> utilization;
  std::optional<double> used_bytes;
  std::optional<double> total_bytes;
};

// Reads a worker's GPUs through NVML. The NVIDIA driver's libraries are loaded at run time, and
// stay loaded. Thread-safe.
class GpuMonitor {
 public:
  // One that watches no GPU.
  GpuMonitor() = default;

  // For the GPUs among `slots`. With none it loads nothing, and cannot fail.
  static absl::StatusOr<GpuMonitor> Open(std::span<const TrainerDevice> slots);

  std::vector<GpuReading> Read() const;

 private:
  struct Gpu {
    std::string id;
    void* handle = nullptr;
  };

  void* nvml_ = nullptr;
  std::vector<Gpu> gpus_;
};

}  // namespace fairsweep
