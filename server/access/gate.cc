#include "server/access/gate.h"

#include <algorithm>
#include <chrono>
#include <initializer_list>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "common/base/crypto.h"
#include "common/process/wait.h"
#include "common/rpc/convert.h"
#include "server/store/tokens.h"

namespace fairsweep {
namespace {

bool IsAmong(std::string_view method, std::string_view service,
             std::initializer_list<std::string_view> names) {
  return absl::ConsumePrefix(&method, "/fairsweep.v1.") && absl::ConsumePrefix(&method, service) &&
         absl::ConsumePrefix(&method, "/") && std::ranges::find(names, method) != names.end();
}

// Tokens are only ever compared by their hashes, so the time that takes gives nothing away.
std::optional<std::string> HashOfBearer(std::string_view authorization) {
  constexpr std::string_view kScheme = "Bearer ";
  if (!absl::StartsWithIgnoreCase(authorization, kScheme)) return std::nullopt;
  return Sha256Hex(authorization.substr(kScheme.size()));
}

}  // namespace

bool IsOpen(std::string_view method) { return method.starts_with("/grpc.health.v1.Health/"); }

bool RoleAllows(v1::Role role, std::string_view method) {
  if (method.starts_with("/grpc.reflection.")) return true;
  if (IsAmong(method, "BlobService", {"GetBlob", "DownloadBlob"})) return true;
  if (IsAmong(method, "BlobService", {"UploadBlob"})) return role != v1::ROLE_READ;
  if (IsAmong(method, "SweepService",
              {"PlanSweep", "GetSweep", "ListSweeps", "WatchSweep", "GetReport", "ListCurves",
               "ListRuns", "GetRun", "ListMetrics", "ListLogs", "ListWorkers", "ListStandings",
               "SampleMetrics"})) {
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

Gate::Gate(store::Database& database, std::string_view admin_token)
    : database_(database),
      admin_hash_(Sha256Hex(admin_token)),
      refresher_([this](const std::stop_token& stop) { KeepFresh(stop); }) {}

void Gate::Check(std::string_view method, std::string_view authorization, Decision decide) {
  const std::optional<std::string> hash = HashOfBearer(authorization);
  if (IsOpen(method)) {
    decide(absl::OkStatus());
  } else if (!hash) {
    decide(absl::UnauthenticatedError(
        "a token is needed, as the metadata 'authorization: Bearer TOKEN'"));
  } else if (const std::optional<absl::Status> decision = Judge(method, *hash)) {
    decide(*decision);
  } else {
    const std::scoped_lock lock(mutex_);
    strangers_.push_back({std::string(method), *hash, std::move(decide)});
    has_strangers_.notify_one();
  }
}

std::string Gate::TokenHashOf(const grpc::ServerContext& context) {
  const auto [header, end] = context.client_metadata().equal_range("authorization");
  if (header == end) return "";
  return HashOfBearer({header->second.data(), header->second.size()}).value_or("");
}

bool Gate::StillAdmits(const grpc::ServerContext& context) const {
  return Judge("", TokenHashOf(context)).has_value();
}

bool Gate::Allows(const grpc::ServerContext& context, std::string_view method) const {
  return Judge(method, TokenHashOf(context)) == absl::OkStatus();
}

absl::Status Gate::Refresh() {
  const std::scoped_lock refreshing(refresh_mutex_);
  return database_.Read([&](store::Transaction& tx) {
    std::map<std::string, v1::Role> roles = store::LoadRoles(tx);
    const std::scoped_lock lock(mutex_);
    roles_.swap(roles);
    return absl::OkStatus();
  });
}

std::optional<absl::Status> Gate::Judge(std::string_view method,
                                        const std::string& token_hash) const {
  if (token_hash == admin_hash_) return absl::OkStatus();
  const std::scoped_lock lock(mutex_);
  const auto found = roles_.find(token_hash);
  if (found == roles_.end()) return std::nullopt;
  if (RoleAllows(found->second, method)) return absl::OkStatus();
  return absl::PermissionDeniedError(
      absl::StrCat("a token of the role '", EnumWords(found->second), "' may not do this"));
}

void Gate::KeepFresh(const std::stop_token& stop) {
  // However many strangers call, they cause one query in this time.
  constexpr absl::Duration kShortestPause = absl::Milliseconds(20);
  do {
    std::vector<Caller> callers;
    {
      std::unique_lock lock(mutex_);
      has_strangers_.wait_for(lock, stop, std::chrono::seconds(1),
                              [&] { return !strangers_.empty(); });
      callers.swap(strangers_);
    }
    const absl::Status refusal = Refresh().ok()
                                     ? absl::UnauthenticatedError("the token is not valid")
                                     : absl::UnavailableError("tokens cannot be checked just now");
    for (const Caller& caller : callers) {
      caller.decide(Judge(caller.method, caller.token_hash).value_or(refusal));
    }
  } while (SleepFor(kShortestPause, stop));
}

}  // namespace fairsweep
