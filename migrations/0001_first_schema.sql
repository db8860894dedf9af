-- The first schema. docs/architecture.md explains the model and its locking.

-- ==== Blobs ====

-- A blob's chunks arrive in transactions of their own, so that a slow upload holds no connection.
-- It can be found by its hash only once it is complete.
CREATE TABLE blobs (
  id           bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  sha256       text COLLATE "C" NOT NULL,
  size_bytes   bigint NOT NULL,
  complete     boolean NOT NULL DEFAULT false,
  -- A shared blob stands for a checkpoint's file or weights in the shared folder. It is referred to
  -- and collected like any other, but has no chunks.
  shared       boolean NOT NULL DEFAULT false,
  -- Set whenever the blob may have no reference, and cleared when collection finds one. So
  -- collection looks at what changed, not at every blob.
  unused_since timestamptz DEFAULT now(),
  CONSTRAINT blobs_shared_have_no_content CHECK (NOT (shared AND complete))
);
CREATE UNIQUE INDEX blobs_by_hash ON blobs (sha256) WHERE complete;
CREATE UNIQUE INDEX blobs_shared_by_hash ON blobs (sha256) WHERE shared;
CREATE INDEX blobs_maybe_unused ON blobs (unused_since) WHERE unused_since IS NOT NULL;

-- Every table with a blob_id has this as a trigger, and is in the view blob_references.
CREATE FUNCTION release_blob() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  UPDATE blobs SET unused_since = now() WHERE id = OLD.blob_id;
  RETURN NULL;
END $$;

CREATE TABLE blob_chunks (
  blob_id bigint NOT NULL REFERENCES blobs ON DELETE CASCADE,
  number  integer NOT NULL,
  data    bytea NOT NULL,
  PRIMARY KEY (blob_id, number)
);
ALTER TABLE blob_chunks ALTER data SET STORAGE EXTERNAL;

-- ==== Sweeps ====

CREATE TABLE sweeps (
  id                  bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  name                text NOT NULL,
  spec                jsonb NOT NULL,  -- A SweepSpec in protobuf's JSON form.
  metric              text NOT NULL,
  cell_count          integer NOT NULL DEFAULT 0,
  run_count           integer NOT NULL DEFAULT 0,  -- Cells may have different numbers of seeds.
  look_count          integer NOT NULL,
  priority            integer NOT NULL,
  device              text NOT NULL,
  timeout             interval,
  has_commands        boolean NOT NULL,
  needs_shared_folder boolean NOT NULL,
  imported            boolean NOT NULL DEFAULT false,
  paused              boolean NOT NULL DEFAULT false,
  -- Set while a server has yet to find that the results call for no more rates or seeds.
  steering            boolean NOT NULL DEFAULT false,
  created_at          timestamptz NOT NULL DEFAULT now(),
  CONSTRAINT sweeps_device_known CHECK (device IN ('any', 'cpu', 'cuda'))
);
CREATE INDEX sweeps_by_name ON sweeps (name, id);
CREATE INDEX sweeps_steering ON sweeps (id) WHERE steering;

CREATE TABLE sweep_blobs (
  sweep_id bigint NOT NULL REFERENCES sweeps ON DELETE CASCADE,
  blob_id  bigint NOT NULL REFERENCES blobs,
  PRIMARY KEY (sweep_id, blob_id)
);
CREATE INDEX sweep_blobs_by_blob ON sweep_blobs (blob_id);
CREATE TRIGGER release AFTER DELETE ON sweep_blobs FOR EACH ROW EXECUTE FUNCTION release_blob();

CREATE TABLE cells (
  sweep_id                  bigint NOT NULL REFERENCES sweeps ON DELETE CASCADE,
  cell_index                integer NOT NULL,
  axes                      jsonb NOT NULL,
  family                    text NOT NULL,
  parameters                bigint NOT NULL,
  full_precision_parameters bigint NOT NULL,
  embedding_parameters      bigint NOT NULL,
  frozen_parameters         bigint NOT NULL,
  steps                     bigint NOT NULL,
  options                   jsonb NOT NULL,
  solved                    jsonb NOT NULL,
  config                    jsonb NOT NULL,  -- The run as the trainer reads it, less the seed.
  PRIMARY KEY (sweep_id, cell_index)
);

