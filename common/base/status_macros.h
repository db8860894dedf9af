#pragma once

#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

// Returns the status of `expression` from the enclosing function unless it is OK.
#define RETURN_IF_ERROR(expression)                                                        \
  do {                                                                                     \
    if (absl::Status macro_status = (expression); !macro_status.ok()) return macro_status; \
  } while (false)

// Assigns the value of a StatusOr to `target`, which may be a declaration, or returns its error.
#define ASSIGN_OR_RETURN(target, ...) \
  FAIRSWEEP_ASSIGN_OR_RETURN(FAIRSWEEP_CONCAT(status_or_, __LINE__), target, __VA_ARGS__)

// NOLINTBEGIN(bugprone-macro-parentheses): a declaration cannot be put in parentheses.
#define FAIRSWEEP_ASSIGN_OR_RETURN(result, target, ...) \
  auto result = (__VA_ARGS__);                          \
  if (!result.ok()) return std::move(result).status();  \
  target = *std::move(result)
// NOLINTEND(bugprone-macro-parentheses)

#define FAIRSWEEP_CONCAT(a, b) FAIRSWEEP_CONCAT_EXPANDED(a, b)
#define FAIRSWEEP_CONCAT_EXPANDED(a, b) a##b
