find_package(PkgConfig REQUIRED)
pkg_check_modules(PCRE2 REQUIRED IMPORTED_TARGET GLOBAL libpcre2-8)

fairsweep_library(fairsweep_tokenizers
  DEPS fairsweep_base fairsweep_input absl::check absl::flat_hash_map nlohmann_json::nlohmann_json
       PkgConfig::PCRE2 utf8proc::utf8proc)
