fairsweep_library(fairsweep_commands PCH service_pch
  DEPS fairsweep_documents fairsweep_import fairsweep_session fairsweep_sweep_file fairsweep_ui
       CLI11::CLI11)
