#include "client/render/progress.h"

#include <algorithm>
#include <format>
#include <ranges>

#include "absl/strings/str_cat.h"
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

// "42%, 3m05s left", or how the sweep ended.
std::string Outlook(const v1::WatchSweepResponse& progress) {
  if (HasEnded(progress.sweep())) return EnumWords(progress.sweep().state());
  if (IsBetweenRounds(progress.sweep())) return "seeing whether more runs are needed";
  std::string text = absl::StrCat(PartsOf(100, progress.progress()), "%");
  if (progress.sweep().state() == v1::SWEEP_STATE_PAUSED) return text + ", paused";
  if (progress.has_time_left()) {
    absl::StrAppend(&text, ", ", FormatSpan(FromProto(progress.time_left())), " left");
  }
  return text;
}

std::string LatestLoss(const v1::Run& run) {
  const auto loss = run.metrics().find("train_loss");
  return loss == run.metrics().end() ? "" : "loss " + FormatMetric(loss->second);
}

std::string RunLine(const v1::Run& run, int label_width, int bar_width, const Screen& screen) {
  const double share =
      run.steps() > 0 ? static_cast<double>(run.step()) / static_cast<double>(run.steps()) : 0;
  const std::string label = Truncate(DescribeRun(run), label_width);
  return std::format("{} {:3}%  {}{}  {}", Bar(share, bar_width, screen), PartsOf(100, share),
                     label, std::string(label_width - DisplayWidth(label), ' '), LatestLoss(run));
}

}  // namespace

std::vector<std::string> RenderProgressFrame(const v1::WatchSweepResponse& progress,
                                             const Screen& screen) {
  const int columns = screen.columns - 1;
  const int rows = std::max(1, screen.rows - 1);
  const int bar_width = std::clamp(columns / 4, 4, 30);
  const v1::RunCounts& counts = progress.sweep().run_counts();
  std::vector<std::string> lines = {
      absl::StrCat(Bar(progress.progress(), bar_width, screen), "  ", Outlook(progress), "  ",
                   DescribeSweep(progress.sweep())),
      DescribeCounts(counts)};
  if (const std::string obstacle = Obstacle(progress); !obstacle.empty()) lines.push_back(obstacle);

  // The server sends only so many runs, and the screen may hold fewer.
  const int running = std::max(counts.running(), progress.running_size());
  const int room = rows - static_cast<int>(lines.size());
  const bool all_fit = running <= std::min(room, progress.running_size());
  const int shown = all_fit ? running : std::clamp(room - 1, 0, progress.running_size());
  int label_width = 0;
  for (int i = 0; i < shown; ++i) {
    label_width = std::max(label_width, DisplayWidth(DescribeRun(progress.running(i))));
  }
  const int figures_width = DisplayWidth(" 100%    loss 10.0000");
  label_width = std::min(label_width, std::max(0, columns - bar_width - figures_width));
  for (int i = 0; i < shown; ++i) {
    lines.push_back(RunLine(progress.running(i), label_width, bar_width, screen));
  }
  if (shown < running) lines.push_back(absl::StrCat("and ", running - shown, " more running"));

  if (std::ssize(lines) > rows) lines.resize(rows);
  for (std::string& line : lines) line = Truncate(line, columns);
  return lines;
}

std::string ProgressLog::Update(const v1::WatchSweepResponse& progress, absl::Time now) {
  std::string text;
  for (const v1::Run& run : progress.ended() | std::views::reverse) {
    const bool bad = run.state() == v1::RUN_STATE_FAILED ||
                     (run.state() == v1::RUN_STATE_DIVERGED && run.phase() != kTuningPhase);
    if (bad && told_.emplace(run.id(), run.attempt()).second) {
      text += std::format("run {} ({}) {}: {}\n", ShortRunId(run.id()), DescribeRun(run),
                          EnumWords(run.state()), Headline(run.error(), 200));
    }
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
