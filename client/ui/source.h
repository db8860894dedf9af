#pragma once

#include <any>
#include <chrono>
#include <map>
#include <optional>
#include <string>

#include "client/session/session.h"

namespace fairsweep::ui {

using Clock = std::chrono::steady_clock;

// What pages know of the server. Each open page is drawn anew twice a second, so this keeps answers
// until what they depend on has changed, and repeats no work before 50 times as long as it took has
// passed. What it returns stays valid until the next Tidy. Not thread-safe.
class Source {
 public:
  explicit Source(Session& session) : session_(session) {}

  Session& session() { return session_; }

  // A version that no other has, for what changes all the time.
  std::string Now() { return std::to_string(++moments_); }

  // Whatever was left under `key`, or a new T.
  template <typename T>
  T& Kept(const std::string& key) {
    Entry& entry = entries_[{typeid(T).name(), key}];
    entry.used = Clock::now();
    return entry.value.has_value() ? std::any_cast<T&>(entry.value) : entry.value.emplace<T>();
  }

  // What `make` returned for this key, unless `version` is another and the rest is over. Time
  // beyond `slowest` is put down to an outage or a busy machine, and earns no rest.
  template <typename T>
  absl::StatusOr<T*> Cached(const std::string& key, const std::string& version,
                            absl::FunctionRef<absl::StatusOr<T>()> make,
                            Clock::duration slowest = std::chrono::milliseconds(100)) {
    auto& made = Kept<Made<T>>(key);
    const Clock::time_point start = Clock::now();
    if (!made.value || (made.version != version && start >= made.rests_until)) {
      ASSIGN_OR_RETURN(made.value, make());
      made.version = version;

      made.rests_until = start + 50 * std::min<Clock::duration>(Clock::now() - start, slowest);
    }
    return &*made.value;
  }

  template <typename Request, typename Response>
  absl::StatusOr<const Response*> Ask(ApiMethod<Api, Request, Response> method,
                                      const Request& request, const std::string& version) {
    return Cached<Response>(request.SerializeAsString(), version,
                            [&] { return session_.Call(method, request); });
  }

  // Drops what has not been used for a while.
  void Tidy() {
    const Clock::time_point oldest = Clock::now() - std::chrono::seconds(30);
    std::erase_if(entries_, [&](const auto& entry) { return entry.second.used < oldest; });
  }
  // After a change, whose outcome must show at once.
  void Forget() { entries_.clear(); }

 private:
  struct Entry {
    std::any value;
    Clock::time_point used;
  };
  template <typename T>
  struct Made {
    std::optional<T> value;
    std::string version;
    Clock::time_point rests_until;
  };

  Session& session_;
  std::map<std::pair<std::string_view, std::string>, Entry> entries_;
  int64_t moments_ = 0;
};

}  // namespace fairsweep::ui
