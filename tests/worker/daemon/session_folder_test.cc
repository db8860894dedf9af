#include "worker/daemon/storage/session_folder.h"

#include <gmock/gmock.h>

#include <fstream>

#include "common/rpc/protocol.h"
#include "tests/support/scripts.h"
#include "tests/worker/daemon/fake_server.h"
#include "worker/daemon/link/session.h"
#include "worker/daemon/slots/ending.h"
#include "worker/daemon/storage/storage.h"

namespace fairsweep {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::IsEmpty;

void Write(const fs::path& file) {
  create_directories(file.parent_path());
  std::ofstream(file) << "content";
}

class SessionFolderTest : public testing::Test {
 protected:
  void SaveResult() const {
    v1::AttemptReport result;
    result.set_attempt_id(1);
    *result.mutable_ending() = MakeEnding(v1::ATTEMPT_STATE_SUCCEEDED);
    ASSERT_EQ(attempt.SaveResult(result), absl::OkStatus());
    Write(attempt.weights());
  }

  IdleClock idle;
  ScriptFolder cache;
  const fs::path path = cache.path() / "sessions" / "abc";
  std::optional<SessionFolder> session{std::in_place, cache.path(), "abc"};
  const AttemptFolder attempt = session->CreateAttempt(1).value();
};

TEST_F(SessionFolderTest, IsPrivateAndGoesWithItsSession) {
  EXPECT_EQ(fs::status(path).permissions(), fs::perms::owner_all);
  session.reset();
  EXPECT_FALSE(exists(path));
}

TEST_F(SessionFolderTest, IsAdoptedOnlyOnceItsOwnerIsGoneAndThenByOne) {
  SaveResult();
  const AttemptFolder unfinished = session->CreateAttempt(2).value();
  EXPECT_THAT(SessionFolder::AdoptAbandoned(cache.path()), IsEmpty());
  EXPECT_TRUE(exists(unfinished.output()));
  session.reset();
  const auto adopted = SessionFolder::AdoptAbandoned(cache.path());
  ASSERT_EQ(adopted.size(), 1);
  EXPECT_EQ(adopted[0]->worker_id(), "abc");
  EXPECT_FALSE(exists(unfinished.output()));
  EXPECT_THAT(SessionFolder::AdoptAbandoned(cache.path()), IsEmpty());
}

TEST_F(SessionFolderTest, LeftoversWithNoResultAreRemoved) {
  Write(cache.path() / "sessions/def/attempt-7/output/step-1/weights");
  EXPECT_THAT(SessionFolder::AdoptAbandoned(cache.path()), IsEmpty());
  EXPECT_FALSE(exists(cache.path() / "sessions/def"));
}

TEST_F(SessionFolderTest, IsLockedAgainAfterTheCacheIsCleared) {
  remove_all(cache.path() / "sessions");
  const AttemptFolder next = session->CreateAttempt(2).value();
  SessionFolder::AdoptAbandoned(cache.path());
  EXPECT_TRUE(exists(next.output()));
}

TEST_F(SessionFolderTest, AResultForAnotherServerIsKeptForAWeek) {
  SaveResult();
  session.reset();
  FakeServer stranger;
  RecoverResults(Storage(stranger.Connect()), cache.path(), idle, {});
  EXPECT_TRUE(exists(attempt.weights()));
  EXPECT_THAT(stranger.Snapshot().blobs, IsEmpty());
  last_write_time(path / "attempt-1/result",
                  fs::file_time_type::clock::now() - std::chrono::days(8));
  RecoverResults(Storage(stranger.Connect()), cache.path(), idle, {});
  EXPECT_FALSE(exists(path));
}

TEST_F(SessionFolderTest, ADamagedResultHoldsUpNoOther) {
  SaveResult();
  Write(path / "attempt-2/result");
  session.reset();
  FakeServer server;
  server.Change([](FakeServer::State& state) { state.open_sessions.insert("abc"); });
  RecoverResults(Storage(server.Connect()), cache.path(), idle, {});
  EXPECT_TRUE(server.Snapshot().reports[1].has_ending());
  EXPECT_FALSE(exists(path));
}

TEST_F(SessionFolderTest, NoNameLeadsOutOfTheAttemptsOutput) {
  const fs::path outside = cache.path() / "outside";
  Write(outside / "folder/file");
  create_directory_symlink(outside, attempt.output() / "link");
  create_symlink(outside / "folder/file", attempt.output() / "file");
  Write(attempt.output() / "mixed/file");
  create_directory_symlink(outside, attempt.output() / "mixed/link");
  for (const std::string& name : std::vector<std::string>{
           "", ".", "missing", outside, "../../../../outside", "link", "link/folder", "mixed"}) {
    EXPECT_FALSE(attempt.TakeCheckpoint(1, name).ok()) << name;
  }
  for (const char* name : {"file", "link/folder/file", "../../lock"}) {
    EXPECT_FALSE(attempt.TakeWeights(name).ok()) << name;
  }
  EXPECT_TRUE(exists(outside / "folder/file"));
  EXPECT_FALSE(attempt.NewestCheckpoint());

  v1::Checkpoint checkpoint;
  (*checkpoint.mutable_files())["../escape"];
  FakeServer server;
  EXPECT_TRUE(absl::IsInvalidArgument(
      DownloadCheckpoint(Storage(server.Connect()), checkpoint, attempt.resume_from(), {})));
}

TEST_F(SessionFolderTest, ACheckpointOverALimitIsRemoved) {
  for (int i = 0; i <= kMaxCheckpointFiles; ++i) {
    Write(attempt.output() / "many" / std::to_string(i));
  }
  EXPECT_THAT(attempt.TakeCheckpoint(1, "many").message(), HasSubstr("limit of 256 files"));
  Write(attempt.output() / "large/file");
  resize_file(attempt.output() / "large/file", kMaxBlobBytes + 1);
  EXPECT_THAT(attempt.TakeCheckpoint(2, "large").message(), HasSubstr("limit of 1073741824 bytes"));
  EXPECT_TRUE(is_empty(attempt.output()));
}

TEST_F(SessionFolderTest, AFileOverABlobsLimitIsTakenWithASharedFolder) {
  Write(attempt.output() / "large/file");
  resize_file(attempt.output() / "large/file", kMaxBlobBytes + 1);
  FakeServer server;
  const Storage storage(server.Connect(), SharedFolder(cache.path()));
  EXPECT_EQ(attempt.TakeCheckpoint(2, "large", storage.max_file_bytes()), absl::OkStatus());
}

}  // namespace
}  // namespace fairsweep
