-- Makes the role that Grafana reads the schema `monitoring` as, or sets its password anew. Run it on
-- fairsweep's database as a superuser, or failing that as its owner with CREATEROLE:
--
--   psql --dbname=fairsweep --file=role.sql [--set=password=...]
--
-- It asks for the password unless that variable is set. It may run before a server has made the
-- schema: as it starts, a server grants the views to this role if it finds the grant of CONNECT below.
\set ON_ERROR_STOP on

BEGIN;
-- The lock that a server migrates under, so that one of the two sees what the other did.
DO $$ BEGIN PERFORM pg_advisory_xact_lock(hashtext('fairsweep migrations'), 0); END $$;

SELECT 'CREATE ROLE fairsweep_grafana' WHERE to_regrole('fairsweep_grafana') IS NULL \gexec
ALTER ROLE fairsweep_grafana LOGIN CONNECTION LIMIT 10;
ALTER ROLE fairsweep_grafana SET default_transaction_read_only = on;
ALTER ROLE fairsweep_grafana SET statement_timeout = '10s';
ALTER ROLE fairsweep_grafana SET idle_in_transaction_session_timeout = '10s';
ALTER ROLE fairsweep_grafana SET max_parallel_workers_per_gather = 0;
ALTER ROLE fairsweep_grafana SET jit = off;

GRANT CONNECT ON DATABASE :"DBNAME" TO fairsweep_grafana;
-- A session can turn default_transaction_read_only off, so privileges are what keep it from writing.
REVOKE TEMPORARY ON DATABASE :"DBNAME" FROM PUBLIC;

-- Any role may otherwise store large objects, and take the advisory locks that servers wait for.
-- The roles that could be a server's, which must be able to make a schema, keep those functions.
SELECT format('REVOKE EXECUTE ON FUNCTION %s FROM PUBLIC', oid::regprocedure),
       format('GRANT EXECUTE ON FUNCTION %s TO %s', oid::regprocedure, (
         SELECT string_agg(quote_ident(rolname), ', ') FROM pg_roles
         WHERE rolname = 'pg_database_owner'
            OR has_database_privilege(pg_roles.oid, current_database(), 'CREATE')))
FROM pg_proc
WHERE current_setting('is_superuser')::boolean AND pronamespace = 'pg_catalog'::regnamespace
  AND proname ~ '^(lo_(creat|create|from_bytea)|pg_(try_)?advisory_(xact_)?lock(_shared)?)$' \gexec
SELECT has_function_privilege('fairsweep_grafana', 'lo_create(oid)', 'EXECUTE') AS is_loose \gset
\if :is_loose
  \echo 'The role can still store large objects and hold up servers with advisory locks.'
  \echo 'To stop that, run this file as a superuser.'
\endif

SELECT 'GRANT USAGE ON SCHEMA monitoring TO fairsweep_grafana',
       'GRANT SELECT ON ALL TABLES IN SCHEMA monitoring TO fairsweep_grafana'
WHERE to_regnamespace('monitoring') IS NOT NULL \gexec
COMMIT;

\if :{?password}
  ALTER ROLE fairsweep_grafana PASSWORD :'password';
\else
  \password fairsweep_grafana
\endif
