#include "worker/daemon/command_surroundings.h"

#include "common/base/status_macros.h"
#include "common/process/environment.h"
#include "common/surroundings/private_copy.h"
#include "worker/daemon/child_command.h"
#include "worker/daemon/retry.h"

namespace fairsweep {

CommandSurroundings::CommandSurroundings(const WorkerConfig& config,
                                         const v1::Assignment& assignment,
                                         const nlohmann::json& run, const AttemptFolder& folder)
    : home_(config.home),
      assignment_(assignment),
      invocation_(Invocation::Of(run)),
      site_{.variables = Environment(),
            .shipped = folder.work(),
            .memos = MemosIn(config.cache),
            .own_folders = home_.path.empty() ? std::vector{config.cache} : home_.folders(),
            .ignore = {assignment.ignore().begin(), assignment.ignore().end()},
            .has_all_runs = !assignment.local_key().empty()} {
  for (const auto& [secret, unset] : ChildCommand("").environment) site_.variables.erase(secret);
}

absl::StatusOr<v1::BeginCommandResponse> CommandSurroundings::Begin(const Connection& connection,
                                                                    const std::string& worker_id,
                                                                    const std::stop_token& stop) {
  v1::BeginCommandRequest request;
  request.set_worker_id(worker_id);
  request.set_attempt_id(assignment_.attempt_id());
  const PrivateCopy copy(home_.copies(), assignment_.local_key());
  if (!assignment_.local_key().empty()) {
    request.set_obstacle(copy.Load(site_, /*only_variables=*/assignment_.is_check()).message());
  }
  if (request.obstacle().empty()) {
    RETURN_IF_ERROR(fingerprinter_.emplace(site_).Add(invocation_));
    *request.mutable_surroundings() = fingerprinter_->found();
    if (fingerprinter_->uses_snapshot()) hook_folder_ = copy.hook_folder();
  }
  return RetryCall(connection, &v1::WorkerService::Stub::BeginCommand, request, kCallTimeout, stop);
}

void CommandSurroundings::End(v1::AttemptEnding& ending) {
  const v1::Surroundings before = fingerprinter_->found();
  fingerprinter_->Reset();
  if (!hook_folder_.empty() &&
      !PrivateCopy(home_.copies(), assignment_.local_key()).SnapshotHolds()) {
    PrivateCopy::DoWithoutSnapshot(site_);
    fingerprinter_.emplace(site_);
  }
  fingerprinter_->Add(invocation_).IgnoreError();  // At worst a Python that is new on its PATH.
  const v1::Surroundings& after = fingerprinter_->found();
  ending.set_changed(JoinChanges(DescribeChanges(before, after)));
  for (const auto& [name, part] : before.parts()) {
    const auto now = after.parts().find(name);
    if (now != after.parts().end() && now->second.digest() == kAnyDigest &&
        part.digest() != kAnyDigest) {
      ending.add_written_parts(name);
    }
  }
}

}  // namespace fairsweep
