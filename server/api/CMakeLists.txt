fairsweep_library(fairsweep_api PCH service_pch
  DEPS fairsweep_access fairsweep_store fairsweep_upkeep fairsweep_verdicts gRPC::grpc++_reflection)
