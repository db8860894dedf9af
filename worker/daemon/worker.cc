#include "worker/daemon/worker.h"

#include <algorithm>
#include <thread>

#include "absl/log/log.h"
#include "absl/strings/str_cat.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/process/wait.h"
#include "worker/daemon/link/session.h"
#include "worker/daemon/slots/slot_table.h"
#include "worker/daemon/storage/data_cache.h"

namespace fairsweep {
namespace {

// How long past the idle limit the server has to say whether there is work after all.
constexpr absl::Duration kLastClaimTimeout = absl::Seconds(10);

// False if a stop comes first. `limit` is positive, and may be infinite.
bool AwaitIdleFor(IdleClock& idle, absl::Duration limit, const std::stop_token& stop) {
  while (true) {
    const absl::Duration left = limit - idle.Read().value_or(absl::ZeroDuration());
    if (left <= absl::ZeroDuration()) return true;
    if (!SleepFor(std::min(left, absl::Hours(1)), stop)) return false;
  }
}

absl::Status RunSessions(const Connection& connection, const WorkerConfig& config,
                         WorkerMetrics& metrics, IdleClock& idle,
                         absl::FunctionRef<absl::Status()> on_open, const std::stop_token& stop) {
  do {
    Session session(connection, config, metrics, idle);
    absl::Status status = session.Open(stop);
    if (status.ok()) {
      LOG(INFO) << "offering " << Plural(std::ssize(config.slots), "slot") << " to "
                << connection.address();
      RETURN_IF_ERROR(on_open());
      status = session.Run(stop);
    }
    if (status.ok() || stop.stop_requested()) break;
    if (!absl::IsNotFound(status)) {
      return {status.code(),
              absl::StrCat("the server at ", connection.address(), " refused ",
                           absl::IsUnauthenticated(status) ? "the token" : "this worker", ": ",
                           status.message())};
    }
    LOG(WARNING) << "the server has forgotten this session, so a new one starts";
  } while (SleepFor(absl::Milliseconds(250), stop));
  return absl::OkStatus();
}

}  // namespace

absl::Status RunWorker(const Connection& connection, const WorkerConfig& config,
                       WorkerMetrics& metrics, absl::FunctionRef<absl::Status()> on_open,
                       const std::stop_token& stop) {
  IdleClock idle;
  std::stop_source stopping;
  const std::stop_callback forwarder(stop, [&] { stopping.request_stop(); });
  // A session ends by itself at the idle limit, but only if its server answers.
  const std::jthread watchdog([&](const std::stop_token& done) {
    if (!AwaitIdleFor(idle, config.idle_limit + kLastClaimTimeout, done)) return;
    LOG(WARNING) << "stopping: it has been idle for " << config.idle_limit
                 << ", and the server does not answer";
    stopping.request_stop();
  });
  // Again now and then, for a worker that shares the cache and is not restarted when it dies.
  const std::jthread recovery([&](const std::stop_token& done) {
    do {
      RecoverResults(Storage(connection, config.shared), config.cache, idle, done);
    } while (SleepFor(absl::Minutes(1), done));
  });

  const std::jthread trimmer([&](const std::stop_token& done) {
    while (SleepFor(absl::Seconds(15), done)) TrimCache(config.cache, config.cache_limit);
  });
  bool has_joined = false;
  const auto note_open = [&] {
    has_joined = true;
    return on_open();
  };
  RETURN_IF_ERROR(RunSessions(connection, config, metrics, idle, note_open, stopping.get_token()));
  if (has_joined || stop.stop_requested()) return absl::OkStatus();
  // A job with a wrong address must not pass for one that found its queue empty.
  return absl::UnavailableError(
      absl::StrCat("gave up on the server at ", connection.address(), ", which never answered"));
}

}  // namespace fairsweep
