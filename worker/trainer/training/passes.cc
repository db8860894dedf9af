#include "worker/trainer/training/passes.h"

#include <malloc.h>

#include <algorithm>
#include <iomanip>
#include <sstream>
#include <stdexcept>

#include "worker/trainer/gpu/runtime.h"
#include "worker/trainer/system/memory.h"

namespace fairsweep::trainer {
namespace {

// In one activation. A CPU wants enough to hide the cost of a call, and few enough that a pass
// stays in its last cache. A GPU wants few, large calls.
int64_t Elements(bool on_cpu) { return int64_t{1} << (on_cpu ? 18 : 22); }

// `width`, unless a hidden layer is over four times as wide, as its bias shows.
int64_t Channels(const Run& run, const Manifest& manifest) {
  int64_t channels = IntegerOption(run.options, "width");
  for (const ParameterSpec& spec : manifest.parameters) {
    if (spec.role == ParameterRole::kBias) channels = std::max(channels, spec.ElementCount() / 4);
  }
  return channels;
}

int64_t TokensInPass(const Run& run, int64_t channels, bool on_cpu) {
  // In a narrow model it is a classifier's scores, or a language model's logits, that fill memory.
  if (run.classifies()) return Elements(on_cpu) / std::max(channels, run.recipe.context / 2);
  const int64_t vocabulary = run.data.vocabulary;
  int64_t tokens = Elements(on_cpu) / std::max(channels, vocabulary / 4);
  // Each kernel then finds what the last one wrote in the second cache.
  if (on_cpu) tokens = std::min<int64_t>(tokens, 1024);
  // Each pass reads all of the head and writes all of its gradient. With a large vocabulary that
  // would outweigh the products of a few tokens.
  return std::max(tokens, std::min(2 * IntegerOption(run.options, "width"), vocabulary / 64));
}

// As many of a language model's as take about an eighth of a GPU, which leaves room for other
// slots.
int64_t TokensThatFit(const Run& run, int64_t channels, int64_t gpu_bytes) {
  if (run.classifies()) return 0;
  const auto count = [&](const char* option, int64_t otherwise) {
    return run.options.contains(option) ? IntegerOption(run.options, option) : otherwise;
  };
  // A block keeps some twenty activations for the backward pass, and the head three sets of logits.
  const int64_t blocks = count("layers", 8) * count("loops", 1);
  const int64_t floats =
      20 * blocks * std::max(channels, run.recipe.context / 4) + 3 * run.data.vocabulary;
  constexpr int64_t kPlenty = 65'536;
  return std::min(kPlenty, gpu_bytes / 8 / (floats * int64_t{sizeof(float)}));
}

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

PassSizer::PassSizer(const Run& run, const Manifest& manifest, c10::Device device)
    : PassSizer(run, manifest, device.is_cpu(), device.is_cpu() ? 0 : gpu::TotalBytes()) {}

PassSizer::PassSizer(const Run& run, const Manifest& manifest, bool on_cpu, int64_t gpu_bytes)
    : context_(run.recipe.context),
      tokens_(std::max(TokensInPass(run, Channels(run, manifest), on_cpu),
                       TokensThatFit(run, Channels(run, manifest), gpu_bytes))),
      cheap_padding_(on_cpu ? 256 : 4096) {}

int64_t PassSizer::SafeSize() const { return std::max<int64_t>(1, tokens_ / context_); }

size_t PassSizer::NextSize(std::span<const Sequence> rest) const {
  const int64_t longest = std::ssize(rest.front().tokens);
  const int64_t most = std::clamp<int64_t>(tokens_ / longest, 1, std::ssize(rest));
  // Stop early if a pass of their own would spare the remaining sequences enough padding.
  int64_t size = most;
  int64_t best = cheap_padding_;
  for (int64_t cut = 1; cut < most; ++cut) {
    const int64_t spared = (longest - std::ssize(rest[cut].tokens)) * (most - cut);
    if (spared > best) {
      best = spared;
      size = cut;
    }
  }
  return size;
}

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
