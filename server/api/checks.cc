#include "server/api/checks.h"

#include <algorithm>
#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "common/architectures/conventions.h"
#include "common/base/crypto.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/rpc/protocol.h"
#include "common/surroundings/parts.h"

namespace fairsweep {
namespace {

constexpr int kMaxSlots = 4096;
constexpr size_t kMaxNameBytes = 256;

absl::Status CheckText(std::string_view what, std::string_view text, size_t max_bytes) {
  if (text.size() <= max_bytes && !absl::StrContains(text, '\0')) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat(what, " must have at most ", max_bytes, " bytes, and no NUL"));
}

absl::Status CheckVersion(std::string_view what, int theirs, int ours) {
  if (theirs == ours) return absl::OkStatus();
  return absl::FailedPreconditionError(absl::StrCat("the worker has ", what, " version ", theirs,
                                                    " and the server ", ours, "; upgrade the ",
                                                    theirs < ours ? "worker" : "server"));
}

absl::Status CheckStoredFiles(const google::protobuf::Map<std::string, v1::Blob>& files) {
  if (files.size() > kMaxCheckpointFiles) {
    return absl::InvalidArgumentError(absl::StrCat(
        "a checkpoint, or an attempt's outputs, may have ", kMaxCheckpointFiles, " files at most"));
  }
  for (const auto& [path, blob] : files) {
    if (!IsCheckpointPath(path)) {
      return absl::InvalidArgumentError(
          absl::StrCat(Quote(path), " is not a plain path within a checkpoint"));
    }
    RETURN_IF_ERROR(CheckHash(blob.sha256()));
  }
  return absl::OkStatus();
}

absl::Status CheckCheckpoint(const v1::Checkpoint& checkpoint) {
  if (checkpoint.step() < 0 || checkpoint.files().empty()) {
    return absl::InvalidArgumentError(absl::StrCat(
        "a checkpoint needs a step of 0 or more, and from 1 to ", kMaxCheckpointFiles, " files"));
  }
  return CheckStoredFiles(checkpoint.files());
}

absl::Status CheckUnread(const v1::AttemptEnding& ending) {
  if (ending.unread().size() > kMaxUnreadMetrics) {
    return absl::InvalidArgumentError(
        absl::StrCat("an attempt may leave at most ", kMaxUnreadMetrics, " metrics unread"));
  }
  for (const auto& [name, line] : ending.unread()) {
    RETURN_IF_ERROR(CheckText("an unread metric's name", name, kMaxMetricNameBytes));
    RETURN_IF_ERROR(CheckText("an unread line", line, kMaxUnreadLineBytes));
  }
  return absl::OkStatus();
}

absl::Status CheckReport(const v1::AttemptReport& report) {
  for (const v1::MetricPoint& point : report.points()) {
    if (!IsMetricName(point.name()) || point.step() < 0) {
      return absl::InvalidArgumentError(
          absl::StrCat("metric ", Quote(point.name()), " needs a printable name of 1 to ",
                       kMaxMetricNameBytes, " bytes, and a step of 0 or more"));
    }
  }
  for (const v1::LogLine& line : report.lines()) {
    RETURN_IF_ERROR(CheckText("a log line", line.text(), kMaxLogLineBytes));
  }
  if (report.has_checkpoint()) RETURN_IF_ERROR(CheckCheckpoint(report.checkpoint()));
  if (!report.has_ending()) return absl::OkStatus();
  if (report.ending().has_weights()) RETURN_IF_ERROR(CheckHash(report.ending().weights().sha256()));
  RETURN_IF_ERROR(CheckStoredFiles(report.ending().outputs()));
  RETURN_IF_ERROR(CheckUnread(report.ending()));
  RETURN_IF_ERROR(CheckText("a change", report.ending().changed(), kMaxErrorBytes));
  for (const std::string& name : report.ending().written_parts()) {
    RETURN_IF_ERROR(CheckText("a part's name", name, kMaxPartNameBytes));
  }
  switch (report.ending().state()) {
    case v1::ATTEMPT_STATE_SUCCEEDED:
    case v1::ATTEMPT_STATE_DIVERGED:
    case v1::ATTEMPT_STATE_FAILED:
    case v1::ATTEMPT_STATE_RELEASED:
    case v1::ATTEMPT_STATE_HALTED:
      return CheckText("an error", report.ending().error(), kMaxErrorBytes);
    default:
      return absl::InvalidArgumentError("a worker cannot end an attempt in that state");
  }
}

}  // namespace

