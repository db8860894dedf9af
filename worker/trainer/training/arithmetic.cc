#include "worker/trainer/training/arithmetic.h"

#include <ATen/Context.h>
#include <ATen/Parallel.h>
#include <ATen/autocast_mode.h>

namespace fairsweep::trainer {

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
