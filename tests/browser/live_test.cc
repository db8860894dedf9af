// `fairsweep ui` in a real browser, and its guards.

#include <curl/curl.h>

#include <csignal>
#include <optional>

#include "absl/strings/match.h"
#include "tests/support/await.h"
#include "tests/support/browser.h"
#include "tests/support/must.h"
#include "tests/support/places.h"
#include "tests/support/puppet.h"
#include "tests/support/specs.h"

namespace fairsweep {
namespace {

constexpr const char* kHostileSweep = "</title><script>alert(1)</script>{parts}学習";
constexpr const char* kHostileSide = R"("><img src=x onerror=alert(1)>&#)";

class LivePages : public testing::Test {
 protected:
  void SetUp() override {
    if (!Firefox::IsInstalled()) GTEST_SKIP() << "needs the browser that ./dev test installs";
    browser.emplace();
    browser->Do({"resize", 1400, 900});
  }

  void Submit() const {
    cluster.folder().Write("gated.py", Must(ReadFile(SourcePath("tests/browser/gated.py"))));
    // With a mark in front the folder is no input, whose changes would stop the sweep.
    const auto side = [&](const char* level) {
      return nlohmann::json{
          {"command",
           {ToolPath("python"), "gated.py", "!" + gates.path().string(), level, "{seed}"}}};
    };
    const nlohmann::json sweep = {
        {"name", kHostileSweep},
        {"seeds", 3},
        {"outputs", {"kept.html"}},
        {"architectures", {{"good", side("1")}, {kHostileSide, side("2")}}}};
    cluster.Json({"submit", cluster.folder().Write("sweep.json", sweep.dump())});
  }

  void AwaitText(const std::string& selector, const std::string& text) {
    if (PollUntil([&] { return absl::StrContains(browser->Text(selector), text); },
                  absl::Minutes(2))) {
      return;
    }
    throw std::runtime_error(absl::StrCat(selector, " never had '", text,
                                          "' in: ", browser->Text("body > :not(script)")));
  }
  void AwaitTrue(const std::string& expression) {
    Await([&] { return browser->Value(expression) == true; });
  }
  void AwaitPoints(int count) {
    AwaitTrue(absl::StrCat("document.querySelector('[data-readings]')?.points.length === ", count));
  }

  void ExpectOnlyText() {
    EXPECT_EQ(browser->Value("document.querySelectorAll('main :is(img, script, b:not(.failures *, "
                             ".remedy *), [onload], [onerror])').length"),
              0);
    for (const int width : {400, 1400}) {
      browser->Do({"resize", width, 900});
      EXPECT_EQ(browser->Value(
                    "document.documentElement.scrollWidth - document.documentElement.clientWidth"),
                0)
          << width;
    }
  }

