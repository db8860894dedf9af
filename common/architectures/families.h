// The one list of built-in families, which both registries expand.
#pragma once

#include "common/architectures/family.h"

// X(Name) stands for NameFamily() in this folder and MakeName() in worker/trainer/models/. A family
// that lacks either half fails to link.
#define FAIRSWEEP_FOR_EACH_FAMILY(X) \
  X(Transformer)                     \
  X(Routed)                          \
  X(GatedSsm)                        \
  X(CwNode)                          \
  X(Bert)                            \
  X(Fourier)                         \
  X(Decoder)                         \
  X(Hypersurface)

namespace fairsweep {

#define FAIRSWEEP_DECLARE_FAMILY(Name) Family Name##Family();
FAIRSWEEP_FOR_EACH_FAMILY(FAIRSWEEP_DECLARE_FAMILY)
#undef FAIRSWEEP_DECLARE_FAMILY

}  // namespace fairsweep
