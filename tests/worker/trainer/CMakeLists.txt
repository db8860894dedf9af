fairsweep_test(trainer_test PCH trainer_pch DEPS trainer_training)
add_subdirectory(kernels)
add_subdirectory(trace)

find_program(FAIRSWEEP_PYTHON python3 HINTS "${FAIRSWEEP_TOOLS_DIR}" REQUIRED
             DOC "A Python with PyTorch, for the trainer's reference")

# trainer_python_test(NAME SCRIPT DEVICE [ARGS...])
function(trainer_python_test name script device)
  add_test(NAME ${name} COMMAND "${CMAKE_COMMAND}" -E env
    "FAIRSWEEP_TRAINER=$<TARGET_FILE:fairsweep-trainer>"
    "FAIRSWEEP_TRACE=$<TARGET_FILE:trainer_trace>"
    FAIRSWEEP_DEVICE=${device}
    "${FAIRSWEEP_PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/${script}" ${ARGN})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600)
endfunction()

foreach(device cpu cuda)
  trainer_python_test(TrainerParityTest.${device} parity_test.py ${device})
endforeach()
trainer_python_test(TrainerDeviceTest device_test.py cpu)
trainer_python_test(TrainerPeersTest peers_test.py cpu)
foreach(suite ProtocolTest BadInputTest DeterminismTest LifetimeTest)
  trainer_python_test(TrainerProgramTest.${suite} program_test.py cpu ${suite})
endforeach()
foreach(suite ResumeTest StageOneTest BadCheckpointTest SignalTest)
  trainer_python_test(TrainerCheckpointTest.${suite} checkpoint_test.py cpu ${suite})
endforeach()
