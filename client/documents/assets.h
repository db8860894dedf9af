#pragma once

#include <string_view>

namespace fairsweep {

// The text of this folder's page.html and style.css.
std::string_view PageTemplate();
std::string_view StyleSheet();

}  // namespace fairsweep
