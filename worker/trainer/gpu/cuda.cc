#include <ATen/Context.h>
#include <ATen/cuda/CUDAGraph.h>
#include <c10/cuda/CUDACachingAllocator.h>
#include <c10/cuda/CUDAException.h>
#include <c10/cuda/CUDAFunctions.h>
#include <c10/cuda/CUDAStream.h>
#include <cuda_runtime_api.h>

#include <list>
#include <memory>
#include <optional>
#include <utility>

#include "worker/trainer/gpu/runtime.h"

namespace fairsweep::trainer::gpu {
namespace {

namespace allocator = c10::cuda::CUDACachingAllocator;

// CUDA keeps a failure for the next check to find, and that would blame an innocent kernel.
void ForgetLastError() { static_cast<void>(cudaGetLastError()); }

std::pair<int64_t, int64_t> FreeAndTotalBytes() {
  size_t free = 0;
  size_t total = 0;
  C10_CUDA_CHECK(cudaMemGetInfo(&free, &total));
  return {free, total};
}

// The first line of what `work` throws, if it does.
std::optional<std::string> FailureOf(const Work& work) {
  try {
    work();
    return std::nullopt;
  } catch (const std::exception& error) {
    ForgetLastError();
    const std::string what = error.what();
    return what.substr(0, what.find('\n'));
  }
}

// LibTorch then throws before it waits for the GPU, which leaves the capture sound enough to end.
std::optional<std::string> FailureWithoutWaiting(const Work& work) {
  c10::cuda::warning_state().set_sync_debug_mode(c10::cuda::SyncDebugMode::L_ERROR);
  std::optional<std::string> failure = FailureOf(work);
  c10::cuda::warning_state().set_sync_debug_mode(c10::cuda::SyncDebugMode::L_DISABLED);
  return failure;
}

// A capture that CUDA gave up on leaves the allocator serving its pool.
void Abandon(std::shared_ptr<at::cuda::CUDAGraph> graph, c10::MempoolId_t pool) {
  // This throws if LibTorch got as far as doing it, and the pool must be released even then.
  FailureOf([&] { allocator::endAllocateToPool(c10::cuda::current_device(), pool); });
  FailureOf([&] { allocator::releasePool(c10::cuda::current_device(), pool); });
  // Other parts of LibTorch may still point to it, so it is never destroyed.
  static auto* const kAbandoned = new std::list<std::shared_ptr<at::cuda::CUDAGraph>>;
  kAbandoned->push_back(std::move(graph));
}

}  // namespace

std::string Obstacle() {
  int count = 0;
  const cudaError_t status = cudaGetDeviceCount(&count);
  if (status == cudaSuccess) return "";
  int driver = 0;
  const bool has_driver = cudaDriverGetVersion(&driver) == cudaSuccess && driver > 0;
  ForgetLastError();
  // CUDA would call a missing driver too old.
  return has_driver ? cudaGetErrorString(status) : "no NVIDIA driver is installed";
}

void Enter(c10::Device device) {
  if (!device.is_cuda()) return;
  at::globalContext().lazyInitDevice(c10::kCUDA);
  c10::cuda::set_device(device.index());
  // Later runs keep the stream, since each new one would cost another cuBLAS workspace.
  if (c10::cuda::getCurrentCUDAStream() == c10::cuda::getDefaultCUDAStream()) {
    c10::cuda::device_synchronize();
    c10::cuda::setCurrentCUDAStream(c10::cuda::getStreamFromPool());
  }
}

int64_t FreeBytes() { return FreeAndTotalBytes().first; }

int64_t TotalBytes() { return FreeAndTotalBytes().second; }

void ReleaseMemory() noexcept {
  // A GPU that fails here has failed the run already, or will fail the next.
  FailureOf([] { allocator::emptyCache(); });
}

Work Capture(const Work& work) {
  // A graph allocates from a pool of its own, so what the warm-up left cached is of no use to it.
  c10::cuda::device_synchronize();
  ReleaseMemory();

  auto graph = std::make_shared<at::cuda::CUDAGraph>();
  const c10::MempoolId_t pool = at::cuda::graph_pool_handle();
  std::optional<std::string> of_work;
  const std::optional<std::string> of_capture = FailureOf([&] {
    graph->capture_begin(pool);
    of_work = FailureWithoutWaiting(work);
    graph->capture_end();
  });
  if (!of_work && !of_capture) return [graph] { graph->replay(); };
  if (of_capture) Abandon(std::move(graph), pool);
  throw CaptureError(of_work ? *of_work : *of_capture);
}

}  // namespace fairsweep::trainer::gpu
