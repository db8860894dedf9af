-- ==== Shared starts ====

-- Runs that train alike up to some step share the checkpoint of that step. A split schedule's stage
-- one is such a start.
ALTER TABLE runs RENAME stage_one TO start_hash;
ALTER TABLE runs RENAME stage_one_steps TO start_steps;
ALTER TABLE runs RENAME CONSTRAINT runs_stage_one_is_whole TO runs_start_is_whole;
ALTER INDEX runs_by_stage_one RENAME TO runs_by_start;
ALTER TABLE stage_ones RENAME TO starts;
ALTER TABLE stage_one_files RENAME TO start_files;
ALTER TABLE start_files RENAME stage_one_id TO start_id;
ALTER INDEX stage_one_files_by_blob RENAME TO start_files_by_blob;
ALTER VIEW stage_ones_under_way RENAME TO starts_under_way;

-- ==== Needs ====

-- What sweeps and runs need, and workers offer, as bits: 1 a CPU, 2 a GPU, 4 commands and 8 the
-- shared folder. A worker will do where `needs & ~offers = 0`.
ALTER TABLE sweeps ADD needs integer GENERATED ALWAYS AS (
  CASE device WHEN 'cpu' THEN 1 WHEN 'cuda' THEN 2 ELSE 0 END + 8 * needs_shared_folder::integer) STORED;
ALTER TABLE runs ADD needs integer GENERATED ALWAYS AS (
  4 * is_command::integer + 8 * checkpoint_is_shared::integer) STORED;
ALTER TABLE workers ADD offers integer GENERATED ALWAYS AS (
  CASE device_kind WHEN 'cpu' THEN 1 ELSE 2 END + 4 * allows_commands::integer +
  8 * has_shared_folder::integer) STORED;

-- The open sessions that meet a sweep's needs, with what they offer its runs. One whose
-- surroundings are not the sweep's offers it no commands.
CREATE VIEW able_workers AS
SELECT s.id AS sweep_id, w.id, w.quick_failures, w.last_seen_at + w.lease > now() AS is_online,
       CASE WHEN w.id = ANY(s.unlike_workers) THEN w.offers & ~4 ELSE w.offers END AS offers
FROM sweeps s JOIN workers w ON s.needs & ~w.offers = 0 WHERE w.stopped_at IS NULL;
