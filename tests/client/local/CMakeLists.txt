fairsweep_test(local_test PCH test_pch DEPS fairsweep_local libpqxx::pqxx)