  const Arguments server_flags = {"--retries", "0"};
  TempFolder gates;
  Cluster cluster{server_flags};
  UiProcess ui{cluster};
  std::optional<Firefox> browser;
};

TEST_F(LivePages, FollowASweepFromItsFirstPointThroughAFailureAndARestartToItsVerdict) {
  browser->Do({"open", ui.address()});
  AwaitText("#sweeps", "No sweeps yet");
  cluster.StartWorker({"--allow-commands", "--slots", "2"});
  Submit();
  AwaitText("#sweeps h3", kHostileSweep);
  AwaitText("#workers", "online");
  browser->Do({"click", "#sweeps h3 a"});
  browser->Value("document.body.dataset.loaded = 'once'");
  EXPECT_EQ(browser->Text("h1"), kHostileSweep);
  AwaitText("#verdicts .outcome", "unjudged provisional");

  for (int step = 1; step <= 3; ++step) {
    gates.Write(absl::StrCat("step-", step), "");
    AwaitPoints(step);
  }

  // An update keeps the zoom, the scroll and the selection.
  browser->Do({"drag", "[data-steps]", 10, 120});
  AwaitPoints(1);
  browser->Do({"click", "input[name=log]"});
  AwaitText("#curves .y-title", "log scale");
  const std::string reader = "[location.search, scrollY, getSelection().toString()].join()";
  browser->Value("getSelection().selectAllChildren(document.querySelector('#curves .lead'))");
  const nlohmann::json before = browser->Value(reader);
  EXPECT_THAT(before.get<std::string>(),
              testing::ContainsRegex("from=1[0-9]+&to=2[0-9]+&log=1.*A line for each run"));
  cluster.StartWorker({"--allow-commands"});
  AwaitText(".counts", "3 running");
  EXPECT_EQ(browser->Value(reader), before);
  browser->Do({"click", "#unzoom"});
  AwaitPoints(3);
  browser->Do({"press", "[data-steps]", "ARROW_LEFT", "ARROW_LEFT"});
  EXPECT_THAT(browser->Text("#reading"), testing::ContainsRegex("[12].5[01]00 at step 200"));

  cluster.server().Signal(SIGKILL);
  cluster.server().Wait(absl::InfiniteDuration());
  AwaitText("#trouble", "cannot reach the server");
  gates.Write("step-4", "");
  cluster.StartServer(server_flags);
  AwaitPoints(4);
  EXPECT_EQ(browser->Text("#trouble"), "");

  gates.Write("step-5", "");
  AwaitText("#failures", "the disk is on fire");
  AwaitText("#top .state", "finished");
  AwaitText("#verdicts", "1 of 3 seeds failed");
  EXPECT_THAT(browser->Text("#verdicts .outcome"), testing::HasSubstr("provisional"));
  EXPECT_EQ(browser->Value("document.body.dataset.loaded"), "once");
  ExpectOnlyText();

  browser->Do({"open", ui.address()});
  ExpectOnlyText();
  browser->Do({"click", "#sweeps h3 a"});
  browser->Do({"click", "#failures .links a"});
  EXPECT_THAT(
      browser->Text(".log"),
      testing::AllOf(testing::HasSubstr("Traceback (most recent call last)"),
                     testing::HasSubstr("<img src=x onerror=alert(1)></div></script>    printed")));
  ExpectOnlyText();

  // A link with no secret, as from Grafana, works in a browser that has had it.
  EXPECT_THAT(browser->Do({"complaints"}), testing::IsEmpty());
  browser->Do({"open", ui.origin() + "/sweeps/1"});
  AwaitText("#do-rerun", "Rerun 1 failed run");
  gates.Write("mended", "");
  browser->Do({"press", "#do-rerun", "ENTER"});
  AwaitText(".counts", "6 succeeded");
  Await([&] { return browser->Text("#verdicts .outcome") == "better"; });
  EXPECT_EQ(browser->Text("#failures"), "");

  browser->Do({"click", ".tabs a:nth-child(2)"});
  browser->Do({"press", "th a[href*='sort=value']", "ENTER"});
  AwaitText("th a:focus", "value ↑");
  browser->Do({"press", "th a:focus", "ENTER"});
  AwaitText("tbody tr:first-child", "2.2200");
  browser->Do({"click", "select[name='is.architecture'] option[value=good]"});
  AwaitText("tbody tr:first-child", "1.2200");
  browser->Do({"click", "select[name='is.architecture'] option[value*=img]"});
  AwaitText("tbody tr:last-child", "2.2000");
  ExpectOnlyText();
  browser->Do({"click", "tbody a"});
  EXPECT_THAT(browser->Text("#files"), testing::HasSubstr("kept.html"));
  EXPECT_THAT(browser->Text("#attempts"), testing::HasSubstr("failed"));
  browser->Do({"open", ui.address() + "sweeps/1/report"});
  EXPECT_THAT(browser->Text("#cells"), testing::HasSubstr(kHostileSide));
  ExpectOnlyText();
  EXPECT_THAT(browser->Do({"complaints"}), testing::IsEmpty());
}

TEST_F(LivePages, ShowALogAsItGrowsAndPauseResumeAndCancel) {
  cluster.StartWorker({"--allow-commands"});
  Submit();
  gates.Write("step-1", "");
  browser->Do({"open", ui.address() + "sweeps/1/runs/" + cluster.Runs("1").at(0).id()});
  AwaitText(".log", "at step 1");
  gates.Write("step-2", "");
  AwaitText(".log", "at step 2");
  AwaitPoints(2);

  browser->Do({"click", ".origin a:nth-child(2)"});
  browser->Do({"click", "#do-pause"});
  AwaitText("#top .state", "paused");
  AwaitText("#do-resume:focus", "Resume");
  browser->Do({"click", "#do-resume"});
  AwaitText("#top .state", "active");
  browser->Do({"click", "#do-cancel"});

  AwaitText(".counts", "6 cancelled");
  AwaitTrue("document.querySelector('[data-readings]') && !document.querySelector('.dot')");
  browser->Do({"click", "#do-restore"});
  AwaitText(".counts", "5 queued");
  cluster.Json({"delete", "1"});
  AwaitText("main", "no sweep has the id");
  EXPECT_THAT(browser->Do({"complaints"}), testing::IsEmpty());
}

struct HttpReply {
  int64_t status = 0;
  // With the headers.
  std::string text;
};

HttpReply Http(const char* method, const std::string& url, const Arguments& headers = {}) {
  const std::unique_ptr<CURL, void (*)(CURL*)> curl(curl_easy_init(), curl_easy_cleanup);
  curl_slist* list = curl_slist_append(nullptr, "Content-Length: 0");
  for (const std::string& header : headers) list = curl_slist_append(list, header.c_str());
  HttpReply reply;
  const curl_write_callback append = [](char* data, size_t, size_t size, void* text) {
    static_cast<std::string*>(text)->append(data, size);
    return size;
  };
  curl_easy_setopt(curl.get(), CURLOPT_URL, url.c_str());
  curl_easy_setopt(curl.get(), CURLOPT_NOPROXY, "*");
  curl_easy_setopt(curl.get(), CURLOPT_CUSTOMREQUEST, method);
  curl_easy_setopt(curl.get(), CURLOPT_HTTPHEADER, list);
  curl_easy_setopt(curl.get(), CURLOPT_HEADER, 1L);
  curl_easy_setopt(curl.get(), CURLOPT_WRITEFUNCTION, append);
  curl_easy_setopt(curl.get(), CURLOPT_WRITEDATA, &reply.text);
  EXPECT_EQ(curl_easy_perform(curl.get()), CURLE_OK);
  curl_easy_getinfo(curl.get(), CURLINFO_RESPONSE_CODE, &reply.status);
  curl_slist_free_all(list);
  return reply;
}

class UiGuards : public testing::Test {
 protected:
  UiGuards() {
    cluster.Submit(TinySpec({8}, 1));
    const Puppet worker(cluster.connection());
    worker.End(worker.ClaimOne(), v1::ATTEMPT_STATE_FAILED, "it broke");
  }
  v1::RunState State() const { return cluster.Runs("1").at(0).state(); }

