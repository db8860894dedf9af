#include "server/store/reuse.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"
#include "common/architectures/conventions.h"
#include "common/base/text.h"
#include "common/planning/architecture.h"
#include "common/planning/run_config.h"
#include "common/surroundings/parts.h"
#include "common/surroundings/variables.h"
#include "server/store/columns.h"
#include "server/store/transaction.h"

namespace fairsweep::store {
namespace {

constexpr Query kCountToTrain{"count_runs_to_train", R"sql(
  SELECT count(DISTINCT wanted.hash COLLATE "C")
  FROM unnest($1::text[], $3::bigint[]) wanted(hash, rung)
  LEFT JOIN runs r ON r.hash = wanted.hash COLLATE "C"
  WHERE r.id IS NULL OR NOT (
    EXISTS (SELECT FROM attempts
            WHERE run_id = r.id AND $2 IN ('any', trained_on)
              AND (state IN ('running', 'succeeded', 'diverged') OR halted_at >= rung))
    OR
    EXISTS (SELECT FROM sweep_runs m JOIN sweeps s ON s.id = m.sweep_id
            WHERE m.run_id = r.id AND m.state || '' = 'queued' AND $2 IN ('any', s.device))))sql"};

constexpr Query kResultsByHash{"results_by_hash", R"sql(
  SELECT r.hash, a.parts FROM unnest($1::text[], $3::bigint[]) wanted(hash, rung)
  JOIN runs r ON r.hash = wanted.hash COLLATE "C" JOIN attempts a ON a.run_id = r.id
  WHERE (a.state IN ('succeeded', 'diverged') OR a.halted_at >= rung)
    AND $2 IN ('any', a.trained_on) ORDER BY a.id)sql"};

constexpr Query kWaitingByHash{"waiting_by_hash", R"sql(
  SELECT r.hash, m.sweep_id FROM unnest($1::text[]) wanted(hash)
  JOIN runs r ON r.hash = wanted.hash COLLATE "C" JOIN sweep_runs m ON m.run_id = r.id
  JOIN sweeps s ON s.id = m.sweep_id
  WHERE m.state || '' IN ('queued', 'running') AND $2 IN ('any', s.device))sql"};

constexpr Query kLatestSpecs{"latest_specs", R"sql(
  SELECT spec FROM sweeps WHERE name = $1 AND has_commands AND NOT imported
  ORDER BY id DESC LIMIT 20)sql"};

// A run's first result comes first, or the last that was let replace that.
constexpr Query kStoredResults{"stored_results", R"sql(
  SELECT a.run_id, a.id, a.parts, result.state, s.name,
         s.reuse = 'none' AND a.sweep_id IS DISTINCT FROM $1 AS is_stale
  FROM attempts a JOIN sweeps s ON s.id = $1 CROSS JOIN LATERAL (
    SELECT state FROM attempt_results WHERE (sweep_id, attempt_id) = ($1, a.id) LIMIT 1) result
  WHERE a.run_id = ANY($2::bigint[]) AND s.device IN ('any', a.trained_on)
    AND (a.state IN ('succeeded', 'diverged') OR a.state = 'halted' AND a.halted_at >= (
      SELECT max(coalesce(rung, 9223372036854775807)) FROM sweep_runs
      WHERE run_id = a.run_id AND sweep_id + 0 = $1 AND state || '' IN ('queued', 'running')))
  ORDER BY result.state = 'failed', is_stale,
           CASE WHEN a.replaces IS NULL THEN a.number ELSE -a.number END)sql"};

constexpr Query kAdopt{"adopt_results", R"sql(
  UPDATE sweep_runs m
  SET state = taken.state, attempt_id = taken.attempt_id,
      unlike = CASE WHEN m.borrowed THEN m.unlike ELSE nullif(taken.unlike, '') END
  FROM unnest($2::bigint[], $3::bigint[], $4::text[], $5::text[])
    taken(run_id, attempt_id, state, unlike)
  WHERE m.run_id = taken.run_id AND m.sweep_id + 0 = $1 AND m.state || '' = 'queued')sql"};

// Tells whether stored results are a sweep's. Many have the same surroundings, so each is looked
// at once.
class Likeness {
 public:
  Likeness(Transaction& tx, const Pins& pins, std::string sweep_name)
      : tx_(tx), pins_(pins), sweep_name_(std::move(sweep_name)) {}

