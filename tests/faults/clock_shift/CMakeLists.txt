add_library(clock_shift MODULE clock_shift.cc)
set_target_properties(clock_shift PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/test-bin")
target_link_libraries(clock_shift PRIVATE ${CMAKE_DL_LIBS})
# It is loaded into shells too, which have no sanitizer's runtime.
target_compile_options(clock_shift PRIVATE -Wall -Wextra -fno-sanitize=all)
target_link_options(clock_shift PRIVATE -fno-sanitize=all)
