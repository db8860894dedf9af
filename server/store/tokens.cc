#include "server/store/tokens.h"

#include "absl/strings/str_cat.h"
#include "common/base/text.h"
#include "server/store/columns.h"
#include "server/store/transaction.h"

namespace fairsweep::store {
namespace {

constexpr Query kInsertToken{"insert_token", R"sql(
  INSERT INTO tokens (name, role, sha256) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING RETURNING id)sql"};
constexpr Query kRevoke{"revoke_token", R"sql(
  UPDATE tokens SET revoked_at = coalesce(revoked_at, now())
  WHERE id = (SELECT id FROM tokens WHERE name = $1 ORDER BY revoked_at IS NULL DESC, id DESC LIMIT 1)
  RETURNING id)sql"};
constexpr Query kListTokens{"list_tokens", R"sql(
  SELECT id, name, role, extract(epoch FROM created_at) AS created,
         extract(epoch FROM revoked_at) AS revoked
  FROM tokens WHERE id <= $1 ORDER BY id DESC LIMIT $2)sql"};
constexpr Query kTokenName{"name_of_token", "SELECT name FROM tokens WHERE sha256 = $1"};

constexpr Query kRoles{"load_roles", "SELECT sha256, role FROM tokens WHERE revoked_at IS NULL"};

}  // namespace

absl::StatusOr<v1::Token> InsertToken(Transaction& tx, const std::string& name, v1::Role role,
                                      const std::string& sha256) {
  const auto ids = tx.Column<int64_t>(kInsertToken, name, ToColumn(role), sha256);
  if (ids.empty()) {
    return absl::AlreadyExistsError(absl::StrCat("a token is already named ", Quote(name),
                                                 "; revoke it, or pick another name"));
  }
  return ListTokens(tx, ids.front(), 1).at(0);
}

absl::StatusOr<v1::Token> RevokeToken(Transaction& tx, const std::string& name) {
  const auto ids = tx.Column<int64_t>(kRevoke, name);
  if (ids.empty()) return absl::NotFoundError(absl::StrCat("no token is named ", Quote(name)));
  return ListTokens(tx, ids.front(), 1).at(0);
}

std::vector<v1::Token> ListTokens(Transaction& tx, int64_t highest, int limit) {
  std::vector<v1::Token> tokens;
  for (const auto row : tx.Run(kListTokens, highest, limit)) {
    v1::Token& token = tokens.emplace_back();
    token.set_id(row["id"].view());
    token.set_name(row["name"].view());
    token.set_role(FromColumn<v1::Role>(row["role"]));
    *token.mutable_create_time() = ToTimestamp(row["created"]);
    if (!row["revoked"].is_null()) *token.mutable_revoke_time() = ToTimestamp(row["revoked"]);
  }
  return tokens;
}

std::map<std::string, v1::Role> LoadRoles(Transaction& tx) {
  std::map<std::string, v1::Role> roles;
  for (const auto row : tx.Run(kRoles)) roles.emplace(row[0].view(), FromColumn<v1::Role>(row[1]));
  return roles;
}

std::string DescribeHolder(Transaction& tx, const std::string& sha256) {
  const auto names = tx.Column<std::string>(kTokenName, sha256);
  return names.empty() ? "the server's own token" : "the token " + Quote(names.front());
}

}  // namespace fairsweep::store
