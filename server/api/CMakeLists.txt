fairsweep_library(fairsweep_api PCH service_pch
  DEPS fairsweep_access fairsweep_findings fairsweep_store fairsweep_upkeep gRPC::grpc++_reflection)
