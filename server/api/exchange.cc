#include "server/api/exchange.h"

#include <algorithm>
#include <set>
#include <string>
#include <utility>

#include "absl/time/clock.h"
#include "server/store/workers.h"

namespace fairsweep {
namespace {

// A transaction that takes longer is waiting for something, and later calls go ahead without it.
constexpr absl::Duration kLongestTurn = absl::Milliseconds(20);
// Workers with short runs call again at once. If the next transaction did not wait for them, they
// would settle into two groups that take turns, each paying for its own.
constexpr absl::Duration kLongestGathering = absl::Milliseconds(2);
constexpr size_t kLargestBatch = 64;
// A larger request is mostly points or lines, which are no cheaper in company.
constexpr size_t kMostSharedBytes = 2048;

bool Claims(const v1::ReportAttemptsRequest& request) { return !request.claim_id().empty(); }

bool AreSlotsOf(const store::OpenWorker& worker, const std::set<int>& slots) {
  return !slots.empty() && *slots.begin() >= 0 && *slots.rbegin() < worker.slot_count;
}

}  // namespace

absl::StatusOr<Exchange::Outcome> Exchange::Handle(const v1::ReportAttemptsRequest& request) {
  Call call{&request};
  if (request.ByteSizeLong() > kMostSharedBytes) return Commit(std::vector{&call}).front();

  const absl::MutexLock lock(mutex_);
  waiting_.push_back(&call);
  const auto may_go = [&]() ABSL_SHARED_LOCKS_REQUIRED(mutex_) {
    return call.is_taken ? call.outcome.has_value() : transactions_ == 0;
  };
  mutex_.AwaitWithTimeout(absl::Condition(&may_go), kLongestTurn);
  if (call.is_taken) {
    mutex_.Await(absl::Condition(&may_go));
  } else {
    ++transactions_;
    const std::vector<Call*> batch = Gather(call);
    mutex_.unlock();
    Outcomes outcomes = Commit(batch);
    mutex_.lock();
    --transactions_;
    expected_ = batch.size() + waiting_.size();
    expected_until_ = absl::Now() + kLongestGathering;
    for (size_t i = 0; i < batch.size(); ++i) batch[i]->outcome = std::move(outcomes[i]);
  }
  return std::move(call.outcome).value_or(absl::InternalError("a call was left unanswered"));
}

std::vector<Exchange::Call*> Exchange::Gather(Call& own) {
  std::vector<Call*> batch{&own};
  std::erase(waiting_, &own);
  const auto have_come = [&]() ABSL_SHARED_LOCKS_REQUIRED(mutex_) {
    return waiting_.size() + 1 >= std::min(expected_, kLargestBatch);
  };
  mutex_.AwaitWithTimeout(absl::Condition(&have_come),
                          std::min(expected_until_ - absl::Now(), kLongestGathering));
  for (Call* call : waiting_) {
    const auto is_same_worker = [&](const Call* other) {
      return other->request->worker_id() == call->request->worker_id();
    };
    if (batch.size() == kLargestBatch || std::ranges::any_of(batch, is_same_worker)) continue;
    batch.push_back(call);
    call->is_taken = true;
  }
  std::erase_if(waiting_, [](const Call* call) { return call->is_taken; });
  return batch;
}

Exchange::Outcomes Exchange::Commit(std::span<Call* const> batch) {
  const absl::StatusOr<Outcomes> all =
      database_.Write([&](store::Transaction& tx) { return Transact(tx, batch); });
  if (all.ok()) return *all;
  Outcomes outcomes(batch.size(), all.status());
  if (batch.size() == 1 || absl::IsUnavailable(all.status())) return outcomes;
  // One at a time, so that only the call at fault pays.
  for (size_t i = 0; i < batch.size(); ++i) outcomes[i] = Commit(batch.subspan(i, 1)).front();
  return outcomes;
}

absl::StatusOr<Exchange::Outcomes> Exchange::Transact(store::Transaction& tx,
                                                      std::span<Call* const> batch) {
  std::vector<store::Caller> callers;
  callers.reserve(batch.size());
  for (const Call* call : batch) {
    callers.push_back({call->request->worker_id(), call->request->claim_id()});
  }
  ASSIGN_OR_RETURN(std::vector<store::OpenWorker> workers, store::FindCallers(tx, callers));

  std::vector<store::Reporter> reporters;
  reporters.reserve(batch.size());
  for (size_t i = 0; i < batch.size(); ++i) reporters.push_back({&workers[i], batch[i]->request});
  RETURN_IF_ERROR(store::ReportAttempts(tx, reporters, limits_));

  std::vector<store::Claimant> claimants;
  for (const store::Reporter& reporter : reporters) {
    store::Claimant& claimant =
        claimants.emplace_back(reporter.worker, reporter.request->claim_id());
    if (!Claims(*reporter.request)) continue;
    claimant.free = {reporter.request->free_slots().begin(), reporter.request->free_slots().end()};
    if (!AreSlotsOf(*reporter.worker, claimant.free)) {
      return absl::InvalidArgumentError("free_slots must name some of the session's slots");
    }
    // The review comes after the commit, and may stop the sweep.
    if (!reporter.outcome.sweeps_to_review.empty()) claimant.free.clear();
  }
  last_served_ = store::TakeRuns(tx, claimants, last_served_);

  Outcomes outcomes;
  for (size_t i = 0; i < batch.size(); ++i) {
    outcomes.emplace_back(Outcome{std::move(reporters[i].outcome), std::move(claimants[i].taken)});
  }
  return outcomes;
}

}  // namespace fairsweep
