# One target per folder: each function builds the .cc files of the folder that calls it.
# The trainer's standalone build includes this file too, so it assumes no dependency.
include_guard(GLOBAL)

get_filename_component(FAIRSWEEP_ROOT "${CMAKE_CURRENT_LIST_DIR}/.." ABSOLUTE)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/bin")
# A folder's files are compiled a dozen at a time, so that they share the cost of their headers and
# templates. So a private name must be unique in its folder, which clang-tidy's run checks.
option(CMAKE_UNITY_BUILD "Compile several files as one" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 12)
set(CMAKE_UNITY_BUILD_RELOCATABLE ON)  # So that checkouts share a compiler cache.
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

function(_fairsweep_configure target)
  cmake_parse_arguments(ARG "" "PCH" "DEPS" ${ARGN})
  target_include_directories(${target} PUBLIC "${FAIRSWEEP_ROOT}")
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wno-missing-field-initializers)
  # GCC would collect its garbage from 128 MiB on, which a precompiled header alone is over.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=1048576>)
  target_link_libraries(${target} PUBLIC ${ARG_DEPS})
  if(ARG_PCH)
    target_link_libraries(${target} PRIVATE ${ARG_PCH})
    if(NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
      target_precompile_headers(${target} REUSE_FROM ${ARG_PCH})
    endif()
  endif()
endfunction()

# fairsweep_library(NAME [PCH target] [DEPS ...]): every .cc file here except main.cc.
function(fairsweep_library target)
  file(GLOB sources CONFIGURE_DEPENDS *.cc)
  list(FILTER sources EXCLUDE REGEX "/main\\.cc$")
  add_library(${target} STATIC ${sources})
  _fairsweep_configure(${target} ${ARGN})
endfunction()

# fairsweep_program(NAME [PCH target] [DEPS ...]): main.cc, built into bin/.
function(fairsweep_program target)
  add_executable(${target} main.cc)
  _fairsweep_configure(${target} ${ARGN})
endfunction()

# fairsweep_test(NAME [PCH target] [DEPS ...]): every .cc file here, as one GoogleTest program.
# Its tests have the folder as their label.
function(fairsweep_test target)
  file(GLOB sources CONFIGURE_DEPENDS *.cc)
  add_executable(${target} ${sources})
  _fairsweep_configure(${target} ${ARGN})
  target_link_libraries(${target} PRIVATE GTest::gmock GTest::gtest_main)
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/test-bin")
  file(RELATIVE_PATH folder "${FAIRSWEEP_ROOT}" "${CMAKE_CURRENT_SOURCE_DIR}")
  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       PROPERTIES TIMEOUT 600 LABELS ${folder})
endfunction()

# fairsweep_precompile(NAME HEADERS ... [DEPS ...]): headers to name as a PCH above.
function(fairsweep_precompile target)
  cmake_parse_arguments(ARG "" "" "HEADERS;DEPS" ${ARGN})
  set(source "${CMAKE_CURRENT_BINARY_DIR}/${target}.cc")
  file(CONFIGURE OUTPUT "${source}" CONTENT "")
  add_library(${target} STATIC "${source}")
  _fairsweep_configure(${target} DEPS ${ARG_DEPS})
  set_target_properties(${target} PROPERTIES UNITY_BUILD OFF)
  target_precompile_headers(${target} PRIVATE ${ARG_HEADERS})
endfunction()
