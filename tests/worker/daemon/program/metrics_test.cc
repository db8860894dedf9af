// The worker's /metrics, and the GPUs that it takes for its own.

#include <map>

#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "common/base/version.h"
#include "tests/own_program/scene.h"
#include "tests/support/places.h"
#include "tests/support/specs.h"

namespace fairsweep {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using Series = std::map<std::string, double>;

// Fails if the page had to wait until the worker gave up on another, silent connection.
constexpr const char* kFetch = R"py(
import http.client, select, socket, sys, urllib.parse
url = urllib.parse.urlsplit(sys.argv[1])
silent = socket.create_connection((url.hostname, url.port))
connection = http.client.HTTPConnection(url.netloc)
connection.request("GET", url.path)
print(connection.getresponse().read().decode())
assert not select.select([silent], [], [], 0)[0])py";

class Metrics : public Scene {
 protected:
  Metrics() : Scene({"--lease", "1h", "--retries", "0"}) {}

  void StartWorker(Arguments flags = {}) {
    const std::filesystem::path ready_file = folder.path() / "ready.json";
    remove(ready_file);
    flags.insert(flags.end(), {"--metrics-listen", "127.0.0.1:0", "--ready-file", ready_file,
                               "--allow-commands"});
    cluster.StartWorker(flags);
    Await([&] { return exists(ready_file); });
    url_ = nlohmann::json::parse(folder.Read("ready.json"))["metrics_url"];
  }

  // With a trainer that says it has two GPUs.
  void StartOnGpus(const std::string& visible, const std::string& device) {
    for (const char* name : {"libcuda.so.1", "libnvidia-ml.so.1"}) {
      remove(folder.path() / name);
      std::filesystem::create_symlink(ProgramPath("../test-bin/libmock_driver.so"),
                                      folder.path() / name);
    }
    const ScopedVariable libraries("LD_LIBRARY_PATH", folder.path());
    const ScopedVariable devices("CUDA_VISIBLE_DEVICES", visible);
    const std::string script = absl::StrCat(
        "'", ProgramPath("fairsweep-trainer"), R"(' --describe | sed 's/"devices".*/"devices": )",
        R"([{"device": "cuda:0", "name": "A"}, {"device": "cuda:1", "name": "B"}]}/')");
    StartWorker(
        {"--device", device, "--slots", "2", "--trainer", folder.WriteScript("trainer", script)});
  }

  // The latest worker's series that begin with fairsweep_worker_ and `prefix`, less both.
  Series Scrape(std::string_view prefix = "") const {
    const ProcessResult page =
        Must(RunToCompletion({.arguments = {ToolPath("python3"), "-c", kFetch, url_}}));
    EXPECT_TRUE(page.status.ok()) << page.err;
    Series series;
    for (std::string_view line : absl::StrSplit(page.out, '\n')) {
      if (!absl::ConsumePrefix(&line, absl::StrCat("fairsweep_worker_", prefix))) continue;
      const std::pair<std::string, std::string> fields = absl::StrSplit(line, ' ');
      EXPECT_TRUE(series.emplace(fields.first, std::stod(fields.second)).second) << line;
    }
    return series;
  }

 private:
  std::string url_;
};

TEST_F(Metrics, CountOutcomesAndEachTokenOnceAcrossAResume) {
  StartWorker();
  cluster.Submit(TinySpec({8}, 1));
  Finish("test");
  EXPECT_EQ(Scrape().at("trained_tokens_total"), 512);

  Submit("own", R"sh(
    if [ "$FAIRSWEEP_RESUME_FROM" ]; then echo '{"step": 10, "val_loss": 1}'; exit; fi
    mkdir "$FAIRSWEEP_CHECKPOINT_DIR/c"; echo state >"$FAIRSWEEP_CHECKPOINT_DIR/c/state"
    echo '{"step": 3, "val_loss": 2}'
    printf '\r 30%%|###\r 40%%|####'  # A progress bar must not hide the next line.
    echo '{"step": 4, "checkpoint": "c"}'
    exec sleep 600)sh",
         "recipe: {budget: 1000, batch: 5, context: 20}");
  AwaitCheckpoint();
  EXPECT_THAT(Scrape(),
              testing::IsSupersetOf(Series{{"busy_slots", 1}, {"trained_tokens_total", 912}}));
  cluster.Json({"pause", "own"});
  Await([&] { return cluster.Runs("own").at(0).state() == v1::RUN_STATE_QUEUED; });
  cluster.Json({"resume", "own"});
  Finish("own");
  Submit("broken", "exit 1");
  Finish("broken");

  EXPECT_EQ(Scrape(), (Series{{"slots", 1},
                              {"busy_slots", 0},
                              {"trained_tokens_total", 1512},
                              {absl::StrCat(R"(build_info{version=")", Version(), R"("})"), 1},
                              {R"(attempts_total{outcome="succeeded"})", 2},
                              {R"(attempts_total{outcome="diverged"})", 0},
                              {R"(attempts_total{outcome="failed"})", 1},
                              {R"(attempts_total{outcome="released"})", 1},
                              {R"(attempts_total{outcome="halted"})", 0},
                              {R"(attempts_total{outcome="cancelled"})", 0}}));
}

TEST_F(Metrics, AnAddressWithNoPortIsBadUsage) {
  const Process& worker = cluster.StartWorker({"--metrics-listen", "127.0.0.1:http"});
  EXPECT_EQ(worker.Wait(absl::Minutes(2)).value().code, 2);
}

TEST_F(Metrics, ShowTheVisibleGpusInCudasOrderForAsLongAsTheyAnswer) {
  StartOnGpus("2,1", "cuda");
  EXPECT_EQ(Scrape("gpu_"), (Series{{R"(utilization_ratio{gpu="cuda:1"})", 0.75},
                                    {R"(memory_used_bytes{gpu="cuda:0"})", 3000},
                                    {R"(memory_used_bytes{gpu="cuda:1"})", 2000},
                                    {R"(memory_total_bytes{gpu="cuda:0"})", 80e9},
                                    {R"(memory_total_bytes{gpu="cuda:1"})", 80e9}}));
  cluster.folder().Write("gpus-are-lost", "");
  EXPECT_THAT(Scrape("gpu_"), IsEmpty());

  StartOnGpus("2,1", "cuda");
  EXPECT_EQ(Scrape().at("slots"), 4);
  EXPECT_THAT(Must(ReadFile(cluster.folder().path() / "fairsweep-worker.log")),
              HasSubstr("/metrics will lack the GPUs: nvmlInit_v2 gave error 15"));
}

TEST_F(Metrics, ShowOnlyTheGpuThatTheWorkersCommandsGet) {
  StartOnGpus("GPU-b0f1f2f3,GPU-a0010203", "cuda:1");
  EXPECT_EQ(Scrape("gpu_"), (Series{{R"(utilization_ratio{gpu="cuda:1"})", 0.1},
                                    {R"(memory_used_bytes{gpu="cuda:1"})", 1000},
                                    {R"(memory_total_bytes{gpu="cuda:1"})", 80e9}}));
  Submit("own", R"(echo "$CUDA_VISIBLE_DEVICES" >"$here/visible")");
  Finish("own");
  EXPECT_EQ(folder.Read("visible"), "GPU-a0010203\n");
}

}  // namespace
}  // namespace fairsweep
