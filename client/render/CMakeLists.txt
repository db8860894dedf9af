fairsweep_library(fairsweep_render PCH service_pch
  DEPS fairsweep_base fairsweep_planning fairsweep_proto fairsweep_rpc fairsweep_surroundings
       fairsweep_wording
       absl::check absl::time utf8proc::utf8proc)
