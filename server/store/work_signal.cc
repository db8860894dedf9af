#include "server/store/work_signal.h"

#include <exception>

#include "absl/log/log.h"
#include "common/process/wait.h"
#include "server/store/transaction.h"

namespace fairsweep::store {
namespace {

constexpr const char* kChannel = "fairsweep_work";
constexpr Query kAnnounce{"announce_work", "SELECT pg_notify($1, '')"};

}  // namespace

void AnnounceWork(Transaction& tx) { tx.Run(kAnnounce, kChannel); }

WorkSignal::WorkSignal(const std::string& connection_string)
    : listener_([this, connection_string](const std::stop_token& stop) {
        do {
          try {
            Listen(connection_string, stop);
          } catch (const std::exception& error) {
            VLOG(1) << "not listening for work: " << error.what();  // The reaper tells of outages.
          }
        } while (SleepFor(absl::Milliseconds(500), stop));
      }) {}

uint64_t WorkSignal::count() const {
  const absl::MutexLock lock(mutex_);
  return count_;
}

bool WorkSignal::AwaitChange(uint64_t seen, absl::Duration timeout) const {
  const absl::MutexLock lock(mutex_);
  if (count_ == seen) changed_.WaitWithTimeout(&mutex_, timeout);
  return count_ != seen;
}

void WorkSignal::Listen(const std::string& connection_string, const std::stop_token& stop) {
  constexpr int kMicrosecondsBetweenStopChecks = 100'000;
  Session session(connection_string);
  session.connection().listen(kChannel, [this](const pqxx::notification&) { Raise(); });
  Raise();  // For whatever was announced while nobody listened.
  while (!stop.stop_requested()) {
    session.connection().await_notification(0, kMicrosecondsBetweenStopChecks);
  }
}

void WorkSignal::Raise() {
  const absl::MutexLock lock(mutex_);
  ++count_;
  changed_.SignalAll();
}

}  // namespace fairsweep::store
