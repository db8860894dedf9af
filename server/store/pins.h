#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "fairsweep/v1/provenance.pb.h"
#include "server/store/database.h"

namespace fairsweep::store {

// The digest of each part of an attempt's surroundings, by name.
using Digests = std::map<std::string, std::string>;

// The name under which an attempt's digests say that they did not hold to its end. No sweep pins
// it.
inline constexpr const char* kChangedPart = "what changed while it ran";

// What sets a result apart that has no digests.
inline constexpr const char* kNoRecord = "the code and packages, which were not recorded then";

Digests DigestsOf(const v1::Surroundings& surroundings);

// The surroundings that a sweep's results must have: for each name, the digests that will do. The
// submitter's client pins them on the local stack, and elsewhere the first attempt to have a name.
class Pins {
 public:
  Pins() = default;
  // Those of a sweep under the names of `wanted`.
  Pins(Transaction& tx, int64_t sweep_id, const Digests& wanted);

  void Add(const std::string& name, const std::string& digest) { digests_[name].insert(digest); }
  // Pins the names that are not pinned yet, and those that are no longer watched.
  void Extend(const Digests& digests);
  // Adds them to the sweep's.
  void Save(Transaction& tx, int64_t sweep_id) const;

  // The names that are pinned to other digests than a worker finds now.
  std::vector<std::string> Conflicts(const Digests& found) const;
  // The names that do not show a stored result to be the sweep's.
  std::vector<std::string> Doubts(const Digests& stored) const;

  // What has become of each of `names`: from the pinned to `other`, or with `is_older` the reverse.
  std::vector<std::string> Describe(Transaction& tx, const std::string& sweep_name,
                                    const std::vector<std::string>& names, const Digests& other,
                                    bool is_older) const;

  // The items of parts that are not stored, as those of a plan are not.
  void Remember(const v1::Surroundings& surroundings);

 private:
  bool Accepts(const std::string& name, const std::string& digest) const;

  std::map<std::string, std::set<std::string>> digests_;
  std::map<std::string, v1::SurroundingsPart> known_;
};

void SaveItems(Transaction& tx, const std::string& sweep_name,
               const v1::Surroundings& surroundings);
v1::SurroundingsPart LoadPart(Transaction& tx, const std::string& sweep_name,
                              const std::string& digest);

// These need the sweep to be locked.

// Returns the conflicts of `found` with the sweep's pins, after dropping those that neither a
// result nor an attempt in progress stands on. Leaves the rest in `pins`.
std::vector<std::string> LoosenPins(Transaction& tx, int64_t sweep_id, const Digests& found,
                                    Pins& pins);

// For a sweep that is to get more results. FailedPrecondition if they would be unlike those that it
// has. Otherwise `local`, if there is one, becomes the sweep's.
absl::Status Repin(Transaction& tx, int64_t sweep_id, const v1::LocalSurroundings& local);

// Those of `keys` that no sweep has.
std::vector<std::string> UnusedLocalKeys(Transaction& tx, const std::vector<std::string>& keys);

}  // namespace fairsweep::store
