#include "worker/trainer/models/model.h"

#include <stdexcept>

namespace fairsweep::trainer {

std::unique_ptr<Model> MakeModel(const Family& family, const Options& options,
                                 const Weights& weights) {
#define FAIRSWEEP_TRY_FAMILY(Name) \
  if (family.name == Name##Family().name) return Make##Name(options, weights);
  FAIRSWEEP_FOR_EACH_FAMILY(FAIRSWEEP_TRY_FAMILY)
#undef FAIRSWEEP_TRY_FAMILY
  throw std::logic_error("the family " + family.name + " is not in the registry");
}

}  // namespace fairsweep::trainer
