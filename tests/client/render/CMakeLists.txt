fairsweep_test(render_test PCH test_pch DEPS fairsweep_render)
