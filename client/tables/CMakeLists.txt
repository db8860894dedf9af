fairsweep_library(fairsweep_tables PCH service_pch
  DEPS fairsweep_base fairsweep_input nlohmann_json::nlohmann_json utf8proc::utf8proc)
