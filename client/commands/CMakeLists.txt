fairsweep_library(fairsweep_commands PCH service_pch
  DEPS fairsweep_input fairsweep_local fairsweep_render fairsweep_rpc CLI11::CLI11)
