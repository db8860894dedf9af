fairsweep_test(input_test PCH service_pch DEPS fairsweep_input)
