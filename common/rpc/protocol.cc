#include "common/rpc/protocol.h"

#include <algorithm>
#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "common/base/text.h"

namespace fairsweep {

bool IsMetricName(std::string_view name) {
  return !name.empty() && name.size() <= kMaxMetricNameBytes && IsPrintable(name);
}

bool IsShippedPath(std::string_view path) {
  constexpr int kMostParents = 8;
  for (int i = 0; i < kMostParents; ++i) absl::ConsumePrefix(&path, "../");
  return IsCheckpointPath(path);
}

bool IsCheckpointPath(std::string_view path) {
  constexpr size_t kMaxPathBytes = 255;
  if (path.size() > kMaxPathBytes || !IsPrintable(path)) return false;
  const std::vector<std::string_view> parts = absl::StrSplit(path, '/');
  return std::ranges::none_of(
      parts, [](std::string_view part) { return part.empty() || part == "." || part == ".."; });
}

std::vector<std::string> MetricsToWatch(std::span<const v1::Run> runs, const std::string& judged) {
  std::set<std::string> all;
  for (const v1::Run& run : runs) {
    for (const auto& [name, value] : run.metrics()) all.insert(name);
  }
  std::vector names(all.begin(), all.end());
  std::ranges::stable_sort(names, {}, [&](const std::string& name) {
    return std::tuple(name != judged, !name.starts_with("probe_"), !absl::StrContains(name, "loss"),
                      absl::StrContains(name, "second"));
  });
  return names;
}

void Count(v1::RunState state, v1::RunCounts& runs) {
  runs.set_total(runs.total() + 1);
  switch (state) {
    case v1::RUN_STATE_QUEUED:
      runs.set_queued(runs.queued() + 1);
      break;
    case v1::RUN_STATE_RUNNING:
      runs.set_running(runs.running() + 1);
      break;
    case v1::RUN_STATE_SUCCEEDED:
      runs.set_succeeded(runs.succeeded() + 1);
      break;
    case v1::RUN_STATE_FAILED:
      runs.set_failed(runs.failed() + 1);
      break;
    case v1::RUN_STATE_CANCELLED:
      runs.set_cancelled(runs.cancelled() + 1);
      break;
    case v1::RUN_STATE_PRUNED:
      runs.set_pruned(runs.pruned() + 1);
      break;
    case v1::RUN_STATE_HALTED:
      runs.set_halted(runs.halted() + 1);
      break;
    default:
      runs.set_diverged(runs.diverged() + 1);
      break;
  }
}

std::vector<const v1::Data*> DataSetsOf(const v1::SweepSpec& spec) {
  if (spec.datasets().empty()) return {&spec.data()};
  return {spec.datasets().pointer_begin(), spec.datasets().pointer_end()};
}

std::vector<v1::Blob> InputsOf(const v1::SweepSpec& spec) {
  std::vector<v1::Blob> inputs;
  const auto add_tokens = [&](const v1::TokenFile& file) {
    v1::Blob& blob = inputs.emplace_back();
    blob.set_sha256(file.sha256());
    blob.set_size_bytes(file.size_bytes() != 0 ? file.size_bytes() : file.token_count());
    blob.set_shared(file.shared());
  };
  for (const v1::Data* data : DataSetsOf(spec)) {
    if (data->has_train()) add_tokens(data->train());
    if (data->has_valid()) add_tokens(data->valid());
    if (data->has_test()) add_tokens(data->test());
    for (const v1::CorruptedCopy& copy : data->classification().corrupted()) {
      add_tokens(copy.file());
      if (copy.has_test_file()) add_tokens(copy.test_file());
    }
  }
  for (const v1::Architecture& architecture : spec.architectures()) {
    for (const auto& [path, file] : architecture.files()) inputs.push_back(file.blob());
    if (architecture.has_frozen_embedding()) {
      inputs.push_back(architecture.frozen_embedding().blob());
    }
  }
  return inputs;
}

bool NeedsSharedFolder(const v1::SweepSpec& spec) {
  return std::ranges::any_of(InputsOf(spec), &v1::Blob::shared);
}

bool HasCommands(const v1::SweepSpec& spec) {
  return std::ranges::any_of(spec.architectures(), [](const v1::Architecture& architecture) {
    return !architecture.command().empty();
  });
}

}  // namespace fairsweep
