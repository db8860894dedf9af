#include "worker/daemon/worker.h"

#include <gmock/gmock.h>

#include <csignal>
#include <future>
#include <nlohmann/json.hpp>

#include "common/base/crypto.h"
#include "common/rpc/protocol.h"
#include "tests/support/scripts.h"
#include "tests/worker/daemon/fake_server.h"

namespace fairsweep {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using State = FakeServer::State;

// Logs its run, and does what a word in it says.
constexpr std::string_view kTrainer = R"sh(
checkpoint() {
  mkdir -p "$out/c$1/sub"
  echo "state $1" >"$out/c$1/sub/file"
  echo "{\"step\": $1, \"checkpoint\": \"c$1\"}"
}
while read -r run; do
  out=${run##*'"folder":"'}
  out=${out%%'"'*}
  echo "$run"
  echo '{"step": 1, "loss": 2}'
  case $run in
    *saving*) trap 'checkpoint 9; exit 143' TERM ;;
    *polite*) trap 'touch "$here/warned"; exit 143' TERM ;;
    *stubborn*) trap '' TERM ;;
    *resume_from*) cat "$out/../resume/sub/file" ;;
    *names*) seq 10000 | sed 's/.*/{"step": 1, "m&": 1}/' ;;
  esac
  case $run in
    *crash*) echo "last words" >&2; exit 9 ;;
    *hold*) echo $$ >"$here/pid"; until [ -e "$here/release" ]; do sleep 0.01; done ;;
  esac
  case $run in
    *series*)
      for step in 1 2 3 4 5 6; do checkpoint $step; done
      echo '{"step": 7, "checkpoint": "../c6"}'
      sleep 600 ;;
  esac
  echo '{"step": 2, "loss": 1}'
  printf trained >"$out/model"
  echo '{"step": 2, "weights": "model"}'
  echo '{"done": true}'
  touch "$here/finished"
done
)sh";

constexpr const char* kQuick = "{}";
constexpr const char* kCrash = R"({"do": "crash"})";
constexpr const char* kHold = R"({"do": "hold"})";

class WorkerTest : public testing::Test {
 protected:
  WorkerTest() { std::signal(SIGPIPE, SIG_IGN); }
  ~WorkerTest() override { stop.request_stop(); }

  void Start(size_t slots, const std::deque<std::string>& runs) {
    server.Change([&](State& state) { state.queue = runs; });
    const WorkerConfig config = {.trainer = folder.WriteScript("trainer", kTrainer),
                                 .slots = std::vector<TrainerDevice>(slots, {.id = "cpu"}),
                                 .cache = folder.path() / "cache",
                                 .grace = grace,
                                 .idle_limit = idle_limit,
                                 .commands = commands};
    result = std::async(std::launch::async, [this, config] {
      WorkerMetrics metrics(config.slots.size());
      return RunWorker(server.Connect(), config, metrics, absl::OkStatus, stop.get_token());
    });
  }

  v1::AttemptReport AwaitEnding(int64_t attempt_id) {
    Await([&] { return server.Snapshot().reports[attempt_id].has_ending(); });
    return server.Snapshot().reports[attempt_id];
  }

  // The trainer of a kHold run.
  pid_t AwaitHeld() const {
    Await([&] { return folder.Read("pid").ends_with('\n'); });
    return std::stoi(folder.Read("pid"));
  }

  int CountFiles(std::string_view prefix) const {
    return CountNamed(folder.path() / "cache", prefix);
  }

  void SetError(grpc::StatusCode code) {
    server.Change([&](State& state) { state.error = {code, "says the test"}; });
  }

  ScriptFolder folder;
  FakeServer server;
  absl::Duration grace = absl::Seconds(2);
  absl::Duration idle_limit = absl::InfiniteDuration();
  std::optional<CommandConfig> commands;
  std::stop_source stop;
  std::future<absl::Status> result;
};

TEST_F(WorkerTest, GivesTheTrainerItsDeviceAndData) {
  const std::string hash = Sha256Hex("tokens");
  server.Change([&](State& state) { state.blobs[hash] = "tokens"; });
  Start(1, {R"({"lr": 3e-4, "data": {"vocabulary": 256, "train": {"sha256": ")" + hash + "\"}}}"});
  const v1::AttemptReport report = AwaitEnding(1);
  EXPECT_EQ(report.ending().state(), v1::ATTEMPT_STATE_SUCCEEDED);
  EXPECT_EQ(report.points_size(), 2);
  const auto run = nlohmann::json::parse(report.lines(0).text());
  EXPECT_EQ(server.Snapshot().blobs[report.ending().weights().sha256()], "trained");
  EXPECT_EQ(run["lr"], 3e-4);
  EXPECT_EQ(run["device"], "cpu");
  EXPECT_EQ(ReadFile(run["data"]["train"]["path"].get<std::string>()).value(), "tokens");
}

