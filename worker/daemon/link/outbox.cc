#include "worker/daemon/link/outbox.h"

#include <algorithm>
#include <utility>

#include "absl/log/log.h"
#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "common/base/text.h"
#include "common/rpc/protocol.h"
#include "common/surroundings/parts.h"
#include "worker/daemon/slots/ending.h"

namespace fairsweep {
namespace {

// Copies from the front of `items` while `bytes` is below a batch's size. Returns whether all went.
template <typename Item>
bool CopyWhileRoom(const std::deque<Item>& items, google::protobuf::RepeatedPtrField<Item>& target,
                   size_t& bytes) {
  constexpr size_t kFramingBytes = 4;
  for (const Item& item : items) {
    if (bytes >= Outbox::kBatchBytes) return false;
    *target.Add() = item;
    bytes += item.ByteSizeLong() + kFramingBytes;
  }
  return true;
}

}  // namespace

void Outbox::Open(int64_t attempt_id) {
  const std::scoped_lock lock(mutex_);
  attempts_.push_back({.attempt_id = attempt_id});
}

void Outbox::AddPoints(int64_t attempt_id, std::span<const v1::MetricPoint> points,
                       const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, stop, [&] {
    const Pending* pending = FindUnended(attempt_id);
    return pending == nullptr || pending->points.size() < kMaxPendingPoints;
  });
  if (Pending* pending = FindUnended(attempt_id)) {
    pending->points.insert(pending->points.end(), points.begin(), points.end());
  }
}

void Outbox::AddLine(int64_t attempt_id, v1::LogLine line) {
  const std::scoped_lock lock(mutex_);
  if (Pending* pending = FindUnended(attempt_id)) pending->lines.push_back(std::move(line));
}

void Outbox::NoteLoss(int64_t attempt_id, std::string_view cause) {
  constexpr int kMostNotes = kMaxClosingLines / 2;
  LOG(WARNING) << "attempt " << attempt_id << ": " << Printable(cause);
  const std::scoped_lock lock(mutex_);
  loss_ = cause;
  loss_time_ = absl::Now();
  Pending* pending = FindUnended(attempt_id);
  if (pending == nullptr || pending->losses == kMostNotes) return;
  v1::LogLine& line = pending->lines.emplace_back();
  line.set_number(kMaxLogLines + kMostNotes + ++pending->losses);
  line.set_text(ToStorableText(absl::StrCat("[", cause, "]"), kMaxLogLineBytes));
}

std::string Outbox::RecentLoss() {
  const std::scoped_lock lock(mutex_);
  return absl::Now() - loss_time_ < absl::Minutes(1) ? loss_ : "";
}

void Outbox::SetCheckpoint(int64_t attempt_id, v1::Checkpoint checkpoint) {
  const std::scoped_lock lock(mutex_);
  if (Pending* pending = FindUnended(attempt_id)) {
    pending->checkpoint = std::move(checkpoint);
    pending->points_before_checkpoint = std::ssize(pending->points);
  }
}

void Outbox::End(int64_t attempt_id, v1::AttemptEnding ending) {
  const std::scoped_lock lock(mutex_);
  if (Pending* pending = FindUnended(attempt_id)) pending->ending = std::move(ending);
  changed_.notify_all();
}

void Outbox::Drop(int64_t attempt_id) {
  const std::scoped_lock lock(mutex_);
  Erase(attempt_id);
  changed_.notify_all();
}

bool Outbox::AwaitClosed(int64_t attempt_id, const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  return changed_.wait(lock, stop, [&] { return Find(attempt_id) == nullptr; });
}

void Outbox::AwaitCheckpointSent(int64_t attempt_id, const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, stop, [&] {
    const Pending* pending = Find(attempt_id);
    return pending == nullptr || !pending->checkpoint;
  });
}

