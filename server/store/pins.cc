#include "server/store/pins.h"

#include <ranges>

#include "absl/strings/str_cat.h"
#include "common/surroundings/parts.h"
#include "server/store/columns.h"
#include "server/store/transaction.h"

namespace fairsweep::store {
namespace {

constexpr Query kLoadPins{"load_pins", R"sql(
  SELECT name, digest FROM sweep_parts WHERE sweep_id = $1 AND name = ANY($2::text[]))sql"};

constexpr Query kSavePins{"save_pins", R"sql(
  INSERT INTO sweep_parts SELECT $1, * FROM unnest($2::text[], $3::text[]) ON CONFLICT DO NOTHING)sql"};

constexpr Query kDropIdlePins{"drop_idle_pins", R"sql(
  DELETE FROM sweep_parts p WHERE sweep_id = $1 AND name = ANY($2::text[]) AND NOT EXISTS (
    SELECT FROM sweep_runs m JOIN runs r ON r.id = m.run_id
    JOIN attempts a ON a.id IN (m.attempt_id, CASE m.state WHEN 'running' THEN r.live_attempt_id END)
    WHERE m.sweep_id = $1 AND a.state || '' IN ('running', 'succeeded', 'diverged', 'halted')
      AND a.parts ? p.name))sql"};

constexpr Query kMissingItems{"missing_part_items", R"sql(
  SELECT DISTINCT wanted FROM unnest($2::text[]) wanted
  WHERE NOT EXISTS (SELECT FROM part_items WHERE (sweep_name, digest) = ($1, wanted COLLATE "C"))
  ORDER BY 1)sql"};

constexpr Query kSaveItems{"save_part_items", R"sql(
  INSERT INTO part_items VALUES ($1, $2, $3) ON CONFLICT DO NOTHING)sql"};

constexpr Query kLoadItems{"load_part_items", R"sql(
  SELECT items FROM part_items WHERE (sweep_name, digest) = ($1, $2))sql"};

constexpr Query kPinsOwner{"owner_of_pins", R"sql(
  SELECT name, reuse, local_key, unrecorded AND EXISTS (
    SELECT FROM sweep_runs m JOIN runs r ON r.id = m.run_id JOIN attempts a ON a.id = m.attempt_id
    WHERE m.sweep_id = $1 AND r.is_command AND a.parts IS NULL
      AND a.state IN ('succeeded', 'diverged')) AS has_unrecorded
  FROM sweeps WHERE id = $1)sql"};

constexpr Query kSetLocalKey{"set_local_key", "UPDATE sweeps SET local_key = $2 WHERE id = $1"};

constexpr Query kUnusedKeys{"unused_local_keys", R"sql(
  SELECT unnest($1::text[]) EXCEPT SELECT local_key FROM sweeps WHERE id > 0)sql"};

}  // namespace

Digests DigestsOf(const v1::Surroundings& surroundings) {
  Digests digests;
  for (const auto& [name, part] : surroundings.parts()) digests[name] = part.digest();
  return digests;
}

Pins::Pins(Transaction& tx, int64_t sweep_id, const Digests& wanted) {
  const auto keys = std::views::keys(wanted);
  std::vector<std::string> names(keys.begin(), keys.end());
  names.emplace_back(kVariablesPart);
  for (const auto row : tx.Run(kLoadPins, sweep_id, names)) {
    Add(row[0].as<std::string>(), row[1].as<std::string>());
  }
}

void Pins::Extend(const Digests& digests) {
  for (const auto& [name, digest] : digests) {
    if (!digests_.contains(name) || digest == kAnyDigest) Add(name, digest);
  }
}

void Pins::Save(Transaction& tx, int64_t sweep_id) const {
  std::vector<std::string> names;
  std::vector<std::string> digests;
  for (const auto& [name, accepted] : digests_) {
    names.insert(names.end(), accepted.size(), name);
    digests.insert(digests.end(), accepted.begin(), accepted.end());
  }
  if (!names.empty()) tx.Run(kSavePins, sweep_id, names, digests);
}

bool Pins::Accepts(const std::string& name, const std::string& digest) const {
  const auto pinned = digests_.find(name);
  return pinned != digests_.end() &&
         (pinned->second.contains(digest) || pinned->second.contains(std::string(kAnyDigest)));
}

std::vector<std::string> Pins::Conflicts(const Digests& found) const {
  std::vector<std::string> names;
  for (const auto& [name, digest] : found) {
    if (digests_.contains(name) && digest != kAnyDigest && !Accepts(name, digest)) {
      names.push_back(name);
    }
  }
  return names;
}

std::vector<std::string> Pins::Doubts(const Digests& stored) const {
  std::vector<std::string> names;
  for (const auto& [name, digest] : stored) {
    if (!Accepts(name, digest)) names.push_back(name);
  }
  // A worker that is not the local stack's records none.
  const std::string variables(kVariablesPart);
  if (digests_.contains(variables) && !stored.contains(variables)) names.push_back(variables);
  return names;
}

void Pins::Remember(const v1::Surroundings& surroundings) {
  for (const auto& [name, part] : surroundings.parts()) known_[part.digest()] = part;
}

std::vector<std::string> Pins::Describe(Transaction& tx, const std::string& sweep_name,
                                        const std::vector<std::string>& names, const Digests& other,
                                        bool is_older) const {
  const auto load = [&](const std::string& digest) {
    return known_.contains(digest) ? known_.at(digest) : LoadPart(tx, sweep_name, digest);
  };
  std::vector<std::string> changes;
  for (const std::string& name : names) {
    if (!digests_.contains(name) || !other.contains(name)) {
      changes.push_back(name == kChangedPart ? other.at(name) : name);
      continue;
    }
    const v1::SurroundingsPart pinned = load(*digests_.at(name).begin());
    const v1::SurroundingsPart theirs = load(other.at(name));
    changes.push_back(is_older ? DescribeChange(name, theirs, pinned)
                               : DescribeChange(name, pinned, theirs));
  }
  return changes;
}

void SaveItems(Transaction& tx, const std::string& sweep_name,
               const v1::Surroundings& surroundings) {
  std::map<std::string, const v1::SurroundingsPart*> parts;
  for (const auto& [name, part] : surroundings.parts()) {
    if (!part.items().empty()) parts[part.digest()] = &part;
  }
  const auto keys = std::views::keys(parts);
  const std::vector<std::string> digests(keys.begin(), keys.end());
  for (const auto& digest : tx.Column<std::string>(kMissingItems, sweep_name, digests)) {
    const auto& items = parts.at(digest)->items();
    tx.Run(kSaveItems, sweep_name, digest,
           nlohmann::json(PartItems(items.begin(), items.end())).dump());
  }
}

v1::SurroundingsPart LoadPart(Transaction& tx, const std::string& sweep_name,
                              const std::string& digest) {
  v1::SurroundingsPart part;
  part.set_digest(digest);
  for (const auto row : tx.Run(kLoadItems, sweep_name, digest)) {
    ReadMap(row[0], *part.mutable_items());
  }
  return part;
}

std::vector<std::string> LoosenPins(Transaction& tx, int64_t sweep_id, const Digests& found,
                                    Pins& pins) {
  const std::vector<std::string> conflicts = pins.Conflicts(found);
  if (conflicts.empty()) return {};
  tx.Run(kDropIdlePins, sweep_id, conflicts);
  pins = Pins(tx, sweep_id, found);
  return pins.Conflicts(found);
}

absl::Status Repin(Transaction& tx, int64_t sweep_id, const v1::LocalSurroundings& local) {
  const pqxx::result rows = tx.Run(kPinsOwner, sweep_id);
  const pqxx::row_ref sweep = rows.one_row_ref();
  const auto name = sweep["name"].as<std::string>();
  const auto refuse = [](std::string_view cause) {
    return absl::FailedPreconditionError(absl::StrCat(
        "new results would not belong beside those that the sweep has, since ", cause,
        ".\nSubmit its file again: that trains anew, or with --reuse keeps those results"));
  };
  if (sweep["has_unrecorded"].as<bool>()) {
    return refuse("nothing recorded which code and packages made them");
  }
  if (local.key().empty()) return absl::OkStatus();

  const Digests found = DigestsOf(local.surroundings());
  Pins pins(tx, sweep_id, found);
  SaveItems(tx, name, local.surroundings());
  const std::vector<std::string> conflicts = LoosenPins(tx, sweep_id, found, pins);
  const bool is_own = local.key() == sweep["local_key"].view();
  if (!conflicts.empty() && (sweep["reuse"].view() != "any" || !is_own)) {
    return refuse("this has changed: " +
                  JoinChanges(pins.Describe(tx, name, conflicts, found, /*is_older=*/false)));
  }
  pins.Extend(found);
  pins.Save(tx, sweep_id);
  tx.Run(kSetLocalKey, sweep_id, local.key());
  return absl::OkStatus();
}

std::vector<std::string> UnusedLocalKeys(Transaction& tx, const std::vector<std::string>& keys) {
  return tx.Column<std::string>(kUnusedKeys, keys);
}

}  // namespace fairsweep::store
