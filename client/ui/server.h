#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "client/session/session.h"

namespace fairsweep::ui {

// The port that deploy/grafana links to.
inline constexpr int kUsualPort = 7411;

struct ServeOptions {
  // 0: any. Unset: the usual one, or any if that is taken.
  std::optional<int> port;
  // What each button does to a sweep, by the end of its address. It returns what to tell the
  // reader.
  std::map<std::string,
           std::function<absl::StatusOr<std::string>(Session&, const std::string& sweep)>>
      actions;
  // Is called once it listens, with the front page's address, which holds the secret.
  std::function<absl::Status(const std::string& address)> announce;
};

// Serves the live pages on loopback until the process ends.
absl::Status Serve(Session& session, const ServeOptions& options);

}  // namespace fairsweep::ui
