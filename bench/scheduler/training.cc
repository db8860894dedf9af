#include <array>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "bench/scheduler/measure.h"
#include "bench/scheduler/rig.h"
#include "bench/scheduler/scenarios.h"

namespace fairsweep::bench {
namespace {

constexpr std::string_view kGated = "{family: gated_ssm, layers: 3, width: 44}";
// Those of the trainer's benchmark.
constexpr auto kModels = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"transformer 1x52", "{family: transformer, layers: 1, width: 52, ffn: 104}"},
    {"transformer 3x32", "{family: transformer, layers: 3, width: 32}"},
    {"gated_ssm 3x44", kGated},
    {"routed 4x64", "{family: routed, layers: 4, width: 64}"},
});

struct Ratio {
  double median;
  std::string figures;
};

// Of the first's seconds to the second's, which take turns.
Ratio TimeInTurns(int rounds, absl::FunctionRef<Rig::Outcome()> first,
                  absl::FunctionRef<Rig::Outcome()> second) {
  std::vector<double> firsts;
  std::vector<double> seconds;
  std::vector<double> ratios;
  for (int round = 0; round < rounds; ++round) {
    firsts.push_back(first().seconds);
    seconds.push_back(second().seconds);
    ratios.push_back(firsts.back() / seconds.back());
  }
  return {Median(ratios), absl::StrFormat("%.1f s against %.1f s: %s", Median(firsts),
                                          Median(seconds), Spread(ratios))};
}

}  // namespace

bool Reuse() {
  Rig rig(1, kGated);
  const int64_t steps = rig.StepsFor(10);
  const auto train = [&](std::string_view rates) {
    return rig.Train(steps, 1, "precision: ternary, schedule: 90/10",
                     absl::StrCat("grid: {stage2_lr: [", rates, "]}"));
  };
  const Ratio ratio =
      TimeInTurns(3, [&] { return train("1e-4, 3e-4, 1e-3"); }, [&] { return train("3e-4"); });
  return Show("three stage2_lr values against one", ratio.figures, "<= 1.3", ratio.median <= 1.3);
}

bool Slots() {
  Rig one(1, kGated);
  Rig two(2, kGated);
  // Many short runs, so that a slot on the faster core takes more of them and neither waits long.
  constexpr int kRuns = 8;
  const int64_t steps = one.StepsFor(1.5);
  // Cores that share a cache or a host slow each other, whatever the service does.
  std::vector<double> bare;
  const auto train_on_two = [&] {
    const Rig::Outcome outcome = two.Train(steps, kRuns);
    const double pair = two.TrainBare(2);
    bare.push_back(pair / two.TrainBare(1));
    return outcome;
  };
  const Ratio ratio = TimeInTurns(5, [&] { return one.Train(steps, kRuns); }, train_on_two);
  const bool is_met =
      Show("eight runs, on one slot against two", ratio.figures, ">= 1.8", ratio.median >= 1.8);
  Show("  two bare trainers against one", Spread(bare), "", true);
  return is_met;
}

bool Overhead() {
  constexpr int kRounds = 3;
  bool all_met = true;
  for (const auto& [name, architecture] : kModels) {
    Rig rig(1, architecture);
    const int64_t steps = rig.StepsFor(8);
    std::vector<double> shares;
    std::vector<double> lost;
    for (int round = 0; round < kRounds; ++round) {
      const Rig::Outcome outcome = rig.Train(steps, 1);
      lost.push_back(100 * (1 - outcome.train_seconds / outcome.seconds));
      shares.push_back(static_cast<double>(steps * Rig::kStepTokens) / outcome.seconds /
                       rig.TrainBare(1));
    }
    all_met &= Show(absl::StrCat(name, ": against the bare trainer"), Spread(shares), ">= 0.9",
                    Median(shares) >= 0.9);
    all_met &= Show("  slot time that is not training", absl::StrFormat("%.2f%%", Median(lost)),
                    "< 3%", Median(lost) < 3);
    const double megabytes = rig.TrainerMegabytes();
    all_met &= Show("  the trainer's peak memory", absl::StrFormat("%.0f MB", megabytes), "< 250",
                    megabytes < 250);
  }
  return all_met;
}

}  // namespace fairsweep::bench