-- ==== Workers ====

-- One row for each session of a worker daemon.
CREATE TABLE workers (
  id                bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  session           text COLLATE "C" NOT NULL UNIQUE,
  name              text NOT NULL,
  version           text NOT NULL,
  numerics_version  integer NOT NULL,
  device_kind       text NOT NULL,
  slot_names        text[] NOT NULL,
  allows_commands   boolean NOT NULL,
  has_shared_folder boolean NOT NULL,
  started_at        timestamptz NOT NULL DEFAULT now(),
  last_seen_at      timestamptz NOT NULL DEFAULT now(),
  lease             interval NOT NULL,
  stopped_at        timestamptz,
  -- Quick failures in a row, and the latest of them.
  quick_failures    integer NOT NULL DEFAULT 0,
  failed_at         timestamptz,
  error             text NOT NULL DEFAULT ''
) WITH (fillfactor = 50);
CREATE INDEX workers_open ON workers (id) WHERE stopped_at IS NULL;

CREATE VIEW online_workers AS
SELECT id, device_kind, slot_names, allows_commands, has_shared_folder, quick_failures
FROM workers WHERE stopped_at IS NULL AND last_seen_at + lease > now();

-- ==== Runs and attempts ====

-- A run's row is also the lock for its attempts' states and for its rows in sweep_runs.
CREATE TABLE runs (
  id                    bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  hash                  text COLLATE "C" NOT NULL UNIQUE,
  numerics_version      integer NOT NULL,
  attempt_count         integer NOT NULL DEFAULT 0,
  -- The one attempt that may still write.
  live_attempt_id       bigint,
  -- Setbacks since the run was last asked for, and the worker of the latest failure.
  failures              integer NOT NULL DEFAULT 0,
  lost_leases           integer NOT NULL DEFAULT 0,
  failed_worker_id      bigint,
  -- Where the next attempt starts. A run keeps its checkpoint only while some sweep waits for it.
  checkpoint_step       bigint,
  checkpoint_attempt_id bigint,
  checkpoint_is_shared  boolean NOT NULL DEFAULT false,
  -- The hash of a split run's stage one, and its last step.
  stage_one             text COLLATE "C",
  stage_one_steps       bigint,
  CONSTRAINT runs_stage_one_is_whole CHECK ((stage_one IS NULL) = (stage_one_steps IS NULL))
) WITH (fillfactor = 80);
CREATE INDEX runs_by_stage_one ON runs (stage_one) WHERE stage_one IS NOT NULL;

CREATE TABLE checkpoint_files (
  run_id  bigint NOT NULL REFERENCES runs ON DELETE CASCADE,
  path    text COLLATE "C" NOT NULL,
  blob_id bigint NOT NULL REFERENCES blobs,
  PRIMARY KEY (run_id, path)
);
CREATE INDEX checkpoint_files_by_blob ON checkpoint_files (blob_id);
CREATE TRIGGER release AFTER DELETE ON checkpoint_files FOR EACH ROW EXECUTE FUNCTION release_blob();

CREATE TABLE attempts (
  id               bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  run_id           bigint NOT NULL REFERENCES runs ON DELETE CASCADE,
  number           integer NOT NULL,
  worker_id        bigint REFERENCES workers,  -- An imported result has none.
  slot             integer NOT NULL,
  claim            text NOT NULL,  -- The request that started it, so that a repeat finds it.
  device_kind      text NOT NULL,
  device_name      text NOT NULL,
  -- device_kind, or 'mixed' if it resumed from work done on another kind.
  trained_on       text NOT NULL,
  resumed_at_step  bigint,
  state            text NOT NULL DEFAULT 'running',
  error            text NOT NULL DEFAULT '',
  started_at       timestamptz NOT NULL DEFAULT now(),
  lease_expires_at timestamptz NOT NULL,
  ended_at         timestamptz,
  UNIQUE (run_id, number),
  CONSTRAINT attempts_state_known CHECK (
    state IN ('running', 'succeeded', 'diverged', 'failed', 'lost', 'released', 'cancelled')),
  CONSTRAINT attempts_end_when_not_running CHECK ((state = 'running') = (ended_at IS NULL))
);
CREATE INDEX attempts_running ON attempts (worker_id) WHERE state = 'running';

