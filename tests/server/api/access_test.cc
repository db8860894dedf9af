#include <grpcpp/generic/generic_stub.h>

#include <future>
#include <map>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "common/base/crypto.h"
#include "common/base/files.h"
#include "common/rpc/connection.h"
#include "common/rpc/convert.h"
#include "fairsweep/v1/token_service.grpc.pb.h"
#include "tests/support/await.h"
#include "tests/support/cluster.h"
#include "tests/support/places.h"
#include "tests/support/specs.h"

namespace fairsweep {
namespace {

using Tokens = v1::TokenService::Stub;
using absl::StatusCode;

std::string CreateToken(const Cluster& cluster, const std::string& name, v1::Role role) {
  v1::CreateTokenRequest request;
  request.set_name(name);
  request.set_role(role);
  return Must(cluster.connection().Call(&Tokens::CreateToken, request)).secret();
}

void RevokeToken(const Cluster& cluster, const std::string& name) {
  v1::RevokeTokenRequest request;
  request.set_name(name);
  Must(cluster.connection().Call(&Tokens::RevokeToken, request));
}

// Every method that the server has, as "package.Service/Method", found through reflection.
std::vector<std::string> AllMethods(const Cluster& cluster) {
  const auto list = [&](const Arguments& what) -> std::vector<std::string> {
    Arguments arguments{ToolPath("grpcurl"),
                        "-plaintext",
                        "-H",
                        "authorization: Bearer " + cluster.token(),
                        cluster.connection().address(),
                        "list"};
    arguments.insert(arguments.end(), what.begin(), what.end());
    const ProcessResult result = Must(RunToCompletion({.arguments = arguments}));
    EXPECT_TRUE(result.status.ok()) << result.err;
    return absl::StrSplit(result.out, '\n', absl::SkipEmpty());
  };
  std::vector<std::string> methods;
  for (const std::string& service : list({})) {
    if (service == "grpc.health.v1.Health") continue;
    for (std::string method : list({service})) {
      methods.push_back(method.replace(service.size(), 1, "/"));
    }
  }
  return methods;
}

// Sends one empty message, which any kind of method takes.
StatusCode Knock(const Connection& connection, const std::string& method, bool with_token = true) {
  grpc::GenericStub stub(connection.channel());
  const auto context = with_token ? connection.NewContext(absl::Minutes(1))
                                  : std::make_unique<grpc::ClientContext>();
  const grpc::Slice nothing;
  const grpc::ByteBuffer request(&nothing, 1);
  grpc::ByteBuffer response;
  std::promise<grpc::Status> done;
  stub.UnaryCall(context.get(), "/" + method, {}, &request, &response,
                 [&](const grpc::Status& status) { done.set_value(status); });
  return FromGrpc(done.get_future().get()).code();
}

// Stated apart from the server's own table, so that a slip in either shows.
bool ShouldAllow(v1::Role role, const std::string& method) {
  const auto has = [&](std::string_view part) { return absl::StrContains(method, part); };
  if (has("grpc.reflection.")) return true;
  if (has(".TokenService/")) return false;
  if (has(".WorkerService/")) return role == v1::ROLE_WORKER;
  if (role == v1::ROLE_WORKER) return has(".BlobService/");
  return role == v1::ROLE_SUBMIT || has("/Get") || has("/List") || has("/Plan") || has("/Watch") ||
         has("/Download") || has("/Sample");
}

TEST(Access, EveryRpcRefusesAMissingRevokedOrWrongRoleToken) {
  const Cluster cluster;
  const auto holder_of = [&](const std::string& token) {
    return Connection(cluster.connection().address(), token);
  };
  std::map<v1::Role, Connection> holders;
  std::vector<Connection> strangers{holder_of(RandomId())};
  for (const v1::Role role : {v1::ROLE_READ, v1::ROLE_SUBMIT, v1::ROLE_WORKER}) {
    strangers.push_back(holder_of(CreateToken(cluster, v1::Role_Name(role), role)));
    ASSERT_NE(Knock(strangers.back(), "fairsweep.v1.BlobService/GetBlob"),
              StatusCode::kUnauthenticated);
    RevokeToken(cluster, v1::Role_Name(role));
    holders.emplace(role, holder_of(CreateToken(cluster, v1::Role_Name(role), role)));
  }
  const std::vector<std::string> methods = AllMethods(cluster);
  ASSERT_GE(methods.size(), 29);
  for (const std::string& method : methods) {
    SCOPED_TRACE(method);
    EXPECT_EQ(Knock(cluster.connection(), method, /*with_token=*/false),
              StatusCode::kUnauthenticated);
    for (const Connection& stranger : strangers) {
      EXPECT_EQ(Knock(stranger, method), StatusCode::kUnauthenticated);
    }
    for (const auto& [role, holder] : holders) {
      const StatusCode code = Knock(holder, method);
      EXPECT_NE(code, StatusCode::kUnauthenticated);
      EXPECT_EQ(code != StatusCode::kPermissionDenied, ShouldAllow(role, method))
          << v1::Role_Name(role);
    }
  }
  EXPECT_EQ(Knock(cluster.connection(), "grpc.health.v1.Health/Check", /*with_token=*/false),
            StatusCode::kOk);
}

TEST(Access, ASecretIsNeitherStoredNorLogged) {
  const Cluster cluster;
  const std::string secret = CreateToken(cluster, "lab", v1::ROLE_READ);
  EXPECT_EQ(cluster.Sql("SELECT sha256 FROM tokens"), Sha256Hex(secret));
  const std::string kept =
      Must(RunToCompletion(
               {.arguments = {ToolPath("pg_dump"), cluster.postgres().ConnectionString()}}))
          .out +
      Must(ReadFile(cluster.folder().path() / "fairsweep-server.log"));
  EXPECT_TRUE(absl::StrContains(kept, Sha256Hex(secret)));
  EXPECT_FALSE(absl::StrContains(kept, secret) || absl::StrContains(kept, cluster.token()));
}

TEST(Access, ARevocationByAnotherServerEndsAnOpenWatch) {
  const Cluster cluster;
  cluster.Submit(TinySpec({8}, 1));
  const Connection reader(cluster.connection().address(),
                          CreateToken(cluster, "lab", v1::ROLE_READ));
  Sweeps stub(reader.channel());
  const auto context = reader.NewContext(absl::Minutes(1));
  v1::WatchSweepRequest request;
  request.set_sweep("1");
  // Its first stored report would be news.
  Await([&] { return !cluster.Sql("SELECT 1 FROM report_copies").empty(); });
  const auto stream = stub.WatchSweep(context.get(), request);
  v1::WatchSweepResponse progress;
  ASSERT_TRUE(stream->Read(&progress));
  cluster.Sql("UPDATE tokens SET revoked_at = now()");
  EXPECT_FALSE(stream->Read(&progress));
  EXPECT_EQ(stream->Finish().error_code(), grpc::StatusCode::CANCELLED);
  EXPECT_EQ(Knock(reader, "fairsweep.v1.SweepService/ListSweeps"), StatusCode::kUnauthenticated);
}

TEST(Access, TheHealthPortServesNothingElseWhateverTheToken) {
  Cluster cluster;
  const std::string address =
      absl::StrCat("127.0.0.2:", Must(Address::Parse(cluster.connection().address())).port);
  cluster.StartServer({"--health-listen", address});
  EXPECT_EQ(Knock(Connection(address, ""), "grpc.health.v1.Health/Check"), StatusCode::kOk);
  EXPECT_EQ(Knock(Connection(address, cluster.token()), "fairsweep.v1.SweepService/ListSweeps"),
            StatusCode::kPermissionDenied);
}

TEST(Access, TlsServesOnlyClientsThatTrustItsCertificate) {
  const Cluster cluster;
  const auto make_identity = [&](const std::string& name) {
    const std::string stem = cluster.folder().path() / name;
    EXPECT_TRUE(
        Must(RunToCompletion(
                 {.arguments = {ToolPath("openssl"), "req", "-x509", "-newkey", "ec", "-pkeyopt",
                                "ec_paramgen_curve:prime256v1", "-nodes", "-subj", "/CN=" + name,
                                "-addext", "subjectAltName=IP:127.0.0.1", "-keyout", stem + ".key",
                                "-out", stem + ".crt"}}))
            .status.ok());
    return stem;
  };
  const std::string ours = make_identity("ours");
  const std::string other = make_identity("other");
  const auto ready_file = cluster.folder().path() / "tls.json";
  Command command{.arguments = {ProgramPath("fairsweep-server"), "--database",
                                cluster.postgres().ConnectionString(), "--listen", "127.0.0.1:0",
                                "--ready-file", ready_file, "--tls-cert", ours + ".crt",
                                "--tls-key", other + ".key"},
                  .environment = {{"FAIRSWEEP_TOKEN", cluster.token()}}};
  EXPECT_THAT(Must(RunToCompletion(command)).err, testing::HasSubstr("is not the unencrypted key"));

  command.arguments.back() = ours + ".key";
  const Process server = Must(Process::Start(command));
  Await([&] { return exists(ready_file); });
  const std::string address = nlohmann::json::parse(Must(ReadFile(ready_file)))["address"];
  const auto knock = [&](const std::string& token, const std::string& authority) {
    return Knock(Must(Connection::Open({address, token, authority})),
                 "fairsweep.v1.SweepService/ListSweeps");
  };
  EXPECT_EQ(knock(cluster.token(), ours + ".crt"), StatusCode::kOk);
  EXPECT_EQ(knock("wrong", ours + ".crt"), StatusCode::kUnauthenticated);
  EXPECT_EQ(knock(cluster.token(), other + ".crt"), StatusCode::kUnavailable);
  EXPECT_EQ(knock(cluster.token(), ""), StatusCode::kUnavailable);
}

}  // namespace
}  // namespace fairsweep
