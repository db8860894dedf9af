# Each fuzzer is NAME.cc, NAME.dict and seeds/NAME/. The sanitizer build links it with libFuzzer,
# and any other with replay.cc. Either way a test runs it on its seeds.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/test-bin")

# fuzzer(NAME DEPS...)
function(fuzzer name)
  set(target ${name}_fuzzer)
  add_executable(${target} ${name}.cc)
  _fairsweep_configure(${target} PCH test_pch DEPS absl::check ${ARGN})
  if(FAIRSWEEP_SANITIZE)
    target_link_options(${target} PRIVATE -fsanitize=fuzzer)
  else()
    target_sources(${target} PRIVATE replay.cc)
  endif()
  file(GLOB seeds CONFIGURE_DEPENDS seeds/${name}/*)
  add_test(NAME FuzzSeedsTest.${name} COMMAND ${target} ${seeds})
  set_tests_properties(FuzzSeedsTest.${name} PROPERTIES LABELS tests/fuzz TIMEOUT 600)
endfunction()

fuzzer(line_protocol fairsweep_daemon trainer_protocol)
fuzzer(sweep_file fairsweep_sweep_file trainer_protocol)
fuzzer(table fairsweep_import)

if(FAIRSWEEP_SANITIZE)
  # What libFuzzer steers by. It slows code down, so the rest of the build goes without.
  # -fsanitize=fuzzer-no-link says the same, but then Clang refuses the shared precompiled header.
  foreach(target fairsweep_architectures fairsweep_base fairsweep_daemon fairsweep_import
                 fairsweep_input fairsweep_planning fairsweep_sweep_file fairsweep_tables
                 line_protocol_fuzzer sweep_file_fuzzer table_fuzzer)
    target_compile_options(${target} PRIVATE
      -fsanitize-coverage=inline-8bit-counters,pc-table,trace-cmp)
  endforeach()
endif()
