#include <algorithm>
#include <chrono>
#include <filesystem>
#include <string>
#include <system_error>
#include <vector>

#include "absl/log/log.h"
#include "common/process/wait.h"
#include "common/surroundings/private_copy.h"
#include "server/scheduling/retry_policy.h"
#include "server/store/attempts.h"
#include "server/store/blobs.h"
#include "server/store/pins.h"
#include "server/store/requests.h"
#include "server/upkeep/chores.h"

namespace fairsweep::chores {
namespace {

bool CollectSharedFiles(store::Transaction& tx, store::Grace grace, const UpkeepOptions& options) {
  return store::CollectSharedFiles(tx, grace, [&](const std::string& sha256) {
    const absl::Status removed = options.shared
                                     ? options.shared->Outputs().Remove(sha256)
                                     : absl::FailedPreconditionError("this server has no --shared");
    if (!removed.ok()) {
      LOG_EVERY_N_SEC(WARNING, 3600)
          << "unused files stay in the shared folder: " << removed.message();
    }
    return removed.ok();
  });
}

// Until `is_settled`, workers may yet name the blobs that they uploaded before an outage.
store::Grace GraceOf(absl::Duration expected, bool is_settled) {
  constexpr absl::Duration kNever = absl::Hours(1'000'000);
  return {.released = std::min(expected, absl::Seconds(5)),
          .expected = is_settled ? expected : kNever};
}

namespace fs = std::filesystem;

// Its writer appends, so it goes on at the new end.
void TrimLog(const fs::path& log) {
  constexpr uintmax_t kMostBytes = 8 << 20;
  std::error_code error;
  if (file_size(log, error) <= kMostBytes || error) return;
  copy_file(log, log.string() + ".1", fs::copy_options::overwrite_existing, error);
  resize_file(log, 0, error);
}

// A younger one may belong to a sweep that is being submitted.
std::vector<std::string> OldCopies(const fs::path& folder) {
  const auto an_hour_ago = fs::file_time_type::clock::now() - std::chrono::hours(1);
  std::vector<std::string> keys;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); entry != end(entry); entry.increment(error)) {
    const std::string name = entry->path().filename();
    if (PrivateCopy::IsKey(name) && entry->last_write_time(error) < an_hour_ago) {
      keys.push_back(name);
    }
  }
  return keys;
}

}  // namespace

void CollectGarbage(const std::stop_token& stop, store::Database& database,
                    const UpkeepOptions& options) {
  const absl::Duration period = std::min(options.blob_grace / 2, absl::Seconds(3));
  const absl::Duration settling_time = std::min(options.blob_grace, absl::Minutes(10));
  // They are huge, and the server hears of each twice.
  const absl::Duration shared_grace = std::min(options.blob_grace, absl::Minutes(5));
  Contact contact(/*longest_gap=*/absl::Minutes(5));
  store::Collected blobs;
  bool has_more = false;
  int vacuums_due = 0;
  do {
    absl::Status done = database.Write([&](store::Transaction& tx) {
      if (!has_more) store::ForgetOldRequests(tx);
      const bool is_settled = contact.Extend(store::LeaseClock(tx)) > settling_time;
      blobs = store::CollectBlobs(tx, GraceOf(options.blob_grace, is_settled));
      has_more =
          blobs.has_more || CollectSharedFiles(tx, GraceOf(shared_grace, is_settled), options);
      return absl::OkStatus();
    });
    // Twice, since a transaction that was open at the first may still have seen them.
    if (blobs.removed_any) vacuums_due = 2;
    if (done.ok() && !has_more && vacuums_due > 0) {
      --vacuums_due;
      done = database.Maintain([](store::Transaction& bare) {
        store::VacuumBlobs(bare);
        return absl::OkStatus();
      });
    }
    if (!done.ok()) {
      contact.Break();
      has_more = false;
    }
    LogUnlessOutage(done);
  } while (SleepFor(has_more ? absl::ZeroDuration() : period, stop));
}

void TidyHome(const std::stop_token& stop, store::Database& database, const LocalHome& home) {
  do {
    for (const fs::path& log : home.logs()) TrimLog(log);
    const std::vector<std::string> keys = OldCopies(home.copies());
    if (keys.empty()) continue;
    LogUnlessOutage(database.Read([&](store::Transaction& tx) {
      for (const std::string& key : store::UnusedLocalKeys(tx, keys)) {
        PrivateCopy(home.copies(), key).Remove();
      }
      return absl::OkStatus();
    }));
  } while (SleepFor(absl::Seconds(30), stop));
}

}  // namespace fairsweep::chores
