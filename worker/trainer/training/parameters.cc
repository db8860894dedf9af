#include "worker/trainer/training/parameters.h"

#include <ATen/ops/zeros.h>
#include <ATen/ops/zeros_like.h>

#include <span>

#include "worker/trainer/data/random_stream.h"
#include "worker/trainer/ops/ops.h"

namespace fairsweep::trainer {
namespace {

// Every parameter starts on a 64-byte line, as a tensor of its own would. BLAS libraries pick
// their kernels, and with them their speed and rounding, by alignment.
int64_t PaddedSize(const ParameterSpec& spec) {
  constexpr int64_t kLine = 64 / sizeof(float);
  return (spec.ElementCount() + kLine - 1) / kLine * kLine;
}

double Draw(const Distribution& distribution, const RandomStream& stream, uint64_t index) {
  switch (distribution.kind) {
    case Distribution::Kind::kNormal:
      return distribution.scale * stream.Normal(index);
    case Distribution::Kind::kUniform:
      return distribution.scale * (2 * stream.Uniform(index) - 1);
    case Distribution::Kind::kConstant:
      break;
  }
  return distribution.scale;
}

at::Tensor InitialValues(const Manifest& manifest, uint64_t seed) {
  int64_t size = 0;
  for (const ParameterSpec& spec : manifest.parameters) size += PaddedSize(spec);
  at::Tensor values = at::zeros({size}, at::kFloat);
  const TensorViews views = ByName(manifest, values);
  for (const ParameterSpec& spec : manifest.parameters) {
    const RandomStream stream = RandomStream(seed).Fork("weights").Fork(spec.name);
    const std::span<float> part = views.at(spec.name).values;
    for (size_t i = 0; i < part.size(); ++i) {
      part[i] = static_cast<float>(Draw(spec.initial, stream, i));
    }
  }
  return values;
}

}  // namespace

Parameters::Parameters(const Manifest& manifest, uint64_t seed, at::Device device)
    : values_(InitialValues(manifest, seed).to(device)),
      published_(values_.clone()),
      gradients_(at::zeros_like(values_)) {
  int64_t offset = 0;
  for (const ParameterSpec& spec : manifest.parameters) {
    const auto within = [&](const at::Tensor& buffer) {
      return buffer.narrow(0, offset, spec.ElementCount()).view(spec.shape);
    };
    at::Tensor weight = within(published_).detach().requires_grad_();
    weight.mutable_grad() = within(gradients_);  // Autograd adds to an existing gradient in place.
    weights_.emplace(spec.name, std::move(weight));
    if (spec.ternary) quantizable_.push_back(within(published_));
    offset += PaddedSize(spec);
  }
}

void Parameters::Publish(bool ternary) {
  published_.copy_(values_);
  if (!ternary) return;
  for (const at::Tensor& weight : quantizable_) weight.copy_(ops::Ternarize(weight));
}

TensorViews ByName(const Manifest& manifest, const at::Tensor& buffer) {
  TensorViews views;
  std::span<float> rest(buffer.data_ptr<float>(), buffer.numel());
  for (const ParameterSpec& spec : manifest.parameters) {
    views[spec.name] = {spec.shape, rest.first(spec.ElementCount())};
    rest = rest.subspan(PaddedSize(spec));
  }
  return views;
}

}  // namespace fairsweep::trainer
