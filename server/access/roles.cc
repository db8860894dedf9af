#include "server/access/roles.h"

#include <algorithm>
#include <initializer_list>

#include "absl/strings/strip.h"

namespace fairsweep {
namespace {

bool IsAmong(std::string_view method, std::string_view service,
             std::initializer_list<std::string_view> names) {
  return absl::ConsumePrefix(&method, "/fairsweep.v1.") && absl::ConsumePrefix(&method, service) &&
         absl::ConsumePrefix(&method, "/") && std::ranges::find(names, method) != names.end();
}

}  // namespace

bool IsOpen(std::string_view method) { return method.starts_with("/grpc.health.v1.Health/"); }

bool RoleAllows(v1::Role role, std::string_view method) {
  if (method.starts_with("/grpc.reflection.")) return true;
  if (IsAmong(method, "BlobService", {"GetBlob", "DownloadBlob"})) return true;
  if (IsAmong(method, "BlobService", {"UploadBlob"})) return role != v1::ROLE_READ;
  if (IsAmong(method, "SweepService",
              {"PlanSweep", "GetSweep", "ListSweeps", "WatchSweep", "GetReport", "ListCurves",
               "ListRuns", "GetRun", "ListMetrics", "ListLogs", "ListWorkers"})) {
    return role != v1::ROLE_WORKER;
  }
  if (IsAmong(method, "SweepService",
              {"CreateSweep", "ExtendSweep", "PauseSweep", "ResumeSweep", "DeleteSweep",
               "CancelSweep", "RerunRuns", "ImportResults"})) {
    return role == v1::ROLE_SUBMIT;
  }
  return role == v1::ROLE_WORKER && IsAmong(method, "WorkerService",
                                            {"OpenSession", "ClaimRuns", "BeginCommand",
                                             "RenewLeases", "ReportAttempts", "CloseSession"});
}

}  // namespace fairsweep
