#include "client/commands/follow.h"

#include <optional>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "client/commands/output.h"
#include "client/commands/terminal.h"
#include "client/render/progress.h"
#include "client/render/words.h"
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
    while (true) {
      const absl::Status status = ReadStream();
      if (ended_) return latest_;
      if (absl::IsNotFound(status)) return absl::AbortedError(description_ + " was deleted");
      if (!status.ok() && !IsTransient(status)) return session_.Explain(status);
      if (!outage_start_) RETURN_IF_ERROR(BeginOutage());
      if (absl::Now() - *outage_start_ > kLongestOutage && !status.ok()) {
        return session_.Explain(status);
      }
      absl::SleepFor(kReconnectPause);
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

  // Says once what a worker must have for this sweep, when none that has it is online.
  absl::Status TellNeeds() {
    if (latest_.online_worker_count() > 0 || HasEnded(latest_.sweep()) ||
        std::exchange(has_told_needs_, true)) {
      return absl::OkStatus();
    }
    const absl::StatusOr<v1::GetSweepResponse> found = session_.GetSweep(request_.sweep());
    if (!found.ok()) return absl::OkStatus();  // The stream will tell what is wrong.
    if (region_) RETURN_IF_ERROR(region_->Draw({}));
    if (HasCommands(found->spec())) {
      Note("note: its commands run only on a worker started with --allow-commands");
    }
    if (NeedsSharedFolder(found->spec())) {
      Note("note: its files are in the shared folder, so it needs a worker started with --shared");
    }
    return absl::OkStatus();
  }

  absl::Status Show() {
    RETURN_IF_ERROR(TellNeeds());
    if (region_) return region_->Draw(RenderProgressFrame(latest_, region_->screen()));
    return WriteTo(fd_, log_.Update(latest_, absl::Now()));
  }

  absl::Status BeginOutage() {
    outage_start_ = absl::Now();
    if (region_) RETURN_IF_ERROR(region_->Draw({}));
    Note(absl::StrCat("Lost the server; trying again for up to ",
                      absl::ToInt64Minutes(kLongestOutage), " minutes."));
    return absl::OkStatus();
  }

  Session& session_;
  std::string description_;
  int fd_;
  v1::WatchSweepRequest request_;
  v1::WatchSweepResponse latest_;
  bool ended_ = false;
  bool has_told_needs_ = false;
  std::optional<absl::Time> outage_start_;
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
