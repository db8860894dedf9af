#pragma once

#include <sys/types.h>

#include <map>
#include <string>
#include <vector>

namespace fairsweep {

struct ProcessEntry {
  pid_t pid = 0;
  pid_t parent = 0;
  // The first 15 bytes of its program's name.
  std::string name;
  bool is_zombie = false;
};

// Every process that this one can see.
std::vector<ProcessEntry> ListProcesses();

// The name of each child of this process, by its pid. Zombies are among them.
std::map<pid_t, std::string> Children();

}  // namespace fairsweep
