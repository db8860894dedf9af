#pragma once

#include "absl/status/status.h"
#include "fairsweep/v1/worker_service.pb.h"

namespace fairsweep {

// Hold a worker's requests to what worker_service.proto allows, before any of it reaches SQL.

absl::Status CheckHandshake(const v1::OpenSessionRequest& request);
absl::Status CheckBeginning(const v1::BeginCommandRequest& request);
absl::Status CheckRenewal(const v1::RenewLeasesRequest& request);
absl::Status CheckReports(const v1::ReportAttemptsRequest& request);

}  // namespace fairsweep
