#pragma once

#include <algorithm>
#include <string_view>

#include "absl/log/check.h"
#include "absl/status/status.h"
#include "absl/strings/numbers.h"
#include "client/input/encoding.h"

namespace fairsweep {

// A refusal is text that starts with a line of the file.
inline void CheckRefusal(const absl::Status& error, std::string_view bytes) {
  CHECK(absl::IsInvalidArgument(error)) << error;
  const std::string_view message = error.message();
  CHECK_EQ(FindNonText(message), std::string_view::npos) << error;
  int line = 0;
  CHECK(absl::SimpleAtoi(message.substr(0, message.find(": ")), &line)) << error;
  CHECK_GE(line, 1) << error;
  CHECK_LE(line, 1 + std::ranges::count(bytes, '\n') + std::ranges::count(bytes, '\r')) << error;
}

}  // namespace fairsweep
