#include "worker/trainer/models/bases.h"

namespace fairsweep::trainer {
namespace {

class Fourier final : public Encoder {
 public:
  Fourier(const Options& options, const Weights& weights)
      : Encoder(options, weights), context_(weights.at("positions").size(0)) {}

 protected:
  at::Tensor Mix(const at::Tensor& x, const at::Tensor& present, const Scope& block,
                 Dropout& /*dropout*/) const override {
    // Over the batch's own length, an example's spectrum would depend on the longest beside it.
    return ops::SpectralFilter(x, present, block["filter"], /*period=*/context_);
  }

  at::Tensor Pool(const at::Tensor& x, const at::Tensor& present) const override {
    return ops::MeanOverTime(x, present);
  }

 private:
  int64_t context_;
};

}  // namespace

std::unique_ptr<Model> MakeFourier(const Options& options, const Weights& weights) {
  return std::make_unique<Fourier>(options, weights);
}

}  // namespace fairsweep::trainer
