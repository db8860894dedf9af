#include "common/process/descriptor.h"
#include "common/process/process.h"
#include "tests/support/scripts.h"

namespace fairsweep {
namespace {

TEST(FileLockTest, ExcludesOthersAndIsNotInherited) {
  const ScriptFolder folder;
  const std::filesystem::path path = folder.path() / "lock";
  std::stop_source impatient;
  impatient.request_stop();

  std::optional<FileLock> lock = FileLock::Acquire(path).value();
  EXPECT_TRUE(absl::IsCancelled(FileLock::Acquire(path, impatient.get_token()).status()));
  const Process child = Process::Start({.arguments = {"sleep", "600"}}).value();
  lock.reset();
  EXPECT_TRUE(FileLock::Acquire(path, impatient.get_token()).ok());
}

}  // namespace
}  // namespace fairsweep
