#include <grpcpp/generic/generic_stub.h>

#include <future>

#include "common/rpc/convert.h"
#include "tests/end_to_end/sweep_files.h"
#include "tests/support/cluster.h"
#include "tests/support/places.h"

namespace fairsweep {
namespace {

using testing::HasSubstr;

TEST(StockClient, TheDocumentedGrpcurlCommandsListSweepsRunsAndMetrics) {
  Cluster cluster;
  cluster.StartWorker();
  cluster.Json({"run", WriteSweep(cluster.folder(), "name: quickstart\nseeds: 1")});
  const v1::Run run = cluster.Runs("quickstart").at(0);

  const std::string out = RunScript(
      cluster, DocumentedBlock("docs/reference/api.md", "sh", "ListMetrics"), {{"RUN", run.id()}});
  EXPECT_THAT(out, HasSubstr("fairsweep.v1.SweepService"));
  EXPECT_THAT(out, HasSubstr("SWEEP_STATE_FINISHED"));
  EXPECT_THAT(out, HasSubstr(run.id()));
  EXPECT_THAT(out, HasSubstr("\"step\": \"20\""));
}

TEST(StockClient, OnlyHealthChecksGoWithoutAToken) {
  const Cluster cluster;
  const auto grpcurl = [&](Arguments arguments, const std::string& target) {
    arguments.insert(arguments.begin(), {ToolPath("grpcurl"), "-plaintext"});
    arguments.insert(arguments.end(), {cluster.connection().address(), target});
    const ProcessResult result = Must(RunToCompletion({.arguments = arguments}));
    return result.out + result.err;
  };
  const Arguments reflect{"-reflect-header", "authorization: Bearer " + cluster.token()};
  EXPECT_THAT(grpcurl({}, "list"), HasSubstr("Unauthenticated"));
  EXPECT_THAT(grpcurl(reflect, "fairsweep.v1.SweepService/ListSweeps"),
              HasSubstr("Unauthenticated"));

  const Connection stranger(cluster.connection().address(), "");
  grpc::GenericStub stub(stranger.channel());
  grpc::ClientContext context;
  const grpc::Slice nothing;
  const grpc::ByteBuffer request(&nothing, 1);
  grpc::ByteBuffer response;
  std::promise<grpc::Status> done;
  stub.UnaryCall(&context, "/grpc.health.v1.Health/Check", {}, &request, &response,
                 [&](const grpc::Status& status) { done.set_value(status); });
  EXPECT_EQ(FromGrpc(done.get_future().get()), absl::OkStatus());
}

}  // namespace
}  // namespace fairsweep