absl::Status CheckHash(std::string_view sha256) {
  if (IsSha256Hex(sha256)) return absl::OkStatus();
  return absl::InvalidArgumentError("sha256 must be 64 lower-case hexadecimal digits");
}

absl::Status CheckId(std::string_view field, std::string_view id) {
  constexpr size_t kMaxIdBytes = 128;
  if (id.size() <= kMaxIdBytes && IsPrintable(id)) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat(field, " must be printable text of at most ", kMaxIdBytes, " bytes"));
}

absl::Status CheckSurroundings(const v1::Surroundings& surroundings) {
  const auto is_text = [](const auto& item) {
    return IsPrintable(item.first) && IsPrintable(item.second);
  };
  for (const auto& [name, part] : surroundings.parts()) {
    if (name.size() > kMaxPartNameBytes || !IsPrintable(name) ||
        part.items_size() > kMaxPartItems || !std::ranges::all_of(part.items(), is_text)) {
      return absl::InvalidArgumentError(
          absl::StrCat("the part ", Quote(name), " is too large, or not printable text"));
    }
    if (part.digest() != kAnyDigest) RETURN_IF_ERROR(CheckHash(part.digest()));
  }
  return absl::OkStatus();
}

absl::Status CheckHandshake(const v1::OpenSessionRequest& request) {
  RETURN_IF_ERROR(CheckVersion("protocol", request.protocol_version(), kWorkerProtocolVersion));
  RETURN_IF_ERROR(CheckVersion("numerics", request.numerics_version(), kNumericsVersion));
  if (request.worker_id().empty()) return absl::InvalidArgumentError("worker_id is required");
  RETURN_IF_ERROR(CheckId("worker_id", request.worker_id()));
  RETURN_IF_ERROR(CheckText("a worker's name", request.name(), kMaxNameBytes));
  RETURN_IF_ERROR(CheckText("a worker's version", request.version(), kMaxNameBytes));
  if (request.slots().empty() || request.slots_size() > kMaxSlots) {
    return absl::InvalidArgumentError(absl::StrCat("a worker has from 1 to ", kMaxSlots, " slots"));
  }
  for (const v1::Device& device : request.slots()) {
    if ((device.kind() != "cpu" && device.kind() != "cuda") ||
        device.kind() != request.slots(0).kind()) {
      return absl::InvalidArgumentError("a worker's slots are all cpu or all cuda");
    }
    RETURN_IF_ERROR(CheckText("a device's name", device.name(), kMaxNameBytes));
    RETURN_IF_ERROR(CheckText("a device's kernels", device.kernels(), kMaxNameBytes));
  }
  return absl::OkStatus();
}

absl::Status CheckBeginning(const v1::BeginCommandRequest& request) {
  RETURN_IF_ERROR(CheckId("worker_id", request.worker_id()));
  RETURN_IF_ERROR(CheckText("an obstacle", request.obstacle(), kMaxErrorBytes));
  return CheckSurroundings(request.surroundings());
}

absl::Status CheckRenewal(const v1::RenewLeasesRequest& request) {
  RETURN_IF_ERROR(CheckId("worker_id", request.worker_id()));
  return CheckText("a trouble", request.trouble(), kMaxErrorBytes);
}

absl::Status CheckReports(const v1::ReportAttemptsRequest& request) {
  RETURN_IF_ERROR(CheckId("worker_id", request.worker_id()));
  RETURN_IF_ERROR(CheckId("claim_id", request.claim_id()));
  std::set<int64_t> seen;
  for (const v1::AttemptReport& report : request.reports()) {
    if (!seen.insert(report.attempt_id()).second) {
      return absl::InvalidArgumentError("a request may report on each attempt once");
    }
    RETURN_IF_ERROR(CheckReport(report));
  }
  return absl::OkStatus();
}

}  // namespace fairsweep
