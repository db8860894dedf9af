fairsweep_library(fairsweep_scheduler_bench PCH service_pch DEPS fairsweep_documents fairsweep_testing)
fairsweep_program(fairsweep-scheduler-bench PCH service_pch DEPS fairsweep_scheduler_bench)
add_dependencies(fairsweep-scheduler-bench fairsweep fairsweep-server fairsweep-trainer
                 fairsweep-worker)
