#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "fairsweep/v1/blob.pb.h"
#include "fairsweep/v1/run.pb.h"
#include "fairsweep/v1/sweep.pb.h"
#include "fairsweep/v1/sweep_spec.pb.h"

namespace fairsweep {

// What both ends of the protos rely on. The protos' comments or docs/reference/limits.md state the
// same.

inline constexpr int kWorkerProtocolVersion = 5;
inline constexpr int kExportFormatVersion = 2;

inline constexpr int kMaxMentionedPaths = 100;

inline constexpr int kMaxRequestBytes = 32 << 20;

inline constexpr int64_t kMaxBlobBytes = int64_t{1} << 30;
inline constexpr size_t kBlobPieceBytes = size_t{1} << 20;

inline constexpr size_t kMaxMetricNameBytes = 128;
inline constexpr size_t kMaxLogLineBytes = size_t{8} << 10;
inline constexpr size_t kMaxErrorBytes = size_t{8} << 10;

inline constexpr int kMaxCheckpointFiles = 256;
// With one command. Every run's JSON names them all.
inline constexpr int kMaxShippedFiles = 1000;

// For one attempt, which fails if it goes past one.
inline constexpr size_t kMaxMetricNames = 10'000;
inline constexpr int64_t kMaxMetricPoints = 10'000'000;
// For one attempt's log. Its last lines, and the worker's notes on its files, may come on top.
inline constexpr int64_t kMaxLogLines = 50'000;
inline constexpr int64_t kMaxClosingLines = 100;
inline constexpr size_t kMaxLogBytes = size_t{4} << 20;

// Of AttemptEnding.unread.
inline constexpr size_t kMaxUnreadMetrics = 1000;
inline constexpr size_t kMaxUnreadLineBytes = 512;

// In a SampleMetricsRequest.
inline constexpr int kMaxWindows = 200;

// The values of Run.phase.
inline constexpr std::string_view kTuningPhase = "tuning";
inline constexpr std::string_view kConfirmingPhase = "confirming";

bool IsMetricName(std::string_view name);

// Whether a file of a checkpoint may have this path, which then cannot lead out of its folder.
bool IsCheckpointPath(std::string_view path);

// The same for a shipped file, whose path may also start with a few "../".
bool IsShippedPath(std::string_view path);

// Whether a run has ended. Only a rerun takes it out of such a state.
inline bool IsFinal(v1::RunState state) {
  return state != v1::RUN_STATE_QUEUED && state != v1::RUN_STATE_RUNNING &&
         state != v1::RUN_STATE_HALTED;
}
// Whether it has ended with something to judge.
inline bool IsResult(v1::RunState state) {
  return state == v1::RUN_STATE_SUCCEEDED || state == v1::RUN_STATE_DIVERGED;
}
// The metrics of some runs whose curves tell the most, in that order: the judged one, the trainer's
// probes, losses, and then the rest but for timings.
std::vector<std::string> MetricsToWatch(std::span<const v1::Run> runs, const std::string& judged);

// Adds one run in that state.
void Count(v1::RunState state, v1::RunCounts& runs);

// How many are queued or running.
inline int Outstanding(const v1::RunCounts& runs) { return runs.queued() + runs.running(); }

// Its named ones, or else its one, which may be empty.
std::vector<const v1::Data*> DataSetsOf(const v1::SweepSpec& spec);

// Every file that the spec names, perhaps more than once.
std::vector<v1::Blob> InputsOf(const v1::SweepSpec& spec);

// Whether only workers that have the shared folder can train it.
bool NeedsSharedFolder(const v1::SweepSpec& spec);

// Whether some of its runs are only for workers that allow commands.
bool HasCommands(const v1::SweepSpec& spec);

}  // namespace fairsweep
