#include "worker/trainer/models/dropout.h"

#include <ATen/ops/zeros.h>

#include <algorithm>

namespace fairsweep::trainer {

at::Tensor Dropout::Apply(const at::Tensor& x) {
  if (!active()) return x;
  const uint64_t call = calls_++;
  const at::Tensor factors = at::zeros({x.size(0), x.size(1) * x.size(2)}, at::kFloat);
  auto rows = factors.accessor<float, 2>();
  for (int64_t row = 0; row < x.size(0); ++row) {
    const RandomStream stream = input_->noise[row].Fork(call);
    const int64_t elements = std::min(input_->lengths[row], x.size(1)) * x.size(2);
    for (int64_t i = 0; i < elements; ++i) rows[row][i] = Factor(stream, i);
  }
  return x.mul(factors.view(x.sizes()).to(x.device()));
}

at::Tensor Dropout::ForAttention(int64_t heads) {
  if (!active()) return {};
  const uint64_t call = calls_++;
  const at::Tensor& tokens = input_->tokens;
  const at::Tensor factors =
      at::zeros({tokens.size(0), heads, tokens.size(1), tokens.size(1)}, at::kFloat);
  auto rows = factors.accessor<float, 4>();
  for (int64_t row = 0; row < tokens.size(0); ++row) {
    const RandomStream stream = input_->noise[row].Fork(call);
    const int64_t length = input_->lengths[row];
    int64_t index = 0;
    for (int64_t head = 0; head < heads; ++head) {
      for (int64_t query = 0; query < length; ++query) {
        auto keys = rows[row][head][query];
        for (int64_t key = 0; key < length; ++key) keys[key] = Factor(stream, index++);
      }
    }
  }
  return factors.to(tokens.device());
}

float Dropout::Factor(const RandomStream& stream, int64_t index) const {
  return stream.Uniform(index) < rate_ ? 0 : static_cast<float>(1 / (1 - rate_));
}

}  // namespace fairsweep::trainer
