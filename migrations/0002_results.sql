-- Each sweep reads a shared run by its own metric, at its own point, and a run's first result counts.

ALTER TABLE sweeps
  ADD maximizes boolean
    GENERATED ALWAYS AS (spec @> '{"judging": {"goal": "GOAL_MAXIMIZE"}}') STORED,
  ADD takes_best boolean
    GENERATED ALWAYS AS (spec @> '{"judging": {"result": "RESULT_POINT_BEST"}}') STORED;

-- By metric, for an imported cell that has no runs.
ALTER TABLE cells ADD summaries jsonb;

ALTER TABLE attempts
  -- By metric, the lines whose last values could not be read. Those have no row in latest_metrics.
  ADD unread jsonb,
  -- The run's first result, as an OtherResult, if this attempt was let take its place.
  ADD replaces jsonb;
CREATE INDEX attempts_replacing ON attempts (id) WHERE replaces IS NOT NULL;

-- Whether the rerun that is queued or running may take the place of a result.
ALTER TABLE sweep_runs ADD replacing boolean NOT NULL DEFAULT false;

-- The best point for either goal, and the highest step of any of the attempt's metrics. Set as
-- the attempt succeeds.
ALTER TABLE latest_metrics
  ADD lowest double precision, ADD lowest_step bigint,
  ADD highest double precision, ADD highest_step bigint, ADD final_step bigint;

-- What a success comes to, given the last value of a sweep's metric. IsOrdinary has the same bound.
CREATE FUNCTION state_for(value double precision) RETURNS text LANGUAGE sql IMMUTABLE AS $$
  SELECT CASE WHEN value IS NULL THEN 'failed' WHEN abs(value) < 1e30 THEN 'succeeded'
              ELSE 'diverged' END $$;

CREATE FUNCTION note_extremes(attempt_ids bigint[]) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  UPDATE latest_metrics v
  SET (lowest, lowest_step) = (
        SELECT value, step FROM metric_points p
        WHERE (p.attempt_id, p.name) = (v.attempt_id, v.name) AND state_for(value) = 'succeeded'
        ORDER BY value, step LIMIT 1),
      (highest, highest_step) = (
        SELECT value, step FROM metric_points p
        WHERE (p.attempt_id, p.name) = (v.attempt_id, v.name) AND state_for(value) = 'succeeded'
        ORDER BY value DESC, step LIMIT 1),
      final_step = ends.step
  FROM (SELECT attempt_id, max(step) FROM latest_metrics WHERE attempt_id = ANY(attempt_ids)
        GROUP BY attempt_id) ends(attempt_id, step)
  WHERE v.attempt_id = ANY(attempt_ids) AND v.attempt_id = ends.attempt_id;
END $$;

-- The next two pair every sweep with every attempt, so a query names one of each.

-- An attempt as a sweep judges it. One that is running is taken to succeed as it stands.
CREATE VIEW attempt_results AS
SELECT s.id AS sweep_id, a.id AS attempt_id, judged.state, judged.value, v.step AS last_step,
       best.value AS best_value, best.step AS best_step, a.replaces,
       coalesce(a.unread ? s.metric, false) AS is_unread,
       CASE WHEN a.state NOT IN ('running', 'succeeded') OR judged.state = 'succeeded' THEN a.error
            WHEN a.unread ? s.metric THEN
              format('the last value of %s could not be read: %s', s.metric, a.unread ->> s.metric)
            WHEN v.value IS NULL THEN 'the run ended without reporting ' || s.metric
            WHEN v.finite THEN format('%s is %s', s.metric, v.value)
            ELSE s.metric || ' is not finite' END AS error,
       jsonb_strip_nulls(jsonb_build_object('attempt', a.number, 'metric', s.metric,
         'state', 'RUN_STATE_' || upper(judged.state), 'value', judged.value)) AS other_result
FROM sweeps s CROSS JOIN attempts a
LEFT JOIN latest_metrics v ON v.attempt_id = a.id AND v.name = s.metric COLLATE "C"
CROSS JOIN LATERAL (
  SELECT CASE WHEN s.maximizes THEN v.highest ELSE v.lowest END,
         CASE WHEN s.maximizes THEN v.highest_step ELSE v.lowest_step END) best(value, step)
CROSS JOIN LATERAL (
  SELECT CASE WHEN a.state IN ('running', 'succeeded') THEN state_for(v.value)
              WHEN a.state = 'lost' THEN 'failed' ELSE a.state END,
         CASE WHEN a.state = 'succeeded' AND state_for(v.value) = 'succeeded' THEN
           CASE WHEN s.takes_best THEN best.value ELSE v.value END END) judged(state, value);

