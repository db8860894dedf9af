-- ==== Outputs ====

-- A command's outputs are kept and removed with its weights, which have the empty path.
ALTER TABLE weights ADD path text NOT NULL DEFAULT '', DROP CONSTRAINT weights_pkey,
  ADD PRIMARY KEY (attempt_id, path);

-- ==== Workers with no trainer ====

-- Bit 16 of `offers` is the trainer, which every run but a command needs.
DROP VIEW able_workers;
ALTER TABLE workers DROP offers, ADD lacks_trainer boolean NOT NULL DEFAULT false;
ALTER TABLE workers ADD offers integer GENERATED ALWAYS AS (
  CASE device_kind WHEN 'cpu' THEN 1 ELSE 2 END + 4 * allows_commands::integer +
  8 * has_shared_folder::integer + 16 * (NOT lacks_trainer)::integer) STORED;

-- The open sessions that meet a sweep's needs, with what they offer its runs. One whose
-- surroundings are not the sweep's offers it no commands.
CREATE VIEW able_workers AS
SELECT s.id AS sweep_id, w.id, w.quick_failures, w.last_seen_at + w.lease > now() AS is_online,
       CASE WHEN w.id = ANY(s.unlike_workers) THEN w.offers & ~4 ELSE w.offers END AS offers
FROM sweeps s JOIN workers w ON s.needs & ~w.offers = 0 AND (s.has_commands OR NOT w.lacks_trainer)
WHERE w.stopped_at IS NULL;
