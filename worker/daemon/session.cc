#include "worker/daemon/session.h"

#include <algorithm>
#include <thread>
#include <utility>

#include "absl/log/log.h"
#include "common/base/crypto.h"
#include "common/base/status_macros.h"
#include "common/base/version.h"
#include "common/process/wait.h"
#include "common/rpc/protocol.h"
#include "worker/daemon/ending.h"
#include "worker/daemon/retry.h"
#include "worker/daemon/slot.h"

namespace fairsweep {
namespace {

using Stub = v1::WorkerService::Stub;

constexpr absl::Duration kCallTimeout = absl::Seconds(30);
constexpr absl::Duration kClaimWait = absl::Seconds(20);
constexpr absl::Duration kReportInterval = absl::Milliseconds(500);
constexpr absl::Duration kLongestRenewalInterval = absl::Seconds(5);
constexpr absl::Duration kPauseAfterRefusal = absl::Seconds(1);
// For each of the last reports and CloseSession.
constexpr absl::Duration kClosingTimeout = absl::Milliseconds(1500);

}  // namespace

Session::Session(Connection connection, WorkerConfig config, WorkerMetrics& metrics)
    : connection_(std::move(connection)),
      config_(std::move(config)),
      metrics_(&metrics),
      worker_id_(RandomId()),
      cache_(config_.cache, connection_),
      slots_(config_.slots.size()) {}

absl::Status Session::Open(const std::stop_token& stop) {
  v1::OpenSessionRequest request;
  request.set_worker_id(worker_id_);
  request.set_name(config_.name);
  request.set_protocol_version(kWorkerProtocolVersion);
  request.set_numerics_version(config_.numerics_version);
  request.set_version(Version());
  for (const TrainerDevice& device : config_.slots) {
    v1::Device& slot = *request.add_slots();
    slot.set_kind(device.kind());
    slot.set_name(device.name);
  }
  ASSIGN_OR_RETURN(const v1::OpenSessionResponse response,
                   RetryCall(connection_, &Stub::OpenSession, request, kCallTimeout, stop));
  lease_ = FromProto(response.lease());
  return absl::OkStatus();
}

absl::Status Session::Run(const std::stop_token& stop) {
  const std::stop_callback forwarder(stop, [this] { ended_.request_stop(); });
  const std::stop_token ended = ended_.get_token();
  std::vector<std::jthread> threads;
  threads.emplace_back([&] { RenewLeases(ended); });
  threads.emplace_back([&] { SendReports(ended); });
  for (int index = 0; std::cmp_less(index, config_.slots.size()); ++index) {
    threads.emplace_back([&, index] { RunSlot(index, ended); });
  }
  ClaimRuns(ended);
  threads.clear();
  RETURN_IF_ERROR(failure_);
  Close();
  return absl::OkStatus();
}

// A slot that is freed during a long poll loses nothing by waiting for its end: all slots are of
// one kind, so the poll returns as soon as there is a run that the freed one could take.
void Session::ClaimRuns(const std::stop_token& stop) {
  for (std::vector<int> free; !(free = slots_.AwaitFreeSlots(stop)).empty();) {
    v1::ClaimRunsRequest request;
    request.set_worker_id(worker_id_);
    request.set_request_id(RandomId());
    request.mutable_free_slots()->Assign(free.begin(), free.end());
    *request.mutable_wait() = ToProto(kClaimWait);
    const auto response =
        RetryCall(connection_, &Stub::ClaimRuns, request, kClaimWait + kCallTimeout, stop);
    if (!response.ok()) {
      if (IsRefusal(response.status())) SleepFor(kPauseAfterRefusal, stop);
      continue;
    }
    for (const v1::Assignment& assignment : response->assignments()) {
      outbox_.Open(assignment.attempt_id());
      if (!slots_.Assign(assignment)) {
        outbox_.End(assignment.attempt_id(), Failure("it was given a slot that is not free"));
      }
    }
  }
}

void Session::RunSlot(int index, const std::stop_token& stop) {
  Slot slot(config_.slots[index].id, config_.trainer, cache_, outbox_);
  while (std::optional<HeldAttempt> held = slots_.AwaitAttempt(index, stop)) {
    const int64_t id = held->assignment.attempt_id();
    const std::stop_callback forwarder(stop, [&] { held->cancel.request_stop(); });
    LOG(INFO) << "attempt " << id << " of run " << held->assignment.run_id() << " is in slot "
              << index;
    metrics_->AttemptStarted();
    const v1::AttemptState state = slot.Run(held->assignment, held->cancel.get_token());
    metrics_->AttemptEnded(state);
    LOG(INFO) << "attempt " << id << " ended: " << v1::AttemptState_Name(state);
    // While the slot holds the attempt its lease is renewed, so a result outlasts an outage.
    outbox_.AwaitClosed(id, stop);
    slots_.Free(index);
  }
}

void Session::RenewLeases(const std::stop_token& stop) {
  const absl::Duration interval =
      std::clamp(lease_ / 4, absl::Milliseconds(10), kLongestRenewalInterval);
  // A call that hangs is given up while there is still time for another.
  const absl::Duration timeout = std::max(lease_ / 2, absl::Seconds(1));
  while (SleepFor(interval, stop)) {
    v1::RenewLeasesRequest request;
    request.set_worker_id(worker_id_);
    for (const int64_t id : slots_.AttemptIds()) request.add_attempt_ids(id);
    const auto response = RetryCall(connection_, &Stub::RenewLeases, request, timeout, stop);
    if (response.ok()) {
      Revoke(response->revoked_attempt_ids());
    } else if (!IsRefusal(response.status())) {
      return;
    }
  }
}

void Session::SendReports(const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    Deliver(outbox_.NextBatch(), stop);
    outbox_.AwaitBatch(kReportInterval, stop);
  }
}