TEST_F(WorkerTest, AFailureCostsOneAttempt) {
  Start(1, {kCrash, R"({"data": {"train": {"sha256": ")" + Sha256Hex("") + "\"}}}", "?", kQuick});
  EXPECT_THAT(AwaitEnding(1).ending().error(), testing::ContainsRegex("status 9.*last words"));
  EXPECT_THAT(AwaitEnding(2).ending().error(), HasSubstr("no such blob"));
  EXPECT_THAT(AwaitEnding(3).ending().error(), HasSubstr("JSON"));
  EXPECT_EQ(AwaitEnding(4).ending().state(), v1::ATTEMPT_STATE_SUCCEEDED);
}

TEST_F(WorkerTest, RunsNoCommandUnlessAllowedWhateverTheServerSays) {
  Start(1, {R"({"command": ["true"]})"});
  EXPECT_THAT(AwaitEnding(1).ending().error(), HasSubstr("--allow-commands"));
}

TEST_F(WorkerTest, AShippedFileCannotLeaveItsFolder) {
  const std::string hash = Sha256Hex("text");
  server.Change([&](State& state) { state.blobs[hash] = "text"; });
  commands.emplace();
  std::deque<std::string> runs;
  for (const std::string& path :
       {std::string("../a/../../escaped"), (folder.path() / "escaped").string()}) {
    runs.push_back(
        nlohmann::json{{"command", {"true"}}, {"files", {{path, {{"sha256", hash}}}}}}.dump());
  }
  Start(1, runs);
  for (const int id : {1, 2}) {
    EXPECT_THAT(AwaitEnding(id).ending().error(), HasSubstr("is not a plain path"));
  }
  EXPECT_EQ(CountNamed(folder.path(), "escaped"), 0);
}

TEST_F(WorkerTest, ALongRunHoldsUpNoOtherSlot) {
  std::deque<std::string> runs(30, kQuick);
  runs.emplace_front(kHold);
  Start(3, runs);
  for (int id = 2; id <= 31; ++id) EXPECT_EQ(AwaitEnding(id).points_size(), 2);
  Await([&] { return server.Snapshot().renewals[1] >= 3; });
}

TEST_F(WorkerTest, WaitsForTheServerAndRepeatsALostClaim) {
  SetError(grpc::UNAVAILABLE);
  server.Change([](State& state) { state.claim_replies_to_lose = 2; });
  Start(1, {kQuick});
  Await([&] { return server.Snapshot().failed_calls >= 2; });
  SetError(grpc::OK);
  EXPECT_EQ(AwaitEnding(1).ending().state(), v1::ATTEMPT_STATE_SUCCEEDED);
}

TEST_F(WorkerTest, TrainsThroughAnOutage) {
  Start(1, {kHold});
  AwaitHeld();
  SetError(grpc::UNAVAILABLE);
  folder.WriteScript("release", "");
  Await([&] {
    return std::filesystem::exists(folder.path() / "finished") &&
           server.Snapshot().failed_calls >= 4;
  });
  SetError(grpc::OK);
  const v1::AttemptReport report = AwaitEnding(1);
  EXPECT_EQ(report.ending().state(), v1::ATTEMPT_STATE_SUCCEEDED);
  EXPECT_EQ(report.points_size(), 2);
}

TEST_F(WorkerTest, KillsARevokedAttempt) {
  Start(1, {kHold, kQuick});
  const pid_t trainer = AwaitHeld();
  server.Change([](State& state) { state.revoked = {1}; });
  EXPECT_EQ(AwaitEnding(2).ending().state(), v1::ATTEMPT_STATE_SUCCEEDED);
  EXPECT_TRUE(HasEnded(trainer));
  EXPECT_FALSE(server.Snapshot().reports[1].has_ending());
  EXPECT_EQ(CountFiles("attempt-1"), 0);
}

// Under MPS, SIGKILL of a trainer with work in flight could hang the others.
TEST_F(WorkerTest, ARevokedAttemptGetsSigtermFirstAndThenSigkill) {
  Start(1, {R"({"do": "polite hold"})", R"({"do": "stubborn hold"})", kQuick});
  const pid_t polite = AwaitHeld();
  server.Change([](State& state) { state.revoked = {1}; });
  Await([&] { return AwaitHeld() != polite; });
  EXPECT_TRUE(exists(folder.path() / "warned"));
  server.Change([](State& state) { state.revoked = {2}; });
  EXPECT_EQ(AwaitEnding(3).ending().state(), v1::ATTEMPT_STATE_SUCCEEDED);
}

