fairsweep_test(own_program_test PCH test_pch DEPS fairsweep_testing)
add_dependencies(own_program_test fairsweep fairsweep-server fairsweep-trainer fairsweep-worker)
