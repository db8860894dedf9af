// Stands in for both libcuda.so.1 and libnvidia-ml.so.1, on a machine with two GPUs and a MIG
// instance. CUDA shows those that CUDA_VISIBLE_DEVICES names, by index or by the start of a UUID.

#include <unistd.h>

#include <array>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <sstream>
#include <string>
#include <string_view>

namespace {

constexpr int kUninitialized = 1;
constexpr int kNotSupported = 3;
constexpr int kNotFound = 6;
constexpr int kGpuIsLost = 15;
constexpr int kVersionMismatch = 25;

struct Gpu {
  std::string_view uuid;
  uint32_t percent;
  uint64_t used_bytes;
};

constexpr std::array<Gpu, 3> kGpus = {{{"GPU-a0010203-0405-0607-0809-0a0b0c0d0e0f", 10, 1000},
                                       {"GPU-b0f1f2f3-f4f5-f6f7-f8f9-fafbfcfdfeff", 75, 2000},
                                       {"MIG-c0000000-1111-2222-3333-444444444444", 0, 3000}}};

bool has_cuda_started = false;
bool has_nvml_started = false;

// A test says so with a file in the worker's folder.
bool IsLost() { return access("gpus-are-lost", F_OK) == 0; }

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): the names are NVIDIA's.
extern "C" {

int cuInit(unsigned /*flags*/) {
  has_cuda_started = true;
  return 0;
}

int cuDeviceGet(int* device, int index) {
  const char* const visible = std::getenv("CUDA_VISIBLE_DEVICES");
  if (!has_cuda_started || visible == nullptr) return kUninitialized;
  std::istringstream entries(visible);
  std::string entry;
  for (int i = 0; i <= index; ++i) {
    if (!std::getline(entries, entry, ',')) return kNotFound;
  }
  *device = 0;
  for (const Gpu& gpu : kGpus) {
    if (entry == std::to_string(*device) || gpu.uuid.starts_with(entry)) return 0;
    ++*device;
  }
  return kNotFound;
}

int cuDeviceGetUuid_v2(unsigned char* bytes, int device) {
  std::string digits(kGpus.at(device).uuid.substr(4));
  std::erase(digits, '-');
  for (size_t i = 0; i < 16; ++i) bytes[i] = std::stoi(digits.substr(2 * i, 2), nullptr, 16);
  return 0;
}

int nvmlInit_v2() {
  has_nvml_started = true;
  return IsLost() ? kGpuIsLost : 0;
}

int nvmlDeviceGetHandleByUUID(const char* uuid, const Gpu** handle) {
  if (!has_nvml_started) return kUninitialized;
  for (const Gpu& gpu : kGpus) {
    *handle = &gpu;
    if (gpu.uuid == uuid) return 0;
  }
  return kNotFound;
}

int nvmlDeviceGetUtilizationRates(const Gpu* gpu, void* utilization) {
  if (IsLost()) return kGpuIsLost;
  if (gpu->uuid.starts_with("MIG")) return kNotSupported;
  const std::array<uint32_t, 2> gpu_and_memory = {gpu->percent, 99};
  std::memcpy(utilization, gpu_and_memory.data(), sizeof(gpu_and_memory));
  return 0;
}

int nvmlDeviceGetMemoryInfo_v2(const Gpu* gpu, void* memory) {
  if (IsLost()) return kGpuIsLost;
  if (*static_cast<uint32_t*>(memory) != 0x02000028) return kVersionMismatch;
  const std::array<uint64_t, 4> total_reserved_free_used = {80'000'000'000, 7, 8, gpu->used_bytes};
  std::memcpy(static_cast<char*>(memory) + 8, total_reserved_free_used.data(),
              sizeof(total_reserved_free_used));
  return 0;
}

}  // extern "C"
// NOLINTEND(readability-identifier-naming)
