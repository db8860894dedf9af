#include "client/render/progress.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <format>
#include <ranges>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "client/render/report_parts.h"
#include "client/render/words.h"
#include "common/base/text.h"
#include "common/rpc/convert.h"
#include "common/rpc/protocol.h"

namespace fairsweep {
namespace {

// Whether the server is choosing what to add to a sweep whose runs have all ended.
bool IsBetweenRounds(const v1::Sweep& sweep) {
  const v1::RunCounts& counts = sweep.run_counts();
  return sweep.state() == v1::SWEEP_STATE_ACTIVE && Outstanding(counts) == 0;
}

// Why nothing will move. Empty if something will.
std::string Obstacle(const v1::WatchSweepResponse& progress) {
  const v1::Sweep& sweep = progress.sweep();
  if (sweep.state() == v1::SWEEP_STATE_PAUSED) {
    return absl::StrCat("Paused; waiting for `fairsweep resume ", sweep.id(), "`.");
  }
  if (HasEnded(sweep) || IsBetweenRounds(sweep) || progress.online_worker_count() > 0) return "";
  const bool any_device = sweep.device().empty() || sweep.device() == "any";
  return absl::StrCat("No ", any_device ? "" : EscapeControls(sweep.device()) + " ",
                      "worker is online that can take its runs, so they wait for one.");
}

int PartsOf(int whole, double share) {
  return static_cast<int>(whole * std::clamp(share, 0.0, 1.0));
}

std::string Bar(double share, int width, const Screen& screen) {
  const int filled = PartsOf(width, share);
  std::string bar;
  for (int i = 0; i < filled; ++i) bar.append(screen.unicode ? "█" : "#");
  for (int i = filled; i < width; ++i) bar.append(screen.unicode ? "░" : "-");
  return bar;
}

// "42%, about 3m05s left", or how the sweep ended.
std::string Outlook(const v1::WatchSweepResponse& progress) {
  if (HasEnded(progress.sweep())) return EnumWords(progress.sweep().state());
  if (IsBetweenRounds(progress.sweep())) return "seeing whether more runs are needed";
  std::string text = absl::StrCat(PartsOf(100, progress.progress()), "%");
  if (progress.sweep().state() == v1::SWEEP_STATE_PAUSED) return text + ", paused";
  if (progress.has_time_left()) {
    absl::StrAppend(&text, ", about ", FormatSpan(FromProto(progress.time_left())), " left");
  }
  return text;
}

// For a run whose length is not known: a mark that moves with each frame.
std::string WanderingBar(int width, const Screen& screen) {
  const int before = screen.frame % width;
  return Bar(0, before, screen) + Bar(1, 1, screen) + Bar(0, width - before - 1, screen);
}

// "train_loss 2.3012 █▅▃▂▁".
std::string SmallCurve(const v1::Sample& curve, const Screen& screen) {
  if (curve.values().empty()) return "";
  constexpr std::array<std::string_view, 8> kBlocks = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
  constexpr std::array<std::string_view, 8> kMarks = {"_", "_", ".", "-", "~", "=", "*", "^"};
  std::string text = absl::StrCat(Truncate(EscapeControls(curve.metric()), 16), " ",
                                  FormatMetric(*curve.values().rbegin()), " ");
  std::vector values(curve.values().begin(), curve.values().end());
  std::erase_if(values, [](double value) { return !(std::abs(value) < 1e150); });
  if (values.size() < 2) return text;
  const auto [low, high] = std::ranges::minmax(values);
  const size_t count = std::min<size_t>(values.size(), std::clamp(screen.columns / 8, 2, 24));
  for (size_t i = 0; i < count; ++i) {
    const double value = values[i * (values.size() - 1) / (count - 1)];
    text += (screen.unicode ? kBlocks : kMarks)
                .at(high > low ? std::lround(7 * (value - low) / (high - low)) : 0);
  }
  return text;
}

std::string RunLine(const v1::Run& run, const std::string& curve, int label_width, int bar_width,
                    const Screen& screen) {
  const std::string bar = run.has_progress()
                              ? std::format("{} {:3}%", Bar(run.progress(), bar_width, screen),
                                            PartsOf(100, run.progress()))
                              : WanderingBar(bar_width, screen) + "     ";
  const std::string label = Truncate(DescribeRun(run), label_width);
  return absl::StrCat(bar, "  ", label, std::string(label_width - DisplayWidth(label), ' '), "  ",
                      curve);
}

// The outcome comes first, so that a line that is cut still says that it is provisional.
std::vector<std::string> StandingLines(const v1::WatchSweepResponse& progress, int room) {
  const v1::GetReportResponse& headlines = progress.headlines();
  std::vector<std::string> lines;
  if (HasEnded(progress.sweep()) ||
      (headlines.cells().empty() &&
       std::ranges::none_of(headlines.verdicts(), &v1::Verdict::has_delta)) ||
      room < 2) {
    return lines;
  }
  const int verdicts = std::min(headlines.verdicts_size(), room - 2);
  lines.emplace_back();
  for (const v1::Verdict& verdict : headlines.verdicts() | std::views::take(verdicts)) {
    lines.push_back(absl::StrCat(OutcomeWords(verdict),
                                 verdict.provisional() ? " (provisional)" : "", ": ",
                                 EscapeControls(verdict.summary())));
  }
  if (verdicts > 0 && verdicts < progress.verdict_count()) {
    lines.front() = absl::StrCat("Of ", Plural(progress.verdict_count(), "verdict"), ":");
  }
  if (headlines.cells().empty()) return lines;
  const std::vector axes(headlines.axis_names().begin(), headlines.axis_names().end());
  lines.push_back(absl::StrCat(
      "Leading in ", EscapeControls(headlines.judging().metric()), ": ",
      absl::StrJoin(headlines.cells(), "; ", [&](std::string* line, const v1::CellSummary& cell) {
        absl::StrAppend(line, EscapeControls(DescribeAxes(cell.axes(), axes)), " ",
                        FormatMetric(cell.mean()), " (n=", cell.n(), ")");
      })));
  return lines;
}

}  // namespace

std::vector<std::string> RenderProgressFrame(const v1::WatchSweepResponse& progress,
                                             const Screen& screen) {
  const int columns = screen.columns - 1;
  const int rows = std::max(1, screen.rows - 1);
  const int bar_width = std::clamp(columns / 7, 4, 30);
  const v1::RunCounts& counts = progress.sweep().run_counts();
  std::vector<std::string> lines = {
      absl::StrCat(Bar(progress.progress(), bar_width, screen), "  ", Outlook(progress), "  ",
                   DescribeSweep(progress.sweep())),
      DescribeCounts(counts)};
  if (const std::string obstacle = Obstacle(progress); !obstacle.empty()) lines.push_back(obstacle);

  // The server sends only so many runs, and the screen may hold fewer.
  const int running = std::max(counts.running(), progress.running_size());
  const int free_rows = rows - static_cast<int>(lines.size());
  const std::vector<std::string> standing =
      StandingLines(progress, free_rows - std::min(running, free_rows / 2));
  const int room = free_rows - static_cast<int>(standing.size());
  const bool all_fit = running <= std::min(room, progress.running_size());
  const int shown = all_fit ? running : std::clamp(room - 1, 0, progress.running_size());
  int label_width = 0;
  int curve_width = 0;
  std::vector<std::string> curves(shown);
  for (int i = 0; i < shown; ++i) {
    if (i < progress.curves_size()) curves[i] = SmallCurve(progress.curves(i), screen);
    label_width = std::max(label_width, DisplayWidth(DescribeRun(progress.running(i))));
    curve_width = std::max(curve_width, DisplayWidth(curves[i]));
  }
  const int figures_width = DisplayWidth(" 100%    ") + curve_width;
  label_width = std::min(label_width, std::max(columns / 4, columns - bar_width - figures_width));
  for (int i = 0; i < shown; ++i) {
    lines.push_back(RunLine(progress.running(i), curves[i], label_width, bar_width, screen));
  }
  if (shown < running) lines.push_back(absl::StrCat("and ", running - shown, " more running"));
  lines.insert(lines.end(), standing.begin(), standing.end());
  if (std::ssize(lines) > rows) lines.resize(rows);
  for (std::string& line : lines) line = Truncate(line, columns);
  return lines;
}

std::string ProgressLog::Update(const v1::WatchSweepResponse& progress, absl::Time now) {
  constexpr size_t kMostAlike = 3;
  std::string text;
  for (const v1::Run& run : progress.ended() | std::views::reverse) {
    const bool bad = run.state() == v1::RUN_STATE_FAILED ||
                     (run.state() == v1::RUN_STATE_DIVERGED && run.phase() != kTuningPhase);
    if (!bad) continue;
    const std::string cause =
        absl::StrCat(EnumWords(run.state()), ": ", Headline(run.error(), 200));
    auto& told = told_[cause];
    if (told.size() == kMostAlike || !told.emplace(run.id(), run.attempt()).second) continue;
    text += std::format("run {} ({}) {}\n", ShortRunId(run.id()), DescribeRun(run), cause);
    if (told.size() == kMostAlike) text += "Further runs that end like this are only counted.\n";
  }
  // The last tenth is told by the line that says how the sweep ended.
  const int tenths = std::min(PartsOf(10, progress.progress()), 9);
  const bool changed = std::exchange(state_, progress.sweep().state()) != progress.sweep().state();
  const int total = progress.sweep().run_counts().total();
  const int added = total - std::exchange(total_, total).value_or(total);
  if (added > 0) {
    absl::StrAppend(&text, DescribeSweep(progress.sweep()), ": ", Plural(added, "run"), " added\n");
  }
  if (tenths > tenths_ || now - last_line_time_ >= absl::Minutes(1) || changed || added > 0) {
    absl::StrAppend(&text, DescribeSweep(progress.sweep()), ": ", Outlook(progress), "; ",
                    DescribeCounts(progress.sweep().run_counts()), "\n");
    tenths_ = tenths;
    last_line_time_ = now;
  }
  const std::string earlier = std::exchange(obstacle_, Obstacle(progress));
  if (!obstacle_.empty() && obstacle_ != earlier) absl::StrAppend(&text, obstacle_, "\n");
  return text;
}

}  // namespace fairsweep
