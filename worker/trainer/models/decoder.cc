#include "worker/trainer/models/bases.h"

namespace fairsweep::trainer {

std::unique_ptr<Model> MakeDecoder(const Options& options, const Weights& weights) {
  return std::make_unique<Looped>(options, weights);
}

}  // namespace fairsweep::trainer
