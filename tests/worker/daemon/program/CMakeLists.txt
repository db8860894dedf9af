add_subdirectory(mock_driver)
fairsweep_test(worker_program_test PCH test_pch DEPS fairsweep_testing)
add_dependencies(worker_program_test
  fairsweep fairsweep-server fairsweep-trainer fairsweep-worker mock_driver)
