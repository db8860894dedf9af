fairsweep_test(local_test PCH service_pch DEPS fairsweep_local libpqxx::pqxx)
