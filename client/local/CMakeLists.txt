fairsweep_library(fairsweep_local PCH service_pch DEPS fairsweep_process fairsweep_rpc)
target_compile_definitions(fairsweep_local PRIVATE FAIRSWEEP_TOOLS_DIR="${FAIRSWEEP_TOOLS_DIR}")
