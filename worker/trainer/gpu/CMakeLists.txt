# One of two implementations of runtime.h.
if(FAIRSWEEP_TORCH_CUDA)
  add_library(trainer_gpu STATIC cuda.cc)
else()
  add_library(trainer_gpu STATIC no_cuda.cc)
endif()
_fairsweep_configure(trainer_gpu DEPS torch ${FAIRSWEEP_TORCH_CUDA})
