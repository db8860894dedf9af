#include "common/process/children.h"

#include <unistd.h>

#include <filesystem>
#include <sstream>
#include <system_error>
#include <utility>

#include "absl/strings/numbers.h"
#include "common/base/files.h"

namespace fairsweep {

std::vector<ProcessEntry> ListProcesses() {
  std::vector<ProcessEntry> processes;
  std::error_code error;
  for (std::filesystem::directory_iterator entry("/proc", error); entry != end(entry);
       entry.increment(error)) {
    ProcessEntry process;
    if (!absl::SimpleAtoi(entry->path().filename().native(), &process.pid)) continue;
    // "PID (NAME) STATE PARENT ...", as in proc_pid_stat(5). The name may hold any character.
    const std::string stat = ReadFile(entry->path() / "stat").value_or("");
    const size_t name_start = stat.find('(') + 1;
    const size_t name_end = stat.rfind(')');
    char state = 0;
    if (!(std::istringstream(stat.substr(name_end + 1)) >> state >> process.parent)) continue;
    process.name = stat.substr(name_start, name_end - name_start);
    process.is_zombie = state == 'Z' || state == 'X';
    processes.push_back(std::move(process));
  }
  return processes;
}

// Not every kernel has /proc/PID/task/TID/children.
std::map<pid_t, std::string> Children() {
  std::map<pid_t, std::string> children;
  for (const ProcessEntry& process : ListProcesses()) {
    if (process.parent == getpid()) children[process.pid] = process.name;
  }
  return children;
}

}  // namespace fairsweep
