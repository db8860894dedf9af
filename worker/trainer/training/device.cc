#include "worker/trainer/training/device.h"

#include <ATen/Context.h>
#include <ATen/Parallel.h>
#include <ATen/Version.h>
#include <ATen/autocast_mode.h>
#include <ATen/ops/empty.h>
#include <dlfcn.h>

#include <algorithm>
#include <array>
#include <fstream>

#include "worker/trainer/gpu/runtime.h"
#include "worker/trainer/ops/arrays.h"
#include "worker/trainer/ops/fused.h"
#include "worker/trainer/protocol/run.h"

namespace fairsweep::trainer {
namespace {

template <typename... Arguments>
bool CallDriver(void* driver, const char* name, Arguments... arguments) {
  auto* const function = reinterpret_cast<int (*)(Arguments...)>(dlsym(driver, name));
  return function != nullptr && function(arguments...) == 0;
}

std::string CpuName() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    const size_t separator = line.find(": ");
    if (line.starts_with("model name") && separator != std::string::npos) {
      return line.substr(separator + 2);
    }
  }
  return "CPU";
}

std::string GpuName(int index) {
  // LibTorch tells the name only through CUDA's headers. Asking the driver at run time lets one
  // source build with or without them.
  static void* const kDriver = dlopen("libcuda.so.1", RTLD_LAZY);
  int device = 0;
  std::array<char, 256> name{};
  const bool known =
      kDriver != nullptr && CallDriver(kDriver, "cuInit", 0U) &&
      CallDriver(kDriver, "cuDeviceGet", &device, index) &&
      CallDriver(kDriver, "cuDeviceGetName", name.data(), static_cast<int>(name.size()), device);
  return known ? name.data() : "GPU";
}

int GpuCount() { return at::hasCUDA() ? static_cast<int>(at::getNumGPUs()) : 0; }

std::string GpuDevice(int index) { return "cuda:" + std::to_string(index); }

}  // namespace

std::vector<DeviceDescription> DescribeDevices() {
  std::vector<DeviceDescription> devices = {{"cpu",
                                             CpuName() + " (" + at::get_cpu_capability() + ")",
                                             gpu::Obstacle(), ops::fused::ChosenKernels()}};
  for (int i = 0; i < GpuCount(); ++i) devices.push_back({GpuDevice(i), GpuName(i)});
  return devices;
}

c10::Device FindDevice(const std::string& name) {
  if (name == "cpu" || (name == "auto" && GpuCount() == 0)) return c10::kCPU;
  std::string present = "cpu";
  for (int i = 0; i < GpuCount(); ++i) {
    if (name == GpuDevice(i) || name == "cuda" || name == "auto") return {GpuDevice(i)};
    present += ", " + GpuDevice(i);
  }
  if (GpuCount() == 0) present += " (" + WhyNoGpu() + ")";
  throw BadInput("there is no device '" + name + "'; this trainer has " + present);
}

std::string WhyNoGpu() {
  const std::string obstacle = gpu::Obstacle();
  return obstacle.empty() ? "it was built without CUDA" : obstacle;
}

DeviceScope::DeviceScope(c10::Device device) : device_(device) { gpu::Enter(device); }

DeviceScope::~DeviceScope() {
  if (device_.is_cuda()) gpu::ReleaseMemory();
}

at::Tensor Staged(std::span<const int64_t> values, at::IntArrayRef sizes, c10::Device device) {
  at::Tensor staged = device.is_cpu() ? ops::Empty(sizes, at::kLong)
                                      : at::empty(sizes, at::dtype(at::kLong).pinned_memory(true));
  std::ranges::copy(values, staged.mutable_data_ptr<int64_t>());
  return staged;
}

void PinArithmetic() {
  // Threads would split each sum by their number. A machine's other cores go to other slots.
  at::set_num_threads(1);
  // Powers of the recurrence's decay pass through the denormals, which many CPUs handle slowly.
  at::Context::setFlushDenormal(true);
}

AutocastGuard::AutocastGuard(c10::Device device, bool enabled) : type_(device.type()) {
  // The cache knows a weight by its address, and would serve a stale copy after an update.
  at::autocast::set_autocast_cache_enabled(false);
  at::autocast::set_autocast_dtype(type_, at::kBFloat16);
  at::autocast::set_autocast_enabled(type_, enabled);
}

AutocastGuard::~AutocastGuard() { at::autocast::set_autocast_enabled(type_, false); }

}  // namespace fairsweep::trainer
