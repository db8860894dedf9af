// Which kernels the process computes with.
#include <algorithm>
#include <span>

#include "worker/trainer/kernels/kernels.h"
#include "worker/trainer/ops/arrays.h"
#include "worker/trainer/ops/fused.h"

namespace fairsweep::trainer::ops {
namespace {

using kernels::KernelSet;
using kernels::SupportedKernelSets;

constexpr std::string_view kPlain = "plain";

// Null for plain.
const KernelSet*& Chosen() {
  static const KernelSet* chosen =
      SupportedKernelSets().empty() ? nullptr : SupportedKernelSets().data();
  return chosen;
}

}  // namespace

const KernelSet& Kernels() { return *Chosen(); }

namespace fused {

std::vector<std::string> KernelNames() {
  std::vector<std::string> names;
  for (const KernelSet& set : SupportedKernelSets()) names.emplace_back(set.name);
  names.emplace_back(kPlain);
  return names;
}

bool ChooseKernels(std::string_view name) {
  const std::span<const KernelSet> sets = SupportedKernelSets();
  const auto found = std::ranges::find(sets, name, &KernelSet::name);
  if (found == sets.end() && name != kPlain) return false;
  Chosen() = found == sets.end() ? nullptr : &*found;
  return true;
}

std::string ChosenKernels() { return std::string(Chosen() == nullptr ? kPlain : Chosen()->name); }

bool Serves(const at::Tensor& x) {
  return Chosen() != nullptr && x.is_cpu() && x.scalar_type() == at::kFloat && x.numel() > 0;
}

}  // namespace fused
}  // namespace fairsweep::trainer::ops
