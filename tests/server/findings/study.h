#pragma once

#include <gmock/gmock.h>

#include <functional>
#include <limits>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "server/findings/findings.h"

namespace fairsweep {

using Findings = std::vector<v1::Finding>;

// A cell's values, seed by seed, with these for the seeds that have none.
using Values = std::vector<double>;
inline constexpr double kDiverged = std::numeric_limits<double>::quiet_NaN();
inline constexpr double kFailed = std::numeric_limits<double>::infinity();
inline constexpr double kQueued = -kFailed;

inline constexpr const char* kTwoBudgets =
    R"("grid": [{"name": "budget", "values": ["16M", "130M"]}])";

// Values with exactly this mean, and a deviation of this share of it.
Values Around(double mean, int seeds = 3, double deviation = 0.01);

// A planned sweep, to be given results and diagnosed as the server would.
struct Study {
  explicit Study(const v1::SweepSpec& spec);

  // Architectures written "NAME:FAMILY", all made out to have 60,000 parameters, at one budget
  // unless `more` (fields of the spec, as JSON) has a grid of them.
  static Study Of(const std::vector<std::string>& architectures, std::string_view more = "");

  // A cell's values on its axes, as in "wide 16M fp32".
  std::string NameOf(const v1::Cell& cell) const;
  v1::Cell& operator[](std::string_view name);

  Findings Plan() const;
  Findings Diagnose(const std::function<Values(const v1::Cell&)>& values);
  // By the cells' names. A cell that is not listed takes the values of its architecture.
  Findings Diagnose(const std::map<std::string, Values>& values);
  Findings DiagnoseMeans(const std::map<std::string, double>& means);

  // Gives a metric that a claim names its values, by architecture or by the cells' names.
  void SetMetric(const std::string& metric, const std::map<std::string, Values>& values);

  Evidence evidence;
  std::vector<Comparison> comparisons;
  // Diagnose fills in the cells and verdicts, and lets `adjust` change them.
  v1::GetReportResponse report;
  std::function<void(v1::GetReportResponse&)> adjust;
  // Every study at the default rate raises lr-untuned. Those that `Of` makes leave it out.
  bool minds_default_rate = true;

 private:
  Findings Minded(Findings findings) const;
  const Values& Find(const std::map<std::string, Values>& values, const v1::Cell& cell) const;
};

std::vector<std::string> Codes(const Findings& findings);

// Fails the test unless there is exactly one finding with the code.
v1::Finding Only(const Findings& findings, const std::string& code);

inline auto Lacks(const std::string& code) {
  return testing::Each(testing::Property("code", &v1::Finding::code, testing::Ne(code)));
}

}  // namespace fairsweep
