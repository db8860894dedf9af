fairsweep_test(tuning_test PCH test_pch DEPS fairsweep_testing)
add_dependencies(tuning_test fairsweep fairsweep-server fairsweep-trainer fairsweep-worker)
