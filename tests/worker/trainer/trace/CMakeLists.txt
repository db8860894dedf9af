set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/test-bin")
fairsweep_program(trainer_trace PCH trainer_pch DEPS trainer_training)
