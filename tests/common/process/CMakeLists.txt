fairsweep_test(process_test PCH service_pch DEPS fairsweep_process)
