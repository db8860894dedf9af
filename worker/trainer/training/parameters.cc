#include "worker/trainer/training/parameters.h"

#include <ATen/ops/from_blob.h>
#include <ATen/ops/zeros.h>
#include <ATen/ops/zeros_like.h>

#include <span>
#include <stdexcept>
#include <string>

#include "worker/trainer/data/random_stream.h"
#include "worker/trainer/ops/ops.h"

namespace fairsweep::trainer {
namespace {

// Every parameter starts on a 64-byte line, as a tensor of its own would. BLAS libraries pick
// their kernels, and with them their speed and rounding, by alignment.
int64_t PaddedSize(const ParameterSpec& spec) {
  if (spec.frozen) return 0;
  constexpr int64_t kLine = 64 / sizeof(float);
  return (spec.ElementCount() + kLine - 1) / kLine * kLine;
}

double Draw(const Distribution& distribution, const RandomStream& stream, uint64_t index) {
  switch (distribution.kind) {
    case Distribution::Kind::kNormal:
      return distribution.scale * stream.Normal(index);
    case Distribution::Kind::kUniform:
      return distribution.centre + distribution.scale * (2 * stream.Uniform(index) - 1);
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
    if (spec.frozen) continue;
    const RandomStream stream = RandomStream(seed).Fork("weights").Fork(spec.name);
    const std::span<float> part = views.at(spec.name).values;
    for (size_t i = 0; i < part.size(); ++i) {
      part[i] = static_cast<float>(Draw(spec.initial, stream, i));
    }
  }
  return values;
}

at::Tensor FrozenValues(const ParameterSpec& spec, const std::string& path,
                        std::span<const uint8_t> bytes) {
  const size_t expected = spec.ElementCount() * sizeof(float);
  if (bytes.size() != expected) {
    throw BadInput(path + " has " + std::to_string(bytes.size()) + " bytes, and an embedding of " +
                   std::to_string(spec.shape.front()) + " by " + std::to_string(spec.shape.back()) +
                   " in fp32 takes " + std::to_string(expected));
  }
  // LibTorch has no read-only tensors. Nothing writes to one that takes no gradient.
  return at::from_blob(const_cast<uint8_t*>(bytes.data()), spec.shape, at::kFloat);
}

}  // namespace

Parameters::Parameters(const Run& run, const Manifest& manifest, at::Device device)
    : values_(InitialValues(manifest, run.seed).to(device)),
      published_(run.recipe.precision == Precision::kTernary ? values_.clone() : values_),
      gradients_(at::zeros_like(values_)) {
  int64_t offset = 0;
  for (const ParameterSpec& spec : manifest.parameters) {
    if (spec.frozen) {
      const std::string& path = run.data.embedding_path;
      if (!frozen_) frozen_.emplace(path);
      weights_.emplace(spec.name, FrozenValues(spec, path, frozen_->bytes()).to(device));
      continue;
    }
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
  if (published_.is_same(values_)) {
    if (ternary) throw std::logic_error("only a ternary run can quantize its weights");
    return;
  }
  published_.copy_(values_);
  if (!ternary) return;
  for (const at::Tensor& weight : quantizable_) weight.copy_(ops::Ternarize(weight));
}

TensorViews ByName(const Manifest& manifest, const at::Tensor& buffer) {
  TensorViews views;
  std::span<float> rest(buffer.data_ptr<float>(), buffer.numel());
  for (const ParameterSpec& spec : manifest.parameters) {
    if (spec.frozen) continue;
    views[spec.name] = {spec.shape, rest.first(spec.ElementCount())};
    rest = rest.subspan(PaddedSize(spec));
  }
  return views;
}

}  // namespace fairsweep::trainer
