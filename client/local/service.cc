#include "client/local/service.h"

#include <csignal>
#include <nlohmann/json.hpp>
#include <system_error>
#include <utility>

#include "client/local/postgres_programs.h"
#include "common/base/files.h"
#include "common/base/status_macros.h"

namespace fairsweep {

Service::Service(const std::string& name, const std::filesystem::path& folder)
    : daemon_(name, folder), ready_file_(folder / (name + ".ready")) {}

std::optional<Service::Endpoints> Service::Find() const {
  if (!daemon_.Pid()) return std::nullopt;
  auto ready = nlohmann::json::parse(ReadFile(ready_file_).value_or(""), nullptr,
                                     /*allow_exceptions=*/false);
  if (!ready.is_object() || !ready["address"].is_string() || !ready["metrics_url"].is_string()) {
    return std::nullopt;
  }
  return Endpoints{.address = ready["address"],
                   .metrics_url = ready["metrics_url"],
                   .socket = ready.value("socket", "")};
}

bool Service::AwaitReady() const {
  return daemon_.AwaitReady([this] { return Find().has_value(); });
}

absl::StatusOr<bool> Service::Ensure(std::vector<std::string> arguments) const {
  arguments.insert(arguments.end(), {"--ready-file", ready_file_});
  if (daemon_.RunsWith(arguments) && !daemon_.IsOutdated() && AwaitReady()) return false;
  RETURN_IF_ERROR(Stop());
  // The caller's variables may describe some other server or database.
  Command command = {
      .arguments = std::move(arguments),
      .environment = {{"FAIRSWEEP_SERVER", std::nullopt}, {"FAIRSWEEP_TOKEN", std::nullopt}}};
  DropPostgresVariables(command);
  RETURN_IF_ERROR(daemon_.Start(std::move(command), [this] { return Find().has_value(); }));
  return true;
}

absl::Status Service::Stop() const {
  RETURN_IF_ERROR(daemon_.Stop(SIGTERM));
  std::error_code ignored;
  std::filesystem::remove(ready_file_, ignored);
  return absl::OkStatus();
}

}  // namespace fairsweep
