add_subdirectory(access)
add_subdirectory(api)
add_subdirectory(findings)
add_subdirectory(scheduling)
add_subdirectory(store)
add_subdirectory(upkeep)
add_subdirectory(verdicts)

fairsweep_program(fairsweep-server PCH service_pch DEPS fairsweep_api fairsweep_service CLI11::CLI11)
