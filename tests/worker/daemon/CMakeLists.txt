add_subdirectory(program)
fairsweep_test(daemon_test PCH test_pch DEPS fairsweep_daemon)
