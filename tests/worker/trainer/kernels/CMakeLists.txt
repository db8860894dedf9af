fairsweep_test(kernels_test PCH trainer_pch DEPS trainer_ops)
