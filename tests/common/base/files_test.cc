#include "common/base/files.h"

#include <iterator>

#include "tests/support/must.h"
#include "tests/support/temp_folder.h"

namespace fairsweep {
namespace {

TEST(Files, AFailedWriteLeavesTheOldFileAndNothingElse) {
  const TempFolder folder;
  const auto file = folder.Write("file", "old");
  EXPECT_THAT(WriteFileAtomically(file,
                                  [](const ByteSink& sink) {
                                    Must(sink("half of the new"));
                                    return absl::DataLossError("cut off");
                                  }),
              IsError(absl::StatusCode::kDataLoss));
  EXPECT_EQ(Must(ReadFile(file)), "old");
  EXPECT_EQ(std::ranges::distance(std::filesystem::directory_iterator(folder.path())), 1);
}

TEST(Files, ErrorsNameThePath) {
  const TempFolder folder;
  EXPECT_THAT(ReadFile(folder.path() / "absent").status(),
              IsError(absl::StatusCode::kNotFound, "absent"));
}

}  // namespace
}  // namespace fairsweep
