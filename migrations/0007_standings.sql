-- ==== What live pages read ====

-- A GetReportResponse, and the same cut short. They hold while `reports.judged` does, and only for
-- the release that made them.
CREATE TABLE report_copies (
  sweep_id      bigint PRIMARY KEY REFERENCES reports ON DELETE CASCADE,
  revision      bigint NOT NULL,
  release       text NOT NULL,
  verdict_count integer NOT NULL,
  headlines     bytea NOT NULL,
  whole         bytea NOT NULL,
  -- Those of `reports`, which a server of an older release may move on without a copy.
  counts        integer[] NOT NULL
);

ALTER TABLE reports
  -- For a steered sweep: the steps that it is likely to have come to in the end.
  ADD expected_steps double precision,
  -- The most runs that it was seen to have in progress.
  ADD most_running integer NOT NULL DEFAULT 0;

-- How far an attempt in progress is, by the time that the first runs of its cell took. NULL if none
-- of them has succeeded, or if it has taken far longer.
CREATE FUNCTION share_by_time(sweep bigint, cell integer, started timestamptz)
RETURNS double precision LANGUAGE plpgsql STABLE STRICT AS $$
DECLARE
  share double precision := (
    SELECT extract(epoch FROM now() - started) / avg(extract(epoch FROM ended_at - started_at))
    FROM (SELECT state, attempt_id FROM sweep_runs WHERE (sweep_id, cell_index) = (sweep, cell)
          ORDER BY seed_index LIMIT 32) earlier
    JOIN attempts a ON a.id = earlier.attempt_id
    WHERE earlier.state = 'succeeded' AND ended_at > started_at);
BEGIN
  RETURN CASE WHEN share < 1.5 THEN least(share, 0.95) END;
END $$;

UPDATE reports SET due_at = now(), judged = false;
