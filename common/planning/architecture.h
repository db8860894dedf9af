#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "common/architectures/family.h"
#include "common/planning/values.h"
#include "common/rpc/protocol.h"
#include "fairsweep/v1/sweep.pb.h"
#include "fairsweep/v1/sweep_spec.pb.h"

namespace fairsweep {

inline constexpr int64_t kMaxParameters = 10'000'000'000;

// One of the architectures that an entry with lists stands for.
struct Variant {
  // The entry's, followed by "/layers=2" for each list of several values but tiers.
  std::string name;
  std::optional<int64_t> parameters;
  // Of a built-in family.
  std::optional<int64_t> bytes;
  // The other keys, with one value each.
  std::map<std::string, Value> options;
};

// Every combination of the entry's lists, with tiers varying fastest. `is_list` says which options
// take a list as one value. Errors are SpecErrors.
absl::StatusOr<std::vector<Variant>> ExpandLists(
    const v1::Architecture& entry, absl::FunctionRef<bool(const std::string&)> is_list,
    std::vector<std::string>& notes);

// What an architecture comes to on data of one shape.
struct Blueprint {
  // With its counts and options.
  v1::Cell cell;
  // The architecture's part of a run's config.
  nlohmann::json config;
};

// One checked variant of an entry under `architectures`. Every error is a SpecError.
struct ResolvedArchitecture {
  // Its entry, under whose name errors are reported.
  const v1::Architecture* source = nullptr;
  std::string name;
  std::string family;
  // The nominal count, if one is given.
  std::optional<int64_t> parameters;
  // Likewise the most bytes that its weights may take.
  std::optional<int64_t> bytes;
  // Its values on the axes of tiers that the sweep has.
  std::map<std::string, std::string> tiers;
  bool is_command = false;
  // Takes the values of the options that are tuned.
  std::function<absl::StatusOr<Blueprint>(const DataShape&, const std::map<std::string, Value>&)>
      draw;
};

// Expands and checks the architectures of a spec whose data is resolved. The result refers to the
// spec.
absl::StatusOr<std::vector<ResolvedArchitecture>> ResolveArchitectures(
    const v1::SweepSpec& spec, std::vector<std::string>& notes);

// Checks an entry against its built-in family and the resolved data. Errors are SpecErrors.
absl::StatusOr<std::vector<ResolvedArchitecture>> ResolveBuiltIn(const v1::Architecture& entry,
                                                                 const v1::SweepSpec& spec,
                                                                 std::vector<std::string>& notes);

// Checks an entry that is the user's own program. Errors are SpecErrors.
absl::StatusOr<std::vector<ResolvedArchitecture>> ResolveCommand(const v1::Architecture& entry,
                                                                 const v1::SweepSpec& spec,
                                                                 std::vector<std::string>& notes);

// Checks `costs` against the architectures. Errors are SpecErrors.
absl::Status CheckCosts(const v1::SweepSpec& spec, std::span<const ResolvedArchitecture> all);

// The part of a command's config that is its code: its arguments, files and `environment`.
nlohmann::json CodeOf(const v1::Architecture& entry, const v1::SweepSpec& spec);

// Checks `environment`, `ignore` and where the spec came from. Errors are SpecErrors.
absl::Status CheckSurroundings(const v1::SweepSpec& spec, std::vector<std::string>& notes);

// Refuses a placeholder whose form, as in {lr:03d}, does not suit its value in a finished `config`.
absl::Status CheckShapedPlaceholders(const v1::Architecture& entry, nlohmann::json& config);

// Braces that hold a name but no key of the run reach the command as they are, which is seldom
// meant.
void NoteUnknownPlaceholders(const std::string& entry, const nlohmann::json& config,
                             std::vector<std::string>& notes);

bool HasBuiltIn(const v1::SweepSpec& spec);

}  // namespace fairsweep
