add_subdirectory(commands)
add_subdirectory(data)
add_subdirectory(documents)
add_subdirectory(import)
add_subdirectory(input)
add_subdirectory(local)
add_subdirectory(render)
add_subdirectory(sweep_file)
add_subdirectory(tables)
add_subdirectory(tokenizers)

fairsweep_program(fairsweep PCH service_pch
  DEPS fairsweep_commands absl::log_globals absl::log_initialize)
