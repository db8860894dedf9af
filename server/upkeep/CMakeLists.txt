fairsweep_library(fairsweep_upkeep PCH service_pch
  DEPS fairsweep_findings fairsweep_store prometheus-cpp::core)
