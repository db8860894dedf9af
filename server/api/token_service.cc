#include "common/base/crypto.h"
#include "fairsweep/v1/token_service.grpc.pb.h"
#include "server/api/backend.h"
#include "server/api/checks.h"
#include "server/api/paging.h"
#include "server/store/tokens.h"

namespace fairsweep {
namespace {

using store::Transaction;

class TokenService final : public v1::TokenService::Service {
 public:
  explicit TokenService(const Backend& backend) : backend_(backend) {}

  grpc::Status CreateToken(grpc::ServerContext*, const v1::CreateTokenRequest* request,
                           v1::CreateTokenResponse* response) override {
    // The prefix lets scanners and people recognise one that has leaked.
    response->set_secret("fsw_" + RandomId());
    return Reply(backend_.database.Write([&](Transaction& tx) -> absl::Status {
      RETURN_IF_ERROR(CheckId("name", request->name()));
      if (request->name().empty() || request->role() == v1::ROLE_UNSPECIFIED ||
          !v1::Role_IsValid(request->role())) {
        return absl::InvalidArgumentError("a token needs a name and a role");
      }
      ASSIGN_OR_RETURN(
          *response->mutable_token(),
          store::InsertToken(tx, request->name(), request->role(), Sha256Hex(response->secret())));
      return absl::OkStatus();
    }));
  }

  grpc::Status ListTokens(grpc::ServerContext*, const v1::ListTokensRequest* request,
                          v1::ListTokensResponse* response) override {
    return Reply(backend_.database.Read([&](Transaction& tx) -> absl::Status {
      response->Clear();
      ASSIGN_OR_RETURN(Page page,
                       Page::Open(request->page_size(), request->page_token(), {{kNewest}}));
      response->set_next_page_token(
          page.Fill(store::ListTokens(tx, page.start().numbers[0], page.fetch_limit()),
                    *response->mutable_tokens(), kKeyOfId));
      return absl::OkStatus();
    }));
  }

  grpc::Status RevokeToken(grpc::ServerContext*, const v1::RevokeTokenRequest* request,
                           v1::RevokeTokenResponse* response) override {
    const absl::Status revoked = backend_.database.Write([&](Transaction& tx) -> absl::Status {
      RETURN_IF_ERROR(CheckId("name", request->name()));
      ASSIGN_OR_RETURN(*response->mutable_token(), store::RevokeToken(tx, request->name()));
      return absl::OkStatus();
    });
    return Reply(revoked.ok() ? backend_.gate.Refresh() : revoked);
  }

 private:
  const Backend& backend_;
};

}  // namespace

std::unique_ptr<grpc::Service> MakeTokenService(const Backend& backend) {
  return std::make_unique<TokenService>(backend);
}

}  // namespace fairsweep
