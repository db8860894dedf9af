// Random sequences of operations, on the real server and on a trivial model of it.

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <random>
#include <ranges>
#include <set>

#include "server/store/attempts.h"
#include "server/store/database.h"
#include "tests/support/cluster.h"
#include "tests/support/puppet.h"
#include "tests/support/specs.h"

namespace fairsweep {
namespace {

using Key = std::pair<int, int64_t>;  // A run's width and seed.

struct Outcome {
  v1::RunState state = v1::RUN_STATE_CANCELLED;
  double value = 0;

  bool IsResult() const {
    return state == v1::RUN_STATE_SUCCEEDED || state == v1::RUN_STATE_DIVERGED;
  }
};

struct Model {
  struct Run {
    int attempts = 0;
    int failures = 0;
    int lost = 0;
    std::optional<int64_t> live;
    std::optional<Outcome> result;
  };
  struct Member {
    Key key;
    bool waiting = false;
    Outcome pinned;
    bool replacing = false;
  };

  auto Members() { return sweeps | std::views::values | std::views::join; }

  bool IsWanted(const Key& key) {
    return std::ranges::any_of(Members(),
                               [&](const Member& m) { return m.key == key && m.waiting; });
  }

  v1::RunState StateOf(const Member& member) {
    if (!member.waiting) return member.pinned.state;
    return runs[member.key].live ? v1::RUN_STATE_RUNNING : v1::RUN_STATE_QUEUED;
  }

  void Settle(const Key& key, Outcome outcome) {
    bool replaces = false;
    for (Member& member : Members()) {
      if (member.key != key || !std::exchange(member.waiting, false)) continue;
      if (member.pinned.IsResult() && !(member.replacing && outcome.IsResult())) continue;
      replaces |= std::exchange(member.pinned, outcome).IsResult();
    }
    if (outcome.IsResult() && (replaces || !runs[key].result)) runs[key].result = outcome;
  }

  // What follows from a run's being unwanted, or in no sweep.
  void Tidy() {
    for (auto& [key, run] : runs) {
      if (!IsWanted(key)) run = {.attempts = run.attempts, .result = run.result};
    }
    std::erase_if(runs, [&](const auto& run) {
      return std::ranges::count(Members(), run.first, &Member::key) == 0;
    });
  }

  std::map<Key, Run> runs;
  std::map<std::string, std::vector<Member>> sweeps;
};

class ModelTest : public testing::TestWithParam<int> {
 protected:
  void Submit() {
    std::vector<int> widths;
    std::ranges::sample(std::vector{8, 12, 16, 20}, std::back_inserter(widths), 1 + Below(2),
                        random_);
    const int seeds = 1 + Below(3);
    auto& members = model_.sweeps[cluster_.Submit(TinySpec(widths, seeds)).sweep().id()];
    for (const int width : widths) {
      for (int seed = 0; seed < seeds; ++seed) {
        const auto& result = model_.runs[{width, seed}].result;
        members.push_back({{width, seed}, !result, result.value_or(Outcome{})});
      }
    }
  }

  void Claim() {
    const int slots = 1 + Below(3);
    const auto claimable = std::ranges::count_if(model_.runs, [&](const auto& run) {
      return !run.second.live && model_.IsWanted(run.first);
    });
    const std::vector<v1::Assignment> claimed = worker_.Claim(slots);
    ASSERT_EQ(claimed.size(), std::min<size_t>(slots, claimable));
    for (const v1::Assignment& assignment : claimed) {
      const auto json = nlohmann::json::parse(assignment.run_json());
      const Key key(json["options"]["width"], json["seed"]);
      ASSERT_TRUE(model_.IsWanted(key) && !model_.runs[key].live);
      model_.runs[key].live = assignment.attempt_id();
      ++model_.runs[key].attempts;
      unreported_.emplace_back(assignment.attempt_id(), key);
    }
  }

  // Of any attempt that the worker has not ended, also one that has been superseded.
  void Complete() {
    if (unreported_.empty()) return;
    const auto picked = unreported_.begin() + Below(unreported_.size());
    const auto [attempt, key] = *picked;
    unreported_.erase(picked);
    const auto ending =
        std::array{v1::ATTEMPT_STATE_SUCCEEDED, v1::ATTEMPT_STATE_DIVERGED,
                   v1::ATTEMPT_STATE_FAILED, v1::ATTEMPT_STATE_FAILED, v1::ATTEMPT_STATE_RELEASED}
            .at(Below(5));
    const auto value = static_cast<double>(attempt);
    const bool accepted = ending == v1::ATTEMPT_STATE_SUCCEEDED ? worker_.Succeed(attempt, value)
                                                                : worker_.End(attempt, ending);
    cluster_.Sql("UPDATE workers SET quick_failures = 0");
    ASSERT_EQ(accepted, IsLive(attempt, key));
    if (!accepted) return;
    Model::Run& run = model_.runs[key];
    run.live.reset();
    if (ending == v1::ATTEMPT_STATE_SUCCEEDED) model_.Settle(key, {v1::RUN_STATE_SUCCEEDED, value});
    if (ending == v1::ATTEMPT_STATE_DIVERGED) model_.Settle(key, {v1::RUN_STATE_DIVERGED});
    if (ending == v1::ATTEMPT_STATE_FAILED && ++run.failures == 2) {
      model_.Settle(key, {v1::RUN_STATE_FAILED});
    }
  }

