#include "tests/support/puppet.h"

#include <utility>

#include "common/architectures/conventions.h"
#include "common/base/crypto.h"
#include "common/rpc/protocol.h"
#include "tests/support/must.h"

namespace fairsweep {

Puppet::Puppet(Connection connection, int slots, const std::string& device_kind, Offers offers)
    : connection_(std::move(connection)) {
  handshake_.set_worker_id(RandomId());
  handshake_.set_name("puppet");
  handshake_.set_protocol_version(kWorkerProtocolVersion);
  handshake_.set_numerics_version(kNumericsVersion);
  handshake_.set_allows_commands(offers.commands);
  handshake_.set_has_shared_folder(offers.shared_folder);
  for (int slot = 0; slot < slots; ++slot) handshake_.add_slots()->set_kind(device_kind);
  Must(connection_.Call(&Workers::OpenSession, handshake_));
}

std::vector<v1::Assignment> Puppet::Claim(int count, const std::string& request_id,
                                          absl::Duration wait) const {
  v1::ClaimRunsRequest request;
  *request.mutable_wait() = ToProto(wait);
  request.set_worker_id(handshake_.worker_id());
  request.set_request_id(request_id.empty() ? RandomId() : request_id);
  for (int slot = 0; slot < count; ++slot) request.add_free_slots(slot);
  const auto response = Must(connection_.Call(&Workers::ClaimRuns, request));
  return {response.assignments().begin(), response.assignments().end()};
}

int64_t Puppet::ClaimOne() const { return Claim(1).at(0).attempt_id(); }

bool Puppet::Report(const std::vector<v1::AttemptReport>& reports) const {
  v1::ReportAttemptsRequest request;
  request.set_worker_id(handshake_.worker_id());
  request.mutable_reports()->Assign(reports.begin(), reports.end());
  return Must(connection_.Call(&Workers::ReportAttempts, request)).revoked_attempt_ids().empty();
}

std::vector<v1::Assignment> Puppet::ReportAndClaim(const std::vector<v1::AttemptReport>& reports,
                                                   int count, const std::string& claim_id) const {
  v1::ReportAttemptsRequest request;
  request.set_worker_id(handshake_.worker_id());
  request.mutable_reports()->Assign(reports.begin(), reports.end());
  request.set_claim_id(claim_id.empty() ? RandomId() : claim_id);
  for (int slot = 0; slot < count; ++slot) request.add_free_slots(slot);
  const auto response = Must(connection_.Call(&Workers::ReportAttempts, request));
  return {response.assignments().begin(), response.assignments().end()};
}

bool Puppet::Succeed(int64_t attempt, double val_loss) const {
  return Report({SuccessReport(attempt, val_loss)});
}

bool Puppet::End(int64_t attempt, v1::AttemptState state, const std::string& error) const {
  v1::AttemptReport report;
  report.set_attempt_id(attempt);
  report.mutable_ending()->set_state(state);
  report.mutable_ending()->set_error(error);
  return Report({report});
}

bool Puppet::Renew(const std::vector<int64_t>& attempts) const {
  v1::RenewLeasesRequest request;
  request.set_worker_id(handshake_.worker_id());
  request.mutable_attempt_ids()->Assign(attempts.begin(), attempts.end());
  return Must(connection_.Call(&Workers::RenewLeases, request)).revoked_attempt_ids().empty();
}

void Puppet::Close() const {
  v1::CloseSessionRequest request;
  request.set_worker_id(handshake_.worker_id());
  Must(connection_.Call(&Workers::CloseSession, request));
}

v1::AttemptReport SuccessReport(int64_t attempt, double val_loss) {
  v1::AttemptReport report;
  report.set_attempt_id(attempt);
  AddPoint(report, "val_loss", 1, val_loss);
  report.mutable_ending()->set_state(v1::ATTEMPT_STATE_SUCCEEDED);
  return report;
}

void AddPoint(v1::AttemptReport& report, const std::string& name, int64_t step, double value) {
  v1::MetricPoint& point = *report.add_points();
  point.set_name(name);
  point.set_step(step);
  point.set_value(value);
}

}  // namespace fairsweep
