add_subdirectory(commands)
add_subdirectory(input)
add_subdirectory(local)
add_subdirectory(render)

fairsweep_program(fairsweep PCH service_pch
  DEPS fairsweep_commands absl::log_globals absl::log_initialize)
