add_subdirectory(clock_shift)
fairsweep_test(faults_test PCH test_pch DEPS fairsweep_testing)
add_dependencies(faults_test
  clock_shift fairsweep fairsweep-server fairsweep-trainer fairsweep-worker)
