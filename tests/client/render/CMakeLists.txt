fairsweep_test(render_test PCH service_pch DEPS fairsweep_render)
