#include "absl/strings/str_cat.h"
#include "migrations/migrations.h"
#include "server/store/database.h"
#include "server/store/transaction.h"

namespace fairsweep::store {
namespace {

// The lock's two-number form keeps it apart from the workers' locks, which use the other.
// deploy/grafana/role.sql takes it too.
constexpr std::string_view kBegin = R"sql(
  SELECT pg_advisory_xact_lock(hashtext('fairsweep migrations'), 0);
  SET LOCAL enable_seqscan = on;
  SET LOCAL enable_hashjoin = on;
  CREATE TABLE IF NOT EXISTS schema_migrations (
    version    integer PRIMARY KEY,
    applied_at timestamptz NOT NULL DEFAULT now()))sql";

// A server may lack the right to make roles, so deploy/grafana/role.sql does, before or after the
// views exist. Roles span databases; that file marks this one by a grant of its own.
constexpr std::string_view kShareViews = R"sql(
  DO $$ BEGIN
    IF EXISTS (SELECT FROM pg_database, aclexplode(datacl)
               WHERE datname = current_database() AND grantee = to_regrole('fairsweep_grafana')) THEN
      GRANT USAGE ON SCHEMA monitoring TO fairsweep_grafana;
      GRANT SELECT ON ALL TABLES IN SCHEMA monitoring TO fairsweep_grafana;
    END IF;
  END $$)sql";

constexpr Query kEncoding{"encoding", "SELECT current_setting('server_encoding')"};
constexpr Query kVersion{"schema_version",
                         "SELECT coalesce(max(version), 0) FROM schema_migrations"};
constexpr Query kRecord{"record_migration", "INSERT INTO schema_migrations (version) VALUES ($1)"};

}  // namespace

absl::Status Migrate(Transaction& tx) {
  if (const auto encoding = tx.Value<std::string>(kEncoding); encoding != "UTF8") {
    return absl::FailedPreconditionError(
        absl::StrCat("the database's encoding is ", encoding, "; create it with ENCODING 'UTF8'"));
  }
  tx.RunScript(kBegin);
  const auto applied = tx.Value<size_t>(kVersion);
  if (applied > Migrations().size()) {
    return absl::FailedPreconditionError(
        absl::StrCat("the database has schema version ", applied, ", and this server knows only ",
                     Migrations().size(), "; run a newer fairsweep-server"));
  }
  for (size_t version = applied + 1; version <= Migrations().size(); ++version) {
    tx.RunScript(Migrations()[version - 1]);
    tx.Run(kRecord, version);
  }
  tx.RunScript(kShareViews);
  return absl::OkStatus();
}

}  // namespace fairsweep::store
