fairsweep_library(fairsweep_local PCH service_pch DEPS fairsweep_process fairsweep_rpc)
set_source_files_properties(postgres_programs.cc PROPERTIES
  COMPILE_DEFINITIONS FAIRSWEEP_TOOLS_DIR="${FAIRSWEEP_TOOLS_DIR}")
