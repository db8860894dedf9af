fairsweep_library(fairsweep_process PCH service_pch
  DEPS fairsweep_base absl::function_ref absl::time)
