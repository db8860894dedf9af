add_library(mock_driver MODULE mock_driver.cc)
set_target_properties(mock_driver PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/test-bin")
target_compile_options(mock_driver PRIVATE -Wall -Wextra)
# As in a real driver, its parameters have the layout of the worker's types but not their names.
target_compile_options(mock_driver PRIVATE $<$<BOOL:${FAIRSWEEP_SANITIZE}>:-fno-sanitize=function>)
