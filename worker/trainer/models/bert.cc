#include "worker/trainer/models/bases.h"

namespace fairsweep::trainer {
namespace {

class Bert final : public Encoder {
 public:
  Bert(const Options& options, const Weights& weights)
      : Encoder(options, weights), heads_(IntegerOption(options, "heads")) {}

 protected:
  at::Tensor Mix(const at::Tensor& x, const at::Tensor& present, const Scope& block,
                 Dropout& dropout) const override {
    const at::Tensor qkv = block.Affine("qkv", x);
    return block.Affine("out", ops::Attention(qkv, heads_, present, dropout.ForAttention(heads_)));
  }

  at::Tensor Pool(const at::Tensor& x, const at::Tensor& /*present*/) const override {
    return x.select(1, 0);
  }

 private:
  int64_t heads_;
};

}  // namespace

std::unique_ptr<Model> MakeBert(const Options& options, const Weights& weights) {
  return std::make_unique<Bert>(options, weights);
}

}  // namespace fairsweep::trainer
