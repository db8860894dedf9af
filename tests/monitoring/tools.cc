#include "tests/monitoring/tools.h"

#include <curl/curl.h>

#include <memory>

#include "absl/strings/str_split.h"
#include "common/base/crypto.h"
#include "common/base/files.h"
#include "common/process/environment.h"
#include "tests/support/places.h"

namespace fairsweep {
namespace {

size_t Append(const char* bytes, size_t, size_t count, std::string* text) {
  text->append(bytes, count);
  return count;
}

}  // namespace

absl::StatusOr<std::string> Fetch(const std::string& url) {
  const std::unique_ptr<CURL, void (*)(CURL*)> request(curl_easy_init(), curl_easy_cleanup);
  std::string body;
  curl_easy_setopt(request.get(), CURLOPT_URL, url.c_str());
  curl_easy_setopt(request.get(), CURLOPT_PROXY, "");
  curl_easy_setopt(request.get(), CURLOPT_FAILONERROR, 1L);
  curl_easy_setopt(request.get(), CURLOPT_WRITEFUNCTION, Append);
  curl_easy_setopt(request.get(), CURLOPT_WRITEDATA, &body);
  const CURLcode code = curl_easy_perform(request.get());
  if (code != CURLE_OK) return absl::UnavailableError(curl_easy_strerror(code));
  return body;
}

Series Scrape(const std::string& url) {
  const std::string text = Must(Fetch(url));
  Series series;
  for (const std::string_view line : absl::StrSplit(text, '\n', absl::SkipEmpty())) {
    if (line.starts_with('#')) continue;
    const size_t space = line.rfind(' ');
    series[std::string(line.substr(0, space))] = std::stod(std::string(line.substr(space)));
  }
  return series;
}

std::string StartWatchedWorker(Cluster& cluster, Arguments flags, Process** worker) {
  const std::filesystem::path ready_file = cluster.folder().path() / RandomId();
  flags.insert(flags.end(), {"--metrics-listen", "127.0.0.1:0", "--ready-file", ready_file});
  Process& started = cluster.StartWorker(flags);
  if (worker != nullptr) *worker = &started;
  Await([&] { return exists(ready_file); });
  return nlohmann::json::parse(Must(ReadFile(ready_file)))["metrics_url"];
}

std::string MakeGrafanaRole(const std::string& database) {
  return OutputOf(
      {.arguments = {ToolPath("psql"), "--no-psqlrc", "--quiet", "--set=password=it's \\ :odd",
                     "--file", SourcePath("deploy/grafana/role.sql"), database}});
}

void MonitoringTest::SetUp() {
  prefix_ = GetVariable("FAIRSWEEP_MONITORING").value_or("");
  if (prefix_.empty()) GTEST_SKIP() << "needs the Prometheus that ./dev test installs";
}

Command MonitoringTest::Python(std::string_view script, const Arguments& arguments) const {
  Command command{.arguments = {Tool("python"), "-B", SourcePath(script)},
                  .dies_with_parent = true};
  command.arguments.insert(command.arguments.end(), arguments.begin(), arguments.end());
  return command;
}

nlohmann::json MonitoringTest::QueryDashboard(const Arguments& arguments) const {
  return nlohmann::json::parse(OutputOf(Python("tests/monitoring/query_dashboard.py", arguments)));
}

std::string OutputOf(const Command& command) {
  const ProcessResult result = Must(RunToCompletion(command));
  if (!result.status.ok()) Must(absl::UnknownError(result.out + result.err));
  return result.out;
}

}  // namespace fairsweep
