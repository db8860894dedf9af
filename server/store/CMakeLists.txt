fairsweep_library(fairsweep_store PCH service_pch
  DEPS fairsweep_migrations fairsweep_planning fairsweep_process fairsweep_rpc fairsweep_scheduling
       fairsweep_steering fairsweep_surroundings libpqxx::pqxx)
