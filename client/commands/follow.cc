#include "client/commands/follow.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <thread>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "client/render/progress.h"
#include "client/render/words.h"
#include "client/session/output.h"
#include "common/process/environment.h"
#include "common/process/wait.h"
#include "common/rpc/convert.h"
#include "common/rpc/protocol.h"

namespace fairsweep {
namespace {

// The last lines of a terminal, redrawn in place. It changes no mode and does not hide the cursor,
// so the terminal needs no repair however the process ends.
class LiveRegion {
 public:
  explicit LiveRegion(int fd) : fd_(fd) {}

  // Measured anew each time, since the window may be resized.
  Screen screen() const;

  // Replaces what was drawn before.
  absl::Status Draw(const std::vector<std::string>& lines);

 private:
  int fd_;
  std::vector<int> drawn_widths_;
};

// While it lives, Ctrl-C prints `farewell` and then ends the process as Ctrl-C always does, so that
// a script around it stops too. Only one may live at a time.
class InterruptNotice {
 public:
  explicit InterruptNotice(std::string_view farewell);
  ~InterruptNotice();
  InterruptNotice(const InterruptNotice&) = delete;
  InterruptNotice& operator=(const InterruptNotice&) = delete;

 private:
  void (*previous_handler_)(int);
};

constexpr std::string_view kEraseRestOfLine = "\x1b[K";
constexpr std::string_view kEraseBelow = "\x1b[J";

// Plain storage, as a signal handler may run on any thread and at any time.
std::array<char, 1024> farewell_text;
size_t farewell_size = 0;

void SayFarewell(int signal) {
  [[maybe_unused]] const ssize_t count = write(STDERR_FILENO, farewell_text.data(), farewell_size);
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

bool LocaleIsUtf8() {
  for (const char* variable : {"LC_ALL", "LC_CTYPE", "LANG"}) {
    if (const auto locale = GetVariable(variable)) {
      return absl::StrContainsIgnoreCase(*locale, "utf");
    }
  }
  return false;
}

// Whether `fd` is a terminal that can move its cursor.
bool CanRedraw(int fd) { return isatty(fd) == 1 && GetVariable("TERM") != "dumb"; }

Screen LiveRegion::screen() const {
  Screen screen{.unicode = LocaleIsUtf8()};
  winsize size{};
  if (ioctl(fd_, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 && size.ws_row > 0) {
    screen.columns = size.ws_col;
    screen.rows = size.ws_row;
  }
  return screen;
}

absl::Status LiveRegion::Draw(const std::vector<std::string>& lines) {
  // A window that has become narrower has folded the old lines.
  const int columns = screen().columns;
  int old_rows = 0;
  for (const int width : drawn_widths_) old_rows += std::max(1, (width + columns - 1) / columns);

  // Writing over the old text, not erasing it first, keeps the picture from flickering.
  std::string text = old_rows > 0 ? absl::StrCat("\r\x1b[", old_rows, "A") : "";
  drawn_widths_.clear();
  for (const std::string& line : lines) {
    absl::StrAppend(&text, line, kEraseRestOfLine, "\n");
    drawn_widths_.push_back(DisplayWidth(line));
  }
  return WriteTo(fd_, text.append(kEraseBelow));
}

InterruptNotice::InterruptNotice(std::string_view farewell) {
  farewell_size = farewell.copy(farewell_text.data(), farewell_text.size());
  previous_handler_ = std::signal(SIGINT, SayFarewell);
}

InterruptNotice::~InterruptNotice() { std::signal(SIGINT, previous_handler_); }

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
    // The stream stays silent if the worker dies or the disk fills, and while runs report nothing.
    const std::jthread tender([this](const std::stop_token& stop) {
      while (SleepFor(absl::Seconds(1), stop)) {
        if (session_.named_server().empty()) TendLocalStack();
        const std::scoped_lock lock(mutex_);
        DrawFrame().IgnoreError();
      }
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
    shown_.reset();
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
    if (!region_) return WriteTo(fd_, log_.Update(latest_, absl::Now()));
    shown_ = latest_;
    return DrawFrame();
  }

  absl::Status DrawFrame() {
    if (!region_ || !shown_) return absl::OkStatus();
    Screen screen = region_->screen();
    screen.frame = frame_++;
    return region_->Draw(RenderProgressFrame(*shown_, screen));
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
  std::mutex mutex_;  // Guards the next four.
  std::set<std::string> said_;
  std::optional<v1::WatchSweepResponse> shown_;
  int frame_ = 0;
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
