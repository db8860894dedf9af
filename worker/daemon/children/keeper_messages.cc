#include <nlohmann/json.hpp>
#include <optional>

#include "absl/strings/escaping.h"
#include "worker/daemon/children/child.h"
#include "worker/daemon/children/keeper.h"

namespace fairsweep {

using Json = nlohmann::json;

// Variables and paths are escaped, since they need not be UTF-8.
std::string KeeperRequest::ToLine() const {
  Json json = {{"arguments", command.arguments},         {"environment", Json::object()},
               {"folder", command.folder.string()},      {"writable", Json::array()},
               {"obeys_permissions", obeys_permissions}, {"merges_streams", merges_streams},
               {"reads_requests", reads_requests}};
  for (const auto& [name, value] : command.environment) {
    json["environment"][absl::CEscape(name)] = value ? Json(absl::CEscape(*value)) : Json();
  }
  for (const auto& [root, list] : writable) {
    json["writable"].push_back(Json::array({absl::CEscape(root), absl::CEscape(list)}));
  }
  return JsonText(json) + "\n";
}

absl::StatusOr<KeeperRequest> KeeperRequest::FromLine(std::string_view line) {
  try {
    const auto unescape = [](const std::string& text) {
      std::string bytes;
      return absl::CUnescape(text, &bytes) ? bytes : text;
    };
    const Json json = Json::parse(line);
    KeeperRequest request = {.command = {.arguments = json.at("arguments"),
                                         .folder = json.at("folder").get<std::string>()},
                             .obeys_permissions = json.at("obeys_permissions"),
                             .merges_streams = json.at("merges_streams"),
                             .reads_requests = json.at("reads_requests")};
    for (const auto& [name, value] : json.at("environment").items()) {
      std::optional<std::string>& variable = request.command.environment[unescape(name)];
      if (!value.is_null()) variable = unescape(value);
    }
    for (const Json& pair : json.at("writable")) {
      request.writable.emplace(unescape(pair.at(0)), unescape(pair.at(1)));
    }
    return request;
  } catch (const Json::exception&) {
    return absl::InvalidArgumentError("a keeper is for the worker's own use");
  }
}

std::string CommandExit::ToLine() const {
  const Json json = {{"start_error", start_error}, {"code", status.code},
                     {"signal", status.signal},    {"was_stopped", was_stopped},
                     {"strays", strays},           {"cpu_seconds", cpu_seconds}};
  return JsonText(json) + "\n";
}

absl::StatusOr<CommandExit> CommandExit::FromLine(std::string_view line) {
  try {
    const Json json = Json::parse(line);
    return CommandExit{.start_error = json.at("start_error"),
                       .status = {.code = json.at("code"), .signal = json.at("signal")},
                       .was_stopped = json.at("was_stopped"),
                       .strays = json.at("strays"),
                       .cpu_seconds = json.at("cpu_seconds")};
  } catch (const Json::exception&) {
    return absl::DataLossError("the keeper did not say how the command ended");
  }
}

}  // namespace fairsweep
