#include "server/store/transaction.h"

#include <map>

#include "absl/strings/match.h"

namespace fairsweep::store {
namespace {

// The queries are written for their indexes. A queue's statistics are always out of date, and a
// plan made while a table was small would otherwise scan all of it once it is large.
//
// The idle timeout frees the locks of a server that was frozen inside a transaction.
constexpr std::string_view kSettings = R"sql(
  SET client_encoding = 'UTF8';
  SET client_min_messages = warning;
  SET extra_float_digits = 3;
  SET default_transaction_isolation = 'read committed';
  SET jit = off;
  SET enable_seqscan = off;
  SET enable_bitmapscan = off;
  SET enable_hashjoin = off;
  SET enable_mergejoin = off;
  SET enable_material = off;
  SET max_parallel_workers_per_gather = 0;
  SET plan_cache_mode = force_generic_plan;
  SET idle_in_transaction_session_timeout = '20s')sql";

// Without these libpq waits for ever on a host that vanished. They would override the connection
// string, so any that it mentions is left out.
std::map<std::string, std::string> DefaultsFor(const std::string& connection_string) {
  std::map<std::string, std::string> defaults{{"connect_timeout", "10"},
                                              {"tcp_user_timeout", "20000"},
                                              {"keepalives_idle", "10"},
                                              {"keepalives_interval", "5"},
                                              {"fallback_application_name", "fairsweep-server"}};
  std::erase_if(defaults, [&](const auto& entry) {
    return absl::StrContains(connection_string, entry.first);
  });
  return defaults;
}

}  // namespace

Session::Session(const std::string& connection_string)
    : connection_(connection_string, DefaultsFor(connection_string)) {
  pqxx::nontransaction(connection_).exec(kSettings);
}

void Session::Prepare(const Query& query) {
  if (prepared_.contains(query.name)) return;
  connection_.prepare(query.name, std::string(query.sql));
  prepared_.insert(query.name);
}

}  // namespace fairsweep::store
