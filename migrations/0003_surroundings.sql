-- A command's result belongs to the surroundings that made it. docs/reference/reuse.md has the
-- rules.

ALTER TABLE sweeps
  -- Which stored results it takes.
  ADD reuse text NOT NULL DEFAULT 'same',
  -- Names its private copy of the submitter's variables, on the local stack.
  ADD local_key text NOT NULL DEFAULT '',
  -- It is older than the records of surroundings.
  ADD unrecorded boolean NOT NULL DEFAULT false,
  -- The workers whose surroundings are not its own, which get none of its commands.
  ADD unlike_workers bigint[] NOT NULL DEFAULT '{}',
  ADD stop_reason text NOT NULL DEFAULT '',
  -- So that a claim need not unpack the spec.
  ADD revision jsonb GENERATED ALWAYS AS (spec -> 'revision') STORED,
  ADD ignore jsonb GENERATED ALWAYS AS (spec -> 'ignore') STORED,
  ADD CONSTRAINT sweeps_reuse_known CHECK (reuse IN ('same', 'none', 'any'));

-- The surroundings that a sweep's results must have. Any of a name's digests will do.
CREATE TABLE sweep_parts (
  sweep_id bigint NOT NULL REFERENCES sweeps ON DELETE CASCADE,
  name     text COLLATE "C" NOT NULL,
  digest   text COLLATE "C" NOT NULL,
  PRIMARY KEY (sweep_id, name, digest)
);

-- What a digest stands for. Commands' runs are shared only among the sweeps of one name, and these
-- rows go with the last of those.
CREATE TABLE part_items (
  sweep_name text NOT NULL,
  digest     text COLLATE "C" NOT NULL,
  items      jsonb NOT NULL,
  PRIMARY KEY (sweep_name, digest)
);

ALTER TABLE runs
  ADD is_command boolean NOT NULL DEFAULT false,
  -- Whether its latest failure was a timeout, which later checkpoints do not forgive.
  ADD timed_out boolean NOT NULL DEFAULT false,
  -- What the live attempt has sent.
  ADD live_points bigint NOT NULL DEFAULT 0,
  ADD live_log_bytes bigint NOT NULL DEFAULT 0;

ALTER TABLE attempts
  -- The sweep that it was made for, which may be gone. A command's attempt serves no other while it
  -- runs.
  ADD sweep_id bigint,
  ADD revision jsonb,
  -- For a command: the digest of each part of its surroundings, by name.
  ADD parts jsonb,
  -- Its worker's, or 'mixed' if it resumed from work done with others.
  ADD kernels text NOT NULL DEFAULT '';

ALTER TABLE sweep_runs
  -- For a result that counts although something else made it: what differs.
  ADD unlike text,
  -- In a sweep that reuses none: the stored result that the run's first is to replace. It never counts.
  ADD supersedes bigint,
  -- The run is not the cell's, but that of the same cell with other files. It cannot be trained here.
  ADD borrowed boolean NOT NULL DEFAULT false;

ALTER TABLE workers ADD kernels text NOT NULL DEFAULT '', ADD trouble text NOT NULL DEFAULT '';

-- Uploads of the blob, and checks in place of one, that no reference has followed yet. With none,
-- an unused blob has no grace period to wait for.
ALTER TABLE blobs ADD expected integer NOT NULL DEFAULT 0;

-- ==== What is stored already ====

UPDATE sweeps SET unrecorded = true WHERE has_commands AND NOT imported;

UPDATE runs SET is_command = true
WHERE id IN (SELECT run_id FROM sweep_runs JOIN cells USING (sweep_id, cell_index)
             WHERE config ? 'command');

UPDATE blobs SET expected = 1 WHERE unused_since IS NOT NULL;

-- A session that outlives the upgrade would record no surroundings.
UPDATE workers SET allows_commands = false WHERE stopped_at IS NULL;
