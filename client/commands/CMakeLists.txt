fairsweep_library(fairsweep_commands PCH service_pch
  DEPS fairsweep_documents fairsweep_import fairsweep_input fairsweep_local fairsweep_render
       fairsweep_rpc fairsweep_surroundings fairsweep_sweep_file CLI11::CLI11)
