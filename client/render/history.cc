#include <algorithm>
#include <cmath>
#include <cstdint>
#include <format>
#include <map>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "client/render/listings.h"
#include "client/render/table.h"
#include "client/render/words.h"
#include "common/rpc/convert.h"

namespace fairsweep {
namespace {

using enum Table::Align;

std::string DescribeState(const v1::Run& run) {
  std::string state = EnumWords(run.state());
  if (run.state() == v1::RUN_STATE_PRUNED) return absl::StrCat(state, " at ", run.last_step());
  return run.has_progress() ? absl::StrCat(state, " ", static_cast<int>(100 * run.progress()), "%")
                            : state;
}

std::string DescribeOther(const v1::OtherResult& other) {
  if (other.has_value()) return FormatMetric(other.value());
  return other.attempt() == 0 ? "" : EnumWords(other.state());
}

// "2 x cuda (H100), 8 x cpu (EPYC)".
std::string DescribeSlots(const v1::Worker& worker) {
  std::map<std::string, int> counts;
  for (const v1::Device& device : worker.slots()) {
    ++counts[device.name().empty() ? device.kind()
                                   : absl::StrCat(device.kind(), " (", device.name(), ")")];
  }
  return absl::StrJoin(counts, ", ", [](std::string* out, const auto& count) {
    absl::StrAppend(out, count.second, " x ", count.first);
  });
}

std::string FormatMinute(const google::protobuf::Timestamp& time, absl::TimeZone zone) {
  return absl::FormatTime("%Y-%m-%d %H:%M", FromProto(time), zone);
}

}  // namespace

std::string RenderSweeps(const v1::ListSweepsResponse& list, absl::TimeZone zone) {
  if (list.sweeps().empty()) return "";
  const bool ranked = std::ranges::any_of(
      list.sweeps(), [](const v1::Sweep& sweep) { return sweep.priority() != 0; });
  Table table;
  table.AddColumn("id", kRight);
  for (const char* title : {"name", "state"}) table.AddColumn(title);
  table.AddColumn("priority", kRight);
  for (const char* title : {"device", "created"}) table.AddColumn(title);
  table.AddColumn("cells", kRight);
  table.AddColumn("runs");
  for (const v1::Sweep& sweep : list.sweeps()) {
    table.AddRow({sweep.id(), sweep.name(), EnumWords(sweep.state()),
                  ranked ? absl::StrCat(sweep.priority()) : "",
                  sweep.device() == "any" ? "" : sweep.device(),
                  FormatMinute(sweep.create_time(), zone), absl::StrCat(sweep.cell_count()),
                  DescribeCounts(sweep.run_counts())});
  }
  return table.Render();
}

std::string RenderRuns(const v1::ListRunsResponse& list) {
  return list.runs().empty() ? "" : RunTable(list).Render();
}

Table RunTable(const v1::ListRunsResponse& list) {
  const bool mixed = std::ranges::any_of(
      list.runs(), [&](const v1::Run& run) { return run.sweep_id() != list.runs(0).sweep_id(); });
  const std::vector<std::string> names = AxisNames(list.runs());
  Table table;
  table.AddColumn("run");
  table.AddColumn("sweep", kRight);
  for (const std::string& name : names) table.AddColumn(name);
  table.AddColumn("phase");
  for (const char* title : {"round", "trial", "seed"}) table.AddColumn(title, kRight);
  table.AddColumn("state");
  for (const char* title : {"attempts", "value", "rerun", "replaced", "tokens/s"}) {
    table.AddColumn(title, kRight);
  }
  table.AddColumn("error");
  for (const v1::Run& run : list.runs()) {
    std::vector<std::string> row = ValuesOn(run.axes(), names, "-");
    row.insert(row.begin(), {ShortRunId(run.id()), mixed ? run.sweep_id() : ""});
    row.insert(
        row.end(),
        {run.phase(), run.round() > 0 ? absl::StrCat(run.round()) : "",
         run.trial() > 0 ? absl::StrCat(run.trial()) : "", absl::StrCat(run.seed()),
         DescribeState(run), absl::StrCat(run.attempt_count()),
         run.has_value() ? FormatMetric(run.value()) : "-", DescribeOther(run.rerun()),
         DescribeOther(run.replaced()),
         run.has_tokens_per_second() ? FormatThousands(std::llround(run.tokens_per_second())) : "-",
         Headline(run.error(), 200)});
    table.AddRow(std::move(row));
  }
  return table;
}

std::string RenderMetrics(const v1::ListMetricsResponse& list) {
  if (list.points().empty()) return "";
  std::map<std::string, size_t> columns;
  for (const v1::MetricPoint& point : list.points()) columns[point.name()] = 0;
  Table table;
  table.AddColumn("step", kRight);
  for (size_t next = 1; auto& [name, column] : columns) {
    table.AddColumn(name, kRight);
    column = next++;
  }
  std::map<int64_t, std::vector<std::string>> rows;
  for (const v1::MetricPoint& point : list.points()) {
    std::vector<std::string>& row =
        rows.try_emplace(point.step(), columns.size() + 1, "-").first->second;
    row[0] = absl::StrCat(point.step());
    row[columns[point.name()]] = FormatMetric(point.value());
  }
  for (auto& [step, row] : rows) table.AddRow(std::move(row));
  return table.Render();
}

std::string RenderLogs(const v1::ListLogsResponse& list) {
  std::string text;
  for (const v1::LogLine& line : list.lines()) {
    absl::StrAppend(&text, EscapeControlsInLines(line.text()), "\n");
  }
  return text;
}

std::string RenderWorkers(const v1::ListWorkersResponse& list, absl::Time now) {
  return list.workers().empty() ? "" : WorkerTable(list, now).Render();
}

Table WorkerTable(const v1::ListWorkersResponse& list, absl::Time now) {
  Table table;
  for (const char* title :
       {"name", "state", "busy", "last seen", "version", "slots", "offers", "error"}) {
    table.AddColumn(title);
  }
  for (const v1::Worker& worker : list.workers()) {
    std::vector<std::string_view> offers;
    if (worker.allows_commands()) {
      offers.emplace_back(worker.lacks_trainer() ? "commands only" : "commands");
    }
    if (worker.has_shared_folder()) offers.emplace_back("shared folder");
    table.AddRow({worker.name(), EnumWords(worker.state()),
                  absl::StrCat(worker.busy_slot_count(), "/", worker.slots_size()),
                  FormatSpan(now - FromProto(worker.last_seen_time())) + " ago", worker.version(),
                  DescribeSlots(worker), absl::StrJoin(offers, ", "),
                  Headline(worker.error().empty() ? worker.trouble() : worker.error(), 100)});
  }
  return table;
}

std::string RenderTokens(const v1::ListTokensResponse& list, absl::TimeZone zone) {
  if (list.tokens().empty()) return "";
  Table table;
  for (const char* title : {"name", "role", "created", "revoked"}) table.AddColumn(title);
  for (const v1::Token& token : list.tokens()) {
    table.AddRow({token.name(), EnumWords(token.role()), FormatMinute(token.create_time(), zone),
                  token.has_revoke_time() ? FormatMinute(token.revoke_time(), zone) : ""});
  }
  return table.Render();
}

std::string RenderFailures(const v1::ListRunsResponse& failed) {
  std::string text;
  for (const v1::Run& run : failed.runs()) {
    text += std::format("Run {} ({}) failed:\n  {}\n", ShortRunId(run.id()), DescribeRun(run),
                        Headline(run.error(), 300));
  }
  return text;
}

}  // namespace fairsweep
