fairsweep_library(fairsweep_rpc PCH service_pch
  DEPS fairsweep_base fairsweep_process fairsweep_proto absl::time)
