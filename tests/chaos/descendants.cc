#include "tests/chaos/descendants.h"

#include <sys/prctl.h>
#include <unistd.h>

#include <map>

#include "absl/log/check.h"

namespace fairsweep {

void AdoptOrphans() { PCHECK(prctl(PR_SET_CHILD_SUBREAPER, 1) == 0); }

std::vector<ProcessEntry> Descendants() {
  std::map<pid_t, std::vector<ProcessEntry>> children;
  for (const ProcessEntry& process : ListProcesses()) {
    if (!process.is_zombie) children[process.parent].push_back(process);
  }
  std::vector<ProcessEntry> found = children[getpid()];
  for (size_t next = 0; next < found.size(); ++next) {
    const std::vector<ProcessEntry>& more = children[found[next].pid];
    found.insert(found.end(), more.begin(), more.end());
  }
  return found;
}

}  // namespace fairsweep
