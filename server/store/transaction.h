#pragma once

#include <pqxx/pqxx>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_set.h"

namespace fairsweep::store {

// A statement, prepared under its name on each connection that runs it. Names are unique.
//
// Where two indexes could serve a query, `column + 0` or `column || ''` rules out the one that
// would read a whole sweep, queue or worker to find a few rows.
struct Query {
  const char* name;
  std::string_view sql;
};

// One connection, set up for the store. For one thread at a time.
class Session {
 public:
  explicit Session(const std::string& connection_string);

  pqxx::connection& connection() { return connection_; }

  void Prepare(const Query& query);

 private:
  pqxx::connection connection_;
  absl::flat_hash_set<std::string_view> prepared_;
};

class Transaction {
 public:
  Transaction(Session& session, pqxx::transaction_base& work) : session_(session), work_(work) {}

  // A std::vector is sent as an array, and an empty std::optional as NULL.
  template <typename... Arguments>
  pqxx::result Run(const Query& query, const Arguments&... arguments) {
    session_.Prepare(query);
    return work_.exec(pqxx::prepped{query.name}, pqxx::params{work_, arguments...});
  }

  // For a query that gives exactly one row of one column.
  template <typename Result, typename... Arguments>
  Result Value(const Query& query, const Arguments&... arguments) {
    return Run(query, arguments...).one_field().template as<Result>();
  }

  // For a query that gives one column.
  template <typename Result, typename... Arguments>
  std::vector<Result> Column(const Query& query, const Arguments&... arguments) {
    const pqxx::result rows = Run(query, arguments...);
    std::vector<Result> column;
    column.reserve(rows.size());
    for (const auto row : rows) column.push_back(row[0].template as<Result>());
    return column;
  }

  // Any number of statements, with no parameters.
  pqxx::result RunScript(std::string_view sql) { return work_.exec(sql); }

 private:
  Session& session_;
  pqxx::transaction_base& work_;
};

}  // namespace fairsweep::store
