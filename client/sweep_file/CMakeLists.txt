# The runner of Python functions is compiled into the program, which ships it with their runs.
file(GLOB sources CONFIGURE_DEPENDS ../python/src/fairsweep/_runner/*.py)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${sources})
foreach(source IN LISTS sources)
  cmake_path(GET source FILENAME name)
  file(READ "${source}" text)
  string(APPEND runner "{\"${name}\", R\"source(${text})source\"},\n")
endforeach()
configure_file(runner.cc.in runner.cc @ONLY)
add_library(fairsweep_runner STATIC "${CMAKE_CURRENT_BINARY_DIR}/runner.cc")
target_include_directories(fairsweep_runner PUBLIC "${FAIRSWEEP_ROOT}")

fairsweep_library(fairsweep_sweep_file PCH service_pch
  DEPS fairsweep_data fairsweep_input fairsweep_planning fairsweep_rpc fairsweep_runner
       fairsweep_scripts fairsweep_surroundings)
