#include "tests/chaos/storm.h"

#include <algorithm>
#include <array>
#include <csignal>
#include <format>

#include "absl/time/clock.h"

namespace fairsweep {
namespace {

struct Kind {
  std::string_view name;
  bool (*strike)(Fleet& fleet, size_t choice);
  // On top of a round's own length, which is under half a second.
  absl::Duration lasts;
};

template <bool (Fleet::*Method)(size_t, int), int Signal>
bool Send(Fleet& fleet, size_t choice) {
  return (fleet.*Method)(choice, Signal);
}

const absl::Duration kPastTheLease = 2 * Fleet::kLease;

const std::array kKinds = std::to_array<Kind>({
    {"SIGKILL of a trainer", Send<&Fleet::SignalTrainer, SIGKILL>},
    {"SIGSTOP of a trainer", Send<&Fleet::SignalTrainer, SIGSTOP>},
    {"SIGKILL of a command", Send<&Fleet::SignalCommand, SIGKILL>},
    {"SIGKILL of a worker", Send<&Fleet::SignalWorker, SIGKILL>},
    {"SIGTERM of a worker", Send<&Fleet::SignalWorker, SIGTERM>},
    {"SIGSTOP of a worker", Send<&Fleet::SignalWorker, SIGSTOP>},
    {"SIGSTOP of a worker, past the lease", Send<&Fleet::SignalWorker, SIGSTOP>, kPastTheLease},
    {"SIGKILL of a server", Send<&Fleet::SignalServer, SIGKILL>},
    {"SIGSTOP of a server", Send<&Fleet::SignalServer, SIGSTOP>},
    {"SIGSTOP of a server, past the lease", Send<&Fleet::SignalServer, SIGSTOP>, kPastTheLease},
    // The signals of pg_ctl's modes.
    {"PostgreSQL restart, fast", [](Fleet& fleet, size_t) { return fleet.SignalPostgres(SIGINT); }},
    {"PostgreSQL restart, immediate",
     [](Fleet& fleet, size_t) { return fleet.SignalPostgres(SIGQUIT); }},
    {"connections to PostgreSQL cut",
     [](Fleet& fleet, size_t) { return fleet.CutDatabaseConnections(); }},
    {"connections to a server cut",
     [](Fleet& fleet, size_t choice) { return fleet.CutConnections(choice); }},
    {"connections to a server cut, replies lost",
     [](Fleet& fleet, size_t choice) { return fleet.DropReplies(choice); },
     absl::Milliseconds(500)},
});

}  // namespace

Storm::Storm(uint64_t seed, std::ostream& log) : seed_(seed), log_(log), random_(seed) {}

size_t Storm::NextKind() {
  if (deck_.empty()) {
    for (size_t kind = 0; kind < kKinds.size(); ++kind) {
      deck_.insert(deck_.begin() + static_cast<ptrdiff_t>(Draw(kind + 1)), kind);
    }
  }
  const size_t kind = deck_.front();
  deck_.pop_front();
  return kind;
}

void Storm::Round(Fleet& fleet) {
  // A multiple of the numbers of servers and of workers.
  constexpr size_t kTargets = size_t{2} * Fleet::kWorkers;
  const auto now = [] {
    return absl::FormatTime("%H:%M:%E3S ", absl::Now(), absl::LocalTimeZone());
  };
  absl::Duration length;
  for (size_t left = 1 + Draw(3); left > 0; --left) {
    const Kind& kind = kKinds[NextKind()];
    const size_t first = Draw(kTargets);
    absl::SleepFor(absl::Milliseconds(Draw(200)));
    for (size_t choice = first; choice < first + Fleet::kWorkers; ++choice) {
      if (!kind.strike(fleet, choice)) continue;
      log_ << now() << kind.name << ", choice " << choice << '\n';
      ++counts_[kind.name];
      ++count_;
      length = std::max(length, kind.lasts);
      break;
    }
  }
  absl::SleepFor(length + absl::Milliseconds(Draw(500)));
  log_ << now() << "healing\n" << std::flush;
  fleet.Heal();
}

std::string Storm::Summary() const {
  std::string text = std::format("Seed {}: {} faults\n", seed_, count_);
  for (const auto& [name, count] : counts_) text += std::format("{:5}  {}\n", count, name);
  return text;
}

}  // namespace fairsweep
