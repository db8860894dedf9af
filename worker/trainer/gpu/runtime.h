// All that the trainer cannot do without CUDA's headers. A build has cuda.cc if it has those and
// a LibTorch with CUDA, and otherwise no_cuda.cc.
#pragma once

#include <c10/core/Device.h>

#include <cstdint>
#include <functional>
#include <stdexcept>
#include <string>

namespace fairsweep::trainer::gpu {

// Why a build with CUDA finds no GPU. Empty if it finds one, and in any other build.
std::string Obstacle();

// Makes `device` this thread's GPU, with a stream that can be captured. Call it before putting any
// tensor there: with all work on that one stream, none needs to wait for another. A CPU is left be.
void Enter(c10::Device device);

// Of the GPU that was entered; 0 if that is unknown.
int64_t FreeBytes();
int64_t TotalBytes();

// Gives the memory that no tensor holds back to the driver, for the GPU's other processes.
void ReleaseMemory() noexcept;

struct CaptureError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

using Work = std::function<void()>;

// Records the kernels that `work` launches, without running them, and returns what launches them
// all again, on the same addresses. `work` must have run before, for libraries to set themselves
// up. Throws CaptureError, with every tensor as it was, if `work` throws or waits for the GPU.
Work Capture(const Work& work);

}  // namespace fairsweep::trainer::gpu
