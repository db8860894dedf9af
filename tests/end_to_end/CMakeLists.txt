fairsweep_test(end_to_end_test PCH test_pch DEPS fairsweep_testing)
add_dependencies(end_to_end_test fairsweep fairsweep-server fairsweep-trainer fairsweep-worker)
