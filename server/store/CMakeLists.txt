fairsweep_precompile(store_pch
  HEADERS ${FAIRSWEEP_SERVICE_HEADERS} <pqxx/pqxx>
  DEPS service_pch libpqxx::pqxx)
fairsweep_library(fairsweep_store PCH store_pch
  DEPS fairsweep_migrations fairsweep_planning fairsweep_process fairsweep_rpc fairsweep_scheduling
       fairsweep_verdicts)
