cmake_minimum_required(VERSION 3.25)
project(fairsweep VERSION 0.1.0 LANGUAGES C CXX)

include(cmake/Targets.cmake)
include(CTest)

find_package(absl CONFIG REQUIRED)
find_package(CLI11 CONFIG REQUIRED)
find_package(Protobuf CONFIG REQUIRED)
find_package(gRPC CONFIG REQUIRED)
find_package(libpqxx CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(prometheus-cpp CONFIG REQUIRED)
find_package(utf8proc CONFIG REQUIRED)
find_package(yaml-cpp CONFIG REQUIRED)
if(BUILD_TESTING)
  find_package(GTest CONFIG REQUIRED)
  include(GoogleTest)
endif()

option(FAIRSWEEP_SANITIZE "Build with ASan, UBSan and libFuzzer (needs Clang)" OFF)
if(FAIRSWEEP_SANITIZE)
  include(cmake/Sanitizers.cmake)
endif()

# Parsing these would take most of the compile time of the server, the daemon and the client.
set(FAIRSWEEP_SERVICE_HEADERS
  <algorithm> <filesystem> <functional> <map> <optional> <ranges> <set> <thread>
  <absl/log/log.h> <absl/status/statusor.h> <absl/strings/str_cat.h>
  <absl/strings/str_format.h> <absl/strings/str_join.h> <absl/strings/str_split.h>
  <absl/time/time.h> <grpcpp/grpcpp.h> <nlohmann/json.hpp>
  <fairsweep/v1/blob_service.grpc.pb.h> <fairsweep/v1/sweep_service.grpc.pb.h>
  <fairsweep/v1/worker_service.grpc.pb.h>)
set(FAIRSWEEP_SERVICE_DEPS fairsweep_proto_headers nlohmann_json::nlohmann_json
  absl::log absl::statusor absl::strings absl::str_format absl::synchronization absl::time)
fairsweep_precompile(service_pch
  HEADERS ${FAIRSWEEP_SERVICE_HEADERS} DEPS ${FAIRSWEEP_SERVICE_DEPS})
# Those programs spend their time in PostgreSQL and in prebuilt libraries, and -O2 takes half as
# long again to compile. Code with loops that matter does without this header, and keeps -O2.
target_compile_options(service_pch PUBLIC -O1)

add_subdirectory(proto)
add_subdirectory(common)
add_subdirectory(migrations)
add_subdirectory(server)
add_subdirectory(worker)
add_subdirectory(client)
include(cmake/Install.cmake)
if(BUILD_TESTING)
  add_subdirectory(tests)
  add_subdirectory(bench/scheduler EXCLUDE_FROM_ALL)
  add_subdirectory(bench/tokenizing EXCLUDE_FROM_ALL)
  add_subdirectory(bench/tuning EXCLUDE_FROM_ALL)
endif()
