#include "server/store/measurements.h"

#include <map>
#include <string_view>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/rpc/protocol.h"
#include "server/store/transaction.h"

namespace fairsweep::store {
namespace {

constexpr Query kAppendPoints{"append_metric_points", R"sql(
  WITH stored AS (
    INSERT INTO metric_points (attempt_id, name, step, value)
    SELECT ($1::bigint[])[curve], ($2::text[])[curve], step, value
    FROM unnest($5::integer[], $6::bigint[], $7::double precision[]) point(curve, step, value)
    ON CONFLICT (attempt_id, name, step) DO UPDATE SET value = excluded.value
  )
  INSERT INTO latest_metrics AS old (attempt_id, name, step, value)
  SELECT * FROM unnest($1::bigint[], $2::text[], $3::bigint[], $4::double precision[])
  ON CONFLICT (attempt_id, name) DO UPDATE SET step = excluded.step, value = excluded.value
  WHERE excluded.step >= old.step)sql"};

constexpr Query kNoteInherited{"note_inherited_points", R"sql(
  INSERT INTO latest_metrics (attempt_id, name, step, value)
  SELECT DISTINCT ON (name) attempt_id, name, step, value FROM metric_points WHERE attempt_id = $1
  ORDER BY name DESC, step DESC)sql"};

constexpr Query kAppendLines{"append_log_lines", R"sql(
  INSERT INTO log_lines (attempt_id, number, text)
  SELECT * FROM unnest($1::bigint[], $2::bigint[], $3::text[]) ON CONFLICT DO NOTHING)sql"};

constexpr Query kNoteUsage{"note_usage", R"sql(
  UPDATE runs SET live_points = points, live_log_bytes = bytes
  FROM unnest($1::bigint[], $2::bigint[], $3::bigint[]) used(run_id, points, bytes)
  WHERE id = used.run_id)sql"};

constexpr Query kCountNames{"count_metric_names",
                            "SELECT count(*) FROM latest_metrics WHERE attempt_id = $1"};

constexpr Query kListPoints{"list_metric_points", R"sql(
  SELECT name, step, value FROM metric_points
  WHERE attempt_id = $1 AND (name, step) >= ($3, $4)
    AND (cardinality($2::text[]) = 0 OR name = ANY($2))
  ORDER BY name, step LIMIT $5)sql"};

constexpr Query kListLines{"list_log_lines", R"sql(
  SELECT number, text FROM log_lines WHERE attempt_id = $1 AND number >= CASE WHEN $2::bigint >= 0 THEN $2
    ELSE (SELECT max(number) FROM log_lines WHERE attempt_id = $1) + $2 + 1 END
  ORDER BY number LIMIT $3)sql"};

// It hops along the index, from each point to the first that is a stride further.
constexpr Query kSamplePoints{"sample_metric_points", R"sql(
  SELECT position, point.step, point.value
  FROM unnest($1::text[], $2::integer[], $3::text[], $4::bigint[], $5::bigint[])
       WITH ORDINALITY w(run, attempt, metric, low, high, position)
  CROSS JOIN LATERAL (
    SELECT a.id FROM runs r JOIN attempts a ON (a.run_id, a.number) = (r.id, w.attempt)
    WHERE r.hash = w.run COLLATE "C" LIMIT 1) a
  CROSS JOIN LATERAL (
    SELECT min(step), max(step) FROM metric_points
    WHERE attempt_id = a.id AND name = w.metric COLLATE "C" AND step BETWEEN w.low AND w.high
    OFFSET 0) ends(first, last)
  CROSS JOIN LATERAL (
    WITH RECURSIVE hops(step, value) AS (
      SELECT step, value FROM metric_points
      WHERE attempt_id = a.id AND name = w.metric COLLATE "C" AND step = ends.first
      UNION ALL
      SELECT next.* FROM hops, LATERAL (
        SELECT step, value FROM metric_points
        WHERE attempt_id = a.id AND name = w.metric COLLATE "C"
          AND step >= hops.step + least((ends.last - ends.first - 1) / ($6 - 1) + 1,
                                        ends.last - hops.step)
        ORDER BY step LIMIT 1) next
      WHERE hops.step < ends.last)
    SELECT * FROM hops) point
  ORDER BY position, point.step)sql"};

void AppendPoints(Transaction& tx, std::span<const LiveReport> reports) {
  // A statement may write each row once, so of two points at one step only the later is sent.
  std::map<std::pair<int64_t, std::string_view>, std::map<int64_t, double>> curves;
  for (const LiveReport& live : reports) {
    for (const v1::MetricPoint& point : live.report->points()) {
      curves[{live.report->attempt_id(), point.name()}][point.step()] = point.value();
    }
  }
  if (curves.empty()) return;
  std::vector<int64_t> attempts;
  std::vector<std::string> names;
  std::vector<int64_t> last_steps;
  std::vector<double> last_values;
  std::vector<int> curve_numbers;
  std::vector<int64_t> steps;
  std::vector<double> values;
  for (const auto& [key, points] : curves) {
    attempts.push_back(key.first);
    names.emplace_back(key.second);
    last_steps.push_back(points.rbegin()->first);
    last_values.push_back(points.rbegin()->second);
    for (const auto& [step, value] : points) {
      curve_numbers.push_back(static_cast<int>(attempts.size()));
      steps.push_back(step);
      values.push_back(value);
    }
  }
  tx.Run(kAppendPoints, attempts, names, last_steps, last_values, curve_numbers, steps, values);
}

// A worker keeps well within these. A repeated report counts twice, so they leave room.
void AppendLines(Transaction& tx, std::span<LiveReport> reports) {
  constexpr int64_t kHighestLine = kMaxLogLines + kMaxClosingLines;
  constexpr int64_t kMostBytes = 3 * int64_t{kMaxLogBytes};
  std::vector<int64_t> attempts;
  std::vector<int64_t> numbers;
  std::vector<std::string> texts;
  for (LiveReport& live : reports) {
    for (const v1::LogLine& line : live.report->lines()) {
      live.log_bytes += std::ssize(line.text());
      if (line.number() < 1 || line.number() > kHighestLine || live.log_bytes > kMostBytes) {
        continue;
      }
      attempts.push_back(live.report->attempt_id());
      numbers.push_back(line.number());
      texts.push_back(line.text());
    }
  }
  if (!attempts.empty()) tx.Run(kAppendLines, attempts, numbers, texts);
}

absl::Status OverLimit(int64_t limit, std::string_view what) {
  return absl::InvalidArgumentError(
      absl::StrCat("the run went over the limit of ", limit, " metric ", what, " in an attempt"));
}

}  // namespace

absl::Status AppendMeasurements(Transaction& tx, std::span<const LiveReport> reports) {
  std::vector<LiveReport> after(reports.begin(), reports.end());
  AppendPoints(tx, after);
  AppendLines(tx, after);
  std::vector<int64_t> runs;
  std::vector<int64_t> points;
  std::vector<int64_t> bytes;
  for (LiveReport& live : after) {
    live.points += live.report->points_size();
    if (live.points > kMaxMetricPoints + kMaxMetricPoints / 10) {
      return OverLimit(kMaxMetricPoints, "points");
    }
    if (std::cmp_greater(live.points, kMaxMetricNames) && !live.report->points().empty() &&
        tx.Value<size_t>(kCountNames, live.report->attempt_id()) > kMaxMetricNames) {
      return OverLimit(kMaxMetricNames, "names");
    }
    if (live.report->has_ending()) continue;
    runs.push_back(live.run_id);
    points.push_back(live.points);
    bytes.push_back(live.log_bytes);
  }
  if (!runs.empty()) tx.Run(kNoteUsage, runs, points, bytes);
  return absl::OkStatus();
}

void NoteInheritedPoints(Transaction& tx, int64_t attempt_id) {
  tx.Run(kNoteInherited, attempt_id);
}

std::vector<v1::MetricPoint> ListMetricPoints(Transaction& tx, int64_t attempt_id,
                                              const std::vector<std::string>& names,
                                              const std::string& from_name, int64_t from_step,
                                              int limit) {
  std::vector<v1::MetricPoint> points;
  for (const auto row : tx.Run(kListPoints, attempt_id, names, from_name, from_step, limit)) {
    v1::MetricPoint& point = points.emplace_back();
    point.set_name(row[0].view());
    point.set_step(row[1].as<int64_t>());
    point.set_value(row[2].as<double>());
  }
  return points;
}

std::vector<v1::Sample> SamplePoints(Transaction& tx, std::span<const v1::MetricWindow> windows,
                                     int max_points) {
  std::vector<v1::Sample> samples;
  if (windows.empty()) return samples;
  std::vector<std::string> runs;
  std::vector<int> attempts;
  std::vector<std::string> metrics;
  std::vector<int64_t> lows;
  std::vector<int64_t> highs;
  for (const v1::MetricWindow& window : windows) {
    samples.emplace_back().set_metric(window.metric());
    runs.push_back(window.run());
    attempts.push_back(window.attempt());
    metrics.push_back(window.metric());
    lows.push_back(std::max<int64_t>(window.from_step(), 0));
    highs.push_back(window.has_to_step() ? window.to_step() : std::numeric_limits<int64_t>::max());
  }
  for (const auto row : tx.Run(kSamplePoints, runs, attempts, metrics, lows, highs, max_points)) {
    v1::Sample& sample = samples.at(row[0].as<size_t>() - 1);
    sample.add_steps(row[1].as<int64_t>());
    sample.add_values(row[2].as<double>());
  }
  return samples;
}

std::vector<v1::LogLine> ListLogLines(Transaction& tx, int64_t attempt_id, int64_t from_number,
                                      int limit) {
  std::vector<v1::LogLine> lines;
  for (const auto row : tx.Run(kListLines, attempt_id, from_number, limit)) {
    v1::LogLine& line = lines.emplace_back();
    line.set_number(row[0].as<int64_t>());
    line.set_text(row[1].view());
  }
  return lines;
}

}  // namespace fairsweep::store
