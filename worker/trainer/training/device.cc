#include "worker/trainer/training/device.h"

#include <ATen/Context.h>
#include <ATen/Version.h>
#include <ATen/ops/empty.h>

#include <algorithm>

#include "worker/trainer/gpu/runtime.h"
#include "worker/trainer/ops/fused.h"
#include "worker/trainer/protocol/run.h"
#include "worker/trainer/training/hardware_names.h"

namespace fairsweep::trainer {
namespace {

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

at::Tensor Staged(std::span<const int64_t> values, c10::Device device) {
  at::Tensor staged =
      at::empty({std::ssize(values)}, at::dtype(at::kLong).pinned_memory(device.is_cuda()));
  std::ranges::copy(values, staged.mutable_data_ptr<int64_t>());
  return staged;
}

}  // namespace fairsweep::trainer
