# Part of the whole build, or a project of its own that needs only LibTorch and nlohmann_json:
#   cmake -S worker/trainer -B DIR -DCMAKE_PREFIX_PATH=<torch.utils.cmake_prefix_path>
if(CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_SOURCE_DIR)
  cmake_minimum_required(VERSION 3.25)
  project(fairsweep-trainer LANGUAGES C CXX)
  include(../../cmake/Targets.cmake)
  include(CTest)
  find_package(nlohmann_json CONFIG REQUIRED)
  add_subdirectory("${FAIRSWEEP_ROOT}/common/architectures" architectures)
endif()

find_package(Threads REQUIRED)
# TorchConfig warns when it finds no libkineto.a, for a list that the `torch` target does not use.
set(kineto_LIBRARY unused)
find_package(Torch 2.10 CONFIG REQUIRED GLOBAL)

# Sources name the operators that they use (ATen/ops/*.h): all of torch/torch.h takes several
# times as long to parse.
fairsweep_precompile(trainer_pch HEADERS <ATen/core/Tensor.h> <map> <span> DEPS torch)

foreach(folder protocol system data checkpoints ops models training program)
  add_subdirectory(${folder})
endforeach()
fairsweep_program(fairsweep-trainer DEPS trainer_program)

if(CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_SOURCE_DIR AND BUILD_TESTING)
  find_package(GTest CONFIG)
  if(GTest_FOUND)
    include(GoogleTest)
    add_subdirectory("${FAIRSWEEP_ROOT}/tests/worker/trainer" tests)
  endif()
endif()
