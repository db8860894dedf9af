#include "worker/daemon/children/function_hosts.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <system_error>

#include "absl/time/clock.h"
#include "common/base/status_macros.h"
#include "worker/daemon/children/child.h"

namespace fairsweep {
namespace {

// The sides of a sweep take turns in a slot.
constexpr size_t kMostHosts = 4;
// A host ends by itself after a minute without work.
constexpr std::chrono::seconds kLongestIdle(45);

// Takes the variables that differ between attempts out of `request`.
nlohmann::json TakeOwnVariables(KeeperRequest& request) {
  nlohmann::json own = nlohmann::json::object();
  for (const char* name :
       {"FAIRSWEEP_RUN", "FAIRSWEEP_CHECKPOINT_DIR", "FAIRSWEEP_RESUME_FROM", "FAIRSWEEP_OPENED"}) {
    const auto value = std::exchange(request.command.environment[name], std::nullopt);
    if (value) own[name] = *value;
  }
  return own;
}

}  // namespace

absl::StatusOr<v1::AttemptEnding> FunctionHosts::Run(CommandAttempt attempt,
                                                     const std::string& code,
                                                     const AttemptFolder& folder, Unpack unpack,
                                                     const RunListener& listener,
                                                     const AttemptControl& control) {
  KeeperRequest& request = attempt.request;
  const std::optional<std::string> opened = request.command.environment["FAIRSWEEP_OPENED"];
  nlohmann::json order = {{"variables", TakeOwnVariables(request)}};
  if (attempt.timeout != absl::InfiniteDuration()) {
    order["deadline"] = absl::ToDoubleSeconds(absl::Now() + attempt.timeout - absl::UnixEpoch());
  }
  request.reads_requests = true;
  request.command.folder = "";
  request.command.environment.erase("PWD");
  const std::string key = code + request.ToLine();

  hosts_.remove_if([](const Host& host) {
    std::error_code ignored;  // People clear their caches under running workers.
    return !host.command.is_idle() || !exists(host.folder.output(), ignored) ||
           std::chrono::steady_clock::now() - host.idle_since > kLongestIdle;
  });
  const auto found = std::ranges::find(hosts_, key, &Host::key);
  const bool is_warm = found != hosts_.end();
  if (is_warm) {
    hosts_.splice(hosts_.begin(), hosts_, found);
  } else {
    if (hosts_.size() == kMostHosts) hosts_.pop_back();
    RETURN_IF_ERROR(hosts_.emplace_front(key, folder.ForHost()).folder.Create());
    ASSIGN_OR_RETURN(request.command.folder, unpack(hosts_.front().folder));
  }
  Host& host = hosts_.front();
  order["root"] = host.folder.work();
  request.command.environment["PWD"] = request.command.folder;
  request.command.environment["FAIRSWEEP_OPENED"] = opened;  // For what it opens as it loads.
  request.command.environment["FAIRSWEEP_ORDER"] = JsonText(order);
  v1::AttemptEnding ending =
      is_warm ? host.command.Follow(JsonText(order) + "\n", attempt, listener, control)
              : host.command.Start(attempt, listener, control);
  host.idle_since = std::chrono::steady_clock::now();
  std::error_code error;
  rename(host.folder.work(), folder.work(), error);
  if (error || !host.command.is_idle()) hosts_.pop_front();
  return ending;
}

}  // namespace fairsweep