CREATE TABLE weights (
  attempt_id bigint PRIMARY KEY REFERENCES attempts ON DELETE CASCADE,
  blob_id    bigint NOT NULL REFERENCES blobs
);
CREATE INDEX weights_by_blob ON weights (blob_id);
CREATE TRIGGER release AFTER DELETE ON weights FOR EACH ROW EXECUTE FUNCTION release_blob();

-- Joins a sweep to a run, and pins the attempt that counts for that sweep. While a rerun is queued
-- or running the old pin stays, so that cancelling it loses nothing.
CREATE TABLE sweep_runs (
  sweep_id        bigint NOT NULL,
  cell_index      integer NOT NULL,
  seed_index      integer NOT NULL,
  seed            bigint NOT NULL,
  run_id          bigint NOT NULL REFERENCES runs,
  state           text NOT NULL,
  attempt_id      bigint,
  -- Set for the runs of built-in families in a sweep that has commands too.
  beside_commands boolean NOT NULL DEFAULT false,
  PRIMARY KEY (sweep_id, cell_index, seed_index),
  FOREIGN KEY (sweep_id, cell_index) REFERENCES cells ON DELETE CASCADE,
  CONSTRAINT sweep_runs_state_known CHECK (
    state IN ('queued', 'running', 'succeeded', 'diverged', 'failed', 'cancelled')),
  CONSTRAINT sweep_runs_ended_are_pinned CHECK (
    state NOT IN ('succeeded', 'diverged', 'failed') OR attempt_id IS NOT NULL)
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 10000);
CREATE INDEX sweep_runs_by_run ON sweep_runs (run_id);
-- Both the queue, in the order of claims, and the way to count a sweep's runs. It leaves out the
-- successes, so history does not slow either down.
CREATE INDEX sweep_runs_by_state ON sweep_runs (state, sweep_id, seed_index, cell_index)
  WHERE state <> 'succeeded';
-- The queue of a sweep with commands as a worker that allows none sees it, which thus need not step
-- over them. Other sweeps have no entry here. A query that repeats the `|| ''` can use this index
-- and not sweep_runs_by_state.
CREATE INDEX sweep_runs_beside_commands ON sweep_runs (sweep_id, seed_index, cell_index)
  WHERE beside_commands AND state || '' = 'queued';

-- ==== Measurements ====

-- An attempt that resumes starts with a copy of the points up to its checkpoint, so each attempt's
-- curves are whole, and what the lost attempt did after that stays with it.
CREATE TABLE metric_points (
  attempt_id bigint NOT NULL,
  name       text COLLATE "C" NOT NULL,
  step       bigint NOT NULL,
  value      double precision NOT NULL,
  PRIMARY KEY (attempt_id, name, step)
);

-- Each metric at its highest step: the result, once the attempt has ended.
CREATE TABLE latest_metrics (
  attempt_id bigint NOT NULL,
  name       text COLLATE "C" NOT NULL,
  step       bigint NOT NULL,
  value      double precision NOT NULL,
  -- NaN sorts above every number here, so filter on this before ranking.
  finite     boolean GENERATED ALWAYS AS (abs(value) < 'Infinity') STORED,
  PRIMARY KEY (attempt_id, name)
) WITH (fillfactor = 80);

-- In place of foreign keys, whose check costs more than storing the point. Points are written only
-- for a live attempt, under its run's lock, so none can be left without one.
CREATE FUNCTION delete_metrics() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  DELETE FROM metric_points WHERE attempt_id = OLD.id;
  DELETE FROM latest_metrics WHERE attempt_id = OLD.id;
  RETURN NULL;
END $$;
CREATE TRIGGER delete_metrics AFTER DELETE ON attempts FOR EACH ROW EXECUTE FUNCTION delete_metrics();

CREATE TABLE log_lines (
  attempt_id bigint NOT NULL REFERENCES attempts ON DELETE CASCADE,
  number     bigint NOT NULL,
  text       text NOT NULL,
  PRIMARY KEY (attempt_id, number)
);

