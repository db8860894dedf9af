#include "worker/trainer/kernels/kernels.h"

#ifndef FAIRSWEEP_HAS_HIGHWAY

std::span<const fairsweep::trainer::kernels::KernelSet>
fairsweep::trainer::kernels::SupportedKernelSets() {
  return {};
}

#else

#include <map>
#include <ranges>
#include <vector>

// AVX-512, AVX2 and NEON, beside the processor family's baseline. Others would add little but time
// to compile, or have vectors of no fixed size.
#define HWY_DISABLED_TARGETS                                                                       \
  (HWY_SSSE3 | HWY_SSE4 | HWY_AVX3_DL | HWY_AVX3_ZEN4 | HWY_AVX3_SPR | HWY_AVX10_2 | HWY_ALL_SVE | \
   HWY_NEON_BF16 | HWY_RVV)

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "worker/trainer/kernels/kernels.cc"
#include <hwy/foreach_target.h>

#include "worker/trainer/kernels/activations-inl.h"
#include "worker/trainer/kernels/attention-inl.h"
#include "worker/trainer/kernels/attention_gradient-inl.h"
#include "worker/trainer/kernels/convolution-inl.h"
#include "worker/trainer/kernels/linear-inl.h"
#include "worker/trainer/kernels/mixing-inl.h"
#include "worker/trainer/kernels/norm-inl.h"
#include "worker/trainer/kernels/optimizer-inl.h"
#include "worker/trainer/kernels/recurrence-inl.h"
#include "worker/trainer/kernels/rotary-inl.h"
#include "worker/trainer/kernels/softmax-inl.h"
#include "worker/trainer/kernels/top_k-inl.h"

namespace fairsweep::trainer::kernels::HWY_NAMESPACE {
namespace {

constexpr std::string_view TargetName() {
  if (HWY_TARGET == HWY_AVX3) return "avx512";
  if (HWY_TARGET == HWY_AVX2) return "avx2";
  if (HWY_TARGET == HWY_SSE2) return "sse2";
  return (HWY_TARGET & HWY_ALL_NEON) != 0 ? "neon" : "portable";
}

KernelSet AllKernels() {
  return {.name = TargetName(),
          .linear = Linear,
          .linear_backward = LinearBackward,
          .linear_cross_entropy = LinearCrossEntropy,
          .norm = Normalize,
          .norm_backward = NormalizeBackward,
          .gelu = Gelu,
          .silu_gate = SiluGate,
          .silu_gate_backward = SiluGateBackward,
          .waves = Waves,
          .softmax = Softmax,
          .softmax_backward = SoftmaxBackward,
          .cross_entropy = CrossEntropy,
          .multiply_add = MultiplyAdd,
          .sum_rows = SumRows,
          .add_to_rows = AddToRows,
          .look_up = LookUp,
          .mixture = Mixture,
          .mixture_backward = MixtureBackward,
          .convolution = Convolution,
          .convolution_backward = ConvolutionBackward,
          .circulation = Circulation,
          .circulation_backward = CirculationBackward,
          .recurrence = Recurrence,
          .recurrence_backward = RecurrenceBackward,
          .gated_recurrence = GatedRecurrence,
          .gated_recurrence_backward = GatedRecurrenceBackward,
          .attention = Attention,
          .attention_backward = AttentionBackward,
          .rotate = Rotate,
          .top_k_attention = TopKAttention,
          .top_k_attention_backward = TopKAttentionBackward,
          .sum_of_squares = SumOfSquares,
          .adamw = AdamW};
}

}  // namespace
}  // namespace fairsweep::trainer::kernels::HWY_NAMESPACE

#if HWY_ONCE
namespace fairsweep::trainer::kernels {

std::span<const KernelSet> SupportedKernelSets() {
  static const std::vector<KernelSet> sets = [] {
    std::map<int64_t, KernelSet> supported;  // Highway numbers better targets lower.
#define FAIRSWEEP_ADD_IF_SUPPORTED(target, Namespace) \
  if ((hwy::SupportedTargets() & (target)) != 0) supported[target] = Namespace::AllKernels();
    HWY_VISIT_TARGETS(FAIRSWEEP_ADD_IF_SUPPORTED)
#undef FAIRSWEEP_ADD_IF_SUPPORTED
    const auto in_order = supported | std::views::values;
    return std::vector<KernelSet>(in_order.begin(), in_order.end());
  }();
  return sets;
}

}  // namespace fairsweep::trainer::kernels
#endif  // HWY_ONCE

#endif  // FAIRSWEEP_HAS_HIGHWAY
