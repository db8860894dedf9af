fairsweep_library(fairsweep_api PCH service_pch
  DEPS fairsweep_access fairsweep_report fairsweep_store fairsweep_upkeep gRPC::grpc++_reflection)
