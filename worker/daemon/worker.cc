#include "worker/daemon/worker.h"

#include <thread>

#include "absl/log/log.h"
#include "absl/strings/str_cat.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/process/wait.h"
#include "worker/daemon/recovery.h"
#include "worker/daemon/session.h"

namespace fairsweep {

absl::Status RunWorker(const Connection& connection, const WorkerConfig& config,
                       WorkerMetrics& metrics, absl::FunctionRef<absl::Status()> on_open,
                       const std::stop_token& stop) {
  // Again now and then, for a worker that shares the cache and is not restarted when it dies.
  const std::jthread recovery([&](const std::stop_token& done) {
    do {
      RecoverResults(connection, config.cache, done);
    } while (SleepFor(absl::Minutes(1), done));
  });
  do {
    Session session(connection, config, metrics);
    absl::Status status = session.Open(stop);
    if (status.ok()) {
      LOG(INFO) << "offering " << Plural(std::ssize(config.slots), "slot") << " to "
                << connection.address();
      RETURN_IF_ERROR(on_open());
      status = session.Run(stop);
    }
    if (stop.stop_requested()) break;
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

}  // namespace fairsweep
