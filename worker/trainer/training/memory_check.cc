#include "worker/trainer/training/memory_check.h"

#include <malloc.h>

#include <algorithm>
#include <iomanip>
#include <sstream>
#include <stdexcept>

#include "worker/trainer/data/dataset.h"
#include "worker/trainer/system/memory.h"

namespace fairsweep::trainer {
namespace {

double LeastBytes(const Run& run, const Manifest& manifest, c10::Device device) {
  const double buffer = static_cast<double>(manifest.ParameterCount()) * sizeof(float);
  // Each sequence has its tokens and its targets, and an example may be as short as one of each.
  const int64_t length = run.classifies() ? 1 : run.recipe.context;
  const double batch = static_cast<double>(run.recipe.batch) *
                       static_cast<double>(sizeof(Sequence) + 2 * length * sizeof(int64_t));
  if (!device.is_cpu()) return std::max(buffer, batch);
  // The values, the gradients, two moments, and any quantized copy. The gradients' norm takes one
  // more, once the batch is gone.
  const int buffers = run.recipe.precision == Precision::kTernary ? 5 : 4;
  return buffers * buffer + std::max(buffer, batch);
}

}  // namespace

void CheckMemory(const Run& run, const Manifest& manifest, c10::Device device) {
  const double needed = LeastBytes(run, manifest, device);
  if (needed <= AvailableMemory().bytes) return;
#ifdef __GLIBC__
  malloc_trim(0);  // What an earlier run freed must not count against this one.
#endif
  const MemoryLimit available = AvailableMemory();
  if (needed <= available.bytes) return;

  constexpr double kGibibyte = 1 << 30;
  std::ostringstream cause;
  cause << std::fixed << std::setprecision(2) << "out of memory: training "
        << manifest.ParameterCount() << " parameters on batches of "
        << run.recipe.batch * run.recipe.context << " tokens takes at least " << needed / kGibibyte
        << " GiB, and " << available.source << " is " << available.bytes / kGibibyte << " GiB";
  throw std::runtime_error(cause.str());
}

}  // namespace fairsweep::trainer
