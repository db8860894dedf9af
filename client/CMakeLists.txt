fairsweep_program(fairsweep PCH service_pch
  DEPS fairsweep_commands absl::log_globals absl::log_initialize)
