#include "bench/scheduler/measure.h"

#include <algorithm>
#include <chrono>
#include <iostream>

#include "absl/strings/str_format.h"
#include "common/base/files.h"
#include "tests/support/must.h"
#include "tests/support/specs.h"

namespace fairsweep::bench {

double SecondsOf(absl::FunctionRef<void()> work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double Median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

std::string Spread(const std::vector<double>& ratios) {
  return absl::StrFormat("%.2f times (%.2f to %.2f)", Median(ratios), std::ranges::min(ratios),
                         std::ranges::max(ratios));
}

double PeakMegabytes(pid_t process) {
  constexpr std::string_view kKey = "VmHWM:";
  const std::string status = Must(ReadFile(absl::StrCat("/proc/", process, "/status")));
  return std::stod(status.substr(status.find(kKey) + kKey.size())) * 1024 / 1e6;
}

v1::SweepSpec FreshSpec(int cells, int seeds) {
  static int rates_used = 0;
  v1::SweepSpec spec = TinySpec({8}, seeds);
  v1::Axis& axis = *spec.add_grid();
  axis.set_name("lr");
  for (int cell = 0; cell < cells; ++cell) axis.add_values()->set_number_value(++rates_used * 1e-6);
  return spec;
}

bool Show(std::string_view what, std::string_view figures, std::string_view target, bool is_met) {
  std::cout << absl::StrFormat("%-38s %-56s", what, figures);
  if (!target.empty()) std::cout << (is_met ? " meets " : " MISSES ") << target;
  std::cout << '\n' << std::flush;
  return is_met;
}

}  // namespace fairsweep::bench
