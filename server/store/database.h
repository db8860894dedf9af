#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <memory>
#include <string>
#include <thread>
#include <type_traits>
#include <utility>
#include <vector>

#include "absl/base/thread_annotations.h"
#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/synchronization/mutex.h"
#include "absl/time/time.h"
#include "common/base/status_macros.h"

namespace fairsweep::store {

// Times work on the database, on the steady clock.
class Stopwatch {
 public:
  absl::Duration Elapsed() const {
    return absl::FromChrono(std::chrono::steady_clock::now() - start_);
  }

  // How long to rest before repeating the work, so that however slow a huge sweep makes it, it
  // takes no more than a small share of a connection.
  absl::Duration Rest(absl::Duration least, absl::Duration most) const {
    return std::clamp(10 * Elapsed(), least, most);
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

// The store's functions take a Transaction, and may throw libpqxx's exceptions. Only Database makes
// one, and it turns those into statuses, so code outside this folder sees neither.
class Transaction;
class Session;

struct PoolUsage {
  int limit = 0;
  int busy = 0;
  // Transactions that wait for a connection now, and the time that all have waited so far.
  int waiting = 0;
  absl::Duration waited;
};

// A bounded pool of connections to PostgreSQL. Thread-safe.
class Database {
 public:
  // Connects when first needed, and again after any outage.
  Database(std::string connection_string, int max_connections);
  ~Database();

  // Runs `body`, which takes a Transaction& and returns a Status or a StatusOr, and commits if that
  // is OK. The body is run again after a deadlock or on a connection that turns out dead, so it
  // must change nothing outside the database. Unavailable: the commit may or may not have happened.
  template <typename Body>
  auto Write(const Body& body) {
    return Run(Mode::kWrite, body);
  }

  // As Write, but read-only, with every statement seeing the same snapshot.
  template <typename Body>
  auto Read(const Body& body) {
    return Run(Mode::kRead, body);
  }

  // As Write, for a statement that cannot be in a transaction.
  template <typename Body>
  auto Maintain(const Body& body) {
    return Run(Mode::kBare, body);
  }

  PoolUsage Usage() const;
  // Whether a write has lately failed for want of space.
  bool IsFull() const;

 private:
  enum class Mode : uint8_t { kRead, kWrite, kBare };
  using StatusBody = absl::FunctionRef<absl::Status(Transaction&)>;

  template <typename Body, typename Result = std::invoke_result_t<Body, Transaction&>>
  Result Run(Mode mode, const Body& body) {
    if constexpr (std::is_same_v<Result, absl::Status>) {
      return Transact(mode, body);
    } else {
      Result result;
      RETURN_IF_ERROR(
          Transact(mode, [&](Transaction& tx) { return (result = body(tx)).status(); }));
      return result;
    }
  }

  absl::Status Transact(Mode mode, StatusBody body);
  // Returns false if no connection comes free in time.
  bool TakePlace();
  std::unique_ptr<Session> TakeIdleSession();

  const std::string connection_string_;
  mutable absl::Mutex mutex_;
  absl::Time full_at_ ABSL_GUARDED_BY(mutex_) = absl::InfinitePast();
  PoolUsage usage_ ABSL_GUARDED_BY(mutex_);
  std::vector<std::unique_ptr<Session>> idle_ ABSL_GUARDED_BY(mutex_);
};

// Tells every server, when this transaction commits, that runs were queued. NOTIFY makes commits
// take turns, so taking a run and succeeding do not call it.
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

// Applies the migrations that the database lacks, all or none, and lets Grafana's role read the
// views if it has been set up. Servers that start together take turns. FailedPrecondition: a later
// release has migrated the database, or it is not in UTF-8.
absl::Status Migrate(Transaction& tx);

}  // namespace fairsweep::store