-- For people: a row for each seed of each cell. `value` is the judged metric, for successes only.
CREATE VIEW results AS
SELECT m.sweep_id, s.name AS sweep, m.cell_index, c.axes, c.family, c.parameters, m.seed_index,
       m.seed, r.hash AS run, m.state, s.metric, v.value
FROM sweep_runs m
JOIN sweeps s ON s.id = m.sweep_id
JOIN cells c ON (c.sweep_id, c.cell_index) = (m.sweep_id, m.cell_index)
JOIN runs r ON r.id = m.run_id
LEFT JOIN latest_metrics v
  ON v.attempt_id = m.attempt_id AND v.name = s.metric COLLATE "C" AND v.finite
  AND m.state = 'succeeded';

-- ==== Stage ones ====

-- Stage one of a split schedule is trained once for all the runs that differ only after it.
-- A cache: any row may be deleted at any time. It has its own copy of the curves, as three parallel
-- arrays, so that it outlives the sweep whose attempt made it.
CREATE TABLE stage_ones (
  id           bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  hash         text COLLATE "C" NOT NULL,
  device_kind  text NOT NULL,
  is_shared    boolean NOT NULL,
  point_names  text[] NOT NULL,
  point_steps  bigint[] NOT NULL,
  point_values double precision[] NOT NULL,
  UNIQUE (hash, device_kind)
);

CREATE TABLE stage_one_files (
  stage_one_id bigint NOT NULL REFERENCES stage_ones ON DELETE CASCADE,
  path         text COLLATE "C" NOT NULL,
  blob_id      bigint NOT NULL REFERENCES blobs,
  PRIMARY KEY (stage_one_id, path)
);
CREATE INDEX stage_one_files_by_blob ON stage_one_files (blob_id);
CREATE TRIGGER release AFTER DELETE ON stage_one_files FOR EACH ROW EXECUTE FUNCTION release_blob();

-- Those that are not cached, and that an attempt in progress is expected to deliver.
CREATE VIEW stage_ones_under_way AS
SELECT r.stage_one AS hash, a.device_kind
FROM runs r JOIN attempts a ON a.id = r.live_attempt_id
WHERE a.trained_on = a.device_kind
  AND coalesce(r.checkpoint_step, a.resumed_at_step, 0) < r.stage_one_steps
  AND NOT EXISTS (SELECT FROM stage_ones WHERE (hash, device_kind) = (r.stage_one, a.device_kind));

-- ==== What is in use ====

CREATE VIEW blob_references AS
SELECT blob_id FROM sweep_blobs
UNION ALL SELECT blob_id FROM checkpoint_files
UNION ALL SELECT blob_id FROM weights
UNION ALL SELECT blob_id FROM stage_one_files;

-- ==== Requests and tokens ====

