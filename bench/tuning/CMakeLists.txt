fairsweep_program(fairsweep-tuning-bench PCH service_pch DEPS fairsweep_landscapes)
