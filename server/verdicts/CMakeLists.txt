find_path(BOOST_MATH_INCLUDE_DIR boost/math/distributions/students_t.hpp REQUIRED)
fairsweep_library(fairsweep_verdicts PCH service_pch DEPS fairsweep_planning)
target_include_directories(fairsweep_verdicts SYSTEM PRIVATE "${BOOST_MATH_INCLUDE_DIR}")
