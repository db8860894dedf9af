fairsweep_library(trainer_kernels)
set_target_properties(trainer_kernels PROPERTIES UNITY_BUILD OFF)  # kernels.cc includes itself.
find_package(hwy 1.3 CONFIG QUIET)
if(hwy_FOUND)
  target_link_libraries(trainer_kernels PRIVATE hwy::hwy)
  target_compile_definitions(trainer_kernels PRIVATE FAIRSWEEP_HAS_HIGHWAY)
else()
  message(WARNING "Highway was not found, so a CPU will train with plain LibTorch, several times slower")
endif()
