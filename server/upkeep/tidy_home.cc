#include <chrono>
#include <filesystem>
#include <string>
#include <system_error>
#include <vector>

#include "common/process/wait.h"
#include "common/surroundings/private_copy.h"
#include "server/store/pins.h"
#include "server/upkeep/chores.h"

namespace fairsweep::chores {
namespace {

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
    if (PrivateCopy::IsKey(name) && entry->last_write_time(error) < an_hour_ago)
      keys.push_back(name);
  }
  return keys;
}

}  // namespace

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
