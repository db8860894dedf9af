fairsweep_library(fairsweep_tokenizers
  DEPS fairsweep_base fairsweep_input absl::check absl::flat_hash_map nlohmann_json::nlohmann_json
       PkgConfig::PCRE2 utf8proc::utf8proc)