-- The replies to recent mutations, by request_id.
CREATE TABLE requests (
  id          text COLLATE "C" PRIMARY KEY,
  fingerprint text NOT NULL,
  response    jsonb,
  created_at  timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX requests_by_age ON requests (created_at);

CREATE TABLE tokens (
  id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  name       text NOT NULL,
  role       text NOT NULL,
  sha256     text COLLATE "C" NOT NULL UNIQUE,
  created_at timestamptz NOT NULL DEFAULT now(),
  revoked_at timestamptz,
  CONSTRAINT tokens_role_known CHECK (role IN ('read', 'submit', 'worker'))
);
CREATE UNIQUE INDEX tokens_valid_by_name ON tokens (name) WHERE revoked_at IS NULL;

-- ==== Stored reports ====

-- Copies of what GetReport and WatchSweep work out, for readers that have only SQL. No RPC reads
-- them, so a migration may have them all made again by setting due_at and clearing judged.
CREATE TABLE reports (
  sweep_id   bigint PRIMARY KEY REFERENCES sweeps ON DELETE CASCADE,
  -- When a server should next look. NULL once the sweep has ended and that is stored.
  due_at     timestamptz DEFAULT now(),
  -- Rises as a server takes a turn and as the sweep is changed. Only the latest turn may store.
  revision   bigint NOT NULL DEFAULT 0,
  -- Turns in a row that stored nothing.
  tries      integer NOT NULL DEFAULT 0,
  -- Whether the rows of the next three tables hold for as long as the counts below do.
  judged     boolean NOT NULL DEFAULT false,
  -- The rest is NULL until the first turn has ended.
  state      text,
  total      integer,
  queued     integer,
  running    integer,
  succeeded  integer,
  diverged   integer,
  failed     integer,
  cancelled  integer,
  progress   double precision,
  time_left  interval,
  updated_at timestamptz
);
CREATE INDEX reports_due ON reports (due_at) WHERE due_at IS NOT NULL;

CREATE TABLE report_cells (
  sweep_id      bigint NOT NULL REFERENCES reports ON DELETE CASCADE,
  cell_index    integer NOT NULL,
  label         text NOT NULL,
  total         integer NOT NULL,
  running       integer NOT NULL,
  succeeded     integer NOT NULL,
  diverged      integer NOT NULL,
  failed        integer NOT NULL,
  mean          double precision,
  sd            double precision,
  interval_low  double precision,
  interval_high double precision,
  PRIMARY KEY (sweep_id, cell_index)
);

CREATE TABLE report_verdicts (
  sweep_id         bigint NOT NULL REFERENCES reports ON DELETE CASCADE,
  verdict_index    integer NOT NULL,
  summary          text NOT NULL,
  outcome          text NOT NULL,
  provisional      boolean NOT NULL,
  metric           text NOT NULL,
  candidate_cell   integer NOT NULL,
  baseline_cell    integer NOT NULL,
  delta            double precision,
  relative_delta   double precision,
  interval_low     double precision,
  interval_high    double precision,
  adjusted_p_value double precision,
  PRIMARY KEY (sweep_id, verdict_index)
);

CREATE TABLE report_findings (
  sweep_id      bigint NOT NULL REFERENCES reports ON DELETE CASCADE,
  finding_index integer NOT NULL,
  code          text NOT NULL,
  message       text NOT NULL,
  remedy        text NOT NULL,
  PRIMARY KEY (sweep_id, finding_index)
);

-- ==== Views for dashboards ====

-- Users' dashboards rely on these, so columns are only ever added. docs/monitoring.md lists them.
-- The role of deploy/grafana/role.sql may read all of this schema, and nothing outside it.
CREATE SCHEMA monitoring;

CREATE VIEW monitoring.sweeps AS
SELECT s.id AS sweep_id, s.name, s.metric,
       CASE s.spec #>> '{judging,goal}' WHEN 'GOAL_MAXIMIZE' THEN 'maximize' ELSE 'minimize' END AS goal,
       s.priority, s.imported, s.created_at, r.state, r.total, r.queued, r.running, r.succeeded,
       r.diverged, r.failed, r.cancelled, r.progress, r.time_left, r.updated_at
FROM sweeps s JOIN reports r ON r.sweep_id = s.id;

CREATE VIEW monitoring.cells AS
SELECT sweep_id, cell_index, r.label, c.axes, c.family, c.parameters, c.steps, r.total, r.running,
       r.succeeded, r.diverged, r.failed, r.mean, r.sd, r.interval_low, r.interval_high
FROM report_cells r JOIN cells c USING (sweep_id, cell_index);

CREATE VIEW monitoring.verdicts AS SELECT * FROM report_verdicts;

CREATE VIEW monitoring.findings AS SELECT * FROM report_findings;

-- Each run with the attempt that its sweep sees: the one in progress, or the one that counts.
CREATE VIEW monitoring.runs AS
SELECT m.sweep_id, m.cell_index, m.seed_index, m.seed, r.hash AS run, m.state, r.attempt_count,
       a.id AS attempt_id, w.name AS worker, a.started_at, a.ended_at, a.error
FROM sweep_runs m
JOIN runs r ON r.id = m.run_id
LEFT JOIN attempts a ON a.id = CASE m.state WHEN 'running' THEN r.live_attempt_id
                                            WHEN 'queued' THEN NULL ELSE m.attempt_id END
LEFT JOIN workers w ON w.id = a.worker_id;

CREATE VIEW monitoring.metric_points AS SELECT attempt_id, name, step, value FROM metric_points;

CREATE VIEW monitoring.latest_metrics AS SELECT attempt_id, name, step, value FROM latest_metrics;
