#include <unistd.h>

#include "bench/scheduler/finish.h"
#include "bench/scheduler/measure.h"
#include "bench/scheduler/scenarios.h"
#include "common/base/files.h"
#include "tests/support/await.h"
#include "tests/support/browser.h"
#include "tests/support/places.h"
#include "tests/support/specs.h"

namespace fairsweep::bench {
namespace {

// Two architectures, five rates and five seeds at each budget, with curves of 100 points.
void AddFinishedSweep(Cluster& cluster, int budgets) {
  v1::SweepSpec spec = TinySpec({8, 12}, 5);
  spec.mutable_recipe()->mutable_fields()->erase("budget");
  for (const auto& [name, count, step] :
       {std::tuple("budget", budgets, 6400.0), {"lr", 5, 1.0 / 4096}}) {
    v1::Axis& axis = *spec.add_grid();
    axis.set_name(name);
    for (int i = 1; i <= count; ++i) axis.add_values()->set_number_value(i * step);
  }
  cluster.Submit(spec);
  FinishEverything(cluster, /*curve_points=*/100);
  cluster.Sql("UPDATE reports SET due_at = now(), judged = false");
  Await([&] { return cluster.Sql("SELECT 1 FROM reports WHERE due_at IS NOT NULL").empty(); });
}

// Each time from a new `fairsweep ui`, which has nothing cached.
double MillisecondsToOpen(const Cluster& cluster, Firefox& browser, const std::string& path) {
  const UiProcess ui(cluster);
  browser.Do({"open", ui.address() + path});
  const double time = browser.Value("performance.getEntriesByType('navigation')[0].duration");
  if (browser.Text(".tabs").empty()) throw std::runtime_error(browser.Text("main"));
  browser.Do({"open", "about:blank"});
  return time;
}

// Of the server and its database.
double ProcessorSeconds(Cluster& cluster) {
  const pid_t postmaster =
      std::stoi(cluster.Sql("SELECT split_part(pg_read_file('postmaster.pid'), E'\\n', 1)"));
  double ticks = 0;
  for (const ProcessEntry& process : ListProcesses()) {
    if (process.pid != cluster.server().pid() && process.parent != postmaster) continue;
    const std::string stat = ReadFile(absl::StrCat("/proc/", process.pid, "/stat")).value_or("");
    const std::vector<std::string> fields = absl::StrSplit(stat.substr(stat.rfind(')') + 1), ' ');
    if (fields.size() > 13) ticks += std::stod(fields[12]) + std::stod(fields[13]);
  }
  return ticks / static_cast<double>(sysconf(_SC_CLK_TCK));
}

double ShareOfACore(Cluster& cluster) {
  constexpr int kSeconds = 30;
  const double before = ProcessorSeconds(cluster);
  absl::SleepFor(absl::Seconds(kSeconds));
  return (ProcessorSeconds(cluster) - before) / kSeconds;
}

// Eight runs of a sweep of 10,000 print the time as a metric, ten times a second.
bool Watching(Firefox& browser) {
  Cluster cluster;
  cluster.StartWorker({"--allow-commands", "--slots", "8"});
  cluster.folder().Write("clock.py", R"(
import itertools, json, time
for step in itertools.count(1):
    print(json.dumps({"step": step, "val_loss": time.time() % 1e5, "train_loss": 1 / step}), flush=True)
    time.sleep(0.1)
)");
  std::vector<int> levels(1000);
  std::iota(levels.begin(), levels.end(), 0);
  const nlohmann::json sweep = {
      {"name", "clock"},
      {"seeds", 10},
      {"grid", {{"level", levels}}},
      {"architectures",
       {{"own", {{"command", {ToolPath("python"), "clock.py", "{level}", "{seed}"}}}}}}};
  cluster.Json({"submit", cluster.folder().Write("sweep.json", sweep.dump())});
  Await([&] { return cluster.Sql("SELECT count(*) FROM latest_metrics") == "16"; });
  const double unwatched = ShareOfACore(cluster);

  const UiProcess ui(cluster);
  browser.Do({"open", ui.address() + "sweeps/1"});
  // The age of the newest point on the screen, at its worst, is how long a point has had to wait.
  browser.Value(R"(setTimeout(() => setInterval(() => {
    for (const line of document.querySelectorAll("figure:first-child [data-readings]")) {
      const age = (Date.now() / 1000) % 1e5 - line.dataset.readings.trim().split(" ").at(-1);
      document.body.dataset.delay = Math.max(age, document.body.dataset.delay ?? 0);
    }
  }, 20), 1000))");
  const double added = ShareOfACore(cluster) - unwatched;
  const double delay = browser.Value("Number(document.body.dataset.delay)");
  browser.Do({"open", "about:blank"});
  const bool is_prompt = Show("from printing a point to the screen",
                              absl::StrFormat("%.2f s at worst", delay), "<= 2", delay <= 2);
  return Show("a page left open, to server and database",
              absl::StrFormat("%.1f%% of a core, on top of %.1f%%", 100 * added, 100 * unwatched),
              "< 5%", added < 0.05) &&
         is_prompt;
}

}  // namespace

bool Pages() {
  Firefox browser;
  bool all_met = Watching(browser);
  Cluster small;
  Cluster large;
  AddFinishedSweep(small, 2);
  AddFinishedSweep(large, 200);
  for (const auto& [tab, path] : {std::pair("overview", "sweeps/1"),
                                  {"runs", "sweeps/1/runs"},
                                  {"report", "sweeps/1/report"}}) {
    std::vector<double> few;
    std::vector<double> many;
    for (int i = 0; i < 7; ++i) {
      few.push_back(MillisecondsToOpen(small, browser, path));
      many.push_back(MillisecondsToOpen(large, browser, path));
    }
    // The report of more settings has more charts.
    const bool is_held = !std::string_view(path).ends_with("report");
    const double ratio = Median(many) / Median(few);
    all_met &= Show(absl::StrCat("opening the tab of the ", tab),
                    absl::StrFormat("%.0f ms for 10K runs, %.0f ms for 100: %.1f times",
                                    Median(many), Median(few), ratio),
                    is_held ? "<= 3" : "", !is_held || ratio <= 3);
  }
  return all_met;
}

}  // namespace fairsweep::bench
