fairsweep_precompile(test_pch
  HEADERS ${FAIRSWEEP_SERVICE_HEADERS} <gmock/gmock.h> <gtest/gtest.h>
  DEPS ${FAIRSWEEP_SERVICE_DEPS} GTest::gmock)
# Optimizing a test would take longer than running it.
target_compile_options(test_pch PUBLIC -O0)
fairsweep_library(fairsweep_testing PCH test_pch
  DEPS fairsweep_local fairsweep_process fairsweep_rpc fairsweep_sweep_file GTest::gmock libpqxx::pqxx)
set_source_files_properties(places.cc PROPERTIES COMPILE_DEFINITIONS
  "SOURCE_DIR=\"${FAIRSWEEP_ROOT}\";BIN_DIR=\"${CMAKE_BINARY_DIR}/bin\";TOOLS_DIR=\"${FAIRSWEEP_TOOLS_DIR}\"")
