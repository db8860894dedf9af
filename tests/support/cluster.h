#pragma once

#include <filesystem>
#include <list>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "client/local/postgres.h"
#include "common/process/process.h"
#include "common/rpc/connection.h"
#include "fairsweep/v1/sweep_service.grpc.pb.h"
#include "tests/support/await.h"
#include "tests/support/must.h"
#include "tests/support/temp_folder.h"

namespace fairsweep {

using Arguments = std::vector<std::string>;
using Sweeps = v1::SweepService::Stub;

// A real PostgreSQL and the real programs, in a temporary folder. The destructor ends them all, and
// prints their logs if the test has failed. Steps that fail throw, as Must does.
class Cluster {
 public:
  // Starts the database and a server with these further flags.
  explicit Cluster(const Arguments& server_flags = {});
  ~Cluster();

  const TempFolder& folder() const { return folder_; }
  const Postgres& postgres() const { return postgres_; }
  const Connection& connection() const { return *connection_; }
  const std::string& token() const { return token_; }
  const std::string& metrics_url() const { return metrics_url_; }

  // Starts the server again, at its old address, once the test has ended it.
  void StartServer(const Arguments& flags = {});
  Process& server() { return *server_; }

  // Starts a worker with one CPU slot unless the flags say otherwise. It does not wait for it.
  Process& StartWorker(const Arguments& flags = {});

  // A trainer for a worker's --trainer that passes each run through a shell command, which sees the
  // run in $run and this cluster's folder in $here, and hands the real trainer what that prints.
  std::string TamperingTrainer(std::string_view command) const;

  // `fairsweep`, pointed at this cluster and run in its folder.
  Command Cli(const Arguments& arguments) const;
  ProcessResult Run(const Arguments& arguments) const;
  // Adds --json, and expects this exit status.
  nlohmann::json Json(Arguments arguments, int status = 0) const;

  // A call of SweepService, with the request in protobuf's JSON form.
  template <typename Request, typename Response>
  absl::StatusOr<Response> Call(grpc::Status (Sweeps::*method)(grpc::ClientContext*, const Request&,
                                                               Response*),
                                std::string_view json = "{}") const {
    Request request;
    Must(FromJson(json, request));
    return connection().Call(method, request);
  }

  // Uploads SampleText and creates the sweep.
  v1::CreateSweepResponse Submit(const v1::SweepSpec& spec) const;
  // All of a sweep's runs, by cell and seed.
  std::vector<v1::Run> Runs(const std::string& sweep) const;

  // The first field of the statement's first row, or "" if there is none.
  std::string Sql(std::string_view statement) const;

 private:
  Command Program(std::string_view name, const Arguments& arguments) const;

  TempFolder folder_;
  Postgres postgres_;
  std::string token_;
  std::optional<Process> server_;
  std::optional<Connection> connection_;
  std::string metrics_url_;
  std::list<Process> workers_;
};

}  // namespace fairsweep
