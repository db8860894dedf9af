#pragma once

#include <CLI/CLI.hpp>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/time/time.h"
#include "common/base/text.h"
#include "common/service/lifecycle.h"

namespace fairsweep {

// How the server and the worker daemon read their flags. It is inline because CLI11 is slow to
// compile, and each main.cc pays for that already.

// Errors are InvalidArgument.
inline absl::StatusOr<absl::Duration> ParseDurationFlag(std::string_view flag,
                                                        std::string_view text, absl::Duration least,
                                                        absl::Duration most) {
  absl::Duration duration;
  if (absl::ParseDuration(text, &duration) && duration >= least && duration <= most) {
    return duration;
  }
  return absl::InvalidArgumentError(
      absl::StrCat(flag, " must be a duration from ", absl::ToInt64Seconds(least), "s to ",
                   absl::FormatDuration(most), ", such as 30s or 5m, not ", Quote(text)));
}

// Parses the arguments, calls `serve` unless they are bad or ask for help, and returns the status
// to exit with.
inline int ParseAndServe(CLI::App& app, int argc, char** argv,
                         absl::FunctionRef<absl::Status()> serve) {
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  return ExitCode(app.get_name(), serve());
}

}  // namespace fairsweep
