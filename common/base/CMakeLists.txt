fairsweep_library(fairsweep_base PCH service_pch
  DEPS absl::check absl::cleanup absl::statusor absl::strings absl::str_format OpenSSL::Crypto utf8proc::utf8proc)
set_source_files_properties(version.cc PROPERTIES
  COMPILE_DEFINITIONS FAIRSWEEP_VERSION="${PROJECT_VERSION}")
