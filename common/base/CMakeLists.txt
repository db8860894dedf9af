fairsweep_library(fairsweep_base PCH service_pch
  DEPS absl::check absl::cleanup absl::statusor absl::strings absl::str_format OpenSSL::Crypto utf8proc::utf8proc)
target_compile_definitions(fairsweep_base PRIVATE FAIRSWEEP_VERSION="${PROJECT_VERSION}")
