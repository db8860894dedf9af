fairsweep_test(api_test PCH test_pch DEPS fairsweep_store fairsweep_testing)
add_dependencies(api_test fairsweep-server)
