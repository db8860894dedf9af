fairsweep_test(data_test PCH test_pch DEPS fairsweep_data fairsweep_testing)
