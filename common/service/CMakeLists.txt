fairsweep_library(fairsweep_service PCH service_pch
  DEPS fairsweep_base fairsweep_rpc absl::log_globals absl::log_initialize prometheus-cpp::pull)
