#include "client/data/download.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <optional>
#include <string>
#include <vector>

#include "tests/support/cluster.h"
#include "tests/support/places.h"
#include "tests/support/scripts.h"

namespace fairsweep::data {
namespace {

using testing::HasSubstr;

class DownloadTest : public testing::Test {
 protected:
  DownloadTest() {
    for (int i = 0; i < 10'000; ++i) text += "Once upon a time. ";
    const std::filesystem::path port = folder.path() / "port";
    server = Must(
        Process::Start({{ToolPath("python"), SourcePath("tests/client/data/serve.py"), port}}));
    Await([&] { return exists(port); });
    site = "http://127.0.0.1:" + Must(ReadFile(port));
  }

  absl::StatusOr<std::filesystem::path> Get(const std::string& url, const std::string& sha256) {
    return Download(url, sha256, [&](std::string_view note) { notes.emplace_back(note); });
  }

  std::string ErrorOf(const std::string& url) {
    return std::string(Get(url, Sha256Hex(text)).status().message());
  }

  TempFolder folder;
  ScopedVariable cache{"XDG_CACHE_HOME", folder.path()};
  ScopedVariable direct{"no_proxy", "*"};
  std::optional<Process> server;
  std::string site;
  std::string text;
  std::vector<std::string> notes;
};

TEST_F(DownloadTest, FollowsARedirectAndFetchesOnce) {
  for (int i = 0; i < 2; ++i) {
    EXPECT_EQ(Must(ReadFile(Must(Get(site + "/moved", Sha256Hex(text))))), text);
  }
  EXPECT_THAT(notes, testing::ElementsAre("downloading " + site + "/moved"));
}

TEST_F(DownloadTest, TheStudiesScriptKeepsNothingOfAFileThatWasCutShort) {
  copy_file(SourcePath("examples/studies/fetch.py"), folder.path() / "fetch.py");
  const auto fetch = [&](const std::string& path) {
    return Must(RunToCompletion(
        {.arguments = {ToolPath("python"), "-Bc",
                       "import fetch, sys; fetch.download(sys.argv[1], 'text', limit=10**6)",
                       site + path},
         .folder = folder.path()}));
  };
  EXPECT_THAT(fetch("/cut").err, HasSubstr("cannot fetch"));
  EXPECT_FALSE(exists(folder.path() / "data/text"));
  EXPECT_TRUE(fetch("/text").status.ok());
  EXPECT_TRUE(exists(folder.path() / "data/text"));
}

TEST_F(DownloadTest, SaysWhyItFailsAndKeepsNothing) {
  EXPECT_THAT(Get(site + "/text", Sha256Hex("other")).status().message(),
              HasSubstr("has the SHA-256 " + Sha256Hex(text) + ", not "));
  EXPECT_THAT(ErrorOf(site + "/lost"), HasSubstr("404"));
  EXPECT_THAT(ErrorOf(site + "/cut"), HasSubstr("cannot download"));
  EXPECT_THAT(ErrorOf(site + "/loop"), HasSubstr("redirects"));
  EXPECT_THAT(ErrorOf(site + "/to-file"), HasSubstr(R"(Protocol "file")"));
  EXPECT_THAT(ErrorOf("file://" + folder.Write("text", text).string()),
              HasSubstr("not an http://"));
  EXPECT_THAT(Get(site + "/text", "abc").status().message(), HasSubstr("64 digits"));
  EXPECT_TRUE(is_empty(folder.path() / "fairsweep" / "downloads"));
}

}  // namespace
}  // namespace fairsweep::data
