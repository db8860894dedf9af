// The command line's tokens, its TLS, and its choice among servers.

#include <csignal>

#include "absl/strings/strip.h"
#include "tests/end_to_end/sweep_files.h"
#include "tests/support/cluster.h"
#include "tests/support/places.h"

namespace fairsweep {
namespace {

namespace fs = std::filesystem;

using nlohmann::json;
using testing::HasSubstr;

// One more server on a cluster's database.
struct OtherServer {
  OtherServer(const Cluster& cluster, const Arguments& flags) : process(Start(cluster, flags)) {
    const fs::path ready_file = cluster.folder().path() / "other.json";
    Await([&] { return exists(ready_file) || process.Wait(absl::ZeroDuration()); });
    address = json::parse(Must(ReadFile(ready_file)))["address"];
  }

  static Process Start(const Cluster& cluster, const Arguments& flags) {
    Command command = cluster.Cli({"--database", cluster.postgres().ConnectionString(), "--listen",
                                   "127.0.0.1:0", "--ready-file", "other.json"});
    command.arguments[0] = ProgramPath("fairsweep-server");
    command.arguments.insert(command.arguments.end(), flags.begin(), flags.end());
    return Must(Process::Start(command));
  }

  Process process;
  std::string address;
};

// Writes NAME.pem, a certificate for 127.0.0.1 that is its own authority, and NAME.key.
void MakeCertificate(const TempFolder& folder, const std::string& name) {
  const ProcessResult result =
      Must(RunToCompletion({.arguments = {ToolPath("openssl"), "req", "-x509", "-newkey", "ec",
                                          "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-subj",
                                          "/CN=" + name, "-addext", "subjectAltName=IP:127.0.0.1",
                                          "-out", name + ".pem", "-keyout", name + ".key"},
                            .folder = folder.path()}));
  ASSERT_TRUE(result.status.ok()) << result.err;
}

TEST(TokenCommands, ATokenDoesWhatItsRoleAllowsUntilItIsRevoked) {
  const Cluster cluster;
  const ProcessResult made = cluster.Run({"token", "create", "ann", "--role", "Read"});
  ASSERT_EQ(made.status.code, 0) << made.err;
  const std::string ann = cluster.folder().Write("ann", made.out);
  cluster.Json({"list", "--token-file", ann});
  const ProcessResult denied =
      cluster.Run({"submit", WriteSweep(cluster.folder(), ""), "--token-file", ann});
  EXPECT_EQ(denied.status.code, 1);
  EXPECT_THAT(denied.err, HasSubstr("not allowed with this token"));
  EXPECT_EQ(cluster.Run({"token", "create", "ann", "--role", "read"}).status.code, 2);

  cluster.Json({"token", "revoke", "ann"});
  EXPECT_THAT(cluster.Run({"list", "--token-file", ann}).err, HasSubstr("refused the token"));
  EXPECT_TRUE(cluster.Json({"token", "list"})["tokens"][0].contains("revoke_time"));
  EXPECT_EQ(cluster.Run({"token", "revoke", "nobody"}).status.code, 2);
}

TEST(TokenCommands, ASecretForAFileGoesNowhereElse) {
  const Cluster cluster;
  const fs::path file = cluster.folder().path() / "bob";
  const ProcessResult made =
      cluster.Run({"token", "create", "bob", "--role", "submit", "--output", file, "--json"});
  const std::string secret = Must(ReadFile(file));
  EXPECT_THAT(made.out + made.err, Not(HasSubstr(absl::StripSuffix(secret, "\n"))));
  EXPECT_EQ(status(file).permissions(), fs::perms::owner_read | fs::perms::owner_write);
  cluster.Json({"submit", WriteSweep(cluster.folder(), ""), "--token-file", file});

  // No token is made whose secret would have nowhere to go.
  for (const char* output : {"bob", "no folder/eve"}) {
    EXPECT_EQ(cluster.Run({"token", "create", "eve", "--role", "read", "-o", output}).status.code,
              2);
  }
  EXPECT_EQ(cluster.Json({"token", "list"})["tokens"].size(), 1);
}

TEST(ReachingServers, AFrozenServerDoesNotKeepACommandFromTheNext) {
  const Cluster cluster;
  const OtherServer frozen(cluster, {});
  frozen.process.Signal(SIGSTOP);
  cluster.Json({"list", "--server", frozen.address + "," + cluster.connection().address()});
}

TEST(ReachingServers, WatchMovesOnWhenItsServerDies) {
  Cluster cluster;
  const OtherServer first(cluster, {});
  Command command = cluster.Cli({"run", WriteSweep(cluster.folder(), "seeds: 1"), "--server",
                                 first.address + "," + cluster.connection().address()});
  const fs::path output = cluster.folder().path() / "run.txt";
  command.out = command.err = output;
  const Process run = Must(Process::Start(command));
  Await([&] { return Must(ReadFile(output)).find("No worker") != std::string::npos; });

  first.process.Signal(SIGKILL);
  cluster.StartWorker();
  Await([&] { return run.Wait(absl::ZeroDuration()).has_value(); });
  EXPECT_THAT(Must(ReadFile(output)), HasSubstr("routed is "));
}

TEST(ReachingServers, EachMismatchOfTlsIsNamed) {
  const Cluster cluster;
  MakeCertificate(cluster.folder(), "ours");
  MakeCertificate(cluster.folder(), "theirs");
  const OtherServer secure(cluster, {"--tls-cert", "ours.pem", "--tls-key", "ours.key"});
  cluster.Json({"list", "--server", secure.address, "--tls-ca", "ours.pem"});
  Command from_variable = cluster.Cli({"list", "--server", secure.address});
  from_variable.environment["FAIRSWEEP_TLS_CA"] = "ours.pem";
  EXPECT_TRUE(Must(RunToCompletion(from_variable)).status.ok());

  EXPECT_THAT(cluster.Run({"list", "--server", secure.address, "--tls-ca", "theirs.pem"}).err,
              HasSubstr("certificate is not trusted"));
  EXPECT_THAT(cluster.Run({"list", "--server", secure.address}).err, HasSubstr("if it uses TLS"));
  EXPECT_THAT(cluster.Run({"list", "--tls-ca", "ours.pem"}).err, HasSubstr("does not use TLS"));
  EXPECT_EQ(cluster.Run({"list", "--tls-ca", "ours.key"}).status.code, 2);
}

}  // namespace
}  // namespace fairsweep