-- An attempt's metrics as a sweep reads them. Under `result: best` that is at the best step of the
-- sweep's metric, and NULL for one that has points at other steps only. One that was reported once,
-- or that describes the whole run, is taken as it is.
CREATE VIEW attempt_metrics AS
SELECT s.id AS sweep_id, v.attempt_id, v.name, v.step,
       CASE WHEN NOT s.takes_best OR v.name IN ('train_seconds', 'tokens_per_second') THEN v.value
       ELSE (
         SELECT CASE WHEN best.step IS NULL OR NOT EXISTS (
                  SELECT FROM metric_points p
                  WHERE (p.attempt_id, p.name) = (v.attempt_id, v.name) AND p.step <> v.step)
                THEN v.value ELSE (
                  SELECT value FROM metric_points p
                  WHERE (p.attempt_id, p.name, p.step) = (v.attempt_id, v.name, best.step)) END
         FROM (SELECT (SELECT best_step FROM attempt_results
                       WHERE (sweep_id, attempt_id) = (s.id, v.attempt_id)) OFFSET 0) best(step))
       END AS value
FROM sweeps s CROSS JOIN latest_metrics v;

-- A sweep's runs, each in the state that counts: a result stands while its run is trained again.
CREATE VIEW counted_runs AS
SELECT sweep_id, cell_index, seed_index, seed, run_id, attempt_id,
       CASE WHEN state IN ('queued', 'running') AND attempt_id IS NOT NULL AND NOT replacing
       THEN coalesce((SELECT state FROM attempt_results
                      WHERE (sweep_id, attempt_id) = (m.sweep_id, m.attempt_id)
                        AND state IN ('succeeded', 'diverged')), state)
       ELSE state END AS state
FROM sweep_runs m;

-- It repeats attempt_results, whose lookups would double the time that a large report takes.
CREATE OR REPLACE VIEW results AS
SELECT m.sweep_id, s.name AS sweep, m.cell_index, c.axes, c.family, c.parameters, m.seed_index,
       m.seed, r.hash AS run, m.state, s.metric,
       CASE WHEN s.takes_best THEN best.value ELSE v.value END AS value,
       v.step AS last_step, best.value AS best_value, best.step AS best_step,
       (SELECT true FROM attempts WHERE id = m.attempt_id AND replaces IS NOT NULL) IS NOT NULL
         AS replaced, v.final_step
FROM counted_runs m
JOIN sweeps s ON s.id = m.sweep_id
JOIN cells c ON (c.sweep_id, c.cell_index) = (m.sweep_id, m.cell_index)
JOIN runs r ON r.id = m.run_id
LEFT JOIN latest_metrics v
  ON v.attempt_id = m.attempt_id AND v.name = s.metric COLLATE "C" AND v.finite
  AND m.state = 'succeeded'
CROSS JOIN LATERAL (
  SELECT CASE WHEN s.maximizes THEN v.highest ELSE v.lowest END,
         CASE WHEN s.maximizes THEN v.highest_step ELSE v.lowest_step END) best(value, step);

CREATE OR REPLACE VIEW monitoring.runs AS
SELECT m.sweep_id, m.cell_index, m.seed_index, m.seed, r.hash AS run, m.state, r.attempt_count,
       a.id AS attempt_id, w.name AS worker, a.started_at, a.ended_at,
       CASE WHEN a.state = 'succeeded' AND m.state <> 'succeeded' THEN (
         SELECT error FROM attempt_results WHERE (sweep_id, attempt_id) = (m.sweep_id, a.id))
       ELSE a.error END AS error,
       (SELECT value FROM attempt_results WHERE (sweep_id, attempt_id) = (m.sweep_id, a.id)) AS value
FROM sweep_runs m
JOIN runs r ON r.id = m.run_id
LEFT JOIN attempts a ON a.id = CASE m.state WHEN 'running' THEN r.live_attempt_id
                                            WHEN 'queued' THEN NULL ELSE m.attempt_id END
LEFT JOIN workers w ON w.id = a.worker_id;

-- ==== What is stored already ====

SELECT note_extremes(ARRAY[id]) FROM attempts WHERE state = 'succeeded';

UPDATE sweep_runs m
SET state = (SELECT state FROM attempt_results
             WHERE (sweep_id, attempt_id) = (m.sweep_id, m.attempt_id))
WHERE state = 'succeeded' AND NOT EXISTS (
  SELECT FROM latest_metrics v JOIN sweeps s ON v.name = s.metric COLLATE "C"
  WHERE (s.id, v.attempt_id) = (m.sweep_id, m.attempt_id) AND state_for(v.value) = 'succeeded');

-- A rerun used to take a result's place unasked. Those results stay, and are disclosed.
UPDATE attempts a SET replaces = (
  SELECT result.other_result
  FROM sweep_runs m JOIN sweeps s ON s.id = m.sweep_id
  JOIN attempts earlier ON earlier.run_id = a.run_id AND earlier.number < a.number
  JOIN attempt_results result ON (result.sweep_id, result.attempt_id) = (s.id, earlier.id)
  WHERE (m.run_id, m.attempt_id) = (a.run_id, a.id) AND s.device IN ('any', earlier.trained_on)
    AND result.state IN ('succeeded', 'diverged')
  ORDER BY earlier.number LIMIT 1)
WHERE a.number > 1 AND a.state IN ('succeeded', 'diverged');

UPDATE reports SET due_at = now(), judged = false;
