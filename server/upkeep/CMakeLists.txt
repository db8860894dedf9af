fairsweep_library(fairsweep_upkeep PCH service_pch
  DEPS fairsweep_report fairsweep_store prometheus-cpp::core)
