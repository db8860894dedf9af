#pragma once

#include <condition_variable>
#include <cstdint>
#include <deque>
#include <list>
#include <mutex>
#include <optional>
#include <span>
#include <stop_token>
#include <string_view>
#include <vector>

#include "absl/time/time.h"
#include "fairsweep/v1/worker_service.pb.h"

namespace fairsweep {

// Holds what attempts have produced until the server acknowledges it. An attempt is open from Open
// until its ending is acknowledged or it is dropped; whatever is added for it after its ending, or
// when it is not open, is ignored.
//
// Thread-safe. One thread at a time sends, with NextBatch, then Acknowledge or Refuse.
class Outbox {
 public:
  // A batch stops growing at this size, which leaves much room below gRPC's 4 MiB.
  static constexpr size_t kBatchBytes = size_t{1} << 20;
  // For each attempt: about 25 MB.
  static constexpr size_t kMaxPendingPoints = 250'000;

  void Open(int64_t attempt_id);

  // Waits while kMaxPendingPoints are unacknowledged, unless stopped: pausing a run that prints
  // that much in an outage is better than leaving a gap in its curve.
  void AddPoints(int64_t attempt_id, std::span<const v1::MetricPoint> points,
                 const std::stop_token& stop);
  void AddLine(int64_t attempt_id, v1::LogLine line);
  // Says at the end of the attempt's log that a checkpoint, weights or outputs were not stored.
  void NoteLoss(int64_t attempt_id, std::string_view cause);
  // The last such cause, for a minute.
  std::string RecentLoss();
  // Replaces one that is not yet acknowledged. It is sent with or after the points added so far.
  void SetCheckpoint(int64_t attempt_id, v1::Checkpoint checkpoint);
  void End(int64_t attempt_id, v1::AttemptEnding ending);

  // Forgets an attempt whose reports the server no longer wants.
  void Drop(int64_t attempt_id);

  // Returns once the attempt is not open, or false on a stop.
  bool AwaitClosed(int64_t attempt_id, const std::stop_token& stop);

  // Returns once the attempt has no unacknowledged checkpoint, or on a stop.
  void AwaitCheckpointSent(int64_t attempt_id, const std::stop_token& stop);

  // All of an attempt's unacknowledged points and lines, and its ending if it has one. Nothing if
  // it is not open.
  std::optional<v1::AttemptReport> Unacknowledged(int64_t attempt_id);

  // Waits for `interval`, but not while an ending or more than a batch is pending, nor past a stop.
  void AwaitBatch(absl::Duration interval, const std::stop_token& stop);

  // The oldest unacknowledged data, which stays here. An ending comes with or after the last of its
  // attempt's data. Attempts take turns at going first, so a noisy one cannot starve the others.
  std::vector<v1::AttemptReport> NextBatch();

  void Acknowledge(const v1::AttemptReport& report);

  // For a report that the server will never take. A result with a hole in it cannot be trusted, so
  // all that the attempt has pending is replaced by a failure; if that too is refused, it is
  // dropped.
  void Refuse(int64_t attempt_id, std::string_view reason);

 private:
  struct Pending {
    int64_t attempt_id = 0;
    std::deque<v1::MetricPoint> points;
    std::deque<v1::LogLine> lines;
    std::optional<v1::Checkpoint> checkpoint;
    int64_t points_before_checkpoint = 0;
    std::optional<v1::AttemptEnding> ending;
    bool refused = false;
    int losses = 0;
  };

  // These require mutex_.
  Pending* Find(int64_t attempt_id);
  Pending* FindUnended(int64_t attempt_id);
  void Erase(int64_t attempt_id);

  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::list<Pending> attempts_;  // Guarded by mutex_.
  bool has_backlog_ = false;     // Guarded by mutex_. The last batch was full.
  std::string loss_;             // Guarded by mutex_, as is its time.
  absl::Time loss_time_;
};

}  // namespace fairsweep
