#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>

#include "fairsweep/v1/run.pb.h"

namespace fairsweep {

// How often a run is tried again.
struct RetryLimits {
  int after_failure = 1;
  int after_lost_lease = 5;
};

// A run's setbacks since it was last asked for, or got to a further checkpoint.
struct Setbacks {
  int failures = 0;
  int lost_leases = 0;

  bool operator==(const Setbacks&) const = default;
};

struct Transition {
  v1::RunState state;  // For every sweep that was waiting on the attempt.
  Setbacks setbacks;
};

// What becomes of a run when its live attempt ends. `ending` is any state but running.
Transition AfterAttempt(v1::AttemptState ending, Setbacks setbacks, const RetryLimits& limits);

struct Ending {
  v1::AttemptState state;
  std::string error;
};

inline constexpr size_t kMostNamesShown = 10;

// Continues the error of a run that lacks a judged metric, from the names of the metrics that it
// has and the last lines of its log.
std::string WhatCameInstead(std::span<const std::string> names, std::span<const std::string> log);

}  // namespace fairsweep
