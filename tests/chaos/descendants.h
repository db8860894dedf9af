#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

namespace fairsweep {

struct Descendant {
  pid_t pid = 0;
  pid_t parent = 0;
  // The first 15 bytes of its program's name.
  std::string name;
};

// From now on an orphan stays a descendant of this process, where it can be found.
void AdoptOrphans();

// The living processes that this one started, directly or not.
std::vector<Descendant> Descendants();

}  // namespace fairsweep
