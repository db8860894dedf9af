#include "worker/daemon/link/session.h"

#include <algorithm>
#include <future>
#include <list>
#include <optional>
#include <thread>
#include <utility>
#include <vector>

#include "absl/log/log.h"
#include "common/base/crypto.h"
#include "common/base/files.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/base/version.h"
#include "common/process/wait.h"
#include "common/rpc/protocol.h"
#include "worker/daemon/children/child.h"
#include "worker/daemon/link/retry.h"
#include "worker/daemon/slots/ending.h"

namespace fairsweep {
namespace {

using Stub = v1::WorkerService::Stub;

constexpr absl::Duration kLongestClaimWait = absl::Seconds(20);
constexpr absl::Duration kReportInterval = absl::Milliseconds(500);
constexpr absl::Duration kLongestRenewalInterval = absl::Seconds(5);
constexpr absl::Duration kPauseAfterRefusal = absl::Seconds(1);
// A healthy server acknowledges an ending sooner, and then nothing is written to disk.
constexpr absl::Duration kSaveResultAfter = absl::Milliseconds(200);
// For each of the last reports and CloseSession.
constexpr absl::Duration kClosingTimeout = absl::Milliseconds(1500);

// How long ClaimRuns may wait for work without outlasting the idle limit. Zero once that is
// reached.
absl::Duration ClaimWait(absl::Duration idle_limit, std::optional<absl::Duration> idle_for) {
  const absl::Duration left =
      idle_for ? idle_limit - *idle_for : std::max(idle_limit, absl::Seconds(1));
  return std::clamp(left, absl::ZeroDuration(), kLongestClaimWait);
}

}  // namespace

Session::Session(Connection connection, WorkerConfig config, WorkerMetrics& metrics,
                 IdleClock& idle)
    : connection_(std::move(connection)),
      config_(std::move(config)),
      metrics_(&metrics),
      idle_(&idle),
      worker_id_(RandomId()),
      folder_(config_.cache, worker_id_),
      slots_(config_.slots.size()) {}

absl::Status Session::Open(const std::stop_token& stop) {
  v1::OpenSessionRequest request;
  request.set_worker_id(worker_id_);
  request.set_name(config_.name);
  request.set_protocol_version(kWorkerProtocolVersion);
  request.set_numerics_version(config_.numerics_version);
  request.set_version(Version());
  request.set_allows_commands(config_.commands.has_value());
  request.set_has_shared_folder(config_.shared.has_value());
  request.set_lacks_trainer(config_.trainer.empty());
  for (const TrainerDevice& device : config_.slots) {
    v1::Device& slot = *request.add_slots();
    slot.set_kind(device.kind());
    slot.set_name(device.name);
    slot.set_kernels(device.kernels);
  }
  ASSIGN_OR_RETURN(const v1::OpenSessionResponse response,
                   RetryCall(connection_, &Stub::OpenSession, request, kCallTimeout, stop));
  lease_ = FromProto(response.lease());
  return absl::OkStatus();
}

absl::Status Session::Run(const std::stop_token& stop) {
  const std::stop_callback forwarder(stop, [this] {
    stopped_at_ = Clock::now();
    draining_.request_stop();
  });
  {
    const std::jthread renewer([this] { RenewLeases(ended_.get_token()); });
    const std::jthread reporter([this] { SendReports(ended_.get_token()); });
    std::vector<std::jthread> slots;
    for (int index = 0; std::cmp_less(index, config_.slots.size()); ++index) {
      slots.emplace_back([this, index] { RunSlot(index); });
    }
    ClaimRuns(draining_.get_token());
    draining_.request_stop();
    const Alarm deadline(config_.grace + kClosingTimeout, [this] { ended_.request_stop(); });
    slots.clear();
    ended_.request_stop();
  }
  RETURN_IF_ERROR(failure_);
  // A closed session would take no results from the worker that finds them.
  if (!has_undelivered_) Close();
  return absl::OkStatus();
}

// A slot that is freed during a long poll loses nothing by waiting for its end: all slots are of
// one kind, so the poll returns as soon as there is a run that the freed one could take.
//
// Idleness ends the session here, between calls, so it never abandons a run that the server grants.
void Session::ClaimRuns(const std::stop_token& stop) {
  for (std::vector<int> free; !(free = slots_.AwaitFreeSlots(stop)).empty();) {
    const absl::Duration wait = ClaimWait(config_.idle_limit, idle_->Read());
    v1::ClaimRunsRequest request;
    request.set_worker_id(worker_id_);
    request.set_request_id(RandomId());
    request.mutable_free_slots()->Assign(free.begin(), free.end());
    *request.mutable_wait() = ToProto(wait);
    const auto response =
        RetryCall(connection_, &Stub::ClaimRuns, request, wait + kCallTimeout, stop);
    if (!response.ok()) {
      if (IsRefusal(response.status())) SleepFor(kPauseAfterRefusal, stop);
      continue;
    }
    if (wait == absl::ZeroDuration() && response->assignments().empty()) {
      LOG(INFO) << "stopping: it has been idle for " << config_.idle_limit;
      return;
    }
    Take(response->assignments());
  }
}

void Session::Take(const Assignments& assignments) {
  for (const v1::Assignment& assignment : assignments) {
    outbox_.Open(assignment.attempt_id());
    if (!slots_.Assign(assignment, idle_->NewHold())) {
      outbox_.End(assignment.attempt_id(), Failure("it was given a slot that is not free"));
    }
  }
}

void Session::RunSlot(int index) {
  Slot slot(connection_, worker_id_, config_, index, outbox_, *metrics_);
  // One may still be concluding when the next has the slot.
  std::list<std::future<void>> attempts;
  while (std::optional<HeldAttempt> held = slots_.AwaitAttempt(index, draining_.get_token())) {
    LOG(INFO) << "attempt " << held->assignment.attempt_id() << " of run "
              << held->assignment.run_id() << " is in slot " << index;
    // While the attempt is held its lease is renewed, so a result outlasts an outage.
    const auto carry_out = [&](HeldAttempt own) noexcept {
      CarryOut(slot, own);
      slots_.Forget(own.assignment.attempt_id());
    };
    attempts.push_back(std::async(std::launch::async, carry_out, *std::move(held)));
    attempts.remove_if([](const std::future<void>& attempt) {
      return attempt.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    });
  }
}

void Session::CarryOut(Slot& slot, HeldAttempt& held) {
  AttemptControl& control = held.control;
  std::optional<Alarm> grace;
  const std::stop_callback on_release(
      control.released(), [&] { grace.emplace(config_.grace, [&] { control.Hurry(); }); });
  const std::stop_callback on_end(ended_.get_token(), [&] { control.Cancel(); });
  const std::stop_callback on_drain(draining_.get_token(), [&] { control.Release(); });

  const int64_t id = held.assignment.attempt_id();
  metrics_->AttemptStarted();
  const absl::StatusOr<AttemptFolder> folder = folder_.CreateAttempt(id);
  std::optional<v1::AttemptEnding> ending =
      folder.ok() ? slot.Run(held.assignment, *folder, control)
                  : Failure(ToStorableText(folder.status().message(), kMaxErrorBytes));
  if (const auto exited_at = slot.exited_at(); ending && HasResult(*ending) && exited_at) {
    // What it did to its surroundings must reach the server before the next run's are judged.
    if (ending->changed().empty() && ending->written_parts().empty()) slots_.Vacate(id);
    const Clock::time_point sure_at =
        *exited_at + absl::ToChronoNanoseconds(kSignalLagAfterAnyExit);
    SleepFor(absl::FromChrono(sure_at - Clock::now()), draining_.get_token());
    if (stopped_at_.load() < sure_at) {
      ending->set_state(v1::ATTEMPT_STATE_RELEASED);
      ending->clear_error();
      ending->clear_unread();
    }
  }
  const v1::AttemptState state = ending ? ending->state() : v1::ATTEMPT_STATE_CANCELLED;
  metrics_->AttemptEnded(state);
  LOG(INFO) << "attempt " << id << " ended: " << v1::AttemptState_Name(state);

  if (!folder.ok()) {
    outbox_.End(id, *ending);
  } else if (ending) {
    Conclude(held.assignment, *ending, *folder, control);
  } else {
    folder->Remove();
  }
  outbox_.AwaitClosed(id, ended_.get_token());
}

void Session::Conclude(const v1::Assignment& assignment, const v1::AttemptEnding& ending,
                       const AttemptFolder& folder, const AttemptControl& control) {
  const int64_t attempt_id = assignment.attempt_id();
  const auto save = [&] {
    std::optional<v1::AttemptReport> result = outbox_.Unacknowledged(attempt_id);
    if (!result) return;
    if (!result->has_ending()) *result->mutable_ending() = ending;
    const absl::Status saved = folder.SaveResult(*result);
    LOG_IF(ERROR, !saved.ok()) << "the result of attempt " << attempt_id
                               << " is only in memory: " << saved.message();
  };
  std::optional<Alarm> saver(std::in_place, kSaveResultAfter, save);
  PostEnding(Storage(connection_, config_.shared), attempt_id, ending, folder, control, outbox_,
             SharedStepOf(assignment));
  const bool is_settled = outbox_.AwaitClosed(attempt_id, ended_.get_token());
  saver.reset();
  if (is_settled) {
    folder.Remove();
    return;
  }
  save();
  has_undelivered_ = true;
  LOG(WARNING) << "attempt " << attempt_id << " is left for the next worker that uses "
               << config_.cache.string();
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
    request.set_trouble(Trouble());
    const auto response = RetryCall(connection_, &Stub::RenewLeases, request, timeout, stop);
    if (response.ok()) {
      for (const int64_t id : response->revoked_attempt_ids()) {
        slots_.ControlOf(id).Cancel();
        outbox_.Drop(id);
      }
      for (const int64_t id : response->paused_attempt_ids()) slots_.ControlOf(id).Release();
    } else if (!IsRefusal(response.status())) {
      return;
    }
  }
}

