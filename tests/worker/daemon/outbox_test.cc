#include "worker/daemon/link/outbox.h"

#include <gmock/gmock.h>

#include <future>
#include <utility>

#include "worker/daemon/slots/ending.h"

namespace fairsweep {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

class OutboxTest : public testing::Test {
 protected:
  OutboxTest() {
    outbox.Open(1);
    outbox.Open(2);
  }

  void AddPoints(int64_t attempt_id, size_t count) {
    std::vector<v1::MetricPoint> points(count);
    for (v1::MetricPoint& point : points) {
      point.set_name("train_loss");
      point.set_step(next_step++);
    }
    outbox.AddPoints(attempt_id, points, {});
  }

  void Succeed(int64_t attempt_id) {
    outbox.End(attempt_id, MakeEnding(v1::ATTEMPT_STATE_SUCCEEDED));
  }

  Outbox outbox;
  int64_t next_step = 0;
};

TEST_F(OutboxTest, KeepsDataUntilItIsAcknowledged) {
  EXPECT_THAT(outbox.NextBatch(), IsEmpty());
  AddPoints(1, 2);
  EXPECT_EQ(outbox.NextBatch().at(0).points_size(), 2);
  const v1::AttemptReport sent = outbox.NextBatch().at(0);
  EXPECT_EQ(sent.points_size(), 2);

  AddPoints(1, 1);
  Succeed(1);
  outbox.Acknowledge(sent);
  const v1::AttemptReport last = outbox.NextBatch().at(0);
  ASSERT_EQ(last.points_size(), 1);
  EXPECT_EQ(last.points(0).step(), 2);
  EXPECT_TRUE(last.has_ending());

  outbox.Acknowledge(last);
  outbox.AwaitClosed(1, {});
  EXPECT_THAT(outbox.NextBatch(), IsEmpty());
}

TEST_F(OutboxTest, SplitsABacklogAndSendsTheEndingLast) {
  AddPoints(1, 200'000);
  Succeed(1);
  int64_t received = 0;
  for (bool ended = false; !ended;) {
    outbox.AwaitBatch(absl::Hours(1), {});
    const v1::AttemptReport report = outbox.NextBatch().at(0);
    EXPECT_LE(report.ByteSizeLong(), Outbox::kBatchBytes + 1024);
    for (const v1::MetricPoint& point : report.points()) ASSERT_EQ(point.step(), received++);
    ended = report.has_ending();
    outbox.Acknowledge(report);
  }
  EXPECT_EQ(received, 200'000);
}

TEST_F(OutboxTest, ACheckpointGoesOnceWithTheLastPointBeforeIt) {
  AddPoints(1, 100'000);
  outbox.SetCheckpoint(1, {});
  AddPoints(1, 100'000);
  int checkpoints = 0;
  for (int received = 0; received < 200'000;) {
    const v1::AttemptReport report = outbox.NextBatch().at(0);
    const int before = std::exchange(received, received + report.points_size());
    EXPECT_EQ(report.has_checkpoint(), before < 100'000 && received >= 100'000);
    if (report.has_checkpoint()) ++checkpoints;
    outbox.Acknowledge(report);
  }
  EXPECT_EQ(checkpoints, 1);
  outbox.AwaitCheckpointSent(1, {});
}

TEST_F(OutboxTest, ANoisyAttemptDoesNotStarveAnother) {
  AddPoints(1, 200'000);
  Succeed(2);
  outbox.Acknowledge(outbox.NextBatch().at(0));
  EXPECT_EQ(outbox.NextBatch().at(0).attempt_id(), 2);
}

TEST_F(OutboxTest, PausesAnAttemptWithTooMuchPending) {
  AddPoints(1, Outbox::kMaxPendingPoints);
  const auto more = std::async(std::launch::async, [&] { AddPoints(1, 1); });
  EXPECT_EQ(more.wait_for(std::chrono::milliseconds(20)), std::future_status::timeout);
  outbox.Acknowledge(outbox.NextBatch().at(0));
  more.wait();
}

TEST_F(OutboxTest, ARefusalBecomesAFailureAndThenADrop) {
  AddPoints(1, 1);
  outbox.Refuse(1, "bad name");
  AddPoints(1, 1);
  Succeed(1);
  const v1::AttemptReport report = outbox.NextBatch().at(0);
  EXPECT_THAT(report.points(), IsEmpty());
  EXPECT_EQ(report.ending().state(), v1::ATTEMPT_STATE_FAILED);
  EXPECT_THAT(report.ending().error(), HasSubstr("bad name"));
  outbox.Refuse(1, "still no");
  EXPECT_THAT(outbox.NextBatch(), IsEmpty());
}

TEST_F(OutboxTest, IgnoresADroppedAttempt) {
  AddPoints(1, 1);
  const v1::AttemptReport sent = outbox.NextBatch().at(0);
  outbox.Drop(1);
  outbox.Acknowledge(sent);
  AddPoints(1, 1);
  Succeed(1);
  EXPECT_THAT(outbox.NextBatch(), IsEmpty());
}

}  // namespace
}  // namespace fairsweep
