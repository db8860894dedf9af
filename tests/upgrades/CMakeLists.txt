fairsweep_test(upgrades_test PCH test_pch DEPS fairsweep_testing)
add_dependencies(upgrades_test fairsweep fairsweep-server fairsweep-trainer fairsweep-worker)
