# Optimized, unlike the tests, since it plays millions of trials. The tuning benchmark uses it too.
fairsweep_library(fairsweep_landscapes PCH service_pch DEPS fairsweep_steering fairsweep_testing)
