#include <fcntl.h>
#include <unistd.h>

#include "absl/log/globals.h"
#include "absl/log/initialize.h"
#include "client/commands/command_line.h"
#include "client/session/output.h"

namespace {

// If a standard descriptor is closed, a socket would take its number and receive the output. This
// fills the gap with one that fails every write.
void ReserveStandardDescriptors() {
  for (const int fd : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(fd, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
}

}  // namespace

int main(int argc, char** argv) {
  ReserveStandardDescriptors();
  // gRPC logs what it also returns, and the commands say it better.
  absl::InitializeLog();
  absl::SetStderrThreshold(absl::LogSeverityAtLeast::kFatal);
  return fairsweep::ReportOutcome(fairsweep::RunCommandLine(argc, argv));
}
