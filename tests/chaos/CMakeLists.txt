fairsweep_test(chaos_test PCH test_pch DEPS fairsweep_testing)
add_dependencies(chaos_test fairsweep fairsweep-server fairsweep-trainer fairsweep-worker)
