#pragma once

#include <memory>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "absl/base/thread_annotations.h"
#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/synchronization/mutex.h"
#include "absl/time/time.h"
#include "common/base/status_macros.h"

namespace fairsweep::store {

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

}  // namespace fairsweep::store
