find_package(CURL REQUIRED)
fairsweep_test(monitoring_test PCH test_pch DEPS fairsweep_testing CURL::libcurl)
add_dependencies(monitoring_test fairsweep-server fairsweep-trainer fairsweep-worker)
