// An architecture family: its options, and the manifest that they lead to.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "common/architectures/manifest.h"
#include "common/architectures/option.h"

namespace fairsweep {

// Within these and the options' own ranges, no count comes near the end of int64_t.
inline constexpr int64_t kMaxVocabulary = int64_t{1} << 24;
inline constexpr int64_t kMaxContext = int64_t{1} << 24;

struct Family {
  std::string name;
  std::string help;
  std::vector<OptionSpec> options;

  // Optional. Checks rules that span options, and resets any option that cannot affect the model
  // to its default. ResolveOptions calls it with every option present and in range.
  std::optional<OptionError> (*reconcile)(Options& options) = nullptr;

  // Takes resolved options, and a vocabulary and context from 1 to the limits above.
  Manifest (*manifest)(const Options& options, int64_t vocabulary, int64_t context) = nullptr;

  // Null if the family has no such option.
  const OptionSpec* FindOption(std::string_view option) const;
};

// Returns every option of the family, checked, with defaults filled in. The result is canonical,
// because it goes into the run's hash: two ways of writing one model resolve to equal options,
// and resolving them again changes nothing.
std::variant<Options, OptionError> ResolveOptions(const Family& family, const Options& given);

}  // namespace fairsweep
