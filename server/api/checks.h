#pragma once

#include <string_view>

#include "absl/status/status.h"
#include "fairsweep/v1/provenance.pb.h"
#include "fairsweep/v1/worker_service.pb.h"

namespace fairsweep {

// For the fields that many requests have. Errors are InvalidArgument.

absl::Status CheckHash(std::string_view sha256);

absl::Status CheckSurroundings(const v1::Surroundings& surroundings);

// An id that a caller made up: printable and at most 128 bytes. It may be empty.
absl::Status CheckId(std::string_view field, std::string_view id);

// Hold a worker's requests to what worker_service.proto allows, before any of it reaches SQL.

absl::Status CheckHandshake(const v1::OpenSessionRequest& request);
absl::Status CheckBeginning(const v1::BeginCommandRequest& request);
absl::Status CheckRenewal(const v1::RenewLeasesRequest& request);
absl::Status CheckReports(const v1::ReportAttemptsRequest& request);

}  // namespace fairsweep
