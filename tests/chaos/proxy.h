#pragma once

#include <list>
#include <mutex>
#include <string>
#include <thread>

#include "common/process/descriptor.h"

namespace fairsweep {

// Relays TCP connections from one loopback port to another, and breaks them on request. Its address
// stays the same while the server behind it comes and goes. Thread-safe.
class Proxy {
 public:
  Proxy();
  ~Proxy();

  const std::string& address() const { return address_; }

  // Where new connections lead. With 0, as at first, they are closed at once.
  void SetTarget(int port);

  // Lets requests through on the open connections but drops the replies, so that the server acts
  // and its callers never learn of it. Returns how many connections that affects.
  int DropReplies();

  // Ends the open connections, and returns how many there were.
  int Cut();

 private:
  struct Link;

  void Accept();

  Descriptor listener_;
  std::string address_;
  std::mutex mutex_;
  int target_ = 0;         // Guarded by mutex_.
  std::list<Link> links_;  // Guarded by mutex_.
  std::jthread acceptor_;
};

}  // namespace fairsweep
