fairsweep_library(trainer_training PCH trainer_pch
  DEPS trainer_checkpoints trainer_data trainer_gpu trainer_models trainer_protocol
       trainer_system ${CMAKE_DL_LIBS})