  // `parts` is an attempt's, and empty if it has none. The result is empty if they are the sweep's.
  const std::string& WhatDiffers(const std::string& parts) {
    const auto [known, is_new] = known_.try_emplace(parts, kNoRecord);
    if (is_new && !parts.empty()) {
      const Digests digests = nlohmann::json::parse(parts);
      known->second = JoinChanges(
          pins_.Describe(tx_, sweep_name_, pins_.Doubts(digests), digests, /*is_older=*/true));
    }
    return known->second;
  }

 private:
  Transaction& tx_;
  const Pins& pins_;
  std::string sweep_name_;
  std::map<std::string, std::string> known_;
};

// By a run's hash, the `parts` of its results, oldest first.
using Results = std::map<std::string, std::vector<std::string>>;

using Rungs = std::vector<std::optional<int64_t>>;

Results LoadResults(Transaction& tx, const std::vector<std::string>& hashes, const Rungs& rungs,
                    const std::string& device) {
  Results results;
  for (const auto row : tx.Run(kResultsByHash, hashes, device, rungs)) {
    results[row[0].as<std::string>()].emplace_back(row[1].view());
  }
  return results;
}

// A variable that is ignored now need not have been when a result was made.
void AcceptIgnoredChanges(Transaction& tx, const v1::SweepSpec& spec, const Digests& local,
                          const Results& results, Pins& pins) {
  const std::string name(kVariablesPart);
  if (!local.contains(name)) return;
  std::set<std::string> digests;
  for (const auto& [hash, attempts] : results) {
    for (const std::string& parts : attempts) {
      if (!parts.empty()) digests.insert(nlohmann::json::parse(parts).value(name, ""));
    }
  }
  const std::vector<std::string> ignore(spec.ignore().begin(), spec.ignore().end());
  for (const std::string& digest : digests) {
    const v1::SurroundingsPart part = LoadPart(tx, spec.name(), digest);
    PartItems items(part.items().begin(), part.items().end());
    const auto is_ignored = [&](const auto& item) { return MatchesAny(item.first, ignore); };
    if (std::erase_if(items, is_ignored) > 0 && MakePart(items).digest() == local.at(name)) {
      pins.Add(name, digest);
    }
  }
}

// The runs that another sweep is about to train in these surroundings.
std::set<std::string> UnderWay(Transaction& tx, const std::vector<std::string>& hashes,
                               const std::string& device, const Digests& local) {
  std::set<std::string> under_way;
  std::map<int64_t, bool> is_alike;
  for (const auto row : tx.Run(kWaitingByHash, hashes, device)) {
    const auto [sweep, is_new] = is_alike.try_emplace(row[1].as<int64_t>());
    if (is_new) sweep->second = Pins(tx, sweep->first, local).Conflicts(local).empty();
    if (sweep->second) under_way.insert(row[0].as<std::string>());
  }
  return under_way;
}

std::string DescribeOtherCode(const nlohmann::json& before, const nlohmann::json& after) {
  const auto part = [](const nlohmann::json& config, const char* key) {
    PartItems items;
    const nlohmann::json entries = config.value(key, nlohmann::json::object());
    for (const auto& [name, value] : entries.items()) items[name] = value.dump();
    return MakePart(items);
  };
  std::vector<std::string> changes;
  for (const auto& [key, name] :
       {std::pair{"files", "the shipped files"}, std::pair{"environment", "`environment`"}}) {
    const v1::SurroundingsPart old = part(before, key);
    const v1::SurroundingsPart now = part(after, key);
    if (old.digest() != now.digest()) changes.push_back(DescribeChange(name, old, now));
  }
  return JoinChanges(changes);
}

struct Relative {
  std::string hash;
  std::string unlike;
};

// By its position in `request`, the latest run with a result that differs from one of `lacking`
// only in its shipped files or `environment`. Its surroundings may differ too.
std::map<int, Relative> FindRelatives(
    Transaction& tx, const std::string& sweep_name, const RunRequest& request,
    std::vector<int> lacking,
    absl::FunctionRef<std::string(const std::string& parts)> what_else_differs) {
  std::map<int, Relative> relatives;
  if (lacking.empty()) return relatives;
  std::set<nlohmann::json> tried;
  for (const auto row : tx.Run(kLatestSpecs, sweep_name)) {
    v1::SweepSpec spec;
    ReadMessage(row[0], spec);
    for (const v1::Architecture& architecture : spec.architectures()) {
      const nlohmann::json code = CodeOf(architecture, spec);
      if (!tried.insert(code).second) continue;
      std::map<std::string, std::vector<int>> positions;
      std::vector<std::string> hashes;
      Rungs rungs;
      for (const int i : lacking) {
        nlohmann::json config = *request.commands[i];
        if (config["command"] != code["command"]) continue;
        config.erase("environment");
        config.update(code);
        hashes.push_back(RunHasher(config, kNumericsVersion).Hash(request.seeds[i]));
        positions[hashes.back()].push_back(i);
        rungs.push_back(request.rungs[i]);
      }
      for (const auto& [hash, attempts] : LoadResults(tx, hashes, rungs, request.device)) {
        const std::string more = what_else_differs(attempts.back());
        for (const int i : positions.at(hash)) {
          relatives[i] = {
              hash, DescribeOtherCode(code, request.first_configs.at(request.cell_indexes[i]))};
          if (!more.empty()) absl::StrAppend(&relatives[i].unlike, "; ", more);
        }
      }
      std::erase_if(lacking, [&](int i) { return relatives.contains(i); });
    }
  }
  return relatives;
}

void NoteChanges(const std::map<std::string, int>& changes, v1::Reuse reuse,
                 std::vector<std::string>& notes) {
  constexpr size_t kMostNotes = 5;
  for (const auto& [change, count] : changes | std::views::take(kMostNotes)) {
    notes.push_back(reuse == v1::REUSE_ANY
                        ? absl::StrCat("taking ", Plural(count, "stored result"),
                                       ", although this has changed: ", change)
                        : absl::StrCat("training ", Plural(count, "run"),
                                       " again, since this has changed: ", change,
                                       ". If it makes no difference, pass --reuse"));
  }
}

// Returns how many distinct runs of commands must be trained.
int SurveyCommands(Transaction& tx, const v1::SweepSpec& spec, const Digests& local,
                   const std::map<std::string, std::vector<int>>& runs, RunRequest& request,
                   Reusable& reusable) {
  const auto keys = std::views::keys(runs);
  const std::vector<std::string> hashes(keys.begin(), keys.end());
  Rungs rungs;
  for (const auto& [hash, positions] : runs) rungs.push_back(request.rungs[positions.front()]);
  const Results results = LoadResults(tx, hashes, rungs, request.device);
  const std::set<std::string> under_way = UnderWay(tx, hashes, request.device, local);
  AcceptIgnoredChanges(tx, spec, local, results, reusable.pins);

  Likeness likeness(tx, reusable.pins, spec.name());
  const bool takes_any = request.reuse == v1::REUSE_ANY;
  const auto suits = [&](const std::string& parts) {
    return local.empty() ? !parts.empty() : likeness.WhatDiffers(parts).empty();
  };
  int to_train = 0;
  int unconfirmed = 0;
  std::map<std::string, int> changes;
  std::vector<int> lacking;
  for (const auto& [hash, positions] : runs) {
    const auto stored = results.find(hash);
    if (stored != results.end() && std::ranges::any_of(stored->second, suits)) {
      unconfirmed += local.empty() ? 1 : 0;
    } else if (under_way.contains(hash)) {
      continue;
    } else if (stored != results.end()) {
      ++changes[likeness.WhatDiffers(stored->second.back())];
      to_train += takes_any ? 0 : 1;
    } else {
      lacking.push_back(positions.front());
      ++to_train;
    }
  }
  const auto what_else_differs = [&](const std::string& parts) {
    return local.empty() ? std::string() : likeness.WhatDiffers(parts);
  };
  for (const auto& [first, relative] :
       FindRelatives(tx, spec.name(), request, lacking, what_else_differs)) {
    ++changes[relative.unlike];
    if (!takes_any) continue;
    --to_train;
    for (const int i : runs.at(std::string(request.hashes[first]))) {
      request.hashes[i] = relative.hash;
      request.borrowed[i] = relative.unlike;
    }
  }
  NoteChanges(changes, request.reuse, reusable.notes);
  if (unconfirmed > 0 && !takes_any) {
    reusable.notes.push_back(
        absl::StrCat("a worker must confirm ", Plural(unconfirmed, "stored result"),
                     ", and trains again if its programs, packages or files have changed"));
  }
  return to_train;
}

}  // namespace

Reusable FindReusable(Transaction& tx, const v1::SweepSpec& spec, const v1::Surroundings& local,
                      RunRequest& request) {
  Reusable reusable;
  const Digests digests = DigestsOf(local);
  reusable.pins.Extend(digests);
  reusable.pins.Remember(local);
  std::map<std::string, std::vector<int>> commands;
  std::vector<std::string> built_in;
  Rungs rungs;
  for (int i = 0; i < request.size(); ++i) {
    if (request.IsCommand(i)) {
      commands[request.hashes[i]].push_back(i);
    } else {
      built_in.push_back(request.hashes[i]);
      rungs.push_back(request.rungs[i]);
    }
  }
  reusable.count = request.size();
  if (request.reuse == v1::REUSE_NONE) {
    reusable.count -=
        static_cast<int>(std::set(request.hashes.begin(), request.hashes.end()).size());
    return reusable;
  }
  if (!built_in.empty()) {
    reusable.count -= tx.Value<int>(kCountToTrain, built_in, request.device, rungs);
  }
  if (!commands.empty()) {
    reusable.count -= SurveyCommands(tx, spec, digests, commands, request, reusable);
  }
  return reusable;
}

std::vector<StoredResult> FindStoredResults(Transaction& tx, int64_t sweep_id,
                                            const std::vector<int64_t>& run_ids) {
  const pqxx::result rows = tx.Run(kStoredResults, sweep_id, run_ids);
  if (rows.empty()) return {};
  Digests names;
  // Where no result suits, the latest surroundings are the nearest.
  std::map<int64_t, std::pair<int64_t, std::string_view>> latest;
  for (const auto row : rows) {
    if (!row["parts"].is_null()) names.merge(Digests(nlohmann::json::parse(row["parts"].view())));
    auto& newest = latest[row["run_id"].as<int64_t>()];
    newest = std::max(newest, {row["id"].as<int64_t>(), row["parts"].view()});
  }
  const Pins pins(tx, sweep_id, names);
  Likeness likeness(tx, pins, rows[0]["name"].as<std::string>());
  std::map<int64_t, StoredResult> best;
  for (const auto row : rows) {
    const std::string parts(row["parts"].view());
    const StoredResult result{row["run_id"].as<int64_t>(), row["id"].as<int64_t>(),
                              row["state"].as<std::string>(), likeness.WhatDiffers(parts),
                              row["is_stale"].as<bool>()};
    if (!result.unlike.empty() && parts != latest[result.run_id].second) continue;
    const auto [chosen, is_first] = best.emplace(result.run_id, result);
    if (!chosen->second.unlike.empty() && result.unlike.empty()) chosen->second = result;
  }
  const auto results = std::views::values(best);
  return {results.begin(), results.end()};
}

void Adopt(Transaction& tx, int64_t sweep_id, const std::vector<StoredResult>& results) {
  std::vector<int64_t> runs;
  std::vector<int64_t> attempts;
  std::vector<std::string> states;
  std::vector<std::string> differences;
  for (const StoredResult& result : results) {
    runs.push_back(result.run_id);
    attempts.push_back(result.attempt_id);
    states.push_back(result.state);
    differences.push_back(result.unlike);
  }
  if (!runs.empty()) tx.Run(kAdopt, sweep_id, runs, attempts, states, differences);
}

}  // namespace fairsweep::store
