#pragma once

#include <google/protobuf/map.h>

#include <cstdint>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/time/time.h"
#include "common/base/numbers.h"
#include "common/base/text.h"
#include "common/rpc/convert.h"
#include "fairsweep/v1/run.pb.h"
#include "fairsweep/v1/sweep.pb.h"
#include "fairsweep/v1/sweep_spec.pb.h"

namespace fairsweep {

// How text takes up a terminal. Text is UTF-8, whatever the locale says.

// Spells out control characters and invalid bytes ("\x1b", "\n"), so that the result is one line
// and cannot steer a terminal.
std::string EscapeControls(std::string_view text);

// As EscapeControls, but keeps line ends and tabs.
std::string EscapeControlsInLines(std::string_view text);

// The columns that `text` fills. It holds no control characters.
int DisplayWidth(std::string_view text);

// At most `width` columns of `text`, ending in "..." if that is not all of it.
std::string Truncate(std::string_view text, int width);

// `text` as one word of a shell command that is offered for copying.
std::string ShellWord(std::string_view text);

// Single values, as people read them.

// Four decimals where they suit: "2.8081", "3.00e-04", "nan".
std::string FormatMetric(double value);

// As FormatMetric, with a plus before what is positive.
std::string FormatSigned(double value);

// A share that the user chose, in full: "95%", "0.25%".
std::string FormatShare(double share);

// A count of parameters, where 0 stands for an unknown one and gives "".
std::string FormatParameters(int64_t count);

// Likewise "15.9 KB" and "4.32e5".
std::string FormatSize(int64_t bytes);
std::string FormatFlops(double flops);
// The two largest units: "45s", "3m05s", "2h10m", "3d04h".
std::string FormatSpan(absl::Duration span);

// The twelve digits that stand for a run in tables and commands.
std::string ShortRunId(std::string_view id);

// "sweep 3 (shapes)".
std::string DescribeSweep(const v1::Sweep& sweep);

// Whether nothing more will be trained. A sweep with no run queued may still be given more.
bool HasEnded(const v1::Sweep& sweep);

// The states that occur: "5 succeeded, 1 failed".
std::string DescribeCounts(const v1::RunCounts& counts);

// The first line of an error, cut to `width` columns.
std::string Headline(std::string_view error, int width);

// A cell's place in the grid. The API's maps have no order, so one is given here.
using AxisMap = google::protobuf::Map<std::string, std::string>;

// `present` with "architecture" first, then as in `preferred`, then by name.
std::vector<std::string> OrderAxisNames(std::set<std::string> present,
                                        std::span<const std::string> preferred);

// The axes that any of `items` (cells or runs) has, in that order.
template <typename Items>
std::vector<std::string> AxisNames(const Items& items,
                                   std::span<const std::string> preferred = {}) {
  std::set<std::string> present;
  for (const auto& item : items) {
    for (const auto& [name, value] : item.axes()) present.insert(name);
  }
  return OrderAxisNames(std::move(present), preferred);
}

// The axes of `grid`, in the order of the sweep file.
std::vector<std::string> GridNames(const v1::SweepSpec& spec);

// The value on each of `names`, or `absent` where that axis does not apply.
std::vector<std::string> ValuesOn(const AxisMap& axes, std::span<const std::string> names,
                                  std::string_view absent);

// Those of `names` that apply: "wide 16M fp32 lr=3e-4". Values that speak for themselves go bare.
std::string DescribeAxes(const AxisMap& axes, std::span<const std::string> names);

// "wide 16M fp32 lr=3e-4 seed 0", escaped.
std::string DescribeRun(const v1::Run& run);

}  // namespace fairsweep
