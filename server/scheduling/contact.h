#pragma once

#include "absl/time/time.h"

namespace fairsweep {

// How long a server has been in unbroken contact with the database.
//
// While either was away, no worker could renew through this server, so a lease is held against its
// worker only after a whole lease of contact. It is measured on the database's clock, as leases
// are: a suspended laptop or a step of that clock then shows as a gap too.
class Contact {
 public:
  explicit Contact(absl::Duration longest_gap) : longest_gap_(longest_gap) {}

  // Notes an answer from the database, and returns the length of the contact.
  absl::Duration Extend(absl::Time now) {
    if (now < last_ || now - last_ > longest_gap_) start_ = now;
    last_ = now;
    return now - start_;
  }

  void Break() { last_ = absl::InfinitePast(); }

 private:
  absl::Duration longest_gap_;
  absl::Time start_;
  absl::Time last_ = absl::InfinitePast();
};

}  // namespace fairsweep
