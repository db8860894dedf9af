-- Every assignment of a command has these, and reading the whole spec for each would be slow.
ALTER TABLE sweeps
  ADD mentioned_paths jsonb GENERATED ALWAYS AS (spec -> 'mentioned_paths') STORED;
