#include "client/render/plan.h"

#include <algorithm>
#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "client/render/report.h"
#include "client/render/table.h"
#include "client/render/words.h"
#include "common/architectures/family.h"
#include "common/base/text.h"
#include "common/planning/ranges.h"
#include "common/planning/values.h"
#include "common/rpc/protocol.h"
#include "common/wording/cells.h"

namespace fairsweep {
namespace {

bool IsTernary(const v1::Cell& cell, const v1::SweepSpec& spec) {
  if (const auto axis = cell.axes().find("precision"); axis != cell.axes().end()) {
    return axis->second == "ternary";
  }
  const auto shared = spec.recipe().fields().find("precision");
  return shared != spec.recipe().fields().end() &&
         absl::EqualsIgnoreCase(shared->second.string_value(), "ternary");
}

// What the server may add to the runs that the sweep starts with.
std::string Growth(const v1::SweepSpec& spec, const v1::PlanSweepResponse& plan) {
  if (plan.max_run_count() <= plan.run_count()) return "";
  const int most_seeds = std::max(plan.seeds_size(), spec.seeds().range().max());
  std::vector<std::string> causes;
  if (plan.max_run_count() > plan.cells_size() * most_seeds) {
    causes.emplace_back("bracketing may add cells");
  }
  if (most_seeds > plan.seeds_size()) {
    causes.push_back(absl::StrCat("undecided verdicts get up to ", most_seeds, " seeds a cell"));
  }
  return absl::StrCat("At least ", plan.run_count(), " and at most ",
                      Plural(plan.max_run_count(), "run"), ": ", absl::StrJoin(causes, ", and "),
                      ".\n");
}

std::string DescribeRounds(const v1::PlanSweepResponse& plan) {
  const v1::Tuning& tuning = plan.tuning();
  const v1::TuningCost& cost = plan.cost();
  const bool is_fixed = tuning.rounds().min() == tuning.rounds().max();
  std::string text = absl::StrCat(
      Plural(plan.cells_size(), "cell"), " x ",
      is_fixed ? "" : absl::StrCat(tuning.rounds().min(), " to "),
      Plural(tuning.rounds().max(), "round"), " of ", Plural(tuning.trials(), "trial"), " and ",
      Plural(tuning.seeds(), "fresh seed"), "; ", Plural(plan.verdict_count(), "verdict"),
      ".\nCost: ",
      is_fixed ? "" : absl::StrCat("at least ", FormatCost(cost.least()), " and at most "),
      FormatCost(cost.most()), " full runs. It starts with ",
      DescribeWork(plan.run_count(), plan.reused_run_count()), ".\n");
  if (std::ranges::any_of(plan.cells(), &v1::Cell::halved)) {
    text += "Halving: two trials in three stop at a ninth of their steps, and again at a third.\n";
  }
  if (cost.most_without_reports() > cost.most()) {
    absl::StrAppend(&text,
                    "  A command is stopped when it reports the metric there, and goes on from its "
                    "checkpoint.\n"
                    "  With no checkpoints it starts again: at most ",
                    FormatCost(cost.most_without_checkpoints()),
                    " full runs.\n  If it reports only at its end, none is stopped: at most ",
                    FormatCost(cost.most_without_reports()), ".\n");
  }
  return text;
}

std::string DescribeRanges(const v1::Cell& cell) {
  return absl::StrJoin(cell.ranges(), ", ", [](std::string* text, const v1::Range& range) {
    absl::StrAppend(text, range.name(), ": ", RangeAsWritten(range));
  });
}

// "width 32, ffn 120".
std::string DescribeSolved(const v1::Cell& cell) {
  return absl::StrJoin(SolvedOptions(cell), ", ", absl::PairFormatter(" "));
}

std::string DescribeTask(const v1::Classification& task) {
  std::string text = absl::StrCat("Classes: ", FormatThousands(task.labels_size()));
  if (task.majority_share() > 0) {
    absl::StrAppendFormat(&text, "; always guessing the commonest scores %.1f%%",
                          100 * task.majority_share());
  }
  if (task.corrupted().empty()) return text + ".\n";
  return absl::StrCat(text, ".\nCorruption: also validated at ", DescribeCorruption(task), ".\n");
}

std::string DescribeData(const v1::Data& data) {
  if (!data.has_train()) return "";
  const auto size = [&](const v1::TokenFile& file) {
    return FormatThousands(data.has_classification() ? file.example_count() : file.token_count());
  };
  std::string text =
      absl::StrCat("Data", data.name().empty() ? "" : " " + EscapeControls(data.name()), ": ",
                   size(data.train()), data.has_classification() ? " examples" : " tokens",
                   " to train on, ", size(data.valid()), " to validate on",
                   data.has_test() ? ", " + size(data.test()) + " to test on.\n" : ".\n");
  if (const std::string tokenizer = DescribeTokenizer(data); tokenizer != "bytes") {
    absl::StrAppend(&text, "Tokenizer: ", EscapeControls(tokenizer), ".\n");
  }
  return data.has_classification() ? text + DescribeTask(data.classification()) : text;
}

}  // namespace

std::string_view CountTitle(std::span<const std::string> axes) {
  return std::ranges::count(axes, "parameters") > 0 ? "actual" : "parameters";
}

std::vector<std::pair<std::string, int64_t>> SolvedOptions(const v1::Cell& cell) {
  std::vector<std::pair<std::string, int64_t>> solved;
  for (const std::string& name : cell.solved()) {
    const auto found = cell.options().fields().find(name);
    if (found == cell.options().fields().end()) continue;
    solved.emplace_back(name, ReadInteger(found->second).value_or(0));
  }
  if (const Family* family = FindFamily(cell.family())) {
    std::ranges::stable_sort(solved, {}, [&](const auto& option) {
      return std::ranges::find(family->options, option.first, &OptionSpec::name);
    });
  }
  return solved;
}

std::string DescribeTokenizer(const v1::Data& data) {
  if (data.tokenizer().empty() || data.tokenizer() == "bytes") return "bytes";
  if (data.vocabulary() == 0) return data.tokenizer();
  return absl::StrCat(data.tokenizer(), ", with a vocabulary of ",
                      FormatThousands(data.vocabulary()));
}

std::string DescribeCorruption(const v1::Classification& task) {
  std::vector<std::string> rates;
  for (const v1::CorruptedCopy& copy : task.corrupted()) rates.push_back(FormatShare(copy.rate()));
  return InProse(rates);
}

std::string RenderPlan(const v1::SweepSpec& spec, const v1::PlanSweepResponse& plan) {
  const std::vector<std::string> names = AxisNames(plan.cells(), GridNames(spec));
  Table table;
  for (const std::string& name : names) table.AddColumn(name);
  table.AddColumn("family");
  table.AddColumn(CountTitle(names), Table::Align::kRight);
  table.AddColumn("frozen", Table::Align::kRight);
  table.AddColumn("full precision", Table::Align::kRight);
  for (const char* title : {"packed", "state", "FLOPs/token", "steps"}) {
    table.AddColumn(title, Table::Align::kRight);
  }
  table.AddColumn("solved");
  table.AddColumn("tuned");
  for (const v1::Cell& cell : plan.cells()) {
    std::vector<std::string> row = ValuesOn(cell.axes(), names, "-");
    row.insert(
        row.end(),
        {cell.family(), FormatParameters(cell.parameters()),
         FormatParameters(cell.frozen_parameters()),
         IsTernary(cell, spec) ? FormatParameters(cell.full_precision_parameters()) : "",
         FormatSize(cell.packed_bytes()), FormatSize(cell.state_bytes()),
         FormatFlops(cell.flops_per_token()), cell.steps() > 0 ? FormatThousands(cell.steps()) : "",
         DescribeSolved(cell), DescribeRanges(cell)});
    table.AddRow(std::move(row));
  }
  const std::string runs =
      plan.has_tuning()
          ? DescribeRounds(plan)
          : absl::StrCat(Plural(plan.cells_size(), "cell"), " x ",
                         Plural(plan.seeds_size(), "seed"), " = ",
                         DescribeWork(plan.run_count(), plan.reused_run_count()), "; ",
                         Plural(plan.verdict_count(), "verdict"), ".\n", Growth(spec, plan));
  std::string data;
  for (const v1::Data* each : DataSetsOf(spec)) data += DescribeData(*each);
  return absl::StrCat(table.Render(), "\n", EscapeControls(spec.name()), ": ", runs, data, "\n",
                      plan.findings().empty() ? "No findings so far; some need results.\n"
                                              : RenderFindings(plan.findings()));
}

std::string DescribeWork(int run_count, int reused_run_count) {
  return absl::StrCat(Plural(run_count, "run"), " (", run_count - reused_run_count, " to train, ",
                      reused_run_count, " reused)");
}

std::string DescribeShipped(const v1::SweepSpec& spec) {
  std::set<std::pair<int64_t, std::string>> files;
  for (const v1::Architecture& architecture : spec.architectures()) {
    for (const auto& [name, file] : architecture.files()) {
      // Of a function's runner, only what the user gave it is of interest.
      if (!name.starts_with(".fairsweep/") || name.ends_with(".pickle")) {
        files.emplace(-file.blob().size_bytes(), name);
      }
    }
  }
  if (files.empty()) return "";
  int64_t bytes = 0;
  std::vector<std::string> names;
  for (const auto& [negated_size, name] : files) {
    bytes -= negated_size;
    names.push_back(name);
  }
  return absl::StrCat("Shipping ", Plural(std::ssize(files), "file"), " (",
                      FormatThousands((bytes + 999) / 1000), " KB): ", ListOf(names), ".\n");
}

}  // namespace fairsweep
