#include "worker/trainer/training/memory_check.h"

#include <malloc.h>

#include <algorithm>
#include <iomanip>
#include <sstream>
#include <stdexcept>

#include "worker/trainer/data/corpus.h"
#include "worker/trainer/system/memory.h"

namespace fairsweep::trainer {
namespace {

double LeastBytes(const Recipe& recipe, const Manifest& manifest, c10::Device device) {
  const double buffer = static_cast<double>(manifest.ParameterCount()) * sizeof(float);
  // A batch is drawn into a vector, and copied into a tensor.
  const double batch =
      2 * static_cast<double>(recipe.batch * (recipe.context + 1)) * sizeof(Windows::value_type);
  if (!device.is_cpu()) return std::max(buffer, batch);
  // Parameters keeps three buffers and AdamW two. An update takes two more, once the batch is gone.
  return 5 * buffer + std::max(2 * buffer, batch);
}

}  // namespace

void CheckMemory(const Recipe& recipe, const Manifest& manifest, c10::Device device) {
  const double needed = LeastBytes(recipe, manifest, device);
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
        << recipe.batch * recipe.context << " tokens takes at least " << needed / kGibibyte
        << " GiB, and " << available.source << " is " << available.bytes / kGibibyte << " GiB";
  throw std::runtime_error(cause.str());
}

}  // namespace fairsweep::trainer
