#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/strip.h"
#include "client/sweep_file/sweep_file.h"
#include "tests/support/must.h"
#include "tests/support/scripts.h"
#include "tests/support/temp_folder.h"

namespace fairsweep {

// A folder with a sweep file, study.yaml, and a cache of its own.
class StudyTest : public testing::Test {
 protected:
  absl::StatusOr<v1::SweepSpec> Load(std::string_view text) {
    return LoadSweepFile(folder.Write("study.yaml", text), staging,
                         [&](std::string_view note) { notes.emplace_back(note); });
  }

  // The error without its "FILE:".
  std::string ErrorOf(std::string_view text) {
    const absl::Status status = Load(text).status();
    EXPECT_TRUE(absl::IsInvalidArgument(status)) << status << " for " << text;
    std::string_view message = status.message();
    EXPECT_TRUE(absl::ConsumePrefix(&message, (folder.path() / "study.yaml:").string())) << message;
    return std::string(message);
  }

  // The content of a Blob or a TokenFile, from where it says that it is.
  std::string Staged(const auto& file) const {
    if (file.shared()) return Must(ReadFile(staging.shared()->PathOf(file.sha256())));
    std::string content;
    Must(staging.waiting().at(file.sha256())([&](std::string_view piece) {
      content.append(piece);
      return absl::OkStatus();
    }));
    EXPECT_EQ(Sha256Hex(content), file.sha256());
    return content;
  }

  void ShareAbove(int64_t bytes) {
    create_directories(elsewhere.path() / "shared");
    staging = data::Staging(SharedFolder(elsewhere.path() / "shared", bytes));
  }

  TempFolder folder;
  TempFolder elsewhere;
  ScopedVariable cache{"XDG_CACHE_HOME", elsewhere.path()};
  data::Staging staging{std::nullopt};
  std::vector<std::string> notes;
};

}  // namespace fairsweep
