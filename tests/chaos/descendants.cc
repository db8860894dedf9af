#include "tests/chaos/descendants.h"

#include <sys/prctl.h>
#include <unistd.h>

#include <filesystem>
#include <map>
#include <sstream>

#include "absl/log/check.h"
#include "absl/strings/numbers.h"
#include "common/base/files.h"

namespace fairsweep {

void AdoptOrphans() { PCHECK(prctl(PR_SET_CHILD_SUBREAPER, 1) == 0); }

std::vector<Descendant> Descendants() {
  std::map<pid_t, std::vector<Descendant>> children;
  for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
    Descendant process;
    if (!absl::SimpleAtoi(entry.path().filename().string(), &process.pid)) continue;
    // "PID (NAME) STATE PARENT ...", as in proc_pid_stat(5).
    const std::string stat = ReadFile(entry.path() / "stat").value_or("");
    if (stat.empty()) continue;
    const size_t name_start = stat.find('(') + 1;
    const size_t name_end = stat.rfind(')');
    process.name = stat.substr(name_start, name_end - name_start);
    char state = 0;
    std::istringstream(stat.substr(name_end + 1)) >> state >> process.parent;
    if (state != 'Z' && state != 'X') children[process.parent].push_back(process);
  }
  std::vector<Descendant> found = children[getpid()];
  for (size_t next = 0; next < found.size(); ++next) {
    const std::vector<Descendant>& more = children[found[next].pid];
    found.insert(found.end(), more.begin(), more.end());
  }
  return found;
}

}  // namespace fairsweep
