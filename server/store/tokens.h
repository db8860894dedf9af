#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "fairsweep/v1/token_service.pb.h"
#include "server/store/database.h"

namespace fairsweep::store {

// Only a secret's SHA-256 comes here. Secrets are 128 random bits, so no slow hash is needed.

absl::StatusOr<v1::Token> InsertToken(Transaction& tx, const std::string& name, v1::Role role,
                                      const std::string& sha256);

// Revokes the newest token of that name, unless it is already.
absl::StatusOr<v1::Token> RevokeToken(Transaction& tx, const std::string& name);

// Up to `limit` tokens, by descending id from `highest`.
std::vector<v1::Token> ListTokens(Transaction& tx, int64_t highest, int limit);

// The role of each valid token, by its hash.
std::map<std::string, v1::Role> LoadRoles(Transaction& tx);

// Names a token that has passed the gate, for the log.
std::string DescribeHolder(Transaction& tx, const std::string& sha256);

}  // namespace fairsweep::store
