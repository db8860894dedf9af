#include "worker/daemon/slots/gpu_monitor.h"

#include <dlfcn.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "common/base/status_macros.h"

namespace fairsweep {
namespace {

// Laid out as nvmlUtilization_t and nvmlMemory_v2_t are in nvml.h.
struct Utilization {
  uint32_t gpu_percent = 0;
  uint32_t memory_percent = 0;
};
struct Memory {
  uint32_t version = sizeof(Memory) | (2U << 24);
  uint64_t total = 0;
  uint64_t reserved = 0;
  uint64_t free = 0;
  uint64_t used = 0;
};

absl::StatusOr<void*> Load(const char* name) {
  if (void* library = dlopen(name, RTLD_LAZY)) return library;
  return absl::NotFoundError(dlerror());
}

// Both libraries' functions return 0 for success.
template <typename... Arguments>
absl::Status Call(void* library, const char* name, Arguments... arguments) {
  auto* const function = reinterpret_cast<int (*)(Arguments...)>(dlsym(library, name));
  if (function == nullptr) return absl::NotFoundError(absl::StrCat("the driver lacks ", name));
  const int error = function(arguments...);
  if (error == 0) return absl::OkStatus();
  return absl::InternalError(absl::StrCat(name, " gave error ", error));
}

// NVML numbers the GPUs in an order of its own and ignores CUDA_VISIBLE_DEVICES, so only CUDA can
// say which one "cuda:N" is. Asking makes no context, and so takes none of the GPU's memory.
absl::StatusOr<void*> FindHandle(void* cuda, void* nvml, int index) {
  int device = 0;
  RETURN_IF_ERROR(Call(cuda, "cuDeviceGet", &device, index));
  std::array<char, 16> bytes{};
  RETURN_IF_ERROR(Call(cuda, "cuDeviceGetUuid_v2", bytes.data(), device));
  std::string uuid = absl::BytesToHexString(std::string_view(bytes.data(), bytes.size()));
  for (const size_t place : {20, 16, 12, 8}) uuid.insert(place, "-");

  absl::Status found;
  for (const char* prefix : {"GPU-", "MIG-"}) {
    void* handle = nullptr;
    found = Call(nvml, "nvmlDeviceGetHandleByUUID", (prefix + uuid).c_str(), &handle);
    if (found.ok()) return handle;
  }
  return found;
}

}  // namespace

absl::StatusOr<GpuMonitor> GpuMonitor::Open(std::span<const TrainerDevice> slots) {
  GpuMonitor monitor;
  if (std::ranges::none_of(slots, [](const auto& slot) { return GpuIndex(slot.id).has_value(); })) {
    return monitor;
  }
  ASSIGN_OR_RETURN(monitor.nvml_, Load("libnvidia-ml.so.1"));
  RETURN_IF_ERROR(Call(monitor.nvml_, "nvmlInit_v2"));
  ASSIGN_OR_RETURN(void* const cuda, Load("libcuda.so.1"));
  RETURN_IF_ERROR(Call(cuda, "cuInit", 0U));
  for (const TrainerDevice& slot : slots) {
    const std::optional<int> index = GpuIndex(slot.id);
    if (!index || std::ranges::count(monitor.gpus_, slot.id, &Gpu::id) > 0) continue;
    ASSIGN_OR_RETURN(void* const handle, FindHandle(cuda, monitor.nvml_, *index));
    monitor.gpus_.push_back({.id = slot.id, .handle = handle});
  }
  return monitor;
}

std::vector<GpuReading> GpuMonitor::Read() const {
  std::vector<GpuReading> readings;
  for (const Gpu& gpu : gpus_) {
    GpuReading& reading = readings.emplace_back(GpuReading{.id = gpu.id});
    if (Utilization rates; Call(nvml_, "nvmlDeviceGetUtilizationRates", gpu.handle, &rates).ok()) {
      reading.utilization = rates.gpu_percent / 100.0;
    }
    if (Memory memory; Call(nvml_, "nvmlDeviceGetMemoryInfo_v2", gpu.handle, &memory).ok()) {
      reading.used_bytes = static_cast<double>(memory.used);
      reading.total_bytes = static_cast<double>(memory.total);
    }
  }
  return readings;
}

}  // namespace fairsweep
