fairsweep_test(input_test PCH test_pch DEPS fairsweep_testing)
