-- What a cell's model costs, and the processor time of a command. 0 and NULL stand for unknown.
ALTER TABLE cells
  ADD packed_bytes bigint NOT NULL DEFAULT 0,
  ADD flops_per_token double precision NOT NULL DEFAULT 0,
  ADD state_bytes bigint NOT NULL DEFAULT 0,
  ADD train_flops double precision NOT NULL DEFAULT 0;

ALTER TABLE attempts ADD cpu_seconds double precision;

-- The axis of the tasks, for a verdict over all of them.
ALTER TABLE report_verdicts ADD across text;

CREATE OR REPLACE VIEW monitoring.verdicts AS SELECT * FROM report_verdicts;

UPDATE reports SET due_at = now(), judged = false;
