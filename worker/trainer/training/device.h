#pragma once

#include <ATen/core/Tensor.h>
#include <c10/core/Device.h>

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "worker/trainer/protocol/reporter.h"

namespace fairsweep::trainer {

// Finding a device, holding it for a run, and sending to it.

// The CPU, then each GPU that this build of LibTorch can use.
std::vector<DeviceDescription> DescribeDevices();

// Throws BadInput unless `name` is "cpu", "cuda" or "cuda:N", and is present; or is "auto", which
// is the first GPU, or with none the CPU.
c10::Device FindDevice(const std::string& name);

// Why the trainer has no GPU. Call it only if it has none.
std::string WhyNoGpu();

// A run's hold on its device. It must outlive the run's tensors, whose memory it then gives back
// for a GPU's other slots.
class DeviceScope {
 public:
  explicit DeviceScope(c10::Device device);
  ~DeviceScope();

  DeviceScope(const DeviceScope&) = delete;
  DeviceScope& operator=(const DeviceScope&) = delete;

 private:
  c10::Device device_;
};

// A copy of `values` on the host, from which a non-blocking copy to `device` does not wait. It may
// be dropped before that copy ends.
at::Tensor Staged(std::span<const int64_t> values, at::IntArrayRef sizes, c10::Device device);

// The global state of LibTorch that decides how it computes.

// Makes CPU arithmetic on the calling thread independent of the machine's core count and of the
// environment's thread settings, and flushes denormals to zero.
void PinArithmetic();

// While it lives, this thread's matrix products and attention on `device` run in bf16, if enabled.
// It belongs around a forward pass only, and does not nest.
class AutocastGuard {
 public:
  AutocastGuard(c10::Device device, bool enabled);
  ~AutocastGuard();

  AutocastGuard(const AutocastGuard&) = delete;
  AutocastGuard& operator=(const AutocastGuard&) = delete;

 private:
  c10::DeviceType type_;
};

}  // namespace fairsweep::trainer
