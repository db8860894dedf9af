fairsweep_library(trainer_training PCH trainer_pch
  DEPS trainer_data trainer_models trainer_protocol ${CMAKE_DL_LIBS})
