# Part of the whole build, or a project of its own that needs only LibTorch, nlohmann_json and zlib:
#   cmake -S worker/trainer -B DIR -DFAIRSWEEP_PYTHON=<a Python with torch>
#   cmake -S worker/trainer -B DIR -DCMAKE_PREFIX_PATH=<a LibTorch>
if(CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_SOURCE_DIR)
  cmake_minimum_required(VERSION 3.25)
  # The release is written once, in the whole project's file.
  file(STRINGS ../../CMakeLists.txt release REGEX "^project\\(")
  string(REGEX MATCH "[0-9]+(\\.[0-9]+)+" release "${release}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ../../CMakeLists.txt)
  project(fairsweep-trainer VERSION ${release} LANGUAGES C CXX)
  include(../../cmake/Targets.cmake)
  include(CTest)
  find_package(nlohmann_json CONFIG QUIET)
  if(NOT nlohmann_json_FOUND)
    find_path(JSON_INCLUDE nlohmann/json.hpp)
    if(NOT JSON_INCLUDE)
      message(FATAL_ERROR "nlohmann/json.hpp was not found. Install nlohmann_json, or pass "
                          "-DJSON_INCLUDE=DIR with a copy of its headers in DIR/nlohmann.")
    endif()
    add_library(nlohmann_json::nlohmann_json INTERFACE IMPORTED)
    target_include_directories(nlohmann_json::nlohmann_json INTERFACE "${JSON_INCLUDE}")
  endif()
  add_subdirectory("${FAIRSWEEP_ROOT}/common/architectures" architectures)
  add_subdirectory("${FAIRSWEEP_ROOT}/common/settings" settings)
endif()

find_package(Threads REQUIRED)
if(CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_SOURCE_DIR AND FAIRSWEEP_PYTHON AND NOT Torch_DIR)
  include(../../cmake/PythonTorch.cmake)
else()
  # TorchConfig warns when it finds no libkineto.a, for a list that the `torch` target does not use.
  set(kineto_LIBRARY unused)
  find_package(Torch 2.10 CONFIG REQUIRED GLOBAL)
  if(TARGET torch_cuda)
    set(FAIRSWEEP_TORCH_CUDA torch_cuda c10_cuda torch::cudart)
  endif()
endif()

# Sources name the operators that they use (ATen/ops/*.h): all of torch/torch.h takes several
# times as long to parse.
fairsweep_precompile(trainer_pch HEADERS <ATen/core/Tensor.h> <map> <span> DEPS torch)

foreach(folder protocol system data checkpoints gpu kernels ops models training program)
  add_subdirectory(${folder})
endforeach()
fairsweep_program(fairsweep-trainer DEPS trainer_program)
target_compile_definitions(fairsweep-trainer PRIVATE FAIRSWEEP_VERSION="${PROJECT_VERSION}")

if(CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_SOURCE_DIR AND BUILD_TESTING)
  find_package(GTest CONFIG)
  if(GTest_FOUND)
    include(GoogleTest)
    add_subdirectory("${FAIRSWEEP_ROOT}/tests/worker/trainer" tests)
  else()
    add_subdirectory("${FAIRSWEEP_ROOT}/tests/worker/trainer/trace" trace)
  endif()
endif()
