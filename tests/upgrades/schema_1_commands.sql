--
-- PostgreSQL database dump
--


-- Dumped from database version 18.6
-- Dumped by pg_dump version 18.6

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET transaction_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

--
-- Name: monitoring; Type: SCHEMA; Schema: -; Owner: -
--

CREATE SCHEMA monitoring;


--
-- Name: delete_metrics(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.delete_metrics() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
  DELETE FROM metric_points WHERE attempt_id = OLD.id;
  DELETE FROM latest_metrics WHERE attempt_id = OLD.id;
  RETURN NULL;
END $$;


--
-- Name: release_blob(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.release_blob() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
  UPDATE blobs SET unused_since = now() WHERE id = OLD.blob_id;
  RETURN NULL;
END $$;


SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: cells; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.cells (
    sweep_id bigint NOT NULL,
    cell_index integer NOT NULL,
    axes jsonb NOT NULL,
    family text NOT NULL,
    parameters bigint NOT NULL,
    full_precision_parameters bigint NOT NULL,
    embedding_parameters bigint NOT NULL,
    frozen_parameters bigint NOT NULL,
    steps bigint NOT NULL,
    options jsonb NOT NULL,
    solved jsonb NOT NULL,
    config jsonb NOT NULL
);


--
-- Name: report_cells; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.report_cells (
    sweep_id bigint NOT NULL,
    cell_index integer NOT NULL,
    label text NOT NULL,
    total integer NOT NULL,
    running integer NOT NULL,
    succeeded integer NOT NULL,
    diverged integer NOT NULL,
    failed integer NOT NULL,
    mean double precision,
    sd double precision,
    interval_low double precision,
    interval_high double precision
);


--
-- Name: cells; Type: VIEW; Schema: monitoring; Owner: -
--

CREATE VIEW monitoring.cells AS
 SELECT r.sweep_id,
    r.cell_index,
    r.label,
    c.axes,
    c.family,
    c.parameters,
    c.steps,
    r.total,
    r.running,
    r.succeeded,
    r.diverged,
    r.failed,
    r.mean,
    r.sd,
    r.interval_low,
    r.interval_high
   FROM (public.report_cells r
     JOIN public.cells c USING (sweep_id, cell_index));


--
-- Name: report_findings; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.report_findings (
    sweep_id bigint NOT NULL,
    finding_index integer NOT NULL,
    code text NOT NULL,
    message text NOT NULL,
    remedy text NOT NULL
);


--
-- Name: findings; Type: VIEW; Schema: monitoring; Owner: -
--

CREATE VIEW monitoring.findings AS
 SELECT sweep_id,
    finding_index,
    code,
    message,
    remedy
   FROM public.report_findings;


--
-- Name: latest_metrics; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.latest_metrics (
    attempt_id bigint NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    step bigint NOT NULL,
    value double precision NOT NULL,
    finite boolean GENERATED ALWAYS AS ((abs(value) < 'Infinity'::double precision)) STORED
)
WITH (fillfactor='80');


--
-- Name: latest_metrics; Type: VIEW; Schema: monitoring; Owner: -
--

CREATE VIEW monitoring.latest_metrics AS
 SELECT attempt_id,
    name,
    step,
    value
   FROM public.latest_metrics;


--
-- Name: metric_points; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.metric_points (
    attempt_id bigint NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    step bigint NOT NULL,
    value double precision NOT NULL
);


--
-- Name: metric_points; Type: VIEW; Schema: monitoring; Owner: -
--

CREATE VIEW monitoring.metric_points AS
 SELECT attempt_id,
    name,
    step,
    value
   FROM public.metric_points;


--
-- Name: attempts; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.attempts (
    id bigint NOT NULL,
    run_id bigint NOT NULL,
    number integer NOT NULL,
    worker_id bigint,
    slot integer NOT NULL,
    claim text NOT NULL,
    device_kind text NOT NULL,
    device_name text NOT NULL,
    trained_on text NOT NULL,
    resumed_at_step bigint,
    state text DEFAULT 'running'::text NOT NULL,
    error text DEFAULT ''::text NOT NULL,
    started_at timestamp with time zone DEFAULT now() NOT NULL,
    lease_expires_at timestamp with time zone NOT NULL,
    ended_at timestamp with time zone,
    CONSTRAINT attempts_end_when_not_running CHECK (((state = 'running'::text) = (ended_at IS NULL))),
    CONSTRAINT attempts_state_known CHECK ((state = ANY (ARRAY['running'::text, 'succeeded'::text, 'diverged'::text, 'failed'::text, 'lost'::text, 'released'::text, 'cancelled'::text])))
);


--
-- Name: runs; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.runs (
    id bigint NOT NULL,
    hash text NOT NULL COLLATE pg_catalog."C",
    numerics_version integer NOT NULL,
    attempt_count integer DEFAULT 0 NOT NULL,
    live_attempt_id bigint,
    failures integer DEFAULT 0 NOT NULL,
    lost_leases integer DEFAULT 0 NOT NULL,
    failed_worker_id bigint,
    checkpoint_step bigint,
    checkpoint_attempt_id bigint,
    checkpoint_is_shared boolean DEFAULT false NOT NULL,
    stage_one text COLLATE pg_catalog."C",
    stage_one_steps bigint,
    CONSTRAINT runs_stage_one_is_whole CHECK (((stage_one IS NULL) = (stage_one_steps IS NULL)))
)
WITH (fillfactor='80');


--
-- Name: sweep_runs; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.sweep_runs (
    sweep_id bigint NOT NULL,
    cell_index integer NOT NULL,
    seed_index integer NOT NULL,
    seed bigint NOT NULL,
    run_id bigint NOT NULL,
    state text NOT NULL,
    attempt_id bigint,
    beside_commands boolean DEFAULT false NOT NULL,
    CONSTRAINT sweep_runs_ended_are_pinned CHECK (((state <> ALL (ARRAY['succeeded'::text, 'diverged'::text, 'failed'::text])) OR (attempt_id IS NOT NULL))),
    CONSTRAINT sweep_runs_state_known CHECK ((state = ANY (ARRAY['queued'::text, 'running'::text, 'succeeded'::text, 'diverged'::text, 'failed'::text, 'cancelled'::text])))
)
WITH (autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='10000');


--
-- Name: workers; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.workers (
    id bigint NOT NULL,
    session text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL,
    version text NOT NULL,
    numerics_version integer NOT NULL,
    device_kind text NOT NULL,
    slot_names text[] NOT NULL,
    allows_commands boolean NOT NULL,
    has_shared_folder boolean NOT NULL,
    started_at timestamp with time zone DEFAULT now() NOT NULL,
    last_seen_at timestamp with time zone DEFAULT now() NOT NULL,
    lease interval NOT NULL,
    stopped_at timestamp with time zone,
    quick_failures integer DEFAULT 0 NOT NULL,
    failed_at timestamp with time zone,
    error text DEFAULT ''::text NOT NULL
)
WITH (fillfactor='50');


--
-- Name: runs; Type: VIEW; Schema: monitoring; Owner: -
--

CREATE VIEW monitoring.runs AS
 SELECT m.sweep_id,
    m.cell_index,
    m.seed_index,
    m.seed,
    r.hash AS run,
    m.state,
    r.attempt_count,
    a.id AS attempt_id,
    w.name AS worker,
    a.started_at,
    a.ended_at,
    a.error
   FROM (((public.sweep_runs m
     JOIN public.runs r ON ((r.id = m.run_id)))
     LEFT JOIN public.attempts a ON ((a.id =
        CASE m.state
            WHEN 'running'::text THEN r.live_attempt_id
            WHEN 'queued'::text THEN NULL::bigint
            ELSE m.attempt_id
        END)))
     LEFT JOIN public.workers w ON ((w.id = a.worker_id)));


--
-- Name: reports; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.reports (
    sweep_id bigint NOT NULL,
    due_at timestamp with time zone DEFAULT now(),
    revision bigint DEFAULT 0 NOT NULL,
    tries integer DEFAULT 0 NOT NULL,
    judged boolean DEFAULT false NOT NULL,
    state text,
    total integer,
    queued integer,
    running integer,
    succeeded integer,
    diverged integer,
    failed integer,
    cancelled integer,
    progress double precision,
    time_left interval,
    updated_at timestamp with time zone
);


--
-- Name: sweeps; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.sweeps (
    id bigint NOT NULL,
    name text NOT NULL,
    spec jsonb NOT NULL,
    metric text NOT NULL,
    cell_count integer DEFAULT 0 NOT NULL,
    run_count integer DEFAULT 0 NOT NULL,
    look_count integer NOT NULL,
    priority integer NOT NULL,
    device text NOT NULL,
    timeout interval,
    has_commands boolean NOT NULL,
    needs_shared_folder boolean NOT NULL,
    imported boolean DEFAULT false NOT NULL,
    paused boolean DEFAULT false NOT NULL,
    steering boolean DEFAULT false NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT sweeps_device_known CHECK ((device = ANY (ARRAY['any'::text, 'cpu'::text, 'cuda'::text])))
);


--
-- Name: sweeps; Type: VIEW; Schema: monitoring; Owner: -
--

CREATE VIEW monitoring.sweeps AS
 SELECT s.id AS sweep_id,
    s.name,
    s.metric,
        CASE (s.spec #>> '{judging,goal}'::text[])
            WHEN 'GOAL_MAXIMIZE'::text THEN 'maximize'::text
            ELSE 'minimize'::text
        END AS goal,
    s.priority,
    s.imported,
    s.created_at,
    r.state,
    r.total,
    r.queued,
    r.running,
    r.succeeded,
    r.diverged,
    r.failed,
    r.cancelled,
    r.progress,
    r.time_left,
    r.updated_at
   FROM (public.sweeps s
     JOIN public.reports r ON ((r.sweep_id = s.id)));


--
-- Name: report_verdicts; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.report_verdicts (
    sweep_id bigint NOT NULL,
    verdict_index integer NOT NULL,
    summary text NOT NULL,
    outcome text NOT NULL,
    provisional boolean NOT NULL,
    metric text NOT NULL,
    candidate_cell integer NOT NULL,
    baseline_cell integer NOT NULL,
    delta double precision,
    relative_delta double precision,
    interval_low double precision,
    interval_high double precision,
    adjusted_p_value double precision
);


--
-- Name: verdicts; Type: VIEW; Schema: monitoring; Owner: -
--

CREATE VIEW monitoring.verdicts AS
 SELECT sweep_id,
    verdict_index,
    summary,
    outcome,
    provisional,
    metric,
    candidate_cell,
    baseline_cell,
    delta,
    relative_delta,
    interval_low,
    interval_high,
    adjusted_p_value
   FROM public.report_verdicts;


--
-- Name: attempts_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.attempts ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.attempts_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: blob_chunks; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.blob_chunks (
    blob_id bigint NOT NULL,
    number integer NOT NULL,
    data bytea NOT NULL
);
ALTER TABLE ONLY public.blob_chunks ALTER COLUMN data SET STORAGE EXTERNAL;


--
-- Name: checkpoint_files; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.checkpoint_files (
    run_id bigint NOT NULL,
    path text NOT NULL COLLATE pg_catalog."C",
    blob_id bigint NOT NULL
);


--
-- Name: stage_one_files; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.stage_one_files (
    stage_one_id bigint NOT NULL,
    path text NOT NULL COLLATE pg_catalog."C",
    blob_id bigint NOT NULL
);


--
-- Name: sweep_blobs; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.sweep_blobs (
    sweep_id bigint NOT NULL,
    blob_id bigint NOT NULL
);


--
-- Name: weights; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.weights (
    attempt_id bigint NOT NULL,
    blob_id bigint NOT NULL
);


--
-- Name: blob_references; Type: VIEW; Schema: public; Owner: -
--

CREATE VIEW public.blob_references AS
 SELECT sweep_blobs.blob_id
   FROM public.sweep_blobs
UNION ALL
 SELECT checkpoint_files.blob_id
   FROM public.checkpoint_files
UNION ALL
 SELECT weights.blob_id
   FROM public.weights
UNION ALL
 SELECT stage_one_files.blob_id
   FROM public.stage_one_files;


--
-- Name: blobs; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.blobs (
    id bigint NOT NULL,
    sha256 text NOT NULL COLLATE pg_catalog."C",
    size_bytes bigint NOT NULL,
    complete boolean DEFAULT false NOT NULL,
    shared boolean DEFAULT false NOT NULL,
    unused_since timestamp with time zone DEFAULT now(),
    CONSTRAINT blobs_shared_have_no_content CHECK ((NOT (shared AND complete)))
);


--
-- Name: blobs_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.blobs ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.blobs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: log_lines; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.log_lines (
    attempt_id bigint NOT NULL,
    number bigint NOT NULL,
    text text NOT NULL
);


--
-- Name: online_workers; Type: VIEW; Schema: public; Owner: -
--

CREATE VIEW public.online_workers AS
 SELECT id,
    device_kind,
    slot_names,
    allows_commands,
    has_shared_folder,
    quick_failures
   FROM public.workers
  WHERE ((stopped_at IS NULL) AND ((last_seen_at + lease) > now()));


--
-- Name: requests; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.requests (
    id text NOT NULL COLLATE pg_catalog."C",
    fingerprint text NOT NULL,
    response jsonb,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: results; Type: VIEW; Schema: public; Owner: -
--

CREATE VIEW public.results AS
 SELECT m.sweep_id,
    s.name AS sweep,
    m.cell_index,
    c.axes,
    c.family,
    c.parameters,
    m.seed_index,
    m.seed,
    r.hash AS run,
    m.state,
    s.metric,
    v.value
   FROM ((((public.sweep_runs m
     JOIN public.sweeps s ON ((s.id = m.sweep_id)))
     JOIN public.cells c ON (((c.sweep_id = m.sweep_id) AND (c.cell_index = m.cell_index))))
     JOIN public.runs r ON ((r.id = m.run_id)))
     LEFT JOIN public.latest_metrics v ON (((v.attempt_id = m.attempt_id) AND (v.name = (s.metric COLLATE "C")) AND v.finite AND (m.state = 'succeeded'::text))));


--
-- Name: runs_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.runs ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.runs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: schema_migrations; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.schema_migrations (
    version integer NOT NULL,
    applied_at timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: stage_ones; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.stage_ones (
    id bigint NOT NULL,
    hash text NOT NULL COLLATE pg_catalog."C",
    device_kind text NOT NULL,
    is_shared boolean NOT NULL,
    point_names text[] NOT NULL,
    point_steps bigint[] NOT NULL,
    point_values double precision[] NOT NULL
);


--
-- Name: stage_ones_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.stage_ones ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.stage_ones_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: stage_ones_under_way; Type: VIEW; Schema: public; Owner: -
--

CREATE VIEW public.stage_ones_under_way AS
 SELECT r.stage_one AS hash,
    a.device_kind
   FROM (public.runs r
     JOIN public.attempts a ON ((a.id = r.live_attempt_id)))
  WHERE ((a.trained_on = a.device_kind) AND (COALESCE(r.checkpoint_step, a.resumed_at_step, (0)::bigint) < r.stage_one_steps) AND (NOT (EXISTS ( SELECT
           FROM public.stage_ones
          WHERE ((stage_ones.hash = r.stage_one) AND (stage_ones.device_kind = a.device_kind))))));


--
-- Name: sweeps_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.sweeps ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.sweeps_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: tokens; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.tokens (
    id bigint NOT NULL,
    name text NOT NULL,
    role text NOT NULL,
    sha256 text NOT NULL COLLATE pg_catalog."C",
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    revoked_at timestamp with time zone,
    CONSTRAINT tokens_role_known CHECK ((role = ANY (ARRAY['read'::text, 'submit'::text, 'worker'::text])))
);


--
-- Name: tokens_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.tokens ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.tokens_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: workers_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.workers ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.workers_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Data for Name: attempts; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.attempts (id, run_id, number, worker_id, slot, claim, device_kind, device_name, trained_on, resumed_at_step, state, error, started_at, lease_expires_at, ended_at) FROM stdin;
1	2	1	1	0	c6ac4db3575bbf8e5c9476fc585ac730	cpu	AMD EPYC (AVX2)	cpu	\N	succeeded		2026-12-31 14:23:12.657161+00	2026-12-31 14:23:42.657161+00	2026-12-31 14:23:12.790755+00
2	1	1	1	0	d5578d9e1ede34633a7d0075f3532893	cpu	AMD EPYC (AVX2)	cpu	\N	succeeded		2026-12-31 14:23:12.79507+00	2026-12-31 14:23:42.79507+00	2026-12-31 14:23:12.924625+00
3	4	1	1	0	91339cc81740c4534eddc54b4a1e36b7	cpu	AMD EPYC (AVX2)	cpu	\N	succeeded		2026-12-31 14:23:12.92681+00	2026-12-31 14:23:42.92681+00	2026-12-31 14:23:13.054592+00
4	3	1	1	0	5a478392488838483e04a3c444cd9bde	cpu	AMD EPYC (AVX2)	cpu	\N	succeeded		2026-12-31 14:23:13.056868+00	2026-12-31 14:23:43.056868+00	2026-12-31 14:23:13.184595+00
5	5	1	1	0	af0e907e9d14cd28fc88db8b00c692b7	cpu	AMD EPYC (AVX2)	cpu	\N	succeeded		2026-12-31 14:23:13.458661+00	2026-12-31 14:23:43.458661+00	2026-12-31 14:23:13.586774+00
6	6	1	1	0	90ba57d8c0f955f9bece40888ae1defa	cpu	AMD EPYC (AVX2)	cpu	\N	released		2026-12-31 14:23:13.589079+00	2026-12-31 14:23:43.589079+00	2026-12-31 14:23:14.167618+00
\.


--
-- Data for Name: blob_chunks; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.blob_chunks (blob_id, number, data) FROM stdin;
1	0	\\x23212f62696e2f73680a232049747320617267756d656e7473206172652074686520646967697473206f662069747320726573756c742c2061726f756e642074686520706f696e742e2057697468206120746869726420697420776169747320746f20626520726573756d65642e0a6966205b202d6e2022243322205d202626205b202d7a2022244641495253574545505f524553554d455f46524f4d22205d3b207468656e0a20206d6b6469722022244641495253574545505f434845434b504f494e545f4449522f6669727374220a20206563686f207374617465203e22244641495253574545505f434845434b504f494e545f4449522f66697273742f7374617465220a20206563686f20277b2273746570223a20312c202276616c5f6c6f7373223a20397d270a20206563686f20277b2273746570223a20312c2022636865636b706f696e74223a20226669727374227d270a20206578656320736c656570203630300a66690a6563686f20227b5c22737465705c223a20322c205c2276616c5f6c6f73735c223a2024312e24327d220a
2	0	\\x73746174650a
\.


--
-- Data for Name: blobs; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.blobs (id, sha256, size_bytes, complete, shared, unused_since) FROM stdin;
1	59d51b78432d64a18fda177ccce3d39c841cb82ee8e8a4759b97f5a872af768a	405	t	f	2026-12-31 14:23:13.452536+00
2	927489cb2fcdb32e302713f6a720397868b71dd2128c734181983f367d622c24	6	t	f	2026-12-31 14:23:13.610956+00
\.


--
-- Data for Name: cells; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.cells (sweep_id, cell_index, axes, family, parameters, full_precision_parameters, embedding_parameters, frozen_parameters, steps, options, solved, config) FROM stdin;
1	0	{"architecture": "a"}	command	0	0	0	0	0	{}	[]	{"files": {"job": {"sha256": "59d51b78432d64a18fda177ccce3d39c841cb82ee8e8a4759b97f5a872af768a", "executable": false}}, "sweep": "finished", "recipe": {}, "command": ["sh", "job", "1", "{seed}"], "options": {}}
1	1	{"architecture": "b"}	command	0	0	0	0	0	{}	[]	{"files": {"job": {"sha256": "59d51b78432d64a18fda177ccce3d39c841cb82ee8e8a4759b97f5a872af768a", "executable": false}}, "sweep": "finished", "recipe": {}, "command": ["sh", "job", "2", "{seed}"], "options": {}}
2	0	{"architecture": "a"}	command	0	0	0	0	0	{}	[]	{"files": {"job": {"sha256": "59d51b78432d64a18fda177ccce3d39c841cb82ee8e8a4759b97f5a872af768a", "executable": false}}, "sweep": "unfinished", "recipe": {}, "command": ["sh", "job", "1", "{seed}"], "options": {}}
2	1	{"architecture": "b"}	command	0	0	0	0	0	{}	[]	{"files": {"job": {"sha256": "59d51b78432d64a18fda177ccce3d39c841cb82ee8e8a4759b97f5a872af768a", "executable": false}}, "sweep": "unfinished", "recipe": {}, "command": ["sh", "job", "2", "{seed}", "wait"], "options": {}}
\.


--
-- Data for Name: checkpoint_files; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.checkpoint_files (run_id, path, blob_id) FROM stdin;
6	state	2
\.


--
-- Data for Name: latest_metrics; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.latest_metrics (attempt_id, name, step, value) FROM stdin;
1	val_loss	2	1
2	val_loss	2	2
3	val_loss	2	1.1
4	val_loss	2	2.1
5	val_loss	2	1
6	val_loss	1	9
\.


--
-- Data for Name: log_lines; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.log_lines (attempt_id, number, text) FROM stdin;
\.


--
-- Data for Name: metric_points; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.metric_points (attempt_id, name, step, value) FROM stdin;
1	val_loss	2	1
2	val_loss	2	2
3	val_loss	2	1.1
4	val_loss	2	2.1
5	val_loss	2	1
6	val_loss	1	9
\.


--
-- Data for Name: report_cells; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.report_cells (sweep_id, cell_index, label, total, running, succeeded, diverged, failed, mean, sd, interval_low, interval_high) FROM stdin;
1	0	a	2	0	2	0	0	1.05	0.07071067811865482	0.41468976319126427	1.6853102368087358
1	1	b	2	0	2	0	0	2.05	0.07071067811865482	1.414689763191264	2.6853102368087356
\.


--
-- Data for Name: report_findings; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.report_findings (sweep_id, finding_index, code, message, remedy) FROM stdin;
\.


--
-- Data for Name: report_verdicts; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.report_verdicts (sweep_id, verdict_index, summary, outcome, provisional, metric, candidate_cell, baseline_cell, delta, relative_delta, interval_low, interval_high, adjusted_p_value) FROM stdin;
1	0	b is 95.2% above a: worse, beyond seed noise (p = 0.005)	worse	f	val_loss	1	0	0.9999999999999998	0.9523809523809521	0.695756507770334	1.3042434922296655	0.004962809790010869
\.


--
-- Data for Name: reports; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.reports (sweep_id, due_at, revision, tries, judged, state, total, queued, running, succeeded, diverged, failed, cancelled, progress, time_left, updated_at) FROM stdin;
1	\N	1	0	t	finished	4	0	0	4	0	0	0	1	\N	2026-12-31 14:23:13.237066+00
2	2026-12-31 14:23:13.454205+00	0	0	f	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
\.


--
-- Data for Name: requests; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.requests (id, fingerprint, response, created_at) FROM stdin;
4a78eb7cb13822449c67ee0e45362cac	19b61dfdf2a085996524158a35afb94a2dc9350d4e52a88b8372a958d01b933e	{"notes": [], "sweep": {"id": "1", "name": "finished", "state": "SWEEP_STATE_ACTIVE", "device": "any", "metric": "val_loss", "imported": false, "priority": 0, "cell_count": 2, "look_count": 1, "run_counts": {"total": 4, "failed": 0, "queued": 4, "running": 0, "diverged": 0, "cancelled": 0, "succeeded": 0}, "create_time": "2026-12-31T14:23:12.650207Z"}, "findings": [], "run_count": 4, "dashboard_url": "", "reused_run_count": 0}	2026-12-31 14:23:12.650207+00
fa1e609595f28fbdd4b5a1cbf5acd8f6	549aa6dfcd4d730111f0cd2710112d30e511aa085883f7043f7a3b40b019bf00	{"notes": [], "sweep": {"id": "2", "name": "unfinished", "state": "SWEEP_STATE_ACTIVE", "device": "any", "metric": "val_loss", "imported": false, "priority": 0, "cell_count": 2, "look_count": 1, "run_counts": {"total": 2, "failed": 0, "queued": 2, "running": 0, "diverged": 0, "cancelled": 0, "succeeded": 0}, "create_time": "2026-12-31T14:23:13.454205Z"}, "findings": [{"code": "single-seed", "cells": [0, 1], "remedy": "Write `seeds: {min: 3, max: 8}`.", "figures": {"cases": 2, "seeds": 1}, "message": "Every compared cell has one seed, so a gap cannot be told from seed noise: a; b.", "verdicts": [0]}], "run_count": 2, "dashboard_url": "", "reused_run_count": 0}	2026-12-31 14:23:13.454205+00
\.


--
-- Data for Name: runs; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.runs (id, hash, numerics_version, attempt_count, live_attempt_id, failures, lost_leases, failed_worker_id, checkpoint_step, checkpoint_attempt_id, checkpoint_is_shared, stage_one, stage_one_steps) FROM stdin;
2	5af686b7e6412eccf34b13bf436de679a62232795a49d6e593fafe35d732e8b6	1	1	\N	0	0	\N	\N	\N	f	\N	\N
1	1657bf7af1fc21c106acba96b72e6a4821408a60da0f9f02a934a2d573f7a968	1	1	\N	0	0	\N	\N	\N	f	\N	\N
4	edd1164e0952ca5b36c2b5b7f663561bbb053370fa3441037f2f32dbfe0e7cff	1	1	\N	0	0	\N	\N	\N	f	\N	\N
3	e1ae642a6816cbed17c6a38406a8e53436ce76fc7fbf52dd8016c691da67bd92	1	1	\N	0	0	\N	\N	\N	f	\N	\N
5	334fbb64e4c5c1dd1f97dc74bc59e9c569427b14a6c3aab75c7570b21f26e1a3	1	1	\N	0	0	\N	\N	\N	f	\N	\N
6	659cda3f0b02b89daf7bc1c06c1368ef6b2724514b3a26fc80ca481a50b4cb23	1	1	\N	0	0	\N	1	6	f	\N	\N
\.


--
-- Data for Name: schema_migrations; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.schema_migrations (version, applied_at) FROM stdin;
1	2026-12-31 14:23:12.177555+00
\.


--
-- Data for Name: stage_one_files; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.stage_one_files (stage_one_id, path, blob_id) FROM stdin;
\.


--
-- Data for Name: stage_ones; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.stage_ones (id, hash, device_kind, is_shared, point_names, point_steps, point_values) FROM stdin;
\.


--
-- Data for Name: sweep_blobs; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.sweep_blobs (sweep_id, blob_id) FROM stdin;
1	1
2	1
\.


--
-- Data for Name: sweep_runs; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.sweep_runs (sweep_id, cell_index, seed_index, seed, run_id, state, attempt_id, beside_commands) FROM stdin;
1	0	0	0	2	succeeded	1	f
1	1	0	0	1	succeeded	2	f
1	0	1	1	4	succeeded	3	f
1	1	1	1	3	succeeded	4	f
2	0	0	0	5	succeeded	5	f
2	1	0	0	6	queued	\N	f
\.


--
-- Data for Name: sweeps; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.sweeps (id, name, spec, metric, cell_count, run_count, look_count, priority, device, timeout, has_commands, needs_shared_folder, imported, paused, steering, created_at) FROM stdin;
1	finished	{"grid": [], "name": "finished", "seeds": {"list": {"values": ["0", "1"]}, "from_rows": false}, "bracket": false, "exclude": [], "judging": {"goal": "GOAL_MINIMIZE", "rule": "RULE_WELCH", "alpha": 0.05, "metric": "val_loss", "compare": [], "correction": "CORRECTION_CLAIM"}, "scheduling": {"device": "any", "priority": 0}, "architectures": [{"name": "a", "files": {"job": {"blob": {"sha256": "59d51b78432d64a18fda177ccce3d39c841cb82ee8e8a4759b97f5a872af768a", "shared": false, "size_bytes": "405"}, "executable": false}}, "family": "", "command": ["sh", "job", "1", "{seed}"], "options": {}}, {"name": "b", "files": {"job": {"blob": {"sha256": "59d51b78432d64a18fda177ccce3d39c841cb82ee8e8a4759b97f5a872af768a", "shared": false, "size_bytes": "405"}, "executable": false}}, "family": "", "command": ["sh", "job", "2", "{seed}"], "options": {}}]}	val_loss	2	4	1	0	any	\N	t	f	f	f	f	2026-12-31 14:23:12.650207+00
2	unfinished	{"grid": [], "name": "unfinished", "seeds": {"list": {"values": ["0"]}, "from_rows": false}, "bracket": false, "exclude": [], "judging": {"goal": "GOAL_MINIMIZE", "rule": "RULE_WELCH", "alpha": 0.05, "metric": "val_loss", "compare": [], "correction": "CORRECTION_CLAIM"}, "scheduling": {"device": "any", "priority": 0}, "architectures": [{"name": "a", "files": {"job": {"blob": {"sha256": "59d51b78432d64a18fda177ccce3d39c841cb82ee8e8a4759b97f5a872af768a", "shared": false, "size_bytes": "405"}, "executable": false}}, "family": "", "command": ["sh", "job", "1", "{seed}"], "options": {}}, {"name": "b", "files": {"job": {"blob": {"sha256": "59d51b78432d64a18fda177ccce3d39c841cb82ee8e8a4759b97f5a872af768a", "shared": false, "size_bytes": "405"}, "executable": false}}, "family": "", "command": ["sh", "job", "2", "{seed}", "wait"], "options": {}}]}	val_loss	2	2	1	0	any	\N	t	f	f	f	f	2026-12-31 14:23:13.454205+00
\.


--
-- Data for Name: tokens; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.tokens (id, name, role, sha256, created_at, revoked_at) FROM stdin;
\.


--
-- Data for Name: weights; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.weights (attempt_id, blob_id) FROM stdin;
\.


--
-- Data for Name: workers; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.workers (id, session, name, version, numerics_version, device_kind, slot_names, allows_commands, has_shared_folder, started_at, last_seen_at, lease, stopped_at, quick_failures, failed_at, error) FROM stdin;
1	e5fec9d2993248421a51d96223dc7e91	worker	0.1.0	1	cpu	{"AMD EPYC (AVX2)"}	t	t	2026-12-31 14:23:12.590261+00	2026-12-31 14:23:14.170166+00	00:00:30	2026-12-31 14:23:14.170166+00	0	\N	
\.


--
-- Name: attempts_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.attempts_id_seq', 6, true);


--
-- Name: blobs_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.blobs_id_seq', 2, true);


--
-- Name: runs_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.runs_id_seq', 6, true);


--
-- Name: stage_ones_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.stage_ones_id_seq', 1, false);


--
-- Name: sweeps_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.sweeps_id_seq', 2, true);


--
-- Name: tokens_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.tokens_id_seq', 1, false);


--
-- Name: workers_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.workers_id_seq', 1, true);


--
-- Name: attempts attempts_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.attempts
    ADD CONSTRAINT attempts_pkey PRIMARY KEY (id);


--
-- Name: attempts attempts_run_id_number_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.attempts
    ADD CONSTRAINT attempts_run_id_number_key UNIQUE (run_id, number);


--
-- Name: blob_chunks blob_chunks_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.blob_chunks
    ADD CONSTRAINT blob_chunks_pkey PRIMARY KEY (blob_id, number);


--
-- Name: blobs blobs_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.blobs
    ADD CONSTRAINT blobs_pkey PRIMARY KEY (id);


--
-- Name: cells cells_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.cells
    ADD CONSTRAINT cells_pkey PRIMARY KEY (sweep_id, cell_index);


--
-- Name: checkpoint_files checkpoint_files_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.checkpoint_files
    ADD CONSTRAINT checkpoint_files_pkey PRIMARY KEY (run_id, path);


--
-- Name: latest_metrics latest_metrics_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.latest_metrics
    ADD CONSTRAINT latest_metrics_pkey PRIMARY KEY (attempt_id, name);


--
-- Name: log_lines log_lines_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.log_lines
    ADD CONSTRAINT log_lines_pkey PRIMARY KEY (attempt_id, number);


--
-- Name: metric_points metric_points_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.metric_points
    ADD CONSTRAINT metric_points_pkey PRIMARY KEY (attempt_id, name, step);


--
-- Name: report_cells report_cells_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.report_cells
    ADD CONSTRAINT report_cells_pkey PRIMARY KEY (sweep_id, cell_index);


--
-- Name: report_findings report_findings_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.report_findings
    ADD CONSTRAINT report_findings_pkey PRIMARY KEY (sweep_id, finding_index);


--
-- Name: report_verdicts report_verdicts_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.report_verdicts
    ADD CONSTRAINT report_verdicts_pkey PRIMARY KEY (sweep_id, verdict_index);


--
-- Name: reports reports_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.reports
    ADD CONSTRAINT reports_pkey PRIMARY KEY (sweep_id);


--
-- Name: requests requests_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.requests
    ADD CONSTRAINT requests_pkey PRIMARY KEY (id);


--
-- Name: runs runs_hash_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_hash_key UNIQUE (hash);


--
-- Name: runs runs_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (id);


--
-- Name: schema_migrations schema_migrations_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.schema_migrations
    ADD CONSTRAINT schema_migrations_pkey PRIMARY KEY (version);


--
-- Name: stage_one_files stage_one_files_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.stage_one_files
    ADD CONSTRAINT stage_one_files_pkey PRIMARY KEY (stage_one_id, path);


--
-- Name: stage_ones stage_ones_hash_device_kind_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.stage_ones
    ADD CONSTRAINT stage_ones_hash_device_kind_key UNIQUE (hash, device_kind);


--
-- Name: stage_ones stage_ones_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.stage_ones
    ADD CONSTRAINT stage_ones_pkey PRIMARY KEY (id);


--
-- Name: sweep_blobs sweep_blobs_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.sweep_blobs
    ADD CONSTRAINT sweep_blobs_pkey PRIMARY KEY (sweep_id, blob_id);


--
-- Name: sweep_runs sweep_runs_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.sweep_runs
    ADD CONSTRAINT sweep_runs_pkey PRIMARY KEY (sweep_id, cell_index, seed_index);


--
-- Name: sweeps sweeps_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.sweeps
    ADD CONSTRAINT sweeps_pkey PRIMARY KEY (id);


--
-- Name: tokens tokens_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (id);


--
-- Name: tokens tokens_sha256_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_sha256_key UNIQUE (sha256);


--
-- Name: weights weights_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.weights
    ADD CONSTRAINT weights_pkey PRIMARY KEY (attempt_id);


--
-- Name: workers workers_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.workers
    ADD CONSTRAINT workers_pkey PRIMARY KEY (id);


--
-- Name: workers workers_session_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.workers
    ADD CONSTRAINT workers_session_key UNIQUE (session);


--
-- Name: attempts_running; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX attempts_running ON public.attempts USING btree (worker_id) WHERE (state = 'running'::text);


--
-- Name: blobs_by_hash; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX blobs_by_hash ON public.blobs USING btree (sha256) WHERE complete;


--
-- Name: blobs_maybe_unused; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX blobs_maybe_unused ON public.blobs USING btree (unused_since) WHERE (unused_since IS NOT NULL);


--
-- Name: blobs_shared_by_hash; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX blobs_shared_by_hash ON public.blobs USING btree (sha256) WHERE shared;


--
-- Name: checkpoint_files_by_blob; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX checkpoint_files_by_blob ON public.checkpoint_files USING btree (blob_id);


--
-- Name: reports_due; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX reports_due ON public.reports USING btree (due_at) WHERE (due_at IS NOT NULL);


--
-- Name: requests_by_age; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX requests_by_age ON public.requests USING btree (created_at);


--
-- Name: runs_by_stage_one; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX runs_by_stage_one ON public.runs USING btree (stage_one) WHERE (stage_one IS NOT NULL);


--
-- Name: stage_one_files_by_blob; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX stage_one_files_by_blob ON public.stage_one_files USING btree (blob_id);


--
-- Name: sweep_blobs_by_blob; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX sweep_blobs_by_blob ON public.sweep_blobs USING btree (blob_id);


--
-- Name: sweep_runs_beside_commands; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX sweep_runs_beside_commands ON public.sweep_runs USING btree (sweep_id, seed_index, cell_index) WHERE (beside_commands AND ((state || ''::text) = 'queued'::text));


--
-- Name: sweep_runs_by_run; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX sweep_runs_by_run ON public.sweep_runs USING btree (run_id);


--
-- Name: sweep_runs_by_state; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX sweep_runs_by_state ON public.sweep_runs USING btree (state, sweep_id, seed_index, cell_index) WHERE (state <> 'succeeded'::text);


--
-- Name: sweeps_by_name; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX sweeps_by_name ON public.sweeps USING btree (name, id);


--
-- Name: sweeps_steering; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX sweeps_steering ON public.sweeps USING btree (id) WHERE steering;


--
-- Name: tokens_valid_by_name; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX tokens_valid_by_name ON public.tokens USING btree (name) WHERE (revoked_at IS NULL);


--
-- Name: weights_by_blob; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX weights_by_blob ON public.weights USING btree (blob_id);


--
-- Name: workers_open; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX workers_open ON public.workers USING btree (id) WHERE (stopped_at IS NULL);


--
-- Name: attempts delete_metrics; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER delete_metrics AFTER DELETE ON public.attempts FOR EACH ROW EXECUTE FUNCTION public.delete_metrics();


--
-- Name: checkpoint_files release; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER release AFTER DELETE ON public.checkpoint_files FOR EACH ROW EXECUTE FUNCTION public.release_blob();


--
-- Name: stage_one_files release; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER release AFTER DELETE ON public.stage_one_files FOR EACH ROW EXECUTE FUNCTION public.release_blob();


--
-- Name: sweep_blobs release; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER release AFTER DELETE ON public.sweep_blobs FOR EACH ROW EXECUTE FUNCTION public.release_blob();


--
-- Name: weights release; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER release AFTER DELETE ON public.weights FOR EACH ROW EXECUTE FUNCTION public.release_blob();


--
-- Name: attempts attempts_run_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.attempts
    ADD CONSTRAINT attempts_run_id_fkey FOREIGN KEY (run_id) REFERENCES public.runs(id) ON DELETE CASCADE;


--
-- Name: attempts attempts_worker_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.attempts
    ADD CONSTRAINT attempts_worker_id_fkey FOREIGN KEY (worker_id) REFERENCES public.workers(id);


--
-- Name: blob_chunks blob_chunks_blob_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.blob_chunks
    ADD CONSTRAINT blob_chunks_blob_id_fkey FOREIGN KEY (blob_id) REFERENCES public.blobs(id) ON DELETE CASCADE;


--
-- Name: cells cells_sweep_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.cells
    ADD CONSTRAINT cells_sweep_id_fkey FOREIGN KEY (sweep_id) REFERENCES public.sweeps(id) ON DELETE CASCADE;


--
-- Name: checkpoint_files checkpoint_files_blob_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.checkpoint_files
    ADD CONSTRAINT checkpoint_files_blob_id_fkey FOREIGN KEY (blob_id) REFERENCES public.blobs(id);


--
-- Name: checkpoint_files checkpoint_files_run_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.checkpoint_files
    ADD CONSTRAINT checkpoint_files_run_id_fkey FOREIGN KEY (run_id) REFERENCES public.runs(id) ON DELETE CASCADE;


--
-- Name: log_lines log_lines_attempt_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.log_lines
    ADD CONSTRAINT log_lines_attempt_id_fkey FOREIGN KEY (attempt_id) REFERENCES public.attempts(id) ON DELETE CASCADE;


--
-- Name: report_cells report_cells_sweep_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.report_cells
    ADD CONSTRAINT report_cells_sweep_id_fkey FOREIGN KEY (sweep_id) REFERENCES public.reports(sweep_id) ON DELETE CASCADE;


--
-- Name: report_findings report_findings_sweep_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.report_findings
    ADD CONSTRAINT report_findings_sweep_id_fkey FOREIGN KEY (sweep_id) REFERENCES public.reports(sweep_id) ON DELETE CASCADE;


--
-- Name: report_verdicts report_verdicts_sweep_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.report_verdicts
    ADD CONSTRAINT report_verdicts_sweep_id_fkey FOREIGN KEY (sweep_id) REFERENCES public.reports(sweep_id) ON DELETE CASCADE;


--
-- Name: reports reports_sweep_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.reports
    ADD CONSTRAINT reports_sweep_id_fkey FOREIGN KEY (sweep_id) REFERENCES public.sweeps(id) ON DELETE CASCADE;


--
-- Name: stage_one_files stage_one_files_blob_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.stage_one_files
    ADD CONSTRAINT stage_one_files_blob_id_fkey FOREIGN KEY (blob_id) REFERENCES public.blobs(id);


--
-- Name: stage_one_files stage_one_files_stage_one_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.stage_one_files
    ADD CONSTRAINT stage_one_files_stage_one_id_fkey FOREIGN KEY (stage_one_id) REFERENCES public.stage_ones(id) ON DELETE CASCADE;


--
-- Name: sweep_blobs sweep_blobs_blob_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.sweep_blobs
    ADD CONSTRAINT sweep_blobs_blob_id_fkey FOREIGN KEY (blob_id) REFERENCES public.blobs(id);


--
-- Name: sweep_blobs sweep_blobs_sweep_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.sweep_blobs
    ADD CONSTRAINT sweep_blobs_sweep_id_fkey FOREIGN KEY (sweep_id) REFERENCES public.sweeps(id) ON DELETE CASCADE;


--
-- Name: sweep_runs sweep_runs_run_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.sweep_runs
    ADD CONSTRAINT sweep_runs_run_id_fkey FOREIGN KEY (run_id) REFERENCES public.runs(id);


--
-- Name: sweep_runs sweep_runs_sweep_id_cell_index_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.sweep_runs
    ADD CONSTRAINT sweep_runs_sweep_id_cell_index_fkey FOREIGN KEY (sweep_id, cell_index) REFERENCES public.cells(sweep_id, cell_index) ON DELETE CASCADE;


--
-- Name: weights weights_attempt_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.weights
    ADD CONSTRAINT weights_attempt_id_fkey FOREIGN KEY (attempt_id) REFERENCES public.attempts(id) ON DELETE CASCADE;


--
-- Name: weights weights_blob_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.weights
    ADD CONSTRAINT weights_blob_id_fkey FOREIGN KEY (blob_id) REFERENCES public.blobs(id);


--
-- PostgreSQL database dump complete
--


