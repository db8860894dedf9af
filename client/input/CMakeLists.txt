find_package(ICU REQUIRED COMPONENTS uc i18n GLOBAL)

fairsweep_library(fairsweep_input PCH service_pch
  DEPS fairsweep_base fairsweep_planning fairsweep_proto absl::cord nlohmann_json::nlohmann_json
       ICU::i18n ICU::uc yaml-cpp::yaml-cpp)
