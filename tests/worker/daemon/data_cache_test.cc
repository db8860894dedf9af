#include "worker/daemon/storage/data_cache.h"

#include <chrono>
#include <thread>
#include <vector>

#include "common/base/crypto.h"
#include "tests/support/scripts.h"
#include "tests/worker/daemon/fake_server.h"

namespace fairsweep {
namespace {

class DataCacheTest : public testing::Test {
 protected:
  DataCacheTest() {
    server.Change([&](auto& state) { state.blobs[hash] = "tokens"; });
  }

  // A cache of its own each time, as another worker would have.
  absl::StatusOr<std::filesystem::path> Fetch(std::string_view sha256) const {
    return DataCache(folder.path() / "cache", server.Connect()).Fetch(sha256, {});
  }

  const std::string hash = Sha256Hex("tokens");
  ScriptFolder folder;
  FakeServer server;
};

TEST_F(DataCacheTest, DownloadsOnceForManyCallers) {
  std::vector<std::jthread> threads(8);
  for (std::jthread& thread : threads) {
    thread = std::jthread([&] { EXPECT_EQ(ReadFile(Fetch(hash).value()).value(), "tokens"); });
  }
  threads.clear();
  EXPECT_EQ(server.Snapshot().downloads, 1);
}

TEST_F(DataCacheTest, ReplacesADamagedFile) {
  ASSERT_TRUE(WriteFileAtomically(Fetch(hash).value(), "tokenz").ok());
  EXPECT_EQ(ReadFile(Fetch(hash).value()).value(), "tokens");
}

TEST_F(DataCacheTest, HashesAFileAgainOnlyOnceItHasBeenWritten) {
  const DataCache cache(folder.path() / "cache", server.Connect());
  const std::filesystem::path file = Must(cache.Fetch(hash, {}));
  const auto long_ago = last_write_time(file) - std::chrono::hours(1);
  last_write_time(file, long_ago);
  Must(cache.Fetch(hash, {}));

  Must(WriteFileAtomically(file, "tokenz"));
  last_write_time(file, long_ago);
  EXPECT_EQ(Must(ReadFile(Must(cache.Fetch(hash, {})))), "tokenz");
  Must(WriteFileAtomically(file, "tokenz"));
  EXPECT_EQ(Must(ReadFile(Must(cache.Fetch(hash, {})))), "tokens");
}

TEST_F(DataCacheTest, UsesASharedFileWhereItLies) {
  const SharedFolder shared(folder.path());
  const DataCache cache(folder.path() / "cache", server.Connect(), shared);
  const v1::Blob blob = Must(shared.AddFile(folder.Write("corpus", "many tokens")));
  EXPECT_EQ(Must(cache.Fetch(blob.sha256(), {})), folder.path() / Sha256Hex("many tokens"));
  EXPECT_FALSE(exists(folder.path() / "cache"));
  EXPECT_EQ(Must(ReadFile(Must(cache.Fetch(hash, {})))), "tokens");
  EXPECT_THAT(cache.Fetch(Sha256Hex("other"), {}).status(),
              IsError(absl::StatusCode::kNotFound, "nor in " + folder.path().string()));
}

TEST_F(DataCacheTest, IsTrimmedToItsLimitButKeepsWhatIsInUseOrShared) {
  const std::filesystem::path cache = folder.path() / "cache";
  const std::filesystem::path used = Must(Fetch(hash));
  create_hard_link(used, folder.path() / "an attempt's link");
  Must(SharedFolder(cache).AddFile(folder.Write("corpus", "shared")));
  std::vector<std::filesystem::path> idle;
  for (const std::string content : {"one", "two", "six"}) {
    server.Change([&](auto& state) { state.blobs[Sha256Hex(content)] = content; });
    idle.push_back(Must(Fetch(Sha256Hex(content))));
  }
  const auto count_idle = [&] {
    return std::ranges::count_if(idle, [](const auto& file) { return exists(file); });
  };
  TrimCache(cache, 0);
  EXPECT_EQ(count_idle(), 3);
  TrimCache(cache, 4, /*spared=*/absl::ZeroDuration());
  EXPECT_EQ(count_idle(), 1);
  TrimCache(cache, 0, /*spared=*/absl::ZeroDuration());
  EXPECT_EQ(count_idle(), 0);
  EXPECT_TRUE(exists(used));
  EXPECT_TRUE(exists(cache / Sha256Hex("shared")));
}

TEST_F(DataCacheTest, RefusesWhatItCannotVerify) {
  EXPECT_TRUE(absl::IsInvalidArgument(Fetch("../escape").status()));
  EXPECT_TRUE(absl::IsNotFound(Fetch(Sha256Hex("other")).status()));
  server.Change([&](auto& state) { state.blobs[hash] = "wrong"; });
  EXPECT_TRUE(absl::IsDataLoss(Fetch(hash).status()));
}

}  // namespace
}  // namespace fairsweep
