fairsweep_test(base_test PCH test_pch DEPS fairsweep_testing)
