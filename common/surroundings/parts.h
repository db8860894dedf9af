#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "fairsweep/v1/provenance.pb.h"

namespace fairsweep {

// Making and comparing the parts of v1::Surroundings. Nothing here looks at the machine.

using PartItems = std::map<std::string, std::string>;

// The digest of a path that is not watched.
inline constexpr std::string_view kAnyDigest = "any";
inline constexpr std::string_view kVariablesPart = "variables";
// Its items are those of OpenedFiles::Changed.
inline constexpr std::string_view kOpenedPart = "the files that runs open";
inline constexpr int kMaxPartItems = 2000;
inline constexpr size_t kMaxPartNameBytes = 1200;

// Its digest covers all of `items`, however many it keeps.
v1::SurroundingsPart MakePart(const PartItems& items);

// Any bytes as printable text, one to one.
std::string Printable(std::string_view bytes);

// "packages of python (numpy 1.26.4 to 2.0.0, rich added)". The name alone if no item tells.
std::string DescribeChange(std::string_view name, const v1::SurroundingsPart& before,
                           const v1::SurroundingsPart& after);

// One for each part that both have, with different digests.
std::vector<std::string> DescribeChanges(const v1::Surroundings& before,
                                         const v1::Surroundings& after);

// The first few of `changes` in one line.
std::string JoinChanges(const std::vector<std::string>& changes);

}  // namespace fairsweep
