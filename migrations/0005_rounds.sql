-- Tuning in rounds. A tuned cell's runs are its rounds' trials and fresh seeds, in that order, each
-- with a config of its own. docs/reference/tuning.md has the rules.

-- NULL for a cell with nothing to tune.
ALTER TABLE cells ADD ranges jsonb, ADD halved boolean NOT NULL DEFAULT false;

-- An attempt that was stopped at a rung serves every trial whose rung is no further.
ALTER TABLE attempts
  ADD halted_at bigint,
  DROP CONSTRAINT attempts_state_known,
  ADD CONSTRAINT attempts_state_known CHECK (state IN (
    'running', 'succeeded', 'diverged', 'failed', 'lost', 'released', 'cancelled', 'halted'));

ALTER TABLE sweep_runs
  -- The step at which a trial is to halt. NULL: it goes to the end.
  ADD rung bigint,
  DROP CONSTRAINT sweep_runs_state_known,
  ADD CONSTRAINT sweep_runs_state_known CHECK (state IN (
    'queued', 'running', 'succeeded', 'diverged', 'failed', 'cancelled', 'halted', 'pruned'));

-- A row for each of a tuned sweep's rows in sweep_runs.
CREATE TABLE tuned_runs (
  sweep_id    bigint NOT NULL,
  cell_index  integer NOT NULL,
  seed_index  integer NOT NULL,
  phase       text NOT NULL,
  round       integer NOT NULL,
  trial       integer NOT NULL,
  -- The tuned values, as text.
  axes        jsonb NOT NULL,
  parameters  bigint NOT NULL,
  steps       bigint NOT NULL,
  -- Its keys replace those of the cell's.
  config      jsonb NOT NULL,
  -- The rung that it was last sent to or was pruned at, from 0, and its scores at those that it has
  -- been ranked at. They stay when a later attempt gives others.
  rung_number integer NOT NULL,
  scores      double precision[] NOT NULL,
  PRIMARY KEY (sweep_id, cell_index, seed_index),
  FOREIGN KEY (sweep_id, cell_index) REFERENCES cells ON DELETE CASCADE,
  CONSTRAINT tuned_runs_phase_known CHECK (phase IN ('tuning', 'confirming'))
);

-- The sweep's metric at the first report at or past each of a config's rungs, as far as there is
-- one. Under `result: best` it is the best point up to there.
CREATE FUNCTION scores_at_rungs(attempt bigint, rungs jsonb, takes_best boolean, maximizes boolean)
RETURNS double precision[] LANGUAGE plpgsql STABLE STRICT AS $$
DECLARE
  metric text COLLATE "C" := rungs ->> 'metric';
  scores double precision[] := '{}';
  rung bigint;
  report record;
BEGIN
  FOR rung IN SELECT jsonb_array_elements_text(rungs -> 'steps') LOOP
    SELECT step, value INTO report FROM metric_points
    WHERE attempt_id = attempt AND name = metric AND step >= rung ORDER BY step LIMIT 1;
    EXIT WHEN NOT FOUND OR report.step >= (rungs ->> 'before')::bigint;
    IF state_for(report.value) <> 'succeeded' THEN
      report.value := 1.7976931348623157e308;
    ELSIF takes_best THEN
      report.value := (
        SELECT CASE WHEN maximizes THEN max(value) ELSE min(value) END FROM metric_points
        WHERE attempt_id = attempt AND name = metric AND step <= report.step
          AND state_for(value) = 'succeeded');
    END IF;
    scores := scores || report.value;
  END LOOP;
  RETURN scores;
END $$;

-- The step of that report, for one rung. An imported trial has no curve, and its config says it.
CREATE FUNCTION step_at_rung(attempt bigint, config jsonb, rung integer)
RETURNS bigint LANGUAGE plpgsql STABLE STRICT AS $$
DECLARE
  metric text COLLATE "C" := config #>> '{rungs,metric}';
  planned bigint := config #> '{rungs,steps}' -> rung;
BEGIN
  IF planned IS NULL THEN RETURN (config -> 'reported' ->> rung)::bigint; END IF;
  RETURN (SELECT step FROM metric_points WHERE attempt_id = attempt AND name = metric
            AND step >= planned ORDER BY step LIMIT 1);
END $$;

-- ==== For people and dashboards ====

-- A pruned trial has its value at its rung.
CREATE OR REPLACE VIEW results AS
SELECT m.sweep_id, s.name AS sweep, m.cell_index, c.axes || coalesce(t.axes, '{}') AS axes, c.family,
       coalesce(t.parameters, c.parameters) AS parameters, m.seed_index, m.seed,
       r.hash AS run, m.state, s.metric,
       CASE WHEN m.state = 'pruned' THEN t.scores[t.rung_number + 1]
            WHEN s.takes_best THEN best.value ELSE v.value END AS value,
       v.step AS last_step, best.value AS best_value, best.step AS best_step,
       (SELECT true FROM attempts WHERE id = m.attempt_id AND replaces IS NOT NULL) IS NOT NULL
         AS replaced,
       v.final_step, t.phase, t.round, t.trial
FROM counted_runs m
JOIN sweeps s ON s.id = m.sweep_id
JOIN cells c ON (c.sweep_id, c.cell_index) = (m.sweep_id, m.cell_index)
JOIN runs r ON r.id = m.run_id
LEFT JOIN tuned_runs t
  ON (t.sweep_id, t.cell_index, t.seed_index) = (m.sweep_id, m.cell_index, m.seed_index)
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
       CASE WHEN m.state = 'pruned' THEN t.scores[t.rung_number + 1] ELSE (
         SELECT value FROM attempt_results WHERE (sweep_id, attempt_id) = (m.sweep_id, a.id))
       END AS value,
       t.phase, t.round, t.trial, t.axes AS tuned
FROM sweep_runs m
JOIN runs r ON r.id = m.run_id
LEFT JOIN tuned_runs t
  ON (t.sweep_id, t.cell_index, t.seed_index) = (m.sweep_id, m.cell_index, m.seed_index)
LEFT JOIN attempts a ON a.id = CASE m.state WHEN 'running' THEN r.live_attempt_id
                                            WHEN 'queued' THEN NULL ELSE m.attempt_id END
LEFT JOIN workers w ON w.id = a.worker_id;

ALTER TABLE reports ADD halted integer DEFAULT 0, ADD pruned integer DEFAULT 0;
ALTER TABLE report_verdicts ADD rounds integer;

CREATE TABLE report_rounds (
  sweep_id    bigint NOT NULL REFERENCES reports ON DELETE CASCADE,
  cell_index  integer NOT NULL,
  round       integer NOT NULL,
  state       text NOT NULL,
  trials      integer NOT NULL,
  pruned      integer NOT NULL,
  pick        jsonb,
  trial_value double precision,
  score       double precision,
  PRIMARY KEY (sweep_id, cell_index, round)
);

CREATE OR REPLACE VIEW monitoring.sweeps AS
SELECT s.id AS sweep_id, s.name, s.metric,
       CASE s.spec #>> '{judging,goal}' WHEN 'GOAL_MAXIMIZE' THEN 'maximize' ELSE 'minimize' END
         AS goal,
       s.priority, s.imported, s.created_at, r.state, r.total, r.queued, r.running, r.succeeded,
       r.diverged, r.failed, r.cancelled, r.progress, r.time_left, r.updated_at, r.halted, r.pruned
FROM sweeps s JOIN reports r ON r.sweep_id = s.id;

CREATE OR REPLACE VIEW monitoring.verdicts AS SELECT * FROM report_verdicts;

CREATE VIEW monitoring.rounds AS SELECT * FROM report_rounds;
