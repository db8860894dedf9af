#include "worker/trainer/gpu/runtime.h"

namespace fairsweep::trainer::gpu {

std::string Obstacle() { return ""; }

void Enter(c10::Device /*device*/) {}

int64_t FreeBytes() { return 0; }

int64_t TotalBytes() { return 0; }

void ReleaseMemory() noexcept {}

Work Capture(const Work& /*work*/) {
  throw CaptureError("this trainer was built without CUDA's headers");
}

}  // namespace fairsweep::trainer::gpu
