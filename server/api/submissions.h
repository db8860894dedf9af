#pragma once

#include <string>

#include "absl/status/status.h"
#include "common/surroundings/local_home.h"
#include "fairsweep/v1/sweep_service.pb.h"
#include "server/store/database.h"

namespace fairsweep::api {

// The calls of SweepService that plan or change a sweep. sweep_service.proto describes them.

absl::Status PlanSweep(store::Database& database, const v1::PlanSweepRequest& request,
                       v1::PlanSweepResponse& response);
absl::Status CreateSweep(store::Database& database, const v1::CreateSweepRequest& request,
                         v1::CreateSweepResponse& response);
absl::Status ImportResults(store::Database& database, const v1::ImportResultsRequest& request,
                           v1::ImportResultsResponse& response);
absl::Status ExtendSweep(store::Database& database, const v1::ExtendSweepRequest& request,
                         v1::ExtendSweepResponse& response);
absl::Status PauseSweep(store::Database& database, const v1::PauseSweepRequest& request,
                        v1::PauseSweepResponse& response);
absl::Status ResumeSweep(store::Database& database, const v1::ResumeSweepRequest& request,
                         v1::ResumeSweepResponse& response);
absl::Status CancelSweep(store::Database& database, const v1::CancelSweepRequest& request,
                         v1::CancelSweepResponse& response);
absl::Status RerunRuns(store::Database& database, const v1::RerunRunsRequest& request,
                       v1::RerunRunsResponse& response);

// For the log.
struct Caller {
  std::string token_hash;
  std::string address;
};

absl::Status DeleteSweep(store::Database& database, const LocalHome& home, const Caller& caller,
                         const v1::DeleteSweepRequest& request, v1::DeleteSweepResponse& response);

}  // namespace fairsweep::api
