fairsweep_test(process_test PCH test_pch DEPS fairsweep_process)
