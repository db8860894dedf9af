#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "absl/time/time.h"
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

// A worker with a broken device fails every run at once, and left alone would drain the queue.

// A worker is unhealthy from this many quick failures in a row.
inline constexpr int kUnhealthyFailures = 3;

// The worker's quick failures in a row, after it has ended an attempt that took `duration`.
int QuickFailuresAfter(int before, v1::AttemptState ending, absl::Duration duration);

// How long after its latest failure the worker is given no work. With no healthy worker to leave
// the work to, the runs are as likely to be at fault, and a long rest would only stall the queue.
absl::Duration RestAfter(int quick_failures, bool others_are_healthy);

// How long a server has been in unbroken contact with the database.
//
// While either was away, no worker could renew through this server, so a lease is held against its
// worker only after a whole lease of contact. It is measured on the database's clock, as leases
// are: a suspended laptop or a step of that clock then shows as a gap too.
class Contact {
 public:
  explicit Contact(absl::Duration longest_gap) : longest_gap_(longest_gap) {}

  // Notes an answer from the database, and returns the length of the contact.
  absl::Duration Extend(absl::Time now) {
    if (now < last_ || now - last_ > longest_gap_) start_ = now;
    last_ = now;
    return now - start_;
  }

  void Break() { last_ = absl::InfinitePast(); }

 private:
  absl::Duration longest_gap_;
  absl::Time start_;
  absl::Time last_ = absl::InfinitePast();
};

}  // namespace fairsweep
