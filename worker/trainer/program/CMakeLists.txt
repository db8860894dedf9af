fairsweep_library(trainer_program DEPS trainer_training Threads::Threads)
