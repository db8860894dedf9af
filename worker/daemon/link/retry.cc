#include "worker/daemon/link/retry.h"

#include <algorithm>
#include <chrono>
#include <mutex>
#include <set>
#include <string>

#include "absl/log/log.h"
#include "absl/random/random.h"
#include "common/process/wait.h"

namespace fairsweep {
namespace {

// True for each cause once in a while. An outage then does not flood the log, and one server's
// refused connection does not hide another's failed TLS handshake.
bool IsNews(std::string_view cause) {
  constexpr size_t kMaxCauses = 8;
  static std::mutex mutex;
  static std::set<std::string> told;
  static std::chrono::steady_clock::time_point forget_at;
  const std::scoped_lock lock(mutex);
  if (const auto now = std::chrono::steady_clock::now(); now >= forget_at) {
    told.clear();
    forget_at = now + std::chrono::seconds(30);
  }
  return told.size() < kMaxCauses && told.emplace(cause).second;
}

}  // namespace

absl::Status Retry(const Connection& connection, const std::stop_token& stop,
                   absl::FunctionRef<absl::Status()> call) {
  // A server that is back must hear from the worker well within a lease.
  constexpr absl::Duration kLongestPause = absl::Seconds(1);
  // An error of the server's own says nothing against the request, so a result is not given up for
  // one. But it may be a bug that this request meets every time, so the patience has an end.
  int server_faults_left = 60;
  for (absl::Duration pause = absl::Milliseconds(50);; pause = std::min(2 * pause, kLongestPause)) {
    absl::Status status = call();
    if ((absl::IsInternal(status) || absl::IsUnknown(status)) && server_faults_left-- > 0) {
      status = absl::UnavailableError(status.message());
    }
    if (!IsTransient(status) || stop.stop_requested()) return status;
    LOG_IF(WARNING, IsNews(status.message()))
        << "waiting for the server at " << connection.address() << ": " << status.message();
    // The jitter keeps the workers that one outage hit from all returning at once.
    if (!SleepFor(pause * absl::Uniform(absl::InsecureBitGen(), 0.5, 1.0), stop)) return status;
  }
}

bool EndsSession(const absl::Status& error) {
  return absl::IsNotFound(error) || absl::IsUnauthenticated(error) ||
         absl::IsPermissionDenied(error);
}

}  // namespace fairsweep
