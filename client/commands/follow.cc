#include "client/commands/follow.h"

#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <thread>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "client/commands/output.h"
#include "client/commands/terminal.h"
#include "client/render/progress.h"
#include "client/render/words.h"
#include "common/process/wait.h"
#include "common/rpc/grpc_status.h"
#include "common/rpc/needs.h"

namespace fairsweep {
namespace {

// Workers train through an outage, so a watcher has reason to wait.
constexpr absl::Duration kLongestOutage = absl::Minutes(10);
constexpr absl::Duration kReconnectPause = absl::Milliseconds(500);

class Follower {
 public:
  Follower(Session& session, const v1::Sweep& sweep, int fd)
      : session_(session), description_(DescribeSweep(sweep)), fd_(fd) {
    request_.set_sweep(sweep.id());
    if (CanRedraw(fd)) region_.emplace(fd);
  }

  absl::StatusOr<v1::WatchSweepResponse> Run() {
    // The stream stays silent if the worker dies or the disk fills.
    const std::jthread tender([this](const std::stop_token& stop) {
      while (session_.named_server().empty() && SleepFor(absl::Seconds(1), stop)) TendLocalStack();
    });
    while (true) {
      const absl::Status status = ReadStream();
      if (ended_) return latest_;
      if (absl::IsNotFound(status)) return absl::AbortedError(description_ + " was deleted");
      if (!status.ok() && !IsTransient(status)) return session_.Explain(status);
      if (!outage_start_) BeginOutage(status);
      if (absl::Now() - *outage_start_ > kLongestOutage && !status.ok()) {
        return session_.Explain(status);
      }
      absl::SleepFor(kReconnectPause);
      if (session_.named_server().empty()) TendLocalStack();  // Reconnect would do so in silence.
      session_.Reconnect();
    }
  }

 private:
  absl::Status ReadStream() {
    ASSIGN_OR_RETURN(const Connection connection, session_.Connect());
    return connection.Try(absl::InfiniteDuration(), {}, [&](const auto& channel, auto& context) {
      Api stub(channel);
      const auto stream = stub.WatchSweep(&context, request_);
      absl::Status shown;
      while (shown.ok() && stream->Read(&latest_)) {
        outage_start_.reset();
        shown = Show();
        ended_ = shown.ok() && HasEnded(latest_.sweep());
      }
      if (!shown.ok()) context.TryCancel();
      shown.Update(FromGrpc(stream->Finish()));
      return shown;
    });
  }

  void Say(const std::string& text) {
    const std::scoped_lock lock(mutex_);
    if (region_) region_->Draw({}).IgnoreError();
    Note(text);
  }

  void SayOnce(const std::string& text) {
    if (const std::scoped_lock lock(mutex_); !said_.insert(text).second) return;
    Say(text);
  }

  void TendLocalStack() {
    const absl::StatusOr<LocalStack> stack = LocalStack::FromEnvironment();
    if (!stack.ok()) return;
    for (const std::string& trouble : stack->Troubles()) SayOnce("warning: " + trouble);
    const absl::StatusOr<std::vector<std::string>> revived = stack->Revive();
    if (!revived.ok()) {
      SayOnce(absl::StrCat("warning: ", Headline(revived.status().message(), 300)));
    } else if (!revived->empty()) {
      Say(absl::StrCat("Restarted the local ", InProse(*revived), ", which had died."));
    }
  }

  // Says once what a worker must have for this sweep, when none that has it is online.
  void TellNeeds() {
    if (latest_.online_worker_count() > 0 || HasEnded(latest_.sweep()) ||
        session_.named_server().empty() || std::exchange(has_told_needs_, true)) {
      return;
    }
    const absl::StatusOr<v1::GetSweepResponse> found = session_.GetSweep(request_.sweep());
    if (!found.ok()) return;  // The stream will tell what is wrong.
    if (HasCommands(found->spec())) {
      Say("note: its commands run only on a worker started with --allow-commands, and in the "
          "surroundings that its other runs had");
    }
    if (NeedsSharedFolder(found->spec())) {
      Say("note: its files are in the shared folder, so it needs a worker started with --shared");
    }
  }

  absl::Status Show() {
    TellNeeds();
    for (const std::string& trouble : latest_.troubles()) SayOnce("warning: " + trouble);
    const std::scoped_lock lock(mutex_);
    if (region_) return region_->Draw(RenderProgressFrame(latest_, region_->screen()));
    return WriteTo(fd_, log_.Update(latest_, absl::Now()));
  }

  void BeginOutage(const absl::Status& cause) {
    outage_start_ = absl::Now();
    Say(absl::StrCat("Lost the server; trying again for up to ",
                     absl::ToInt64Minutes(kLongestOutage), " minutes."));
    if (cause.message().starts_with("the database")) SayOnce(Headline(cause.message(), 300));
  }

  Session& session_;
  std::string description_;
  int fd_;
  v1::WatchSweepRequest request_;
  v1::WatchSweepResponse latest_;
  bool ended_ = false;
  bool has_told_needs_ = false;
  std::optional<absl::Time> outage_start_;
  std::mutex mutex_;  // Guards the next two.
  std::set<std::string> said_;
  std::optional<LiveRegion> region_;  // On a terminal; elsewhere `log_` serves.
  ProgressLog log_;
};

}  // namespace

absl::StatusOr<v1::WatchSweepResponse> FollowSweep(Session& session, const v1::Sweep& sweep,
                                                   int fd) {
  const InterruptNotice notice(
      absl::StrCat("\nDetached; ", DescribeSweep(sweep), " carries on.\n",
                   "  Come back: ", session.Suggest("watch " + sweep.id()),
                   "\n  Stop it:   ", session.Suggest("cancel " + sweep.id()), "\n"));
  return Follower(session, sweep, fd).Run();
}

}  // namespace fairsweep
