fairsweep_library(fairsweep_daemon PCH service_pch
  DEPS fairsweep_process fairsweep_rpc fairsweep_scripts fairsweep_surroundings absl::log absl::random_random prometheus-cpp::core
       ${CMAKE_DL_LIBS})
file(GLOB rooms CONFIGURE_DEPENDS */*.cc)
target_sources(fairsweep_daemon PRIVATE ${rooms})
fairsweep_program(fairsweep-worker PCH service_pch
  DEPS fairsweep_daemon fairsweep_service CLI11::CLI11)