void Session::Deliver(std::span<const v1::AttemptReport> reports, const std::stop_token& stop) {
  if (reports.empty()) return;
  v1::ReportAttemptsRequest request;
  request.set_worker_id(worker_id_);
  request.mutable_reports()->Assign(reports.begin(), reports.end());
  const auto response = RetryCall(connection_, &Stub::ReportAttempts, request, kCallTimeout, stop);
  if (response.ok()) {
    for (const v1::AttemptReport& report : reports) outbox_.Acknowledge(report);
    Revoke(response->revoked_attempt_ids());
    return;
  }
  if (!IsRefusal(response.status())) return;
  if (reports.size() == 1) {
    outbox_.Refuse(reports.front().attempt_id(), response.status().message());
    slots_.Cancel(reports.front().attempt_id());
    return;
  }
  // One at a time, so that only the attempt at fault pays.
  for (const v1::AttemptReport& report : reports) Deliver({&report, 1}, stop);
}

void Session::Revoke(std::span<const int64_t> attempt_ids) {
  for (const int64_t id : attempt_ids) {
    slots_.Cancel(id);
    outbox_.Drop(id);
  }
}

void Session::Close() {
  std::stop_source deadline;
  const std::jthread timer([&](const std::stop_token& done) {
    if (SleepFor(kClosingTimeout, done)) deadline.request_stop();
  });
  while (!deadline.stop_requested() && failure_.ok()) {
    const std::vector<v1::AttemptReport> batch = outbox_.NextBatch();
    if (batch.empty()) break;
    Deliver(batch, deadline.get_token());
  }
  v1::CloseSessionRequest request;
  request.set_worker_id(worker_id_);
  if (const auto closed = connection_.Call(&Stub::CloseSession, request, kClosingTimeout);
      !closed.ok()) {
    LOG(WARNING) << "could not close the session, so its runs wait for their leases to end: "
                 << closed.status().message();
  }
}

bool Session::IsRefusal(const absl::Status& error) {
  if (IsTransient(error)) return false;
  if (absl::IsNotFound(error) || absl::IsUnauthenticated(error) ||
      absl::IsPermissionDenied(error)) {
    std::call_once(failed_, [&] { failure_ = error; });
    ended_.request_stop();
    return false;
  }
  LOG(ERROR) << "the server refused a request: " << error;
  return true;
}

}  // namespace fairsweep
