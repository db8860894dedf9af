// The local stack with its real programs: crashes, a taken port, deleting and space.

#include <arpa/inet.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>

#include <csignal>
#include <cstdlib>
#include <string>

#include "tests/provenance/project.h"

namespace fairsweep {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class RealStack : public Project {
 protected:
  void Kill(std::string_view name) const {
    const nlohmann::json status = Json({"status"});
    for (const nlohmann::json& process : status["processes"]) {
      if (process["name"] != name) continue;
      const pid_t pid = process["pid"];
      ASSERT_GT(pid, 0);
      kill(pid, SIGKILL);
      Await([&] { return HasEnded(pid); });
    }
  }

  // Runs a command on a terminal at which `answer` has been typed.
  ProcessResult Answering(const Arguments& arguments, std::string_view answer) const {
    const Descriptor terminal(posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC));
    EXPECT_EQ(unlockpt(terminal.get()), 0);
    EXPECT_EQ(write(terminal.get(), answer.data(), answer.size()), answer.size());
    Command command = Cli(arguments);
    command.in = std::filesystem::path(ptsname(terminal.get()));
    return Must(RunToCompletion(command));
  }
};

TEST_F(RealStack, WhoeverTakesADeadServersPortHearsFromNobody) {
  Hold();
  Says({"submit", "sweep.yaml"});
  Await([&] { return Trained() > 0; });
  const std::string address = Json({"status"})["server_address"];
  Kill("server");
  const Descriptor listener(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  const int yes = 1;
  setsockopt(listener.get(), SOL_SOCKET, SO_REUSEADDR, &yes, sizeof(yes));
  const sockaddr_in port = {.sin_family = AF_INET,
                            .sin_port = htons(std::stoi(address.substr(address.rfind(':') + 1))),
                            .sin_addr = {htonl(INADDR_LOOPBACK)}};
  ASSERT_EQ(bind(listener.get(), reinterpret_cast<const sockaddr*>(&port), sizeof(port)), 0);
  ASSERT_EQ(listen(listener.get(), 8), 0);

  // The worker has results to deliver, and looks for its server.
  Release();
  Await([&] {
    return absl::StrContains(folder.Read("home/worker/worker.log"), "waiting for the server");
  });
  Says({"status"});
  EXPECT_THAT(Says({"watch", "1"}), HasSubstr("4 succeeded"));
  pollfd visitor = {.fd = listener.get(), .events = POLLIN};
  EXPECT_EQ(poll(&visitor, 1, 0), 0);
}

TEST_F(RealStack, RunRestartsAWorkerOrADatabaseThatDies) {
  Hold();
  Command command = Cli({"run", "sweep.yaml"});
  command.out = command.err = std::filesystem::path(Path("said"));
  const Process run = Must(Process::Start(command));
  Await([&] { return Trained() > 0; });
  for (const std::string name : {"postgres", "worker"}) {
    Kill(name);
    Await([&] { return absl::StrContains(folder.Read("said"), "Restarted the local " + name); });
  }
  Release();
  Await([&] { return run.Wait(absl::ZeroDuration()).has_value(); });
  EXPECT_THAT(folder.Read("said"),
              AllOf(HasSubstr("4 succeeded"), Not(HasSubstr("--allow-commands"))));
}

TEST_F(RealStack, DeleteCannotTakeTheWrongSweep) {
  Says({"run", "sweep.yaml"});
  Says({"run", "sweep.yaml"});
  EXPECT_THAT(Says({"delete", "sweep"}, 2), HasSubstr("give an id: 2, 1"));
  EXPECT_THAT(Answering({"delete", "sweep"}, "y\n").err, HasSubstr("give an id"));
  EXPECT_THAT(Answering({"delete", "2"}, "\n").err,
              AllOf(HasSubstr("Delete sweep 2"), HasSubstr("nothing was deleted")));
  EXPECT_EQ(Json({"list"})["sweeps"].size(), 2);

  EXPECT_TRUE(Answering({"delete", "2"}, "y\n").status.ok());
  EXPECT_TRUE(Answering({"delete", "sweep", "--yes"}, "").status.ok());
  EXPECT_THAT(folder.Read("home/server/server.log"),
              testing::ContainsRegex("sweep 1 .sweep. was deleted, with 4 runs, by the "));
}

TEST_F(RealStack, SubmitListsWhatItShipsAndALongLogIsCut) {
  EXPECT_THAT(Says({"run", "sweep.yaml"}), HasSubstr("Shipping 1 file (1 KB): train.py."));
  Says({"down"});
  std::filesystem::resize_file(Path("home/worker/worker.log"), 9 << 20);
  Says({"up"});
  Await([&] { return std::filesystem::file_size(Path("home/worker/worker.log")) < 1 << 20; });
  EXPECT_GE(std::filesystem::file_size(Path("home/worker/worker.log.1")), 9 << 20);
}

}  // namespace
}  // namespace fairsweep