std::string Session::Trouble() {
  std::string trouble = DiskTrouble(config_.cache);
  if (trouble.empty() && config_.shared) trouble = DiskTrouble(config_.shared->path());
  return ToStorableText(trouble.empty() ? outbox_.RecentLoss() : trouble, kMaxErrorBytes);
}

void Session::SendReports(const std::stop_token& stop) {
  const auto cancel = [this](int64_t id) { slots_.ControlOf(id).Cancel(); };
  while (!stop.stop_requested()) {
    const std::vector<v1::AttemptReport> batch = outbox_.NextBatch();
    std::vector<int> free;
    for (const v1::AttemptReport& report : batch) {
      const bool is_done =
          HasResult(report.ending()) || report.ending().state() == v1::ATTEMPT_STATE_HALTED;
      if (!is_done || draining_.stop_requested()) continue;
      if (const std::optional<int> slot = slots_.Reserve(report.attempt_id())) {
        free.push_back(*slot);
      }
    }
    const absl::StatusOr<Assignments> given =
        SendBatch(connection_, worker_id_, batch, outbox_, cancel, stop, free);
    if (given.ok()) Take(*given);
    if (!free.empty()) slots_.EndReservations();
    if (!given.ok() && !IsRefusal(given.status())) return;
    outbox_.AwaitBatch(kReportInterval, stop);
  }
}

void Session::Close() {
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
  if (EndsSession(error)) {
    std::call_once(failed_, [&] { failure_ = error; });
    ended_.request_stop();
    draining_.request_stop();
    return false;
  }
  LOG(ERROR) << "the server refused a request: " << error;
  return true;
}

}  // namespace fairsweep
