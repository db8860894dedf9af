fairsweep_library(fairsweep_planning PCH service_pch
  DEPS fairsweep_architectures fairsweep_base fairsweep_rpc fairsweep_scripts fairsweep_settings
       nlohmann_json::nlohmann_json)