  Cluster cluster{{"--retries", "0", "--grafana-url", "https://grafana.example.org"}};
};

TEST_F(UiGuards, RefuseNoSecretAWrongHostAndAForeignOrigin) {
  const UiProcess ui(cluster);
  EXPECT_THAT(ui.address(), testing::MatchesRegex("http://127.0.0.1:[0-9]+/[0-9a-f]{32}/"));
  const std::string own = "Origin: " + ui.origin();
  const std::string secret = ui.address().substr(ui.origin().size() + 1, 32);
  const std::string rerun = ui.address() + "sweeps/1/rerun";
  for (const HttpReply& reply : {
           Http("GET", ui.origin() + "/"),
           Http("GET", ui.origin() + "/sweeps/1", {"Fairsweep-Shown: none"}),
           Http("GET", absl::StrCat(ui.origin(), "/", RandomId(), "/sweeps/1")),
           Http("POST", ui.origin() + "/sweeps/1/rerun", {own}),
           Http("GET", ui.address(), {"Host: rebound.example.org"}),
           Http("GET", ui.address(), {"Host: localhost.example.org:80"}),
           Http("GET", ui.address(), {"Origin: http://example.org"}),
           Http("POST", rerun, {"Origin: http://127.0.0.1:1"}),
           Http("POST", rerun, {"Origin: null"}),
           Http("POST", rerun, {"Host: example.org", "Origin: http://example.org"}),
           Http("POST", rerun),
       }) {
    EXPECT_EQ(reply.status, 403) << reply.text.substr(0, 600);
    EXPECT_FALSE(absl::StrContains(reply.text, secret) ||
                 absl::StrContains(reply.text, "it broke"));
  }
  EXPECT_EQ(Http("GET", rerun).status, 404);
  EXPECT_EQ(Http("GET", ui.origin() + std::string(8000, '/')).status, 414);
  EXPECT_EQ(State(), v1::RUN_STATE_FAILED);

  // Through a tunnel the browser knows another port.
  const HttpReply page = Http("GET", ui.address() + "sweeps/1", {"Host: localhost:9000"});
  EXPECT_THAT(page.text,
              testing::AllOf(
                  testing::HasSubstr("it broke"), testing::HasSubstr("frame-ancestors 'none'"),
                  testing::HasSubstr("https://grafana.example.org/d/fairsweep-sweep?var-sweep=1"),
                  testing::Not(testing::HasSubstr(cluster.token()))));
  EXPECT_EQ(Http("POST", rerun, {own}).status, 200);
  EXPECT_EQ(State(), v1::RUN_STATE_QUEUED);
}

TEST_F(UiGuards, GiveAReadTokenNoButtonAndRefuseItsRerun) {
  cluster.Json({"token", "create", "reader", "--role", "read", "--output", "reader.token"});
  const UiProcess ui(cluster, {"--token-file", "reader.token"});
  EXPECT_THAT(Http("GET", ui.address() + "sweeps/1").text,
              testing::AllOf(testing::HasSubstr("it broke"),
                             testing::Not(testing::HasSubstr("data-post"))));
  EXPECT_EQ(Http("POST", ui.address() + "sweeps/1/rerun", {"Origin: " + ui.origin()}).status, 403);
  EXPECT_EQ(State(), v1::RUN_STATE_FAILED);
}

TEST_F(UiGuards, ShareNoPortAndNameAMissingSweep) {
  const UiProcess ui(cluster, {"test"});
  EXPECT_THAT(ui.address(), testing::EndsWith("/sweeps/1"));
  const std::string port = ui.origin().substr(ui.origin().rfind(':') + 1);
  EXPECT_THAT(cluster.Run({"ui", "--no-browser", "--port", port}).err,
              testing::HasSubstr("cannot listen on port " + port));
  EXPECT_EQ(cluster.Run({"ui", "absent", "--no-browser", "--port", "0"}).status.code, 2);
  EXPECT_EQ(cluster.Run({"ui", "--port", "70000"}).status.code, 2);
  EXPECT_THAT(Http("GET", ui.address() + "0").text,
              testing::HasSubstr("no sweep has the id or name &#39;10&#39;"));
}

TEST_F(UiGuards, HandOverARunsFileAsADownload) {
  cluster.StartWorker({"--allow-commands"});
  cluster.Json({"run", cluster.folder().Write("sweep.yaml", R"(
name: kept
seeds: 1
outputs: ['a "b".html']
architectures: {own: {command: [sh, -c, 'echo "<script>" >"a \"b\".html"; echo said; echo val_loss=1 >&2']}}
read_metrics: {val_loss: 'val_loss=(\d)'}
)")});
  const UiProcess ui(cluster);
  const std::string run = ui.address() + "sweeps/2/runs/" + cluster.Runs("2").at(0).id();
  EXPECT_THAT(Http("GET", run + "/file?attempt=1&path=a%20%22b%22.html").text,
              testing::AllOf(testing::HasSubstr("attachment; filename*=UTF-8''a%20%22b%22.html"),
                             testing::HasSubstr("application/octet-stream"),
                             testing::EndsWith("\r\n<script>\n")));
  EXPECT_EQ(Http("GET", run + "/file?attempt=1&path=../token").status, 404);
  EXPECT_THAT(Http("GET", run + "/log").text,
              testing::AllOf(testing::HasSubstr("text/plain"), testing::HasSubstr("said\n")));
}

}  // namespace
}  // namespace fairsweep
