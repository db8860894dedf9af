// The global state of LibTorch that decides how it computes.
#pragma once

#include <c10/core/Device.h>

namespace fairsweep::trainer {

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