TEST_F(WorkerTest, ARefusedReportFailsOnlyItsAttempt) {
  server.Change([](State& state) { state.refuse_points_of = {1}; });
  Start(2, {kHold, kHold, kQuick});
  EXPECT_THAT(AwaitEnding(1).ending().error(), HasSubstr("bad point"));
  EXPECT_EQ(AwaitEnding(3).ending().state(), v1::ATTEMPT_STATE_SUCCEEDED);
  folder.WriteScript("release", "");
  EXPECT_EQ(AwaitEnding(2).points_size(), 2);
}

TEST_F(WorkerTest, AResultOutlastsTheRefusalOfTheClaimThatCameWithIt) {
  server.Change([](State& state) { state.refuses_claims_in_reports = true; });
  Start(1, {kQuick});
  EXPECT_EQ(AwaitEnding(1).ending().state(), v1::ATTEMPT_STATE_SUCCEEDED);
}

TEST_F(WorkerTest, AResultOutlastsAPassingFaultOfTheServer) {
  Start(1, {kHold});
  AwaitHeld();
  SetError(grpc::INTERNAL);
  folder.WriteScript("release", "");
  Await([&] { return server.Snapshot().failed_calls >= 8; });
  server.Change([](State& state) { state.error = grpc::Status::OK; });
  EXPECT_EQ(AwaitEnding(1).ending().state(), v1::ATTEMPT_STATE_SUCCEEDED);
}

TEST_F(WorkerTest, OpensANewSessionWhenForgotten) {
  Start(1, {kHold, kQuick});
  const pid_t trainer = AwaitHeld();
  server.Change([](State& state) { state.open_sessions.clear(); });
  EXPECT_EQ(AwaitEnding(2).ending().state(), v1::ATTEMPT_STATE_SUCCEEDED);
  EXPECT_TRUE(HasEnded(trainer));
}

TEST_F(WorkerTest, AStopSendsWhatIsLeftAndClosesTheSession) {
  Start(2, {kHold});
  const pid_t trainer = AwaitHeld();
  Await([&] { return server.Snapshot().renewals[1] >= 3; });
  stop.request_stop();
  EXPECT_EQ(result.get(), absl::OkStatus());
  EXPECT_TRUE(HasEnded(trainer));
  State state = server.Snapshot();
  EXPECT_THAT(state.open_sessions, IsEmpty());
  EXPECT_THAT(state.reports[1].points(), testing::Not(IsEmpty()));
  EXPECT_EQ(state.reports[1].ending().state(), v1::ATTEMPT_STATE_RELEASED);
}

TEST_F(WorkerTest, KillsATrainerThatOutstaysItsGrace) {
  grace = absl::Milliseconds(100);
  Start(1, {R"({"do": "stubborn hold"})"});
  const pid_t trainer = AwaitHeld();
  stop.request_stop();
  EXPECT_EQ(result.get(), absl::OkStatus());
  EXPECT_TRUE(HasEnded(trainer));
  EXPECT_EQ(AwaitEnding(1).ending().state(), v1::ATTEMPT_STATE_RELEASED);
}

TEST_F(WorkerTest, AStopInAnOutageLeavesTheCheckpointForTheNextWorker) {
  Start(1, {R"({"do": "saving hold"})"});
  AwaitHeld();
  SetError(grpc::UNAVAILABLE);
  stop.request_stop();
  EXPECT_EQ(result.get(), absl::OkStatus());

  SetError(grpc::OK);
  const std::string old_session = *server.Snapshot().open_sessions.begin();
  stop = std::stop_source();
  Start(1, {});
  const v1::AttemptReport report = AwaitEnding(1);
  EXPECT_EQ(report.ending().state(), v1::ATTEMPT_STATE_RELEASED);
  EXPECT_THAT(report.points(), testing::Not(IsEmpty()));
  EXPECT_EQ(server.Snapshot().blobs[report.checkpoint().files().at("sub/file").sha256()],
            "state 9\n");
  Await([&] { return !server.Snapshot().open_sessions.contains(old_session); });
  Await([&] { return CountFiles(old_session) == 0; });
}

TEST_F(WorkerTest, ANewerCheckpointSupersedesThoseThatAnOutageHeldUp) {
  Start(1, {R"({"do": "hold, then a series"})"});
  AwaitHeld();
  SetError(grpc::UNAVAILABLE);
  folder.WriteScript("release", "");
  Await([&] { return CountFiles("checkpoint-6") == 1 && CountFiles("checkpoint-") == 1; });
  SetError(grpc::OK);
  Await([&] { return CountFiles("checkpoint-") == 0; });
  State state = server.Snapshot();
  EXPECT_EQ(state.reports[1].checkpoint().step(), 6);
  EXPECT_THAT(state.blobs, testing::ElementsAre(testing::Pair(testing::_, "state 6\n")));
  Await([&] {
    return absl::StrContains(server.Snapshot().reports[1].DebugString(), "step 7 is skipped");
  });
}

