fairsweep_library(trainer_ops PCH trainer_pch DEPS trainer_kernels torch)
