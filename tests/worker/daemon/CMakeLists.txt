add_subdirectory(program)
fairsweep_test(daemon_test PCH service_pch DEPS fairsweep_daemon)
