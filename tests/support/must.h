#pragma once

#include <gmock/gmock.h>

#include <source_location>
#include <stdexcept>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"

namespace fairsweep {

// For steps that a test depends on. A failure throws, which fails the test and still runs the
// destructors that stop its processes.
inline void Must(const absl::Status& status,
                 std::source_location caller = std::source_location::current()) {
  if (status.ok()) return;
  throw std::runtime_error(
      absl::StrCat(caller.file_name(), ":", caller.line(), ": ", status.ToString()));
}

template <typename T>
T Must(absl::StatusOr<T> result, std::source_location caller = std::source_location::current()) {
  Must(result.status(), caller);
  return *std::move(result);
}

// Matches a Status with this code whose message contains `text`.
inline auto IsError(absl::StatusCode code, const std::string& text = "") {
  return testing::AllOf(
      testing::Property("code", &absl::Status::code, code),
      testing::Property("message", &absl::Status::message, testing::HasSubstr(text)));
}

}  // namespace fairsweep