  // The server's own lease is an hour, so only this makes one run out.
  void Expire() {
    if (unreported_.empty()) return;
    const auto [attempt, key] = unreported_[Below(unreported_.size())];
    cluster_.Sql(absl::StrCat("UPDATE attempts SET lease_expires_at = now() WHERE id = ", attempt));
    const size_t reaped = Must(database_.Write([](store::Transaction& tx) {
      return absl::StatusOr<size_t>(
          store::ReapExpiredAttempts(tx, absl::Hours(1), {.after_lost_lease = 1}).size());
    }));
    ASSERT_EQ(reaped, IsLive(attempt, key) ? 1 : 0);
    if (reaped == 0) return;
    model_.runs[key].live.reset();
    if (++model_.runs[key].lost == 2) model_.Settle(key, {v1::RUN_STATE_FAILED});
  }

  void Rerun(const std::string& sweep) {
    const int seed = Below(2);
    const bool replace = Below(2) == 0;
    int expected = 0;
    for (Model::Member& member : model_.sweeps[sweep]) {
      if (member.key.second != seed || std::exchange(member.waiting, true)) continue;
      member.replacing = replace;
      ++expected;
    }
    const nlohmann::json request{
        {"sweep", sweep}, {"filter", {{"seeds", {seed}}}}, {"replace", replace}};
    ASSERT_EQ(Must(cluster_.Call(&Sweeps::RerunRuns, request.dump())).rerun_count(), expected);
  }

  void Cancel(const std::string& sweep) {
    Must(cluster_.Call(&Sweeps::CancelSweep, nlohmann::json{{"sweep", sweep}}.dump()));
    for (Model::Member& member : model_.sweeps[sweep]) member.waiting = false;
  }

  void Delete(const std::string& sweep) {
    Must(cluster_.Call(&Sweeps::DeleteSweep, nlohmann::json{{"sweep", sweep}}.dump()));
    model_.sweeps.erase(sweep);
  }

  void Step() {
    const int choice = Below(20);
    if (model_.sweeps.empty() || (choice < 3 && model_.sweeps.size() < 4)) {
      Submit();
      return;
    }
    const std::string sweep = std::next(model_.sweeps.begin(), Below(model_.sweeps.size()))->first;
    if (choice < 7) {
      Claim();
    } else if (choice < 13) {
      Complete();
    } else if (choice < 15) {
      Expire();
    } else if (choice < 18) {
      Rerun(sweep);
    } else if (choice < 19) {
      Cancel(sweep);
    } else {
      Delete(sweep);
    }
  }

  void Compare() {
    model_.Tidy();
    ASSERT_EQ(cluster_.Runs("").size(), model_.runs.size());
    for (const auto& [sweep, members] : model_.sweeps) {
      const std::vector<v1::Run> runs = cluster_.Runs(sweep);
      ASSERT_EQ(runs.size(), members.size());
      for (size_t i = 0; i < runs.size(); ++i) {
        const v1::RunState state = model_.StateOf(members[i]);
        states_seen_.insert(state);
        ASSERT_EQ(runs[i].state(), state) << "sweep " << sweep << ", run " << i;
        ASSERT_EQ(runs[i].attempt_count(), model_.runs[members[i].key].attempts);
        ASSERT_EQ(runs[i].value(), state == v1::RUN_STATE_SUCCEEDED ? members[i].pinned.value : 0);
      }
    }
  }

  std::set<v1::RunState> states_seen_;

 private:
  int Below(size_t bound) { return static_cast<int>(random_() % bound); }

  bool IsLive(int64_t attempt, const Key& key) const {
    return model_.runs.contains(key) && model_.runs.at(key).live == attempt;
  }

  Cluster cluster_{Arguments{"--lease", "1h"}};
  store::Database database_{cluster_.postgres().ConnectionString(), 1};
  Puppet worker_{cluster_.connection()};
  std::mt19937 random_{static_cast<uint32_t>(GetParam())};
  Model model_;
  std::vector<std::pair<int64_t, Key>> unreported_;
};

TEST_P(ModelTest, TheServerAgreesAfterEveryStep) {
  for (int step = 0; step < 500; ++step) {
    ASSERT_NO_FATAL_FAILURE(Step()) << "at step " << step;
    ASSERT_NO_FATAL_FAILURE(Compare()) << "after step " << step;
  }
  EXPECT_EQ(states_seen_.size(), 6) << "the sequence was too tame to reach every state";
}

INSTANTIATE_TEST_SUITE_P(Seeds, ModelTest, testing::Values(1, 2, 3));

}  // namespace
}  // namespace fairsweep
