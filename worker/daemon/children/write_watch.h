#pragma once

#include <map>
#include <set>
#include <string>

#include "common/process/descriptor.h"

namespace fairsweep {

// Learns which files a command writes under the paths that it names, so that its outputs are not
// taken for edits. The kernel holds each call that would create, replace or remove a file until
// Answer has noted it. Reading is never held up.
//
// A file that is opened for both reading and writing, and not created, counts as an input.
class WriteWatch {
 public:
  // By canonical path, the FileHashes::written_list to append to.
  explicit WriteWatch(std::multimap<std::string, std::string> lists) : lists_(std::move(lists)) {}

  // Watches the calling thread and all that it starts, which can then gain no privileges. Another
  // thread must answer. Where the kernel refuses, writes go unnoted and so pass for edits.
  void Install();

  // Readable when a call waits. Negative if nothing is watched.
  int fd() const { return listener_.get(); }
  // `events` are those that poll() gave for fd().
  void Answer(int events);

 private:
  void Note(const std::string& path);

  std::multimap<std::string, std::string> lists_;
  Descriptor listener_;
  std::map<std::string, Descriptor> open_lists_;
  std::set<std::string> noted_;
};

}  // namespace fairsweep
