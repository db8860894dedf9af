#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace fairsweep {

// As dump(), but a path that is not UTF-8 does not throw. The program that reads it then says which
// file it lacks.
template <typename Json>
std::string JsonText(const Json& json, int indent = -1) {
  return json.dump(indent, ' ', /*ensure_ascii=*/false, nlohmann::json::error_handler_t::replace);
}

}  // namespace fairsweep
