#pragma once

#include <cstdint>
#include <string>
#include <thread>

#include "absl/base/thread_annotations.h"
#include "absl/synchronization/mutex.h"
#include "absl/time/time.h"
#include "server/store/database.h"

namespace fairsweep::store {

// Tells every server, when this transaction commits, that runs were queued. NOTIFY makes commits
// take turns, so claims and successes do not call it.
void AnnounceWork(Transaction& tx);

// Hears AnnounceWork on a connection of its own. It is only a hint, so waiters also look at the
// queue now and then. Thread-safe.
class WorkSignal {
 public:
  explicit WorkSignal(const std::string& connection_string);

  // Rises with each announcement. Read it before looking at the queue, and none is missed.
  uint64_t count() const;

  // Returns whether count() moved past `seen` within `timeout`.
  bool AwaitChange(uint64_t seen, absl::Duration timeout) const;

 private:
  void Listen(const std::string& connection_string, const std::stop_token& stop);
  void Raise();

  mutable absl::Mutex mutex_;
  mutable absl::CondVar changed_;
  uint64_t count_ ABSL_GUARDED_BY(mutex_) = 0;
  std::jthread listener_;  // Last, so that it stops first.
};

}  // namespace fairsweep::store
