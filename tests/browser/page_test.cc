#include <cstdlib>

#include "absl/strings/str_replace.h"
#include "client/documents/documents.h"
#include "tests/support/cluster.h"
#include "tests/support/places.h"
#include "tests/support/specs.h"

namespace fairsweep {
namespace {

using nlohmann::json;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using Strings = std::vector<std::string>;

constexpr const char* kSweepName = "</title><script>alert(1)</script>学習";
constexpr const char* kArchitecture = R"("><img src=x onerror=alert(1)></svg>)";

// The policy would hide a page's attempts to load things.
std::string WithoutPolicy(const std::string& page) {
  return absl::StrReplaceAll(page, {{R"(http-equiv="Content-Security-Policy")", R"(name="none")"}});
}

class Browser : public testing::Test {
 protected:
  void SetUp() override {
    const char* prefix = std::getenv("FAIRSWEEP_BROWSER");
    if (prefix == nullptr) GTEST_SKIP() << "needs the browser that ./dev test installs";
    python_ = absl::StrCat(prefix, "/bin/python");
  }

  // What open_pages.py saw of each.
  json Open(const Strings& pages) const {
    const TempFolder folder;
    Command command{.arguments = {python_, "-B", SourcePath("tests/browser/open_pages.py")},
                    .dies_with_parent = true};
    for (const std::string& page : pages) {
      command.arguments.push_back(folder.Write(absl::StrCat(command.arguments.size()), page));
    }
    const ProcessResult result = Must(RunToCompletion(command, absl::Minutes(5)));
    EXPECT_TRUE(result.status.ok()) << result.err;
    return json::parse(result.out);
  }

 private:
  std::string python_;
};

// The page of a real sweep that has every kind of chart.
std::string TrainAndReport() {
  Cluster cluster;
  cluster.StartWorker();
  cluster.folder().Write("text.txt", SampleText());
  const json sweep = {
      {"name", kSweepName},
      {"data", {{"train", "text.txt"}}},
      {"recipe", {{"context", 16}, {"batch", 4}}},
      {"architectures",
       {{kArchitecture, {{"family", "transformer"}, {"layers", 1}, {"width", 8}}},
        {std::string(60, 'w'), {{"family", "routed"}, {"layers", 1}, {"width", 12}}}}},
      {"grid", {{"budget", {640, 1280}}, {"precision", {"fp32", "ternary"}}, {"lr", {0.01, 0.1}}}},
      {"seeds", 2}};
  cluster.Json({"run", cluster.folder().Write("sweep.json", sweep.dump())});
  cluster.Json({"report", "1", "--html", "page.html"});
  return Must(ReadFile(cluster.folder().path() / "page.html"));
}

TEST_F(Browser, DrawsARealReportWithNoErrorAndNoRequestAndKeepsNamesAsText) {
  const std::string page = TrainAndReport();
  ASSERT_NE(page, WithoutPolicy(page));
  const json visits = Open({page, WithoutPolicy(page)});
  ASSERT_EQ(visits.size(), 2);
  for (const json& seen : visits) {
    EXPECT_THAT(seen["errors"].get<Strings>(), IsEmpty());
    EXPECT_THAT(seen["requests"].get<Strings>(), IsEmpty());
    for (const json& layout : seen["layouts"]) {
      EXPECT_EQ(layout["overflow"], 0) << "at " << layout["width"];
      EXPECT_THAT(layout["charts"].get<Strings>(),
                  ElementsAre("verdicts", "seeds", "curves", "lr", "budget", "size", "costs",
                              "quantization", "time", "pathways"));
    }
    EXPECT_EQ(seen["layouts"].back()["width"], 380);
    EXPECT_EQ(seen["heading"].get<std::string>(), kSweepName);
    EXPECT_THAT(seen["text"].get<std::string>(), HasSubstr(kArchitecture));
    EXPECT_THAT(seen["elements"].get<Strings>(), Not(Contains(testing::AnyOf("script", "img"))));
    EXPECT_THAT(seen["attributes"].get<Strings>(), Not(Contains(testing::StartsWith("on"))));
  }
}

TEST_F(Browser, WouldNoticeARequestABadChartAndOverflowAndThePolicyStopsTheRequest) {
  const std::string flawed = absl::StrReplaceAll(
      RenderHtml({}, {}, {}),
      {{"<main>", R"(<main><img src="pixel.png" width="3000"><svg><circle cx="nan%"/></svg>)"}});
  const json visits = Open({WithoutPolicy(flawed), flawed});
  EXPECT_THAT(visits[0]["requests"].get<Strings>(), Contains(testing::EndsWith("/pixel.png")));
  EXPECT_THAT(visits[0]["errors"].get<Strings>(), Contains(HasSubstr("nan%")));
  EXPECT_GT(visits[0]["layouts"][0]["overflow"], 0);
  EXPECT_THAT(visits[1]["requests"].get<Strings>(), IsEmpty());
  EXPECT_THAT(visits[1]["errors"].get<Strings>(), Contains(HasSubstr("img-src")));
}

}  // namespace
}  // namespace fairsweep
