fairsweep_library(fairsweep_service PCH service_pch
  DEPS fairsweep_base absl::log_globals absl::log_initialize prometheus-cpp::pull)
