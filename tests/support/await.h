#pragma once

#include <source_location>

#include "absl/functional/function_ref.h"
#include "common/process/wait.h"
#include "tests/support/must.h"

namespace fairsweep {

// Waits for a condition, and throws if it has not come after two minutes.
inline void Await(absl::FunctionRef<bool()> condition,
                  std::source_location caller = std::source_location::current()) {
  if (PollUntil(condition, absl::Minutes(2))) return;
  Must(absl::DeadlineExceededError("the condition never came"), caller);
}

}  // namespace fairsweep
