#include "worker/trainer/training/device.h"

#include <ATen/Context.h>
#include <ATen/Parallel.h>
#include <ATen/Version.h>
#include <ATen/autocast_mode.h>

#include "worker/trainer/protocol/run.h"
#include "worker/trainer/training/hardware_names.h"

namespace fairsweep::trainer {
namespace {

int GpuCount() { return at::hasCUDA() ? static_cast<int>(at::getNumGPUs()) : 0; }

std::string GpuDevice(int index) { return "cuda:" + std::to_string(index); }

}  // namespace

std::vector<DeviceDescription> DescribeDevices() {
  std::vector<DeviceDescription> devices = {
      {"cpu", CpuName() + " (" + at::get_cpu_capability() + ")"}};
  for (int i = 0; i < GpuCount(); ++i) devices.push_back({GpuDevice(i), GpuName(i)});
  return devices;
}

c10::Device FindDevice(const std::string& name) {
  if (name == "cpu") return c10::kCPU;
  std::string present = "cpu";
  for (int i = 0; i < GpuCount(); ++i) {
    if (name == GpuDevice(i) || name == "cuda") return {GpuDevice(i)};
    present += ", " + GpuDevice(i);
  }
  throw BadInput("there is no device '" + name + "'; this trainer has " + present);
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