TEST_F(WorkerTest, NoCheckpointSupersedesThatOfStageOne) {
  server.Change([](State& state) { state.shared_step = 3; });
  Start(1, {R"({"do": "hold, then a series"})"});
  AwaitHeld();
  SetError(grpc::UNAVAILABLE);
  folder.WriteScript("release", "");
  Await([&] { return CountFiles("checkpoint-6") == 1 && CountFiles("checkpoint-") == 2; });
  SetError(grpc::OK);
  Await([&] { return CountFiles("checkpoint-") == 0; });
  State state = server.Snapshot();
  EXPECT_EQ(state.reports[1].checkpoint().step(), 6);
  EXPECT_THAT(state.blobs, testing::UnorderedElementsAre(testing::Pair(testing::_, "state 3\n"),
                                                         testing::Pair(testing::_, "state 6\n")));
}

TEST_F(WorkerTest, PassesOnTheCheckpointToResumeFrom) {
  server.Change([](State& state) {
    state.blobs[Sha256Hex("earlier\n")] = "earlier\n";
    (*state.resume_from.mutable_files())["sub/file"].set_sha256(Sha256Hex("earlier\n"));
  });
  Start(1, {kQuick});
  EXPECT_EQ(AwaitEnding(1).lines().at(1).text(), "earlier");
}

TEST_F(WorkerTest, TooManyMetricNamesFailTheAttempt) {
  Start(1, {R"({"do": "names"})"});
  const v1::AttemptReport report = AwaitEnding(1);
  EXPECT_THAT(report.ending().error(), HasSubstr("limit of 10000 metric names"));
  EXPECT_EQ(report.points_size(), kMaxMetricNames);
}

TEST_F(WorkerTest, AnIdleLimitOfZeroStillTakesEveryRunEvenIfAReplyIsLost) {
  idle_limit = absl::ZeroDuration();
  server.Change([](State& state) { state.claim_replies_to_lose = 2; });
  Start(2, std::deque<std::string>(5, kQuick));
  EXPECT_EQ(result.get(), absl::OkStatus());
  State state = server.Snapshot();
  for (int id = 1; id <= 5; ++id) {
    EXPECT_EQ(state.reports[id].ending().state(), v1::ATTEMPT_STATE_SUCCEEDED);
  }
  EXPECT_THAT(state.open_sessions, IsEmpty());
}

TEST_F(WorkerTest, IsNotIdleWhileARunTrainsOrItsResultIsUndelivered) {
  idle_limit = absl::Milliseconds(1);
  Start(2, {kHold});
  AwaitHeld();
  Await([&] { return server.Snapshot().renewals[1] >= 5; });
  SetError(grpc::UNAVAILABLE);
  folder.WriteScript("release", "");
  Await([&] { return CountFiles("result") == 1; });
  // Longer than an idle worker waits for its server.
  EXPECT_EQ(result.wait_for(std::chrono::seconds(12)), std::future_status::timeout);
  SetError(grpc::OK);
  EXPECT_EQ(result.get(), absl::OkStatus());
  EXPECT_TRUE(server.Snapshot().reports[1].ending().has_weights());
}

TEST_F(WorkerTest, AnIdleWorkerOutlastsItsServerOnlyForAWhile) {
  idle_limit = absl::Seconds(1);
  server.Change([](State& state) { state.vanishes_at_first_claim = true; });
  Start(1, {});
  EXPECT_EQ(result.get(), absl::OkStatus());
  EXPECT_GT(server.Snapshot().failed_calls, 0);
}

TEST_F(WorkerTest, IdlenessIsAnErrorIfTheServerNeverAnswered) {
  idle_limit = absl::ZeroDuration();
  SetError(grpc::UNAVAILABLE);
  Start(1, {});
  EXPECT_THAT(result.get().message(), HasSubstr("never answered"));
}

TEST_F(WorkerTest, StopsPromptlyWithoutAServer) {
  Start(1, {kHold});
  AwaitHeld();
  SetError(grpc::UNAVAILABLE);
  stop.request_stop();
  ASSERT_EQ(result.wait_for(std::chrono::seconds(10)), std::future_status::ready);
  EXPECT_EQ(result.get(), absl::OkStatus());
}

TEST_F(WorkerTest, EndsOnARefusedHandshake) {
  SetError(grpc::FAILED_PRECONDITION);
  Start(1, {});
  EXPECT_THAT(result.get().message(), HasSubstr("refused this worker: says the test"));
}

TEST_F(WorkerTest, EndsWhenItsTokenIsRefused) {
  Start(1, {kHold});
  const pid_t trainer = AwaitHeld();
  SetError(grpc::UNAUTHENTICATED);
  EXPECT_THAT(result.get().message(), HasSubstr("refused the token"));
  EXPECT_TRUE(HasEnded(trainer));
}

}  // namespace
}  // namespace fairsweep
