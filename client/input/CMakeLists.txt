fairsweep_library(fairsweep_input PCH service_pch
  DEPS fairsweep_base fairsweep_planning fairsweep_proto absl::cord nlohmann_json::nlohmann_json
       utf8proc::utf8proc yaml-cpp::yaml-cpp)
