#include <string>

#include "worker/trainer/models/bases.h"

namespace fairsweep::trainer {
namespace {

class Decoder final : public Looped {
 public:
  using Looped::Looped;

 protected:
  Product ProductOf(const Scope& block, const at::Tensor& /*embeddings*/) const override {
    return [&block](const std::string& matrix, const at::Tensor& x, const at::Tensor& residual,
                    int64_t /*loop*/) { return block.Linear(matrix, x, residual); };
  }
};

}  // namespace

std::unique_ptr<Model> MakeDecoder(const Options& options, const Weights& weights) {
  return std::make_unique<Decoder>(options, weights);
}

}  // namespace fairsweep::trainer
