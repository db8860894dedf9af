#include <sys/resource.h>

#include <exception>
#include <functional>
#include <iostream>
#include <map>
#include <string>
#include <vector>

#include "absl/strings/str_join.h"
#include "bench/scheduler/scenarios.h"

// Usage: fairsweep-scheduler-bench PYTHON [SCENARIO...], as `./dev bench` calls it.
int main(int argc, char** argv) {
  namespace bench = fairsweep::bench;
  if (argc < 2) return 2;
  const std::map<std::string, std::function<bool()>> scenarios{
      {"throughput", [&] { return bench::Throughput(argv[1]); }},
      {"crowd", [] { return bench::Crowd(absl::Minutes(5)); }},
      {"halving", bench::Halving},
      {"history", bench::History},
      {"steering", bench::Steering},
      {"overhead", bench::Overhead},
      {"pages", bench::Pages},
      {"reuse", bench::Reuse},
      {"slots", bench::Slots},
      {"report", bench::Report},
      {"submission", bench::Submission}};
  const std::vector<std::string> in_order = {"throughput", "submission", "history", "report",
                                             "pages",      "steering",   "crowd",   "reuse",
                                             "halving",    "slots",      "overhead"};
  std::vector<std::string> chosen(argv + 2, argv + argc);
  if (chosen.empty()) chosen = in_order;
  for (const std::string& name : chosen) {
    if (scenarios.contains(name)) continue;
    std::cerr << "unknown scenario '" << name << "'; there are: " << absl::StrJoin(in_order, ", ")
              << "\n";
    return 2;
  }

  // Each simulated worker has a socket.
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);

  bool all_met = true;
  try {
    for (const std::string& name : chosen) all_met &= scenarios.at(name)();
  } catch (const std::exception& error) {
    std::cerr << error.what() << "\n";
    return 1;
  }
  return all_met ? 0 : 1;
}
