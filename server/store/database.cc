#include "server/store/database.h"

#include <exception>
#include <map>

#include "absl/cleanup/cleanup.h"
#include "absl/log/log.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "common/process/wait.h"
#include "server/store/transaction.h"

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

constexpr int kMaxTries = 5;
constexpr absl::Duration kMaxWaitForConnection = absl::Seconds(30);

using ReadTransaction = pqxx::transaction<pqxx::repeatable_read, pqxx::write_policy::read_only>;

template <typename Work>
absl::Status Attempt(Session& session, absl::FunctionRef<absl::Status(Transaction&)> body) {
  Work work(session.connection());
  Transaction tx(session, work);
  RETURN_IF_ERROR(body(tx));
  work.commit();
  return absl::OkStatus();
}

absl::Status Unavailable(const std::exception& error) {
  return absl::UnavailableError(
      absl::StrCat("the database is unavailable: ", absl::StripAsciiWhitespace(error.what())));
}

// SQLSTATE classes for trouble that passes: connections, resources, shutdowns, I/O, a standby,
// and timeouts.
bool IsOutage(std::string_view state) {
  return state.starts_with("08") || state.starts_with("53") || state.starts_with("57") ||
         state.starts_with("58") || state == "25006" || state == "25P03" || state == "55P03";
}

constexpr const char* kChannel = "fairsweep_work";
constexpr Query kAnnounce{"announce_work", "SELECT pg_notify($1, '')"};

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

Database::Database(std::string connection_string, int max_connections)
    : connection_string_(std::move(connection_string)), usage_{.limit = max_connections} {}

Database::~Database() = default;

PoolUsage Database::Usage() const {
  const absl::MutexLock lock(mutex_);
  return usage_;
}

bool Database::IsFull() const {
  const absl::MutexLock lock(mutex_);
  return absl::Now() - full_at_ < absl::Seconds(15);
}

bool Database::TakePlace() {
  const absl::MutexLock lock(mutex_);
  const absl::Condition has_place(
      +[](const PoolUsage* usage) { return usage->busy < usage->limit; }, &std::as_const(usage_));
  if (!has_place.Eval()) {
    const Stopwatch stopwatch;
    ++usage_.waiting;
    const bool came = mutex_.AwaitWithTimeout(has_place, kMaxWaitForConnection);
    --usage_.waiting;
    usage_.waited += stopwatch.Elapsed();
    if (!came) return false;
  }
  ++usage_.busy;
  return true;
}

std::unique_ptr<Session> Database::TakeIdleSession() {
  const absl::MutexLock lock(mutex_);
  if (idle_.empty()) return nullptr;
  std::unique_ptr<Session> session = std::move(idle_.back());
  idle_.pop_back();
  return session;
}

absl::Status Database::Transact(Mode mode, StatusBody body) {
  if (!TakePlace()) return absl::UnavailableError("every database connection is busy");
  std::unique_ptr<Session> session = TakeIdleSession();
  const absl::Cleanup give_back = [&] {
    const absl::MutexLock lock(mutex_);
    if (session != nullptr) idle_.push_back(std::move(session));
    --usage_.busy;
  };

  for (int tries = 1;; ++tries) {
    const bool is_fresh = session == nullptr;
    try {
      if (is_fresh) session = std::make_unique<Session>(connection_string_);
      if (mode == Mode::kBare) return Attempt<pqxx::nontransaction>(*session, body);
      return mode == Mode::kRead ? Attempt<ReadTransaction>(*session, body)
                                 : Attempt<pqxx::work>(*session, body);
    } catch (const pqxx::in_doubt_error&) {
      session.reset();
      return absl::UnavailableError("the database went away during a commit");
    } catch (const pqxx::failure& error) {
      if (error.sqlstate() == "53100") {
        const absl::MutexLock lock(mutex_);
        full_at_ = absl::Now();
      }
      const bool is_dead =
          session == nullptr || error.poisons_connection() || !session->connection().is_open();
      if (is_dead || IsOutage(error.sqlstate())) {
        session.reset();
        // A pooled connection may have died long ago. A read can always go again; a write only
        // if the error came before its commit, which libpqxx reports as in doubt otherwise.
        if (is_fresh || tries == kMaxTries) return Unavailable(error);
      } else if (error.sqlstate() == "40P01" || error.sqlstate() == "40001") {
        if (tries == kMaxTries) return Unavailable(error);
      } else {
        return absl::InternalError(absl::StripAsciiWhitespace(error.what()));
      }
    } catch (const std::exception& error) {
      return absl::InternalError(error.what());
    }
  }
}

void AnnounceWork(Transaction& tx) { tx.Run(kAnnounce, kChannel); }

WorkSignal::WorkSignal(const std::string& connection_string)
    : listener_([this, connection_string](const std::stop_token& stop) {
        do {
          try {
            Listen(connection_string, stop);
          } catch (const std::exception& error) {
            VLOG(1) << "not listening for work: " << error.what();  // The reaper tells of outages.
          }
        } while (SleepFor(absl::Milliseconds(500), stop));
      }) {}

uint64_t WorkSignal::count() const {
  const absl::MutexLock lock(mutex_);
  return count_;
}

bool WorkSignal::AwaitChange(uint64_t seen, absl::Duration timeout) const {
  const absl::MutexLock lock(mutex_);
  if (count_ == seen) changed_.WaitWithTimeout(&mutex_, timeout);
  return count_ != seen;
}

void WorkSignal::Listen(const std::string& connection_string, const std::stop_token& stop) {
  constexpr int kMicrosecondsBetweenStopChecks = 100'000;
  Session session(connection_string);
  session.connection().listen(kChannel, [this](const pqxx::notification&) { Raise(); });
  Raise();  // For whatever was announced while nobody listened.
  while (!stop.stop_requested()) {
    session.connection().await_notification(0, kMicrosecondsBetweenStopChecks);
  }
}

void WorkSignal::Raise() {
  const absl::MutexLock lock(mutex_);
  ++count_;
  changed_.SignalAll();
}

}  // namespace fairsweep::store
