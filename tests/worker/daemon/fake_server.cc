#include "tests/worker/daemon/fake_server.h"

#include <grpcpp/security/server_credentials.h>
#include <grpcpp/server_builder.h>

#include "common/base/crypto.h"
#include "common/process/wait.h"
#include "fairsweep/v1/blob_service.grpc.pb.h"

namespace fairsweep {

class FakeServer::Blobs final : public v1::BlobService::Service {
 public:
  explicit Blobs(FakeServer& server) : server_(&server) {}

  grpc::Status DownloadBlob(grpc::ServerContext*, const v1::DownloadBlobRequest* request,
                            grpc::ServerWriter<v1::DownloadBlobResponse>* writer) override {
    return server_->Handle("", [&]() -> grpc::Status {
      State& state = server_->state_;
      if (!state.blobs.contains(request->sha256())) return {grpc::NOT_FOUND, "no such blob"};
      ++state.downloads;
      v1::DownloadBlobResponse piece;
      piece.set_data(state.blobs.at(request->sha256()));
      writer->Write(piece);
      return grpc::Status::OK;
    });
  }

  grpc::Status GetBlob(grpc::ServerContext*, const v1::GetBlobRequest* request,
                       v1::GetBlobResponse*) override {
    return server_->Handle("", [&]() -> grpc::Status {
      if (server_->state_.blobs.contains(request->sha256())) return grpc::Status::OK;
      return {grpc::NOT_FOUND, "no such blob"};
    });
  }

  grpc::Status UploadBlob(grpc::ServerContext*, grpc::ServerReader<v1::UploadBlobRequest>* reader,
                          v1::UploadBlobResponse*) override {
    std::string content;
    for (v1::UploadBlobRequest piece; reader->Read(&piece);) content += piece.data();
    return server_->Handle("", [&] {
      server_->state_.blobs[Sha256Hex(content)] = content;
      return grpc::Status::OK;
    });
  }

 private:
  FakeServer* server_;
};

FakeServer::FakeServer() : blobs_(std::make_unique<Blobs>(*this)) {
  int port = 0;
  server_ = grpc::ServerBuilder()
                .AddListeningPort("127.0.0.1:0", grpc::InsecureServerCredentials(), &port)
                .RegisterService(this)
                .RegisterService(blobs_.get())
                .BuildAndStart();
  address_ = "127.0.0.1:" + std::to_string(port);
}

FakeServer::~FakeServer() { server_->Shutdown(std::chrono::system_clock::now()); }

FakeServer::State FakeServer::Snapshot() {
  const std::scoped_lock lock(mutex_);
  return state_;
}

void FakeServer::Change(const std::function<void(State&)>& change) {
  const std::scoped_lock lock(mutex_);
  change(state_);
}

grpc::Status FakeServer::Handle(const std::string& worker_id,
                                const std::function<grpc::Status()>& handler) {
  const std::scoped_lock lock(mutex_);
  if (!state_.error.ok()) {
    ++state_.failed_calls;
    return state_.error;
  }
  if (!worker_id.empty() && !state_.open_sessions.contains(worker_id)) {
    return {grpc::NOT_FOUND, "no such session"};
  }
  return handler();
}

grpc::Status FakeServer::OpenSession(grpc::ServerContext*, const v1::OpenSessionRequest* request,
                                     v1::OpenSessionResponse* response) {
  return Handle("", [&] {
    state_.open_sessions.insert(request->worker_id());
    *response->mutable_lease() = ToProto(absl::Milliseconds(100));
    return grpc::Status::OK;
  });
}

grpc::Status FakeServer::ClaimRuns(grpc::ServerContext* context,
                                   const v1::ClaimRunsRequest* request,
                                   v1::ClaimRunsResponse* response) {
  const auto claim = [&]() -> grpc::Status {
    if (state_.vanishes_at_first_claim) return state_.error = {grpc::UNAVAILABLE, "gone"};
    v1::ClaimRunsResponse& reply = claims_[request->request_id()];
    if (reply.assignments().empty()) {
      for (const int slot : request->free_slots()) {
        if (state_.queue.empty()) break;
        v1::Assignment& assignment = *reply.add_assignments();
        assignment.set_attempt_id(++last_attempt_id_);
        assignment.set_slot(slot);
        assignment.set_run_json(state_.queue.front());
        if (state_.shared_step > 0) assignment.set_shared_step(state_.shared_step);
        if (!state_.resume_from.files().empty()) {
          *assignment.mutable_resume_from() = state_.resume_from;
        }
        state_.queue.pop_front();
      }
    }
    if (!reply.assignments().empty() && state_.claim_replies_to_lose-- > 0) {
      return {grpc::UNAVAILABLE, "the reply was lost"};
    }
    *response = reply;
    return grpc::Status::OK;
  };
  grpc::Status status;
  PollUntil(
      [&] {
        if (context->IsCancelled()) return true;
        status = Handle(request->worker_id(), claim);
        return !status.ok() || !response->assignments().empty();
      },
      FromProto(request->wait()));
  return status;
}

grpc::Status FakeServer::RenewLeases(grpc::ServerContext*, const v1::RenewLeasesRequest* request,
                                     v1::RenewLeasesResponse* response) {
  return Handle(request->worker_id(), [&] {
    for (const int64_t id : request->attempt_ids()) {
      ++state_.renewals[id];
      if (state_.revoked.contains(id)) response->add_revoked_attempt_ids(id);
    }
    return grpc::Status::OK;
  });
}

grpc::Status FakeServer::ReportAttempts(grpc::ServerContext*,
                                        const v1::ReportAttemptsRequest* request,
                                        v1::ReportAttemptsResponse*) {
  return Handle(request->worker_id(), [&]() -> grpc::Status {
    if (state_.refuses_claims_in_reports && !request->claim_id().empty()) {
      return {grpc::INVALID_ARGUMENT, "bad claim"};
    }
    for (const v1::AttemptReport& report : request->reports()) {
      if (state_.refuse_points_of.contains(report.attempt_id()) && !report.points().empty()) {
        return {grpc::INVALID_ARGUMENT, "bad point"};
      }
    }
    for (const v1::AttemptReport& report : request->reports()) {
      state_.reports[report.attempt_id()].MergeFrom(report);
    }
    return grpc::Status::OK;
  });
}

grpc::Status FakeServer::CloseSession(grpc::ServerContext*, const v1::CloseSessionRequest* request,
                                      v1::CloseSessionResponse*) {
  return Handle(request->worker_id(), [&] {
    state_.open_sessions.erase(request->worker_id());
    return grpc::Status::OK;
  });
}

}  // namespace fairsweep
