#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

namespace fairsweep {

using Variables = std::map<std::string, std::string>;

// Empty if it is not set.
std::string ValueOf(const Variables& variables, const std::string& name);

// `patterns` are a shell's, such as "WANDB_*".
bool MatchesAny(const std::string& name, const std::vector<std::string>& patterns);

// Whether one of `variables` has no bearing on results: it tells one terminal, login, editor,
// notebook or job from another, or is a credential.
bool IsIncidental(const Variables& variables, const std::string& name);

inline constexpr size_t kShortestSecret = 8;

// The values of credentials, and the passwords in URLs, that are long enough to be known in a log.
std::vector<std::string> SecretsAmong(const Variables& variables);

}  // namespace fairsweep
