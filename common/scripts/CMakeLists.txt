fairsweep_library(fairsweep_scripts PCH service_pch
  DEPS fairsweep_base nlohmann_json::nlohmann_json PkgConfig::PCRE2)
