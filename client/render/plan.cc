#include "client/render/plan.h"

#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "client/render/axes.h"
#include "client/render/display.h"
#include "client/render/table.h"
#include "client/render/words.h"
#include "common/base/text.h"

namespace fairsweep {
namespace {

bool IsTernary(const v1::Cell& cell) {
  const auto precision = cell.axes().find("precision");
  return precision != cell.axes().end() && precision->second == "ternary";
}

}  // namespace

std::string RenderPlan(const v1::SweepSpec& spec, const v1::PlanSweepResponse& plan) {
  const std::vector<std::string> names = AxisNames(plan.cells(), GridNames(spec));
  Table table;
  for (const std::string& name : names) table.AddColumn(name);
  table.AddColumn("family");
  table.AddColumn("parameters", Table::Align::kRight);
  table.AddColumn("full precision", Table::Align::kRight);
  table.AddColumn("steps", Table::Align::kRight);
  for (const v1::Cell& cell : plan.cells()) {
    std::vector<std::string> row = AxisValues(cell.axes(), names, "-");
    row.insert(row.end(), {cell.family(), FormatThousands(cell.parameters()),
                           IsTernary(cell) ? FormatThousands(cell.full_precision_parameters()) : "",
                           FormatThousands(cell.steps())});
    table.AddRow(std::move(row));
  }
  return absl::StrCat(table.Render(), "\n", EscapeControls(spec.name()), ": ",
                      Plural(plan.cells_size(), "cell"), " x ", Plural(plan.seeds_size(), "seed"),
                      " = ", DescribeWork(plan.run_count(), plan.reused_run_count()), "; ",
                      Plural(plan.verdict_count(), "verdict"),
                      ".\nData: ", FormatThousands(spec.data().train().token_count()),
                      " tokens to train on, ", FormatThousands(spec.data().valid().token_count()),
                      " to validate on.\n");
}

std::string DescribeWork(int run_count, int reused_run_count) {
  return absl::StrCat(Plural(run_count, "run"), " (", run_count - reused_run_count, " to train, ",
                      reused_run_count, " reused)");
}

}  // namespace fairsweep
