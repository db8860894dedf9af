#include <optional>

#include "absl/cleanup/cleanup.h"
#include "tests/end_to_end/sweep_files.h"
#include "tests/support/cluster.h"
#include "tests/support/places.h"

namespace fairsweep {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

constexpr const char* kFetch = R"py(
import sys, urllib.request as request
sys.stdout.buffer.write(request.build_opener(request.ProxyHandler({})).open(sys.argv[1]).read())
)py";

// The local stack, so that the database is created under that locale too.
TEST(Reports, NamesStayTextEverywhereUnderTheCLocale) {
  const std::string name = R"(学習/é,"x")";
  const std::string architecture = "=1+1<b>";
  const TempFolder folder;
  const auto run = [&](Arguments arguments) {
    const ProcessResult result =
        Must(RunToCompletion({.arguments = std::move(arguments),
                              .environment = {{"LC_ALL", "C"},
                                              {"PGCLIENTENCODING", std::nullopt},
                                              {"FAIRSWEEP_HOME", folder.path() / "home"},
                                              {"FAIRSWEEP_SERVER", std::nullopt},
                                              {"FAIRSWEEP_TOKEN", std::nullopt}},
                              .folder = folder.path()}));
    EXPECT_EQ(result.status.code, 0) << result.err;
    return result.out;
  };
  const auto fairsweep = [&](Arguments arguments) {
    arguments.insert(arguments.begin(), ProgramPath("fairsweep"));
    return run(std::move(arguments));
  };
  const absl::Cleanup stop = [&] { fairsweep({"down"}); };
  fairsweep({"up", "--slots", "1", "--device", "cpu"});
  const std::string file = WriteSweep(folder, R"(name: '学習/é,"x"'
architectures:
  '=1+1<b>': {family: transformer, layers: 1, width: 8}
  routed: {family: routed, layers: 1, width: 8})");

  const auto has_both = AllOf(HasSubstr(name), HasSubstr(architecture));
  EXPECT_THAT(fairsweep({"plan", file}), has_both);
  EXPECT_THAT(fairsweep({"run", file}), has_both);
  EXPECT_THAT(fairsweep({"list"}), HasSubstr(name));
  const json runs =
      json::parse(fairsweep({"runs", name, "--where", "architecture=" + architecture, "--json"}));
  ASSERT_EQ(runs["runs"].size(), 3);
  EXPECT_EQ(runs["runs"][0]["axes"]["architecture"].get<std::string>(), architecture);

  EXPECT_THAT(fairsweep({"export", name, "--format", "csv"}),
              AllOf(HasSubstr("\r\n\"学習/é,\"\"x\"\"\","), HasSubstr(",'=1+1<b>,"),
                    Not(HasSubstr(",=1+1"))));
  EXPECT_THAT(fairsweep({"report", name, "--html", "学習.html"}), has_both);
  EXPECT_THAT(Must(ReadFile(folder.path() / "学習.html")),
              AllOf(HasSubstr("<h1>学習/é,&quot;x&quot;</h1>"), HasSubstr("<td>=1+1&lt;b&gt;</td>"),
                    Not(HasSubstr(architecture))));
  EXPECT_THAT(
      fairsweep({"report", name, "--markdown"}),
      AllOf(StartsWith("# " + name + "\n"), HasSubstr(R"(| \=1+1\<b\> |)"), Not(HasSubstr("<b>"))));
  EXPECT_THAT(fairsweep({"report", name, "--latex"}),
              AllOf(HasSubstr(R"(学習/é,\texttt{\char34}x\texttt{\char34})"),
                    HasSubstr(R"(=1+1\textless{}b\textgreater{} &)"), Not(HasSubstr("<b>"))));

  const json status = json::parse(fairsweep({"status", "--json"}));
  const auto sql = [&](const std::string& query) {
    return run({ToolPath("psql"), "--no-psqlrc", "-At", "-d", status["database"], "-c", query});
  };
  EXPECT_EQ(sql("SELECT name, char_length(name) FROM sweeps"), name + "|8\n");
  EXPECT_EQ(sql("SELECT axes ->> 'architecture' FROM cells ORDER BY cell_index"),
            architecture + "\nrouted\n");

  // These need no token, so they hold no names at all.
  ASSERT_EQ(status["metrics_urls"].size(), 2);
  for (const json& url : status["metrics_urls"]) {
    EXPECT_THAT(
        run({ToolPath("python"), "-c", kFetch, url}),
        AllOf(HasSubstr("outcome=\"succeeded\"} "), Not(HasSubstr("学習")), Not(HasSubstr("1+1"))));
  }
}

TEST(Reports, FindingsComeBeforeAnythingIsTrained) {
  const Cluster cluster;
  const std::string file = WriteSweep(cluster.folder(), "seeds: 1");
  EXPECT_THAT(cluster.Run({"plan", file}).out, HasSubstr("\n  single-seed: "));
  const ProcessResult submitted = cluster.Run({"submit", file});
  EXPECT_EQ(submitted.status.code, 0);
  EXPECT_THAT(submitted.err, AllOf(HasSubstr("warning: single-seed: "), HasSubstr("Remedy: ")));
}

TEST(Reports, ThePageGoesToAFileOrToStandardOutput) {
  const Cluster cluster;
  cluster.Json({"submit", WriteSweep(cluster.folder(), "")});
  EXPECT_EQ(cluster.Json({"report", "tiny", "--html", "page.html"})["cells"].size(), 2);
  EXPECT_EQ(cluster.Run({"report", "tiny", "--html", "-"}).out,
            Must(ReadFile(cluster.folder().path() / "page.html")));
  EXPECT_EQ(cluster.Run({"report", "tiny", "--html", "-", "--latex"}).status.code, 2);
  const ProcessResult refused = cluster.Run({"report", "tiny", "--html", "no folder/page.html"});
  EXPECT_FALSE(refused.status.ok());
  EXPECT_THAT(refused.err, HasSubstr("no folder/page.html"));
}

}  // namespace
}  // namespace fairsweep
