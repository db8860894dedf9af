#pragma once

#include <string_view>

namespace fairsweep::ui {

// The text of this folder's frame.html, live.css and live.js.
std::string_view FrameTemplate();
std::string_view LiveStyle();
std::string_view LiveScript();

}  // namespace fairsweep::ui
