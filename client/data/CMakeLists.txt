find_package(CURL REQUIRED)

fairsweep_library(fairsweep_data PCH service_pch
  DEPS fairsweep_input fairsweep_planning fairsweep_process fairsweep_rpc fairsweep_tables
       fairsweep_tokenizers CURL::libcurl)