std::optional<v1::AttemptReport> Outbox::Unacknowledged(int64_t attempt_id) {
  const std::scoped_lock lock(mutex_);
  const Pending* pending = Find(attempt_id);
  if (pending == nullptr) return std::nullopt;
  v1::AttemptReport report;
  report.set_attempt_id(attempt_id);
  report.mutable_points()->Assign(pending->points.begin(), pending->points.end());
  report.mutable_lines()->Assign(pending->lines.begin(), pending->lines.end());
  if (pending->ending) *report.mutable_ending() = *pending->ending;
  return report;
}

void Outbox::AwaitBatch(absl::Duration interval, const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  changed_.wait_for(lock, stop, absl::ToChronoNanoseconds(interval), [this] {
    return has_backlog_ || std::ranges::any_of(attempts_, [](const Pending& pending) {
             return pending.ending.has_value();
           });
  });
}

std::vector<v1::AttemptReport> Outbox::NextBatch() {
  const std::scoped_lock lock(mutex_);
  std::vector<v1::AttemptReport> batch;
  size_t bytes = 0;
  for (const Pending& pending : attempts_) {
    if (bytes >= kBatchBytes) break;
    if (pending.points.empty() && pending.lines.empty() && !pending.checkpoint && !pending.ending) {
      continue;
    }
    v1::AttemptReport& report = batch.emplace_back();
    report.set_attempt_id(pending.attempt_id);
    const bool is_whole = CopyWhileRoom(pending.lines, *report.mutable_lines(), bytes) &&
                          CopyWhileRoom(pending.points, *report.mutable_points(), bytes);
    if (pending.checkpoint && report.points_size() >= pending.points_before_checkpoint) {
      *report.mutable_checkpoint() = *pending.checkpoint;
      bytes += pending.checkpoint->ByteSizeLong();
    }
    if (is_whole && pending.ending) {
      *report.mutable_ending() = *pending.ending;
      bytes += pending.ending->ByteSizeLong();
    }
  }
  has_backlog_ = bytes >= kBatchBytes;
  if (has_backlog_) attempts_.splice(attempts_.end(), attempts_, attempts_.begin());
  return batch;
}

void Outbox::Acknowledge(const v1::AttemptReport& report) {
  const std::scoped_lock lock(mutex_);
  if (report.has_ending()) {
    Erase(report.attempt_id());
  } else if (Pending* pending = Find(report.attempt_id())) {
    pending->points.erase(pending->points.begin(), pending->points.begin() + report.points_size());
    pending->lines.erase(pending->lines.begin(), pending->lines.begin() + report.lines_size());
    pending->points_before_checkpoint -= report.points_size();
    if (report.has_checkpoint() && pending->checkpoint &&
        pending->checkpoint->step() == report.checkpoint().step()) {
      pending->checkpoint.reset();
    }
  }
  changed_.notify_all();
}

void Outbox::Refuse(int64_t attempt_id, std::string_view reason) {
  const std::scoped_lock lock(mutex_);
  if (Pending* pending = Find(attempt_id); pending != nullptr && !pending->refused) {
    const std::string cause = absl::StrCat("the server refused this attempt's report: ", reason);
    *pending = {.attempt_id = attempt_id,
                .ending = Failure(ToStorableText(cause, kMaxErrorBytes)),
                .refused = true};
  } else {
    Erase(attempt_id);
  }
  changed_.notify_all();
}

Outbox::Pending* Outbox::Find(int64_t attempt_id) {
  const auto found = std::ranges::find(attempts_, attempt_id, &Pending::attempt_id);
  return found == attempts_.end() ? nullptr : &*found;
}

Outbox::Pending* Outbox::FindUnended(int64_t attempt_id) {
  Pending* pending = Find(attempt_id);
  return pending != nullptr && !pending->ending ? pending : nullptr;
}

void Outbox::Erase(int64_t attempt_id) {
  attempts_.remove_if([&](const Pending& pending) { return pending.attempt_id == attempt_id; });
}

}  // namespace fairsweep
