find_package(CURL REQUIRED)
fairsweep_test(browser_test PCH test_pch DEPS fairsweep_documents fairsweep_testing CURL::libcurl)
add_dependencies(browser_test fairsweep fairsweep-server fairsweep-trainer fairsweep-worker)
