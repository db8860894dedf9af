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
1	1	1	1	0	38279c2d2889dbd8ce2d5e78bdc5dc31	cpu	AMD EPYC (AVX512)	cpu	\N	succeeded		2026-12-25 19:45:57.652239+00	2026-12-25 19:46:27.652239+00	2026-12-25 19:45:58.031634+00
2	2	1	1	0	6a1e025960ac4f6ee52724453e0d3bdc	cpu	AMD EPYC (AVX512)	cpu	\N	succeeded		2026-12-25 19:45:58.040902+00	2026-12-25 19:46:28.040902+00	2026-12-25 19:45:58.088746+00
3	3	1	1	0	c35c4a960a96f0cede3d45e8374e4aeb	cpu	AMD EPYC (AVX512)	cpu	\N	succeeded		2026-12-25 19:45:58.103047+00	2026-12-25 19:46:28.103047+00	2026-12-25 19:45:58.135205+00
4	4	1	1	0	ab7ac4d625023b93696b1fb49ed1f03e	cpu	AMD EPYC (AVX512)	cpu	\N	succeeded		2026-12-25 19:45:58.157259+00	2026-12-25 19:46:28.157259+00	2026-12-25 19:45:58.194697+00
5	5	1	\N	0					\N	succeeded		2026-12-25 19:45:59.087951+00	2026-12-25 19:45:59.087951+00	2026-12-25 19:45:59.087951+00
6	6	1	\N	0					\N	succeeded		2026-12-25 19:45:59.087951+00	2026-12-25 19:45:59.087951+00	2026-12-25 19:45:59.087951+00
7	7	1	\N	0					\N	succeeded		2026-12-25 19:45:59.087951+00	2026-12-25 19:45:59.087951+00	2026-12-25 19:45:59.087951+00
8	8	1	\N	0					\N	succeeded		2026-12-25 19:45:59.087951+00	2026-12-25 19:45:59.087951+00	2026-12-25 19:45:59.087951+00
9	9	1	1	0	a6a5124e0ad17ac08b570c33a38554f4	cpu	AMD EPYC (AVX512)	cpu	\N	succeeded		2026-12-25 19:45:59.274203+00	2026-12-25 19:46:29.274203+00	2026-12-25 19:45:59.411397+00
10	10	1	1	0	8a0721eca2a30a03740b4f8a71e30cc8	cpu	AMD EPYC (AVX512)	cpu	\N	released		2026-12-25 19:46:01.17499+00	2026-12-25 19:46:31.17499+00	2026-12-25 19:46:01.750342+00
\.


--
-- Data for Name: blob_chunks; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.blob_chunks (blob_id, number, data) FROM stdin;
1	0	\\x54484520464952535420424f4f4b204f46204f505449434b530a0a0a0a0a5f5041525420492e5f0a0a0a4d792044657369676e20696e207468697320426f6f6b206973206e6f7420746f206578706c61696e207468652050726f70657274696573206f66204c696768742062790a4879706f7468657365732c2062757420746f2070726f706f736520616e642070726f7665207468656d20627920526561736f6e20616e64204578706572696d656e74733a20496e0a6f7264657220746f2077686963682049207368616c6c207072656d6973652074686520666f6c6c6f77696e6720446566696e6974696f6e7320616e64204178696f6d732e0a0a0a0a0a5f444546494e4954494f4e535f0a0a0a444546494e2e20492e0a0a5f4279207468652052617973206f66204c69676874204920756e6465727374616e6420697473206c656173742050617274732c20616e642074686f73652061732077656c6c0a5375636365737369766520696e207468652073616d65204c696e65732c20617320436f6e74656d706f7261727920696e207365766572616c204c696e65732e5f20466f722069740a6973206d616e69666573742074686174204c6967687420636f6e7369737473206f662050617274732c20626f7468205375636365737369766520616e640a436f6e74656d706f726172793b206265636175736520696e207468652073616d6520706c61636520796f75206d61792073746f70207468617420776869636820636f6d65730a6f6e65206d6f6d656e742c20616e64206c65742070617373207468617420776869636820636f6d65732070726573656e746c792061667465723b20616e6420696e207468650a73616d652074696d6520796f75206d61792073746f7020697420696e20616e79206f6e6520706c6163652c20616e64206c6574206974207061737320696e20616e790a6f746865722e20466f7220746861742070617274206f66204c696768742077686963682069732073746f707027642063616e6e6f74206265207468652073616d6520776974680a74686174207768696368206973206c657420706173732e20546865206c65617374204c69676874206f722070617274206f66204c696768742c207768696368206d61792062650a73746f7070276420616c6f6e6520776974686f7574207468652072657374206f6620746865204c696768742c206f722070726f7061676174656420616c6f6e652c206f7220646f0a6f722073756666657220616e79207468696e6720616c6f6e652c207768696368207468652072657374206f6620746865204c6967687420646f7468206e6f74206f720a73756666657273206e6f742c20492063616c6c206120526179206f66204c696768742e0a0a0a444546494e2e2049492e0a0a5f52656672616e676962696c697479206f66207468652052617973206f66204c696768742c20697320746865697220446973706f736974696f6e20746f2062650a726566726163746564206f72207475726e6564206f7574206f662074686569722057617920696e2070617373696e67206f7574206f66206f6e65207472616e73706172656e740a426f6479206f72204d656469756d20696e746f20616e6f746865722e20416e6420612067726561746572206f72206c6573732052656672616e676962696c697479206f660a526179732c20697320746865697220446973706f736974696f6e20746f206265207475726e6564206d6f7265206f72206c657373206f7574206f662074686569722057617920696e0a6c696b6520496e636964656e636573206f6e207468652073616d65204d656469756d2e5f204d617468656d6174696369616e7320757375616c6c7920636f6e7369646572207468650a52617973206f66204c6967687420746f206265204c696e6573207265616368696e672066726f6d20746865206c756d696e6f757320426f647920746f2074686520426f64790a696c6c756d696e617465642c20616e64207468652072656672616374696f6e206f662074686f7365205261797320746f206265207468652062656e64696e67206f720a627265616b696e67206f662074686f7365206c696e657320696e2074686569722070617373696e67206f7574206f66206f6e65204d656469756d20696e746f20616e6f746865722e0a416e642074687573206d6179205261797320616e642052656672616374696f6e7320626520636f6e736964657265642c206966204c696768742062652070726f706167617465640a696e20616e20696e7374616e742e2042757420627920616e20417267756d656e742074616b656e2066726f6d2074686520c38671756174696f6e73206f66207468652074696d65730a6f66207468652045636c6970736573206f66205f4a757069746572277320536174656c6c697465735f2c206974207365656d732074686174204c696768742069730a70726f7061676174656420696e2074696d652c207370656e64696e6720696e2069747320706173736167652066726f6d207468652053756e20746f2075732061626f75740a736576656e204d696e75746573206f662074696d653a20416e64207468657265666f7265204920686176652063686f73656e20746f20646566696e65205261797320616e640a52656672616374696f6e7320696e20737563682067656e6572616c207465726d73206173206d617920616772656520746f204c6967687420696e20626f74682063617365732e0a0a0a444546494e2e204949492e0a0a5f5265666c65786962696c697479206f6620526179732c20697320746865697220446973706f736974696f6e20746f206265207265666c6563746564206f72207475726e65640a6261636b20696e746f207468652073616d65204d656469756d2066726f6d20616e79206f74686572204d656469756d2075706f6e2077686f7365205375726661636520746865790a66616c6c2e20416e64205261797320617265206d6f7265206f72206c657373207265666c657869626c652c20776869636820617265207475726e6564206261636b206d6f72650a6f72206c65737320656173696c792e5f204173206966204c696768742070617373206f7574206f66206120476c61737320696e746f204169722c20616e64206279206265696e670a696e636c696e6564206d6f726520616e64206d6f726520746f2074686520636f6d6d6f6e2053757266616365206f662074686520476c61737320616e64204169722c0a626567696e73206174206c656e67746820746f20626520746f74616c6c79207265666c6563746564206279207468617420537572666163653b2074686f736520736f727473206f660a52617973207768696368206174206c696b6520496e636964656e63657320617265207265666c6563746564206d6f737420636f70696f75736c792c206f722062790a696e636c696e696e6720746865205261797320626567696e20736f6f6e65737420746f20626520746f74616c6c79207265666c65637465642c20617265206d6f73740a7265666c657869626c652e0a0a0a444546494e2e2049562e0a0a5f54686520416e676c65206f6620496e636964656e6365206973207468617420416e676c652c20776869636820746865204c696e6520646573637269626564206279207468650a696e636964656e742052617920636f6e7461696e732077697468207468652050657270656e646963756c617220746f20746865207265666c656374696e67206f720a72656672616374696e6720537572666163652061742074686520506f696e74206f6620496e636964656e63652e5f0a0a0a444546494e2e20562e0a0a5f54686520416e676c65206f66205265666c6578696f6e206f722052656672616374696f6e2c2069732074686520416e676c6520776869636820746865206c696e650a64657363726962656420627920746865207265666c6563746564206f72207265667261637465642052617920636f6e7461696e6574682077697468207468650a50657270656e646963756c617220746f20746865207265666c656374696e67206f722072656672616374696e6720537572666163652061742074686520506f696e74206f660a496e636964656e63652e5f0a0a0a444546494e2e2056492e0a0a5f5468652053696e6573206f6620496e636964656e63652c205265666c6578696f6e2c20616e642052656672616374696f6e2c20617265207468652053696e6573206f66207468650a416e676c6573206f6620496e636964656e63652c205265666c6578696f6e2c20616e642052656672616374696f6e2e5f0a0a0a444546494e2e205649490a0a5f546865204c696768742077686f736520526179732061726520616c6c20616c696b652052656672616e6769626c652c20492063616c6c2053696d706c652c0a486f6d6f67656e65616c20616e642053696d696c61723b20616e6420746861742077686f736520526179732061726520736f6d65206d6f72652052656672616e6769626c650a7468616e206f74686572732c20492063616c6c20436f6d706f756e642c2048657465726f67656e65616c20616e642044697373696d696c61722e5f2054686520666f726d65720a4c6967687420492063616c6c20486f6d6f67656e65616c2c206e6f742062656361757365204920776f756c642061666669726d20697420736f20696e20616c6c0a72657370656374732c20627574206265636175736520746865205261797320776869636820616772656520696e2052656672616e676962696c6974792c2061677265652061740a6c6561737420696e20616c6c2074686f7365207468656972206f746865722050726f70657274696573207768696368204920636f6e736964657220696e207468650a666f6c6c6f77696e6720446973636f757273652e0a0a0a444546494e2e20564949492e0a0a5f54686520436f6c6f757273206f6620486f6d6f67656e65616c204c69676874732c20492063616c6c205072696d6172792c20486f6d6f67656e65616c20616e640a53696d706c653b20616e642074686f7365206f662048657465726f67656e65616c204c69676874732c2048657465726f67656e65616c20616e6420436f6d706f756e642e5f0a466f722074686573652061726520616c7761797320636f6d706f756e646564206f662074686520636f6c6f757273206f6620486f6d6f
2	0	\\x67656e65616c204c69676874733b2061730a77696c6c2061707065617220696e2074686520666f6c6c6f77696e6720446973636f757273652e0a0a0a0a0a5f4158494f4d532e5f0a0a0a41582e20492e0a0a5f54686520416e676c6573206f66205265666c6578696f6e20616e642052656672616374696f6e2c206c696520696e206f6e6520616e64207468652073616d6520506c616e650a776974682074686520416e676c65206f6620496e636964656e63652e5f0a0a0a41582e2049492e0a0a5f5468652041
3	0	\\x98040000000000007b225f5f6d657461646174615f5f223a7b22636f6e74657874223a223136222c2266616d696c79223a227472616e73666f726d6572222c226f7074696f6e73223a227b5c2266666e5c223a31362c5c2268656164735c223a342c5c22696e69745c223a5c2266616e5f696e5c222c5c226c61796572735c223a312c5c22706f736974696f6e735c223a5c226c6561726e65645c222c5c227175616e74697a655f706f736974696f6e735c223a66616c73652c5c2277696474685c223a347d222c22707265636973696f6e223a2266703332222c22766f636162756c617279223a22323536227d2c22626c6f636b732e302e66666e2e646f776e223a7b22646174615f6f666673657473223a5b302c3235365d2c226474797065223a22463332222c227368617065223a5b342c31365d7d2c22626c6f636b732e302e66666e2e6e6f726d2e62696173223a7b22646174615f6f666673657473223a5b3235362c3237325d2c226474797065223a22463332222c227368617065223a5b345d7d2c22626c6f636b732e302e66666e2e6e6f726d2e776569676874223a7b22646174615f6f666673657473223a5b3237322c3238385d2c226474797065223a22463332222c227368617065223a5b345d7d2c22626c6f636b732e302e66666e2e7570223a7b22646174615f6f666673657473223a5b3238382c3534345d2c226474797065223a22463332222c227368617065223a5b31362c345d7d2c22626c6f636b732e302e6e6f726d2e62696173223a7b22646174615f6f666673657473223a5b3534342c3536305d2c226474797065223a22463332222c227368617065223a5b345d7d2c22626c6f636b732e302e6e6f726d2e776569676874223a7b22646174615f6f666673657473223a5b3536302c3537365d2c226474797065223a22463332222c227368617065223a5b345d7d2c22626c6f636b732e302e6f7574223a7b22646174615f6f666673657473223a5b3537362c3634305d2c226474797065223a22463332222c227368617065223a5b342c345d7d2c22626c6f636b732e302e716b76223a7b22646174615f6f666673657473223a5b3634302c3833325d2c226474797065223a22463332222c227368617065223a5b31322c345d7d2c2266696e616c5f6e6f726d2e62696173223a7b22646174615f6f666673657473223a5b3833322c3834385d2c226474797065223a22463332222c227368617065223a5b345d7d2c2266696e616c5f6e6f726d2e776569676874223a7b22646174615f6f666673657473223a5b3834382c3836345d2c226474797065223a22463332222c227368617065223a5b345d7d2c2268656164223a7b22646174615f6f666673657473223a5b3836342c343936305d2c226474797065223a22463332222c227368617065223a5b3235362c345d7d2c22706f736974696f6e73223a7b22646174615f6f666673657473223a5b343936302c353231365d2c226474797065223a22463332222c227368617065223a5b31362c345d7d2c22746f6b656e73223a7b22646174615f6f666673657473223a5b353231362c393331325d2c226474797065223a22463332222c227368617065223a5b3235362c345d7d7d20abcc6e3ef28cf33d19ac353f277d003dfc0c72be1f1d003d3df1df3d580308be561ef53d52e707bfd52ce2bde935be3e29e1973ece23cb3e40ed813ec9c4f2be2257573e3f0da8bdd0074f3d9f1e0abe01e984bdd8e83b3ebc27d53df640abbe0330fe3a4442343da64188befbf34c3eea7a62be9f9ccfbe8382d5bdb23e86bd6aa1ab3d422037bf706513bda491fdbc50046e3e7fa52bbfd5329c3d368383bdb982473e3b931b3e626a4abe62048dbe32f9023ef5168b3e6296a2be9964a4be7e4d35be026d2cbea44d81bd173482bda999f03ee7555dbd8b02623e86675b3e3219503e2402b13e9ebdbd3e1f20d53d7269cbbd841918beb610d8bca7a415bef00d433de7054f3d37bc683d9c4e5fbdc6e77b3f2e9a853f894c853fd44d863f58a02a3e39e3c33e031e7f3c456f3c3fbd51443f5ca0373eeb0d563fc65df8bde21388be41be05beca91d6be153a15bf1aaab03e20b49c3e853ab33fe5eca0be43179b3e9ad1003fbc34df3e5e241b3f13049d3ba5f1d43ec68c893e54f3b7bef5b9733d9ab46e3f5bdbd8be92c6093f068f553f7fd49f3eb588753d0c4d79bd3eb6833f3073613f4137d0be57f620befc2aa1bf4a6100bf62f33ebfd6a11d3c0fb11ebe22aa96beb3e5c33e54af903e964a4dbf7b285dbe2be3d3bd010830bf1b559d3f27bed93edf07063f9f9bcf3d00313fbe63468a3e21cf91be62d4803e7974283e28e7f63f24eb833ec79b1bbf05c5efbd7c3ad2bd53a18cbf961e9bbec6ae6bbdfcd46cbdcb1c6bbdd40e23bd4dd8733f449d7a3f7a82823ff22a843f6b0e1bbfb60c133f2fffa7be151cc83ea49b9b3e29f781bc1040b13961bfe5bccc8f7dbef1b93dbfef5c733e6c28cfbe3501913fb9cf853feee541beadc5f53d839ccc3e2184cb3e1fc13b3f92f5c03ed0f22dbd423e52be6bf7d7bb25de84be14e5ed3cdbc296be36bc58bd9e5d163feb4ae63e0e12363fdcf704be90cc7ebe685c4dbe1f6c793f19355dbf4f009c3e64450d3ef82240bfb05263bf6590d23e02ee123f67d0a23eceaa2cbfe342713c33f585bd04933c3f7391a0beac72c03e0419b13eb95d273f7960d1beb65f8a3e08e414bdad88613db646193ede6a893f7df480bd71d5b43d573ee03f1c3aa2beb7f6bf3e6a938c3c8eeac3be567adc3edf77663df86442bdb9503b3de6b203bd4b7a6f3ff8fb6f3f33ef6f3faefc6f3f23d32abe59a467bf408dc83d316b6fbf58d2f7be9a9f173fff2b6fbeeb3255bcd10c0fbf6fed1cbf34c6d33e773debbe26a733bf96ff863c9eecfbbc865f323a64e0a1be71437f3ea89d123e79b80c3f0baa9bbd28dd003f98d0a1bee9b87fbf8559febd566a0ebeb3182cbffe58e9be11738dbe4068e6be96c229be4a2a39bffdf105beadda3bbfd54e8dbd4cc619be6c09de3e88463cbfaae96dbf2591f7bc3131973e7b29db3efe0429be3e04113ed7269cbec90c793f8c98ea3d51e126be2891f2bd469b66bd518ed23eabe31d3e40842d3e0b7b2e3fcb654e3ebcb01f3e2b3bf23d9b84af3de0ed2bbfc5539ebe1d02db3e2596d2be91c81d3f5c0f9fbf4ddcc83d25e701bf4f9ae7be297f043eeb39c1be26d98ebf376195bef5eb363f8249fdbdd3d5a0be1f86b3be7490b1be60b292beaa1c8fbef8a4543e5401143fde74fdbeec0736bf1c39413eb85d053e019a9d3e897f22bf1ea19b3f333785bebefe853db5fdfdbe8b6bb13e9050ecbddcf0a33dbe3728beec18f5b90b2feb3de728bfbedbdfec3ed8174e3e623c33bf56ab03bf3cb1fb3e1a9555beaa09a93eadeb2f3eed15c23e5a8bce3c799f7dbe72f1593fa31f0c3f9744f6be0d0ca63fcc9840bd6756f63e9fda4c3fa280ad3ddbce0b3f1f5f8ebd6a9d98becb247cbdda01163ffcfcf13ead02cc3ea448113e797812bf98f1c43e644d523f1630fa3e23da023f8943aa3d85961abfa3853ebf9a8ccbbec4f5413fe2bc343e069e42bf8366b6be743ebcbe51a7bfbdc4eca7bd94e82c3f837f543edd00063f3703243fb23767bd1a28c63e17378bbfee67a0be270eb93e46261f3e5ea0b6bd31c2e83e1ea703bfa28b013f92030c3f4d1289be1cddc8be2de8bdbe3dc999be71e4c0bc0acf8abdea4837be5e56a4be1ad8c23ea9d11b3f53d3a1be0a6e03bfdd4729bef09743bd070ab4bc358656bed110383e3b6c883d385783be5ce8213e58dc813e3014f43ee5d50d3e1dae15bfbbdab6beb12307bee1a17cbe27c7343ece6c063d444708bf1472023db2be3ebf769306bf1c92e03c597c0dbdb00c5f3e96146abf8a45053e2423a43e946f923eaf4922bd8de0c4bd9e0ae1bd6e529ebe509f183f49e2d13ecb84bf3e0c74d6bea5b8453fac0918bf05094a3e3a6241be9a500dbec401603eca0e11bf87ab0c3fd2ed223e9b4a313fded5283f141fd1b948a2563d2e972ebba181e83eddb6d53b1689f13edd5a363e197627bd933f63bef84b393fae7e62be24c19d3e0e37233f9e5e1dbf89b155bec31507bfa46d1b3d898f8ebe81f89e3da76910bf0b0f453f6c48a43e826c1b3f8afac53ecaba1fbd96c0ce3b5353f63ef469bfbe595b923f8816863db10143bf7e2889bfd0a497becde7b0bee96432bea057903ee0a93b3e47578abe1f0008bf1e8312bfd6304c3df4e519beaf3fce3eeea4363ac1d635bf418b6bbed346bf3f80b1793ee75910bf67e5f73e61ea5b3dad95cb3eb9f0583dc9b7bf3e81262a3f22d51e3ece53bdbc5c66f6be13401e3eea20093f32fef7bef7383f3e4f92873e17ab213ecf5fa93d61d720be8155a7bdf2101fbf561cdebcc5ac003fe886f53d29235a3c7060f63eb9c857be11ca5b3d141c4abf0c363e3e062e313f1453ef3ec48c22be9a6f1f3fea0587bf997cc83c14d96c3e4dc0153e78fd8f3eec22bc3ee8d63f3f36ae6ebe7b1ebb3ef209dcbeef6626bf9b84aa3ee77689bfe3ccc33e3b39663dae279dbc684a2e3f0461f53df35f32bff56164bdcd6edabe75c7c53d21e1513fdffc983f78d05f3e8f10aebea31f6dbe0d92ffbe7b1e36bf1ee76bbd9ca4c0beaa1208bfc49e633f6686353ddcbbe5be65bed93e300b4a3f55a197bedc12abbe3cb4b63eb40791bd0a81523e1e72c23d5e51903e8c371d3fd5f61a3ea2463c3e7af4233e3abc3d3faf94a83df3032cbf49dc8b3ed75f02bfb46f8ebe04992fbf400cf13e60d7dfbdc06f83be99f9afbecca9cebef4bf843ed72d1bbfc1153c3eb5daa9bed2ab473e528e87be4df91f3e7631c2bec2646fbfc8dd92bf2902073e6e696fbe710e42bf2150703f9aeff5be46faa23ee056943ec56e9a3e5328a7bee7e51abffb02333e85cc143f0967863f1a35873e615259bed12f95be08dcc1be66d226bf13a12a3f45870cbe08d985bedb6aa8bda79fa1be57d5f33e0cda17be8db699bf50d31c3fd6ab6d3e12262e3cc913853d1524e1bdb5b4ddbe81b9103f9425fa3df9bde53e1d8767beab361e3d482086bdd0ec0b3ff55e27bd6ccf91beb0000c3f4b604d3f41711ebe53d91fbf2adc913cd4d0ff3ef255a3bed2658f3e3e231dbfacf734bfcfd32b3f5529d33e28eee63df3bf883e815085be763bd6beb0ff453c82577bbe44878abd9a82f83e0c91dfbd75874a3ed2fde2beceab26bfb6194a3f1aaafbbe22ef13bfc1da803e44dd80bfe0818a3d382f0d3d07a42bbe0cda33bfb3cd323f5bc26c3f9c6589bedf22cc3e1d3eaa3d4749a7be6ba4db3e70326b3e76f9553dbdc05cbc22e59abfa238443fdb7423bfacfc2bbf280a49bee08b8abdb72d443f87e6803f012820bdc1b3583f09abfcbe41978e3e0188813f1f3da23cad9c823f53879b3ed43246be48123b3fc1bcb9bd2375d1be1c0a01beb9e312bfc2dbbf3e76ea753f010b8d3ba19c37bf93060e3eb091b6bec7a2f63e1582f0bdd4b2e63edbbf10bf1201043f57d8a63e7ad26b3f4fa2f63d1b3d853faa6b433eea90bcbc0fddc9bef81cb4befadd043e3b0506bf5cf3c83e5aca9e3e3a25b3bed09fcfbeec4db3bee2a5683f374182bdd583873f9ad20c3fee10813ff766e73e27f3003e1517c4bb8f765c3f83e81cbf090b973e466cd0bd915f86bfa8af9ebdfc0ccabcd4bfb33e96c8443e4530ef3ec49e443ee39b923ef71a21bf2236d3be40c8bebe1f6219be1564b4be30d24b3e4bd90b3f4ffd8abf300a8bbfd6fbb0bd5f6854bf6093ed3e80de3b3e0873643f2ac06dbfcce2c63e1099563e97a185baf44b38bee68e7d3f120d06bf4627153f81df71bf0d46fd3d41e5ef3e66f2c5beff87903eb4067bbf5dba64bd078f153f6329f7bda9e3d93dcc00203fbfbb07bf9262e43df3c07f3fe76bbabd02b5753cf1bfd93ed4f344bfc8d102be6057b4bc64f410bfe3a864bf0346bfbe3c81a93e552383bfa1fb22beee955c3ffd4eaa3d72a2c6be343322be3c8d74be6eb3b1beefb6aabd6275213ffe22173ff599783e7946d73ed221c63ec54b46beb7dc0b3e53a383bd06399c3e6c81b8be1b0a0a3fee4230beaf46463fddd2073fd1b156bddfc5113f59a7e23d0a41d33e37ff173e9ba8343dc5babf3e57e044bf932877bf89e13dbecf246ebede58dabb4012dc3e51fc28bd6b379bbdfce8423f2d426d3e55b57e3e86b6c5bebe02a83fb06b933e1ec82d3f9886ec3de0db20be3391953e41c5a13d18232cbe02b8263feba0ea3ef17fd43e2415c03ec155e6bda205213f8c89623f8cfd773e00f0863ec7d676bfea9d99bdf11c8ebfc26ae43ed6f27d3d724508bf24d429beec88f6be352e00be9394053e408c2cbd26cef8be7bd0753d86cec3bc64fdd7be5af207bf39c1a9bf387ee7be81c6a3bdc50fb3be6214e93e15e128bf14fd43be6786dd3e66cfa8bc604cf2be7aae1c3faf1f0a3fbc9628bf683ad53dd456a23e221d08bf5c54d73e8a7d61bf3367eebd77ef283f74ab2abfb2df9abec239a23e0670943ef4b236be955f62bff0b3003e9b6493bd9cab063f554b473f70d8f63eaefa643e4a1d8fbe30c364bfa1af46beee1a493eb41cf4beecb351be3a7a4d3f54d39c3ed62bb33fdab9893e6957283f6dbf5bbe1bc52b3fa5e567bb51b7a03e4356e13eec885b3d30b25a3d243e36be5943cabee8fd35be413ae6bd8f75233f0952b5bd6ffd773e0a7e863fc103053f6ebd283e9f65093ffdec913ea3e884bea3e6143f1d441b3ebacf943dfa3b4d3e7d4f34bd1da2b43ed7a422bfc1f00dbea3b7e73dde5ef0be5c3ed9be94aab73da3bc90be9ecb05bede3be9be1fe2c63e8bbdd53e276dbdbd7bfb3b3fa17c0ebffd98c33b3bcc0d3f82942c3f0440d3bb789f53bf031db1bed514fc3e0f0bdd3e92c1843e281021bfa9f94c3dff9f853e6fe725bce43503bf939a2fbadc48f3bdc4e83dbfc93c59be673fde3e4e05953f7ce2463fd936f8be53881e3ea6ca383f4a81163fdea13b3ee2ab42beec883e3eafc620bef1a687bcdcdb8ebceb84c4be595a3d3e7ce60bbf8bd794be682104bfe1cc84be16051f3dd171b5bef2cc9b3fe6bb54bfa043b53d37467b3f1f34a93ee9d219be68d4863f713256bf92fae6bd0ed6aabe9e578bbec806ddbebed6a6be774ce4be04a28bbe8569433d5f5c1f3e6eef18bfd3aedd3d06b460becc441bbffc2c1dbdd3a91d3fca65343ec0d1d6be243b8f3e757623bf8fe99cbdbdd7be3ecf8e1f3d2f584e3f3d31b83d6a7407be8721f63d4f2d62bf2b4b50be8f7136be5683a4be5e5424bee201b0bea9675b3b6281323f8bbb81be0af945bf16c9583ec3ecbcbe3f6fbabe47c7123e2a6eb23ef21ee83ec6b128bda421f43dbd1bba3eb83f10bec19fe6be7a4c32bd38460abf5ca6a8beca8fe1bec017793df3b9f83d83e5a3bdda2fac3e1316ccbe9867633fcba43e3fec4a1a3f8c76953ef0b5e63d6bb2753e0a23133ce22f863d98d075bd9886223f08a7253eeb53623ea4eb623ffa2b033f4af18fbe58a526be9de9923bfec62dbe58e4663d120f3e3d0bb7303f7c2e2dbff3e12fbd93d75bbf2550e33e397f343f5962963e2cee9dbe8231e43e76bf13bf1aacd5bec3eb2abddaf10d3f029696bfe190b53e655b4fbf090e453f35e55a3e836fa33de366863e2d3e473f0f08f1bd7cd6c8be61feee3e23c015bfc4578d3e979a813fb3f907bf69c8a8bf272b3b3f9b42d93e149f6a3ee483313fefac10bfe1c3a5bed1d9f83eafe2ecbeedb2b5bd070d8f3ef78146bfa9a9f4bef41d2f3ecc8eefbdf47efbbe58370f3fd24597bd70ae233fc9ae06be77bbfd3d068f833e8cde053e19a50dbf4410c3be30900d3ef24d40bf919c7abe548a14beaaa60a3f633f1b3fb20d4abfe350923ee7cd3c3ed8c9ffbd125d643d383fbcbe3a341dbebec029bf1739063fe625f53ede0235beaa51d93e0e34f3bd3ad2c53ee739ccbeec618fbd24dccbbc909eda3e4978603e974a183f9165cebcedbfc1be5b6bc83e6f62c23d4a5068bdf2e3cfbed3fd9b3deab25e3e89ec44be7d201c3e10ba9d3e2ed02dbe589f883c45d0f13e95cdf0beeeea093fe24107be60dfee3dc769ed3e2eabad3d8eba0d3f31a301bfedda2bbd5b76a93e12c6693ff765193f9f40043eaee4cbbc2cdf99be07efd13ea278e6bea464a6beecb727be9c2c7fbe5859533fc1b1683eaf10ce3e24ea68be2cbec23e685df83efe66093e9eb77f3e6576eabda51b893e7d4ca9bed3acba3e9dc1c2beb29bac3f93dd42bfa38b27be9ca9aebe922d8b3f287144bf277a57becd04cf3e068ce1bd5abacd3e0ddc773f79f7293e90202abf14d75d3e61fca3becd7e97be2f2a97beb377833dde1df7be0609d6be46e62c3c3a4119bd45d957bfc71ba33e38b6e33c5c809f3ea25fe7be989a13bfe6ba6fbff44d833daf5a28bf77a2a93df5b05f3e16e247bfc789a7bede1461bba72ae0bd12f5c3bed81064bf2c6315bf7cd57b3f72339cbe87a2273e48d189bfbf981cbe7cd5383ff6b707be9acb3fbd7f98bfbeffa3e13d09659d3eb5ee3ebe48ad553f4724a1beecb92cbee661353f635adebe5d86993e9cd9813e7a870f3fa6deb9be5bfe9dbec95b053f581d16bfd27e8b3e5b40c9bd21b614bde57486befaa09fbef9143dbf817c25bf3872433f4ed8f1be2fdbcf3ef83b49bcb86591be9b08fcbd997cbebf846f803e830828be855617bf5f74053f898002bfd39295bf145a673c2b1c993e9e434e3decb2c53ee75c3e3ea480633ea0582e3fc3ab6abcda25853e3ce88f3e665a92becd7c143fa72d8ebe40466dbdd20fd4be00bfb03c97d7733fc59fa63ec894a13fe00457be43de40bed9dbd23ca7981ebf0b69613fe002363f7c97a2bfac8b6d3e3fd5a33e1356143fbbdae1bee636f93e2b693abf00f2b3bea79e84be8dd1c13e988698be55e5fa3e91c620be56db1e3e548c8b3e0589123eab4593be60db333fa757c83e2847e63e44c2803f58312a3ee214713f9708e53ead5077beb147073f0420363d3278eebefc0f0b3fd545ae3d4f0a43bf2faaef3c8bbb713ef2ad4dbf547831be2fe3f4be5602b7be31d2efbe07979ebf7dd3943e7ac51d3ef6eab53e3e6f623e4cf018bfe8e90cbfa7ed8c3ddc2cb93e3b7db73de56525be73ced5bea8de9b3eb4e994be42b99fbe5917373d4a0f11bf00b78b3e96b3143f038e1cbf915cf63d4d7472be1dcfa53dda2eba3d320088bf939942bfc6548d3e7690273fa1f44f3e53f94d3fbec7ad3ddb8dae3e493c8a3fd69c47bec8f14f3fba0427bf7d97943f9a839cbedf1a293fab83c43ea6e7a13dd7f72dbe0ee0c63ed14ce2bc27a4dbbd7f53a3be1ede48bf00ae0abe6dd6d73ed9d5633f6f0fc7beb732193ff208473f995ea5be7fb6f0bd6871313f191a68bff43c47bff68300bf03a06a3e920284bf7f299c3ecc2f32beea8be0bd1cd11b3ed3d3893e1f427f3e60e48e3fb12b47befe4094be1c27eabdf0ade0bdf055c43e72ff023feb0612bfebcc36be438d39bea680d83e8525e53e56146a3f06c86a3fba1be0bebc871abfd4b6dfbe22fe4f3fb086e6bdd9e386becb7b5e3fc46ad4be778e543e3e86fe3ecc6ae3be2703bfbe0bf16bbe33b42d3e5496413ed357593e4d7f8fbecf7d15bfec073ebfcb2b1d3fe573c4be9127eebd1f3e8fbe82057abed9a9a4be0c92debdb42595bde6dca2be2bdeda3ef148dc3e9fa09b3ee0247ebf877f10bfa6408a3d3f2f1ebf84736f3d0ce6fbbe3d3d0a3fab46ffbe773f513fe59f84bfff8bf3bc6dfc03bfc66d8a3ef530083e11daadbdd0c8debe79139f3ed82baabed1fa81be3358273fafc824bf6131d6bdffb2643f0eca15bfc2f089bd3d7a96bd42061c3e250fafbed3212cbfb475e4bec1c86dbe7197083fda338c3e0f95633e46d0d4becd1b16bf6e8ad0bdd334dfbd09924e3d7984e93e8f6393be8326433f706c1a3f6a1dd13b4dc43e3fa41d60be0407033fe45a48bfc70124bfcb2fca3e269c31bda99f1dbf3dd2edbe487785bd86b494befc98613f85f66dbd060b0dbfb5a8e9bead7a71bff049393d0338afbe393bb2be2a5ab9be1bb14f3f99332f3f337c133ec886113fce75adbec02e7ebe391832bee6661abf9175393fdb3d4f3eaf7f12bfddc227be12dae23e792fedbe551a323f38b057bf3329e7bd718028be12a65d3e2465c43ef6a335be6b97b83e2787d33e45f17a3ee891353d394b42bfd22024bfac75a53ee576823e2c061abd0b65363fb0f9b43d04cc11bf180e693dc85981bfc05d093f869d5fbf86e654bf8d741ebe421c173f05de013f2d2b043f11a90abede7b92becb71d4be00d4e53dd2b026be450e093f9395273fb4d3aebebe1114bf26aa9dbe75f9163f6035b6be6027843fc36e89bd887633be446702bf8f87b43d7c0748be42c5cd3e967b013dac83b8be266f613f6ecc903ed3c017bfefe3253ea315e3bdb6ac9bbe13635a3dbd2d993e4944a63ea216513f63ee2dbe1daf953e9332673e21461fbee8b9ee3ee8a219bf8ca1a33d2df5a13bd517b9be783e8abdd5e9373f592d9d3d9d5d813e58087ebf5493863e30714e3f7dfe06bf2009133f9952033fcc2a0e3f50ed36be35479cbec7e594be139cb5bdf8c9a43ebd9031be9414863d9ba15a3fc18fa13e2d9b4cbf67a85abf00838c3eff0f3f3df041613f0741f0be74e6fa3e703d93bc0ae4bbbce6e9063eeb2f2dbeece0a5bed23cdebee575133fc93ab8be4270cebdb68ca6bd2b750ebf52163d3c8eebe4be965ad23eef8193bd501916bf50c3903ee1673dbd8eb38a3f94e8bd3ec33635be6028173e1d4c8e3e21dc23bfa475113e43cebd3e72210bbec2c994be451deb3ea2c925bf92edd2bed75fc33ef1776dbe03702cbece647fbea6b44ebf6a3caebe66f8c9bc6851d73ee909173f5383583e8528eebb84299bbef248a3be9bbdcfbc38e963bebfbca13e9a623a3f5729fd3d6e72ddbcb60374bc09a77dbf55050abec060233e02140c3e43110fbf3e0d6a3fed2461be6ce72f3ee897ab3ee91f9b3e914856bf24bcbb3c80e516bf422782bf8f4d96bd386fa83b344ff8be35cd053fcbb41dbee478d5be969c433e7f6f0bbf7b52823e38db51bf38c6223f8156e83ea2b577bfd2eeb23e28cdd03eca84bebe3f859f3e894f8bbe47a1b2bf2faec1bee7a2593e7ffb0ebf1a55a73e698d8f3e6cfa4fbf5a781f3ea50c65bea1c11e3e8c6b633e298312bf37cc9d3eea0eccbe4ac92bbfbcd60fbfb421aa3e008ad93ed6c5a53e23aa193f9bb38bbfc99645bed4418e3ecfef31befdbe0dbec2f7273f91cf9f3e1e07cfbdc03cde3e6343dabbe5aa263e3c19a03d58a136bec4ff9b3eb06516bf0d8448bf1a69983d227672bb71e1c63e899e3a3ff55b993e679dbf3e4651a93edb4ea4be38094c3e9bb1a03e742c873e7bd951be61bc89bee2965dbf6c5e09bfdb54733e66a9a5be9bcae3be28608fbef0e31fbe471379bfbe9c0ebf553039be7e9b12bf960e263d6b003b3f9951e7be2beefebe97112a3cd7b5f5bef8e01f3d1054a2bde7eb3dbf2d53443e002cc93e98fd173f140a7c3fcc95c93e142ea4be808690bd212db2be1735293f5cc35c3dc8267a3b1381ff3ddf20a4bea20b2bbe8f0b333e712ea53eed7acbbe5380d83dce2f923ebf72d9be02d36cbf7fde99be02bc6cbdd95ceebeec595d3f351217bf19819fbe06fc533fcbbeb53eba4002bfe64f3bbfb6d99a3d59c633bfbf5a813e638dbfbd423a363eaedf71be32a91ebfc79283bec4f4a9bd0d42383e0bca0abe1246193e840f523ed72a94bd54d6fabe0f7b9fbe7ff289bf851f6b3db8023cbf40d03cbc9618cc3e1a0a963e0668473de4f56b3f651f08bfeed6e7be65b0b83d9d7cb2be74d389beeffcdfbeca919d3e35cc41be44ec1b3e29cc903f1b736b3fc7ac9b3dba2622bff6d780be99af843fa8c124bfa4fe453f468bef3cb1310f3cd778313f7d459dbd03cce6be1ca3613fdb61143ffbde463ebe8c883ec5de3d3fe451583e1cc9d73d98c2e0be2b4102bf836111bd9b119a3ebffc943f53dc6c3c8e483fbe355d19bf6a3903bf5be3db3e266430bfc1164e3f07d964bf07c5943cbd16703db6d4423fa052143dfcf68e3e543f893fb5a4263fb0c625bf6106003dd8cee8bdd9a6803f7e0b8f3d4a4a3dbf5bc412be94c923bf1d5928bfede7fa3d31b26dbe0924fd3e53ecebbeec6dfabd6506d63e65b4123fcbbfeb3ce667133f4648a23e881d3a3f09d5b8bef340893e0ccb593efbc321bfb3191cbf148202bffe0546be13dafc3ee42439bff81ebf3e1fbef6beb27bc9be0d1cb8bef1e87a3fd16593bb5701aa3ccf7f4abeea357ebd84508dbec316cebe5034de3ebde02e3f9d33ab3e3f01673ea43c6e3dabeb1bbff4ce643c1c14c0bdcb658fbe8e8fce3e79e47b3d8c2ca43dd8cff7be95ba283e5f4d09bf77bbaa3eccee4c3f69339fbe14801d3f8fa8353fcdf138be03a09b3e41065d3e6624143d8bd1833f2666d13ccce3a7be7c2940bcc6f7e03b87a0d0be4fbe10bfa4ea21bfbb212cbf6e5f31bdfb9327bf7987ed3e0faa653f26706ebf4131173d3b8108be364efcbea90b9f3ee12052bfad3324bfa5f42c3d6ceb2e3eb234aebe62d47b3ca4fcb83c002d963e379a29bfd010be3eed32b13e831f98be2d8808bef9293dbe2f91f63e33058d3e4fd97cbe9110443f3dd0dfbe793781be00606abd586f903e4307633e3b3c983d4e80b13e67d1343ef1bf14bfd0e810bfe7109b3e22c31dbf7c06d03d2caee1bed46911bfba9b583f482c9ebeeb8f5f3f857ec0beff37053f36a3c2bdf0f1f63e6010933e5193173fa80b1dbd708f83be8ea0eb3e9a68f7bd8d6aa53f7689493ebe65e1bd7d127a3e3a8922be586837be8a243bbe56b2d03ee4a941bfc12bbe3e752eb13ea751043e9aff803ef89202be56d90b3f23de31bfef8ba23f0a9f03bf8cb2473fc1aa4e3d30178cbe5eee063f77d1bebac19a86bd4255b6bd9088d03e8cd12a3f81b8573fd0bff5be630bab3e726d053a7b9429bfe8337b3f95e1a03e0083e23dc75deabeae93f63e88f62bbfaba884bdca2ac2be47a7ab3e2a8e773cbf0a47bf76ad93be6d6ea23e7d4889bf0cbcc73e4b0a063f766e633fb5ab95bd303f3bbf111152be4cee463eabee4b3f29a77ebec20085be2b79eb3e8221b3be0a9304be9d2508bd116d21bf9362f23eb535213ecfd3dc3ee67f19bffff922bb8ad5283fc51f433ec72b433e611918bfee48c7bda4bf03bfa5fab63d0343303d9cbf08bfa57e193f731e40bfcabe24be6e383bbe76a7143f9f8015bd3e0b37bc074180be05b8e0be82ce5a3fce2496bd14bed1be4cc3ddbe623d29bfdcf4e6be7221c73e439ea73eb3b6903f66535f3d19fb3c3ea1d961bff744993efe9931bf682716beb3cd88bd25db92bdd907913e728d6abe02ba333edcb040bfabcb873f800123bfb62f933eef71143f5679bf3e8e2c333e16f5123ecd71f23ef5d0a5be159285be3336eebd2ff94ebf4a8215bed4a8e1beb745d33d3e4fefbd7520b3be39055bbfa462003fdf72053fd234243e59f89b3d6db798be3e0ee23ee812a9be5b95a73e609c42bf11ea14bf3194953e7412363e445823beefc2b73e5fbcf4bccb3ca13e701ade3e44c8a23ef865a5bcf5b7e6be810750bfc9938abdde40d43dc30dcabec7e25bbe84a3de3e32853d3e868cde3e9705bebe30722a3f7b2b333f384636bc2c3d8f3e2284cfbe39e7a73e06f095bd6e5c1ebf44bdecbd04a2a43e001b8e3d75cba03eac8149be46f139bfc0212bbe491aaf3dd6e7293e5e6d09beb180223de3b759bffcd293be550da9bd4bf886bf17988fbca911c23e3590fd3e4546c93e91e681bd7c75d73ef59005be2c5b033fee41bf3e6f81b5bf670e13be366e063f8d6f483f12b0afbe969f9d3eddebd13d05c948be3a20123f19df69bf522ea53e23d54e3e32fed53dad94663fbc2dfc3d47d981bffefe1a3f3671113f3e09883eba0e13be3135adbe40168fbed965983e9011053ff18bb2befc59783e428eb1be9a3735bf6167ffbeb912d3be3f7c90be6f2e1e3edecade3df3740abfd1d8443ef18c583e96f90bbf6ebf013d041ba7be417bb03e578351bd3b3c65bfe74c29beaba58abe0d32273f869814be77b2203fb1f313bf1da997be5913cb3e31cd26be63745e3eb672f13e58b527be539f24bf58c0233cde33cabdbf72eabde3ba733ef1e017bf822485be9ae419bf69bc80bde50a9abfa889bf3e8cb664bd907e01bfa69e35bff613453e7cb0963e917f9f3e1b3343bede717cbfbdd421bfa68909bf1deafabe1256673edc6825be9f84e5be6de10e3f2f1ac0be34e9a5bd2602633e3302373e8132eebee92012bed9f051bf81d8a9be047786be3cda12bf6ccb49bf679bf03eddfa29be955d523fad73bfbe75e0213f26b5f63ef5f6e13efb9f86bf4fcea33c6b4501bf9017bb3ece08953d4ea8833b552265bd9282de3d5c5dc9bdf8e8edbe20e8a0bed104d9bd28829abe6d57683f406409bbc8007c3e37e4473ed8a46bbe8d81853e98cd713fb2abba3dd1fcba3d430e123f153daf3e6507713fe7afad3e745ad33e91e5d5beed0bb33ea98cb33e36bb88bea9b322be435d28bf61c102bf1fa8633f9082e6becc0980be15b9893fc514403f68577b3df962133ff140bf3c2c9cc03dbbbd2cbf
4	0	\\x00050000000000007b225f5f6d657461646174615f5f223a7b22636f6e74657874223a223136222c2266616d696c79223a22726f75746564222c226f7074696f6e73223a227b5c22686561645f77696474685c223a31362c5c22696e69745c223a5c2266616e5f696e5c222c5c226b65726e656c5c223a352c5c226c61796572735c223a312c5c2270617468776179735c223a5b5c22636f6e765c222c5c22726563757272656e63655c222c5c227370617273655c225d2c5c22746f705f6b5c223a342c5c2277696474685c223a347d222c22707265636973696f6e223a2266703332222c22766f636162756c617279223a22323536227d2c22626c6f636b732e302e636f6e76223a7b22646174615f6f666673657473223a5b302c38305d2c226474797065223a22463332222c227368617065223a5b342c355d7d2c22626c6f636b732e302e6e6f726d2e62696173223a7b22646174615f6f666673657473223a5b38302c39365d2c226474797065223a22463332222c227368617065223a5b345d7d2c22626c6f636b732e302e6e6f726d2e776569676874223a7b22646174615f6f666673657473223a5b39362c3131325d2c226474797065223a22463332222c227368617065223a5b345d7d2c22626c6f636b732e302e726563757272656e63652e61223a7b22646174615f6f666673657473223a5b3131322c3132385d2c226474797065223a22463332222c227368617065223a5b345d7d2c22626c6f636b732e302e726563757272656e63652e62223a7b22646174615f6f666673657473223a5b3132382c3134345d2c226474797065223a22463332222c227368617065223a5b345d7d2c22626c6f636b732e302e726563757272656e63652e63223a7b22646174615f6f666673657473223a5b3134342c3136305d2c226474797065223a22463332222c227368617065223a5b345d7d2c22626c6f636b732e302e726f75746572223a7b22646174615f6f666673657473223a5b3136302c3230385d2c226474797065223a22463332222c227368617065223a5b332c345d7d2c22626c6f636b732e302e7370617273652e6b6579223a7b22646174615f6f666673657473223a5b3230382c3436345d2c226474797065223a22463332222c227368617065223a5b31362c345d7d2c22626c6f636b732e302e7370617273652e7175657279223a7b22646174615f6f666673657473223a5b3436342c3732305d2c226474797065223a22463332222c227368617065223a5b31362c345d7d2c22626c6f636b732e302e7370617273652e76616c7565223a7b22646174615f6f666673657473223a5b3732302c3738345d2c226474797065223a22463332222c227368617065223a5b342c345d7d2c2266696e616c5f6e6f726d2e62696173223a7b22646174615f6f666673657473223a5b3738342c3830305d2c226474797065223a22463332222c227368617065223a5b345d7d2c2266696e616c5f6e6f726d2e776569676874223a7b22646174615f6f666673657473223a5b3830302c3831365d2c226474797065223a22463332222c227368617065223a5b345d7d2c2268656164223a7b22646174615f6f666673657473223a5b3831362c343931325d2c226474797065223a22463332222c227368617065223a5b3235362c345d7d2c22746f6b656e73223a7b22646174615f6f666673657473223a5b343931322c393030385d2c226474797065223a22463332222c227368617065223a5b3235362c345d7d7d202020202020c94e58be3ad8273d52ee25bec3c5e13ef4a5e8beec707c3f7470c83e7054953d1a5c65bd39530f3fd354ab3ee86a933ef969a93dee37bfbe30290fbf111fcabed248123f18543d3e0c718cbec4264f3cddcfa4bc0b1b1fbd0b46a63c5f34cc3ca3b7733ff64d813f372d733fb9d1813fcd02ba3f4f62c03f76c8bc3fa573c43f9bcedabba813013f2a10d1bc8dd4363fa090fd3a04890cbf8e37ebbe9c1bc63eed0d21bee80514be44f85d3c1fe106bfd1e88cbf723551bee9c8663e38201b3ff2b72abe37704f3fa494353fc159a2befc00e43d3662ab3c1e8efcbe99baefbbb2876abd0e583e3fe67daebd377518bfd26c353f432c91beca600abfa87d94be0e41b8bedca64b3e3fafb5beeb9ee2be2c96b43ea73eaa3eed0d31bf7325cbbe852ec3be4657cfbea4bd813d76bc8dbf85f3a63de989e7bec0dcfc3e4a5f72be96cc01befca207bf5bd5c83e769a99bee95c9d3ed404bb3ea38d22befef7e73daf8451be40aa26bfa4c742bffbfb1a3e99084bbce3353e3f14aab4be0977533f7dca053f1527993d685ebdbef9260bbfa11622bfe9ae843ec560a03e5d9bc7bee0974e3fd14604bf82b8c53eeb6aa63c74e1df3dc74e043f40a337be589210bf3b2ff13e689e06bf75576cbf9c4a093f899b56bd7bd1063fb3af0a3fab80bd3fcb5a933e3507563d65abde3a0755b4bec18cd73e6838633da9312f3fd4d15cbe4a40cb3eac229dbe282114bfcbf5d03e25c295be1c7e733e06f419bda9d771bef4eb923bf93ab5be5ec7f2be16af1a3fddbabcbf3d9bb3bd50ce6a3fafdc393e623a25bfee11853e7dee52be249f66be5cdc033d0aa5cbbe3b29b5be4514293f38b1773f3f75433f08fc7b3e1b655c3f2d8622bfe6d784bf0bcafbbdaa41633efe0fadbefd5ecc3efa3427bd1cc85dbe6a06083fdc6b023fa4ca163fd2cbb5bf778d1e3e9a088abeebdadc3e0587cd3e4469303ee6bb8b3ea988febeb53b16bf1db45fbe955881bf4f937ebf7fb9ed3deadd663ed21a503d7f9b0cbecf4f37bdca1f83be2e4575be5fa0813e020504bceead3fbe301d503f87f4263f9dfc8ebe8256aabed0313d3e99bbc8be000feabefc1e703d22fe40bd22cb3cbd939e94bc68616f3f838b6f3f9aae6f3f1164703f1add59bd064e66bfe0517fbc34896dbf5db6f5befaf2163fc57e9cbecfb19dbca53f0ebfd55b0cbf5ac9d03ea4d6dcbefdde32bf119b583cc955edbdf4fc96badb47a0be0dfd7c3e44f15b3d30320c3f5622e7bc256b003fa6cedabe07fa7fbfaa1e85bc8b9810be8f5330bf899700bfdf8171be2921e7be9baa8ebe37e43bbf511bb1bcfe843bbfa35c36bea1531cbe1612e63e9b243cbf8d7a6ebfca1918bdda1b913ec6d0ce3e90661ebe9980133e00de99be0675783f21f1d03b650c28be9846e9bd7fcb92bc9c8eaa3ef8b51c3e2581373ec2da2d3fa99dcb3db24a073eec0c6d3e8df9aa3de92b2dbf3658c4befff0093f0792cbbebf46003f94419fbf6818533e14aa01bf37d1ecbeede5003e9a11bcbed8a28ebfa0d5bdbe6b67363f575115bd623e9cbe5867e5bef06cb6be614e91be4ce18dbeac55093e5395133fda3afcbe936d35bfc5b9193ecfc6033eac8aab3e0be021bf2c6c993f49ad70beaa38193e06effcbe6b88743e5c6cf0bd09a0ee3d4593d2bd500dcfbd9cd2e43d8406bcbe05b2eb3ecddfc03d0aba32bffec702bfe338fa3e0a7662beb893a73e4493543ebde2c03e0f6aabbd93928ebe6db2743f8aef1c3f58a6f5be21a0a53f6eaf31bd50a5f43e252e493fd9c9373e77fb263f90c806bd2e9fa9be182fafbde4ef2d3fe0dcf03ef5e4933ed9fda63d34e111bf7795c23e76c0513fa3d9fa3ee952d03eaaf6383d6a640cbfdb1a3cbf5497c8be286a413fad60873d6c3b42bf5292b2bea7509dbe87494abe3141acbd553d493f3114563e44ead73ebc35233ff9a1ea3c03e9c43eb7188bbf3a1acabec4ffe63e7502783ea24dc2bd3ae0e63ee5c002bf45bd003f7776093ff88b6cbe4968c4be57eba3be219dc9be8608d4bc1b1f40bda2bbcfbdfa2ba7bed39dc13e08d42a3f6577a1be8c8905bfb9a63fbe9dd9f2bc6256a3bcd2f883be66c3343e9353ba3dbc3282be7817593dadaa803e26a5013fbee7e83d959118bfee72b9bede7bfbbd9b3930bea78d953df465fd3c1f4809bf4268b13c4b7443bf05c304bfb15ca43d383716bd5736d43deb1e6abf52c2133e1cbaa23e65b5333e785f4cbd4273afbdbb93d6bca9ef9ebe6610183f87d2f53e4625c13e24dcd5be32d9443fe30617bf3f1c473edd8095bec98410be2de8a63e47be10bfb817e43e1a04213ec1774e3fc03f283f56a43fbd60cd43bd6008533b252ce73e89a431bcd3fbef3e9d85703e0ead25bd839164beb8a9383f39095dbef2579c3e02fe1e3ff73b1cbf30063dbec75204bfb37e8ebdf3c38fbe6a04ab3d2af70fbfdc2f3a3fbf82a33e83aa383f58cec43e5ca4c8bda92cc7bd5278103f6d8abebe8d99893ffd7e8e3d3da941bf83e388bf6d9bbebe74d4b1bea0072bbe28038f3eb39d973ddca871bed90107bf153705bf57980abc60461bbe49eb023f4210fb3a81b236bf6abc96be35dac03fe920823e633215bf0ea8e93e65247b3d6140ca3e27cafdbb79efbd3e50963e3f13181f3e4ce1c8bd4c5503bf57e3263ea83c073f4195f4be0765373e53dda43e2680193eeab785bcbba748be46d39bbd9b5e1fbfc85ae8bda013003f23cb0c3ea5613f3ce348bf3e620346bea9a3ba3dfa0149bfa4b40f3e068d2d3ff22ae73e6e081cbe36cf1f3f725786bfb607043d04956a3ef09b3d3df4668e3e3b43c83e580c3e3fa9d970bec99dad3e0e9ee5bee2aa21bf7805a03e1e4289bf54e9c73ef74a733d9dd802bd6341213fdb6e643ec28430bf016127bee60dddbebc93cc3d2b02513fe229983fef809b3e43b49bbed8326ebe73cf15bf74584bbf50bb0fbc0602c0beeacd07bfad05633f2183953dd3c9e0be1f24bd3e0bff3f3fff72a0be8704abbedc76c03eb339a9bd0269633e74060d3eb291543e99cc183f8a81223e31ac873e3f3bed3dc9343d3f43403a3e8bde2abf4f7a3a3eb47e02bfae398cbe44c92ebf7634e93e672fe1bd156978be0fc493be795ddebe7196833e59401abf3223393e0f18b4bec401453e2a8e6bbe73ed1d3e9b70fbbe73f96fbf766692bf1208043e3da997bedfa339bf4883743f05c3f5be662b563ee60f923efac7cd3e8adca6beaf721bbffcc22d3ef26f223fce2d863f34db1f3ec6705cbe06f597be05f5bcbe720521bfa530283f4046e0bd549784bedd2345be48d9a4be4a3edf3e4d4260bee7528dbf992a1e3f6b478c3e7fb50a3d1043083d06d00ebee746eabe0e810c3f5b98243eb7d8e13e59ee85beff66033d84c441bda42c103f461f72bd8e87a9bee986143f35484d3f17ce24beec4216bf0993b43de248f03e60e899be6c94893e91a61ebf7e9536bf34492d3f164cc33e29512f3ef1de883e0cc2a9be1b03cfbe11c3d93d04b88ebe4f3877bda62af73e9de51cbe71c5443e2689dabe77df18bf198a433f0acedbbef5931cbfebce803efc8f75bf0c0cf23c58183dbd78dd1dbea7251dbf7cb1313fd8b1633fca108dbe91e6f13ed1b08b3d36deb2be4ab9e03e3e48963e38bd0fbca234a9bdee1e9abf7ff1433f13b02bbfe6c52abf470131be431dc5bd1c1e423fa9a56b3f27d123bdefb06e3f641d00bf2ab04f3e6e41783fead18a3dd13b863fd3948e3e5caf65be1b8b533f7aa0e6bd2f45dabe08fd3abe25a114bf33afd53e8b477c3f1849b63ae3473cbf4f61d93dfd4bb7bead07f63e89e600becba9e53ed8a705bf30d8013f3cfc983e1b28733f2accc63d636f833f0f1d393ec0d6d6bc0ff3c5be1091b5be9fd1323d8d1500bfd3b9013f18a09d3e7f80d0be499afcbe75b1b1be70e1673f16db78bd8c27873feacb123febcd803fbeaaaf3e4225f03d9913773b51c35b3fa0521cbf5853923e592ddaba113b86bfca1f3ebe5b54dcbcceb9c03e2820643eb1bbb63e0036403eee1cbb3e8fea20bf15e1fcbe3c88c4be5d3915bec2a0b3be9192e03d76650b3f24a48abf379482bfe041bbbd349351bf6b2a073fc6203a3e8426483f099a6dbf9d8b003f0a29543e47ebd6bd3f938cbedb7e823f0c5d10bf061f0c3f01257abf0d52143ef994ee3ea2f0c5beeb2d8d3e57697abfc3127abdc70e153ff098a7bd34c6053edb5c1f3f0d9607bfab98b63d8d4a833f429bb9bdfa1a713be2e5d53e0ff843bf75fc05be4bed9bbd13d7f6be0fc663bfd447c1be842ea73e654780bff9eb1bbe780c5c3f02ebdfbc94edc6befe8d04bed08e6cbec2c6d5be3db4b2bdbeb7303fafa5163f49ce423ed2edce3e4811003f09bb42be1841da3c674b94bdf52dd63e202db7be14c3da3efe9431bef80f633f4772093f339d5dbd4a350f3f7a5ffd3d4de9d13e25b52c3db53ee93c776cc83e31c544bf95e577bf9d5f46be93086abe31ce20bcd47ec13e409a10bd241592bd0e3e423f6e43043eaccb783e3a26c4be19a6a73f0574793e100e2d3ff90f0f3e4b23e7bd94ff3b3e0ba59c3d3dce28be1cf1253f38d6b83efcabd33e80b3c53e7bc7e3bd6e62083f7d12623f0ce0b43ea8d3853e9fc376bfefc6e6bd3ca88dbfe7d5e23ed17b473d6b3ff6bea97e12be40bef5be1a1767be3d3f033e4a9df83a75d5f7be704046bd8f6bd8bcd359a0bed4ce07bf51bca9bf030bebbe1c1470bd08acb1be35bfbb3e53d918bf706639be2561dc3e83ff06be4a6cf3be5c0e393f1a98093fdabc28bf8a34e93cc3f9db3e5e41f7be65219c3ebc2863bfd79bc2bd7a58283ff26c2bbfbdb5cfbef0dfdc3ec786933e3e9994be9f4063bf009b043e3b0990bd74b0e13e1fdc463f5142183f6202633e17d1c5bed36d66bfdad533be658b463eb1c7fcbe15ba63be15e5533f5859b73e53b5aa3f7e789c3e959b443f4b715abe9b810e3f1ae302bcd142b43e7a0de03e139919bd0a64443c93541abe876ba7be8c6090be820aecbdbe983d3fbf05b3bdb961573eb92e863fa1331e3fca1f3b3e8107da3e3e9c8f3ef7c382beab36143ff4973b3d5a178f3d279c973ebb583bbde947743ed31a23bf275ccebd4d84e23dffde0cbffb6605bfa5e3503e609b62be5d7877bea824fbbe537ed43e6990d63e3ce2bdbda32a3b3fb8f90dbfbdc8413d28410d3fdd492c3ff15cba3d494a53bf4cf6c5be3fdffa3e0f340b3f9712843e434e21bf6d5e873c7a7bbf3e08e4bc38e80404bfb3ff4fbc5cff17bd29963dbf9dec95be1329dd3e326da13f127e463f3394f9beceda2f3df01b563f55fa153f3a3ea13d32c859be9e26983ee449d8bd93ddf1bd42cdbabc891dbfbedac53a3e656a11bfcfac9cbe13f002bf4c8086be29853abd5614b4be897c9c3fbb9154bf7385953d89817a3fded0bb3e029e1abe2062803f72a555bfe83d9fbcce4ba6beed66c2be2f71e4be36aea0be7405d1be2589bbbe08343a3db9b2883e1ea018bfb6118fbbce7264be9e7c1abf61e61dbd3cd31a3fb4a72e3e320dd3be3edd8d3ea3ce23bf5e11a9bde44cc93e6556d73d0c28353f389dc83de21ab0bdf9f3f03d6f1e62bf3c6f61be4e6517bea8afa1be4b528abec31cb3bee8801d3d150c323faf10b9be696446bf4f1fa43e7f75bcbe2d1bcabeba9a0e3e4f63ca3e22e0e63e1540bbbd2e5eb13d43dff23e6742b6bddd04eabe4c6a64bdd4df08bfd183a6bec66afebe0bb66f3d2582233e1c25a7bdc4fe643e6692cdbef217803fe90a3e3f6857fc3e2376583ee3b8083e840b733e3728b1bd6728693da5ff60bd91d9213fd8d77c3d90495c3ef46e7e3f429d023fb65595beb08c86be4801df3cf596bcbd77c84cbd854f323d3ce7383f42092dbfbd8321be74966abf1e82fd3e1f03343f9092393e2d509fbe43b2f63ed19b13bf18cae7bed45245bdef89133f979796bf534a743e0a3c50bfdb36613f0b36663ecb900f3db77b7c3efe15563f3c1df0bd88dfc9beecc9eb3e2cf814bf21438b3ef93a813fcd8502bf5766a8bf78223a3f9b19d73e22b7723ee9db353fdd7910bfb8fca7beeec3f63e01e8e9bef7dbbbbdb9c2823e2c7844bfe196f1be877a2c3e3eec67befa3ef9bead6c2c3f825185bdc66c063fe1e20dbece182a3e8174823e600d8d3c46430ebff4debbbe0fe80a3e04c640bfe77c82becf870dbecc150a3f203f0b3f1a8149bf723ec43e0f3d3c3e531933be0d1f263d3ba9b8bed31e15be235829bf5e9c053f5ba9173f861b31bea0fc9e3e5e7c02be5c52fa3ebcc3cbbefe6e2cbe3087fabc2ff8ed3e718f603e1bf6f63ed494ebbc64a6bfbe3ffdc63ec5b030bc9bbc68bd7fd1cdbe1b54953d70030c3ebd3d37be60d13d3e2b739c3eb2ad61be47f21abb9bb7143fbd4bf0be9587d93ec5510abeb606fd3d0633ec3ecbc0483deef70c3f771e01bfa03081bc66a39a3e256a693f9541363f1ca3043eeef102be4a73c8beddc5fc3e1f15e6be1e33c4be7c9d31becbab7bbe83a2523fd7b2053e7b7fcc3e5c6165be790fc13e6666d83ee0c8123e2c14b93ed91479bdf3d31d3e59a1b4be5991c93ee60e9bbea417ab3ff00041bf83ee22be1b0bb1befcad8a3f89d83ebf64d152be8c9ecd3eb1d2fdbd6a44cc3e3f5a833f063e303e0ab62abfad133f3ed10b9fbe61477fbeced5bfbeed197d3d9008f5bef31ab3becbd896bde8cf1fbd462757bfa069a13e703e49bda9749e3edee1d7be8fa5fdbe13af6fbf31f57b3d4c3927bff7b7a33dd4ca4d3ed4ec45bf5bcfa2be2d91cbbb274460bef353c7bed6bc63bf213409bf4eab7b3f947e73bebc7a663e9aa589bf25f974be5343383ff271e9bda3ed41bd0f4cc5be718fda3dcb07af3ea0b7eebdbb013e3fae3e7abe8dd1c13e988698be55e5fa3e91c620be56db1e3e548c8b3e0589123eab4593be60db333fa757c83e2847e63e44c2803f58312a3ee214713f9708e53ead5077beb147073f0420363d3278eebefc0f0b3fd545ae3d4f0a43bf2faaef3c8bbb713ef2ad4dbf547831be2fe3f4be5602b7be31d2efbe07979ebf7dd3943e7ac51d3ef6eab53e3e6f623e4cf018bfe8e90cbfa7ed8c3ddc2cb93e3b7db73de56525be36f7debef003913e2f7b94be1165a5be5917373d4a0f11bf00b78b3e96b3143f038e1cbf915cf63d4d7472be1dcfa53dda2eba3d320088bf939942bfc6548d3e7690273fa1f44f3e53f94d3fbec7ad3ddb8dae3e493c8a3fd69c47bec8f14f3fba0427bf7d97943f9a839cbedf1a293fab83c43ea6e7a13dd7f72dbe0ee0c63ed14ce2bc27a4dbbd7f53a3be1ede48bf00ae0abe6dd6d73ed9d5633f6f0fc7beb732193ff208473f995ea5be7fb6f0bd6871313f191a68bff43c47bff68300bf03a06a3e920284bf7f299c3ecc2f32beea8be0bd1cd11b3ed3d3893e1f427f3e60e48e3fb12b47befe4094be1c27eabdf0ade0bdf055c43e72ff023feb0612bfebcc36be438d39bea680d83e8525e53e56146a3f06c86a3fba1be0bebc871abfd4b6dfbe22fe4f3fb086e6bdd9e386becb7b5e3fc46ad4be778e543e3e86fe3ecc6ae3be2703bfbe0bf16bbe33b42d3e5496413ed357593e4d7f8fbecf7d15bfba0a3ebfb4522a3f473db9be384623be1f3e8fbe82057abed9a9a4be0c92debdb42595bde6dca2be2bdeda3ef148dc3e9fa09b3ee0247ebf877f10bfa6408a3d3f2f1ebf84736f3d0ce6fbbe3d3d0a3fab46ffbe773f513fe59f84bfff8bf3bc6dfc03bfc66d8a3ef530083e11daadbdd0c8debe79139f3ed82baabed1fa81be3358273fafc824bf6131d6bdffb2643f0eca15bfc2f089bd3d7a96bd42061c3e250fafbed3212cbfb475e4bec1c86dbe7197083fda338c3e0f95633e46d0d4bedc6e14bf8eb6a5bd0e5cdbbdc455343d7984e93e8f6393be8326433f706c1a3f266e783bc4c33e3f234f5dbebb8d0f3fe45a48bfc70124bfcb2fca3e269c31bda99f1dbf3dd2edbe487785bd86b494befc98613f85f66dbd060b0dbfb5a8e9bead7a71bff049393d0338afbe393bb2be2a5ab9be1bb14f3f99332f3f337c133ec886113fce75adbec02e7ebe391832bee6661abf9175393fdb3d4f3eaf7f12bfddc227be12dae23e792fedbe551a323f38b057bf3329e7bd718028be12a65d3e2465c43ef6a335be6b97b83e2787d33e45f17a3ee891353d394b42bfd22024bfac75a53ee576823e2c061abd0b65363fb0f9b43d04cc11bf180e693dc85981bfc05d093f869d5fbf86e654bf8d741ebe421c173f05de013f2d2b043f11a90abede7b92becb71d4be00d4e53dd2b026be450e093f9395273fb4d3aebebe1114bf26aa9dbe75f9163f6035b6be6027843f9495a4bd887633bed604febe9187b43d7c0748be42c5cd3e967b013dac83b8be266f613f6ecc903efb5b14bf8450183ef33bd5bd5d239fbe4bf7643d1fe3973e86e6a23e08e8503f61e236beb339993e777b5e3e21461fbee8b9ee3ee8a219bf8ca1a33d2df5a13bd517b9be783e8abd3f94383f5446943df2c86e3ec28a79bf7005723e28784a3f14fa07bf9ce31d3f9952033fcc2a0e3f50ed36be35479cbec7e594bedec2d0bdaa93ab3ebd9031be29176b3de2555a3f3cf4a03ef5014bbf63124abfe5088c3e6df0473d1495613f855ef4be1599fa3ea21883bd1b64aa3ce6e9063eeb2f2dbeece0a5bed23cdebee675133f7c04bfbe9849b3bda48ca6bd2b750ebf52163d3c8eebe4be965ad23ef46f9fbd4cde14bf041f973e7d9367bd992f873fa194c03e790a4ebe72d84f3e1e4c8e3ef74027bfb675113e42cebd3e72210bbec2c994be451deb3ea2c925bf90edd2bede5fc33ef1776dbe05702cbece647fbea6b44ebf6a3caebe66f8c9bc6851d73ee909173f5383583e8528eebb84299bbef248a3be9bbdcfbc38e963bebfbca13e9a623a3f5729fd3d6e72ddbcb60374bc09a77dbf55050abec060233e02140c3e43110fbf3e0d6a3fed2461be6ce72f3ee897ab3ee91f9b3e914856bf24bcbb3c80e516bf422782bf8f4d96bd24673b3b00c5dcbee802013fbd593abee478d5be969c433e7f6f0bbf7b52823e60cf5abf8b98223f2b68f03e16457bbfbfadb23ebc6ccf3e35d9c5beba279b3eb34f9bbe315ab0bf9392b4bed6a4343ec98f09bfa6ffa83e9d5c973eca6f5abf16d0e83d58a915be883a0d3e2b09583e47ed11bfa43f953efa1db3bee5042dbfd0281ebff8e6a53e5051da3e2c1dc03e3ea0153fac2a86bf3ae05bbed98f8e3e6d6b38be520dc9bdc47d223f1cb4a33e1e07cfbdc03cde3e6343dabbe5aa263e41bd9c3d93fb4cbe33c2a43ec9b512bfbfd238bf3d859b3d1831973b410ec13ee0494a3fc642753eb6b1ba3e1d37c73e689ca4be4c513e3efa6b953e1893963e1dc45dbedaca87bec41a6fbf48e1f4be538e6c3e3a069ebe0c28d3bea35468be15e41fbe7ed46cbfbc9c0ebf563039becab90cbf95e1953d0d88323f40f3debe8e18fbbe192d8a3d4273febee389a3bc2b55c0bdc0e23abf7868283e206dc83ebce4153fe1ac833f2bb6cb3e9e3fa5bedf7cd3bd68d9b0be036c283fc31b513d5e7d6abd3105003e444ea4bef9812abeeadf023e10c9bc3e64f8c9be8397cf3d8964913e7cd3debef31c6ebf0c2996be02bc6cbdd95ceebeec595d3f351217bf19819fbe06fc533fcbbeb53eba4002bfe64f3bbfb6d99a3d59c633bfbf5a813e638dbfbd423a363eaedf71be32a91ebfc79283bec4f4a9bd0d42383e0bca0abe1246193e840f523ed72a94bd54d6fabe0f7b9fbe7ff289bf851f6b3db8023cbf40d03cbc9618cc3e1a0a963e0668473de4f56b3f651f08bfeed6e7be65b0b83d9d7cb2be74d389beeffcdfbeca919d3e35cc41be44ec1b3e29cc903f1b736b3fc7ac9b3dba2622bff6d780be99af843fa8c124bfa5fe453fb34d98bcae310f3cd778313f7d459dbd03cce6be1ca3613fdb61143ffbde463ebe8c883ec5de3d3fe451583e1cc9d73d98c2e0be2b4102bf836111bd9b119a3ebffc943f53dc6c3c8e483fbe355d19bf6a3903bf5be3db3e266430bfc1164e3f07d964bf07c5943cbd16703db6d4423fa052143dfcf68e3e543f893fb5a4263fb0c625bf6106003dd8cee8bdd9a6803f7e0b8f3d4a4a3dbf5bc412be94c923bf1d5928bfede7fa3d31b26dbe0924fd3e53ecebbeec6dfabd6506d63e65b4123fcbbfeb3ce667133f4648a23e881d3a3f09d5b8bef340893e0ccb593efbc321bfb3191cbf148202bffe0546be13dafc3ee42439bff81ebf3e1fbef6beb27bc9be0d1cb8bef1e87a3fd16593bb5701aa3ccf7f4abeea357ebd84508dbec316cebe5034de3ebde02e3f9d33ab3e3f01673ea43c6e3dabeb1bbff4ce643c1c14c0bdcb658fbe8e8fce3e79e47b3d8c2ca43dd8cff7be95ba283e5f4d09bf77bbaa3eccee4c3f69339fbe14801d3f8fa8353fcdf138be03a09b3e41065d3e6624143d8bd1833f2666d13ccce3a7be7c2940bcc6f7e03b87a0d0be4fbe10bfa4ea21bfbb212cbf6e5f31bdfb9327bf7987ed3e0faa653f26706ebf4131173d3b8108be364efcbea90b9f3ee12052bfad3324bfa5f42c3d6ceb2e3eb234aebe62d47b3ca4fcb83c002d963e379a29bfd010be3eed32b13e831f98be2d8808bef9293dbe2f91f63e33058d3e4fd97cbe9110443f3dd0dfbe793781be00606abd586f903e4307633e3b3c983d4e80b13e67d1343ef1bf14bfd0e810bfe7109b3e22c31dbf7c06d03d2caee1bed46911bfba9b583f482c9ebeeb8f5f3f857ec0beff37053f36a3c2bdf0f1f63e6010933e5193173fa80b1dbd708f83be8ea0eb3e9a68f7bd8d6aa53f7689493ebe65e1bd7d127a3e3a8922be586837be8a243bbe56b2d03ee4a941bfc12bbe3e752eb13ea751043e9aff803ef89202be56d90b3f23de31bfef8ba23f0a9f03bf8cb2473fc1aa4e3d30178cbe5eee063f77d1bebac19a86bd4255b6bd9088d03e8cd12a3f81b8573fd0bff5be630bab3e726d053a7b9429bfe8337b3f95e1a03e0083e23dc75deabeae93f63e88f62bbfaba884bdca2ac2be47a7ab3e2a8e773cbf0a47bf76ad93be6d6ea23e7d4889bf0cbcc73e4b0a063f766e633fb5ab95bd303f3bbf111152be4cee463eabee4b3f29a77ebec20085be2b79eb3e8221b3be0a9304be9d2508bd116d21bf9362f23eb535213ecfd3dc3ee67f19bffff922bb8ad5283fc51f433ec72b433e611918bfee48c7bda4bf03bfa5fab63d0343303d9cbf08bfa57e193f731e40bfcabe24be6e383bbe76a7143f9f8015bd3e0b37bc054180be15b8e0be7fce5a3fcd2496bd14bed1be4cc3ddbe623d29bfdcf4e6be7221c73e439ea73eb3b6903f66535f3d19fb3c3ea1d961bff744993efe9931bf682716beb3cd88bd25db92bdd907913e728d6abe02ba333edcb040bfabcb873f800123bfb62f933eef71143f5679bf3e8e2c333e16f5123ecd71f23ef5d0a5be159285be3336eebd2ff94ebf4a8215bed4a8e1beb745d33d3e4fefbd7520b3be39055bbfa462003fdf72053fd234243e59f89b3d6db798be3e0ee23ee812a9be5b95a73e609c42bf11ea14bf3194953e7412363e445823beefc2b73e5fbcf4bccb3ca13e701ade3e44c8a23ef865a5bcf5b7e6be810750bfc9938abdde40d43dc30dcabec7e25bbe84a3de3e32853d3e868cde3e9705bebe30722a3f7b2b333f384636bc2c3d8f3e2284cfbe39e7a73e06f095bd6e5c1ebf44bdecbd04a2a43e001b8e3d75cba03eac8149be46f139bfc0212bbe491aaf3dd6e7293e5e6d09beb180223de3b759bffcd293be550da9bd4bf886bf17988fbca911c23e3590fd3e4546c93e91e681bd7c75d73ef59005be2c5b033fee41bf3e6f81b5bf670e13be366e063f8d6f483f12b0afbe969f9d3eddebd13d05c948be3a20123f19df69bf522ea53e23d54e3e32fed53dad94663fbc2dfc3d47d981bffefe1a3f3671113f3e09883eba0e13be3135adbe40168fbed965983e9011053ff18bb2befc59783e428eb1be9a3735bf6167ffbeb912d3be3f7c90be6f2e1e3edecade3df3740abfd1d8443ef18c583e96f90bbf6ebf013d041ba7be417bb03e578351bd3b3c65bfe74c29beaba58abe0d32273f869814be77b2203fb1f313bf1da997be5913cb3e31cd26be63745e3eb672f13e58b527be539f24bf58c0233cde33cabdbf72eabde3ba733ef1e017bf822485be9ae419bf69bc80bde50a9abfa889bf3e8cb664bd907e01bfa69e35bff613453e7cb0963e917f9f3e1b3343bede717cbfbdd421bfa68909bf1deafabe1256673edc6825be9f84e5be6de10e3f2f1ac0be34e9a5bd2602633e3302373e8132eebee92012bed9f051bf81d8a9be047786be3cda12bf6ccb49bf679bf03eddfa29be955d523fad73bfbe75e0213f26b5f63ef5f6e13efb9f86bf4fcea33c6b4501bf9017bb3ece08953d4ea8833b552265bd9282de3d5c5dc9bdf8e8edbe20e8a0bed104d9bd28829abe6d57683f406409bbc8007c3e37e4473ed8a46bbe8d81853e98cd713fb2abba3dd1fcba3d430e123f153daf3e6507713fe7afad3e745ad33e91e5d5beed0bb33ea98cb33e36bb88bea9b322be435d28bf61c102bf1fa8633f9082e6becc0980be15b9893fc514403f68577b3df962133ff140bf3c2c9cc03dbbbd2cbf
5	0	\\x98040000000000007b225f5f6d657461646174615f5f223a7b22636f6e74657874223a223136222c2266616d696c79223a227472616e73666f726d6572222c226f7074696f6e73223a227b5c2266666e5c223a31362c5c2268656164735c223a342c5c22696e69745c223a5c2266616e5f696e5c222c5c226c61796572735c223a312c5c22706f736974696f6e735c223a5c226c6561726e65645c222c5c227175616e74697a655f706f736974696f6e735c223a66616c73652c5c2277696474685c223a347d222c22707265636973696f6e223a2266703332222c22766f636162756c617279223a22323536227d2c22626c6f636b732e302e66666e2e646f776e223a7b22646174615f6f666673657473223a5b302c3235365d2c226474797065223a22463332222c227368617065223a5b342c31365d7d2c22626c6f636b732e302e66666e2e6e6f726d2e62696173223a7b22646174615f6f666673657473223a5b3235362c3237325d2c226474797065223a22463332222c227368617065223a5b345d7d2c22626c6f636b732e302e66666e2e6e6f726d2e776569676874223a7b22646174615f6f666673657473223a5b3237322c3238385d2c226474797065223a22463332222c227368617065223a5b345d7d2c22626c6f636b732e302e66666e2e7570223a7b22646174615f6f666673657473223a5b3238382c3534345d2c226474797065223a22463332222c227368617065223a5b31362c345d7d2c22626c6f636b732e302e6e6f726d2e62696173223a7b22646174615f6f666673657473223a5b3534342c3536305d2c226474797065223a22463332222c227368617065223a5b345d7d2c22626c6f636b732e302e6e6f726d2e776569676874223a7b22646174615f6f666673657473223a5b3536302c3537365d2c226474797065223a22463332222c227368617065223a5b345d7d2c22626c6f636b732e302e6f7574223a7b22646174615f6f666673657473223a5b3537362c3634305d2c226474797065223a22463332222c227368617065223a5b342c345d7d2c22626c6f636b732e302e716b76223a7b22646174615f6f666673657473223a5b3634302c3833325d2c226474797065223a22463332222c227368617065223a5b31322c345d7d2c2266696e616c5f6e6f726d2e62696173223a7b22646174615f6f666673657473223a5b3833322c3834385d2c226474797065223a22463332222c227368617065223a5b345d7d2c2266696e616c5f6e6f726d2e776569676874223a7b22646174615f6f666673657473223a5b3834382c3836345d2c226474797065223a22463332222c227368617065223a5b345d7d2c2268656164223a7b22646174615f6f666673657473223a5b3836342c343936305d2c226474797065223a22463332222c227368617065223a5b3235362c345d7d2c22706f736974696f6e73223a7b22646174615f6f666673657473223a5b343936302c353231365d2c226474797065223a22463332222c227368617065223a5b31362c345d7d2c22746f6b656e73223a7b22646174615f6f666673657473223a5b353231362c393331325d2c226474797065223a22463332222c227368617065223a5b3235362c345d7d7d2062d48abe46ff993ee095703d9eb412be4a169d3e1f4173be269a8bbd412c953dd4c8893e10bad23dbd72f43e6df88fbd410d0e3e5bd229bfbb9630beff8853be4650e13d46458cbd6380b1bd8aeb0abf3dffb2be654a9d3e687184be712261bedd5b873e167f4abe6444773ebbfeefbca25975bee87ca2bdf7ed36be1d0ee4bc81b27b3e6f0322be48c1cf3bbf08afbebbebc23dca3bd5bd13486cbe479c84be92760abf9bace63db3216b3e749255bea0ff9ebe2c07713e055d4d3e5e5c893dae4c4f3e8df0043ec07191bd5b41cb3e708114be0a1f1f3efbaa1c3efa350fbf26995d3ec47dc8becce93fbeab8243bd5fca94be0c7908bd5fdb1ebf59e1583e004665bd9468643cd620903c71f161bda2577a3fc8e6703ff8c9803fd5a4703f9fd11e3fecda333fded327bfe70b2bbedbed8d3e050fa4beaf4395bf0638583dcf3227bfd464123f6a51d23eef337fbff661263f57e62abf6148aabe0b3e6a3f4f990cbe727fac3d9a1078beb8b820be6a9560be09f0e4bdb80937bfa5dc8ebd6190e0be5310f0be85f7c03bca4baa3ed3bda93e89208ebeca0548bea6150fbf536014be50bea7bc2df6bcbf8919dd3d5f042b3ff016f03e3782d23e37a895be29aee4be334b7c3ea1274d3f92e9c93ec8a96e3eb1f5123dd133a8befb0945bf3ef3c4be18620ebf5fab3a3e2526a93b165cab3e99028abd4e5acf3e8109023f19a6a13d48c60ebfa1f350bfecb6a53e0fae02bfd2c380bf621700be89ccbebe97550bbde8a06b3d72f35f3d7ea617bb3118723f53ac733fb7ad783f895d833f9d52f23e451e02bece6641bed7cd983ede34d33e0687993e96a7b0bd2b2106bd2e36d53e8dafd13e0ccc0c3f5d3a603e3e2fbfbe0acc6dbe4f013abe2876a0bdb2634cbf97b6c6be956f71bf39324fbfd9563fbf19e8233c8ba4babeb60ba6bead4c233f370dcbbd0f09553fd58a3f3ff176bbbe9bcc033e270660bffcda293f7897863e8d0028bf37016bbf873f76bf21d4693e3d9d66be43d780be1a79aa3e3a55de3eda2b5fbfd80d303ea2e139bf07f759bd7f8a21bfbefe2abeaad63dbe8ee544bf5cd7c93e32aa1c3fd0c415bf039b30bfeaba2fbf09b63bbd542c8c3ea557a73d5081683cbfb5efbe466e3d3ec1e7d5bd536befbd36bfabbe7e16ea3c1b36633db03c5bbd10f220bcc2be62bd3750703fc7af6f3fe7c1703f97e86f3f7f27e33ea802503cad2d05bf7113d7bdad0a783ed014d33ec6cf56bf3ad5513ffd0bbe3f97242c3ec6b78e3e111e87bd868c19bf4ec19cbe9f4639bf0720ae3cb2c3e23e71ebe43ec6fdc0bedd15183e32939e3e5753f9bec99b7e3e31fce03ec04f7cbddbd4a63e12a3493f9861d7bd478b853f5aa710bf5538b4bed66b303fe6ba6e3e049c2ebf1f288f3e6ca0343f66abbe3ef6421abfead16c3ebf1e57bebf7f753fd514653f8c4048be7f43053fa7f962bdebbd55bf67c2ddbc37a6133f8027b8bd96fe313e2bacadbe57ea3cbfcd200dbfa4d24abeeaa0c4bdc9a388be8aedfbbeafd4ab3e1d5a9ebe29acccbeaa6087bd372aaabbb66758be626a14bfb38dbebe0c775a3ee1eebfbeb100843e39c0013ffeec163f7935bd3ddcf21bbf7dfbe3bd10090e3f7bafa33ee55eccbe22523ebffcedb63e2decdb3d49fdbf3eb376b5becc9676bed6caa9beae0774be92e861bf2e1940bff5e680be1f89ac3d151efd3e8bb591bef277853f7401b03df23f81be97c9f0be51cf94bfbc183f3e588b3bbdc4fdaabd0a34cc3eebec8d3c694797bd7db3d2bdf5052e3e0cfed8bd9e0efb3d9962a1bdc6132c3f55c8d8bd17d2a1be45ef85be327452bee7ee5a3fd37e023e9335973e3c63603f641a6b39ef8bbebe8bee19be2709313f71af1abd1d5024be651c143f2274e7befb92c4be6bbaa3becefb24bf1b557cbd1a7f7abd42980b3f611528bffd280dbfbbf877be3f86473f85006c3ea45604be4fd4f33e40e042bd522edfbe4ae4a83e6271fbbdb37f113eb8f08f3f03c2303eb9b0943e58af243d5c2a203ea4ea8e3e85e1d73e7901dcbe0fc6b1bfe9acb9be4f4b3e3f49cd9c3ed9ce863e54cfc2bc7f90e73efa55b8be7ada02bf938454bf6d2b2ebf97cff13ef825993edf806c3fb4d3cf3eb2966ebf373e5bbe2b85df3e91f355bf9dcbaabe77f2b2bda61a2ebe3966a83d9d0db8bda9a04c3efef2dc3e0b934f3f0c540cbf964f703c5731b6be60808c3e752c7d3e5087ecbdc54503bf5917c73e2074ffbde8fae8becb419f3dcd4517bd066da4be35fa6b3e0fcf573f7fbbe73c2e4f013fdc2ebfbe6c1f1dbfb471c13ec70485bfac99453dcab06b3f1a32e33e0c04043ed16bb13fd64b1e3fc90e6bbeab46e33eed68893e4224eb3ef1a64b3f1d03fbbdc75889bd33796e3d67b493bee29a1a3e2bfbfdbd2502edbe7e50e93e3ffc09bf0a3746bd2a736b3fc11fc9be8a1f2e3e786a6dbe39b2a33e7904123e3e3e3e3f7bb3043f6be186bdc2541e3e9da921bf8ee38b3e2f9ca63e50da293f449c2ebe671d973e73c5c43c8c2fdc3d0c65333db08863bd40b9adbee543c03eb4243a3fba7b0a3eccd43fbd5c25183fe6e611bda0c58e3d05c5953ea14031bfff914e3e33301a3f13b100bfa4fa50bdad8ee0be71214f3d68a9423fb66addbe8120073decf9553d712c6fbf76d136bf9eb3e8be5c71213f02212dbeba3d703efa48f8be465ff1bec941b0be0ba2483fb8e1f23e159a4a3e5546833ec66f80becc4ea23e1955c93d8542c73e2e4104bf16ee683ba0211fbfed2a603f1e9b9f3eeb96213fff644a3f3ebcb33e79325f3fc96937bf4c0862bf51b54f3ee786cabe73df1cbf2aaf4abd904682bf0457c13cff8fd33e7a1b8a3ed71310bf8ae6d8bd1d36cabef53415befe0ca93ff20957beb6e7ff3e606f9a3d375488bfac5f39be29ce943d9168833dc86813bf3554853fa76cf1bebccce43e6ab4d23e29afb5be9d4a12bdd31c67be84e042be2091cabeccbe963de2f319bfc518aebe91ea663f4d6a1fbe23c5e43da448283e77bc323e04d702bf266155bda60f8ebe9643adbe66029f3d0691823ec924bcbe68086a3fa3467cbf3029c43ef4fce73ec74f7ebeb7f902be1dae73bf1e27d6beb8a1363d17df163d8cbd9d3c17f1a03f879dc13eac12c93dad4bf13e8a34443f266a143f79ac2e3f6eca84bff5683e3f5d4202bfe331633e6123873ed0ef103ebb63d03ec259c13cbb1c4dbd9497493fe1340dbf4bc04c3e77fe203ea1f201be8fcb9f3e2f737e3e1da6283fdb1a4d3e38a5b63e7c25e13d6b5c0cbe0d0119bff12d30bd9cab66be5e12cfbe9e8dfd3ec6583dbce073e03e66ba443fdb28953d06697a3f71e9b8beb4661e3feec7e83d4fa70bbfc6b2c7bb70a6463e311983bed7b456bf3de08b3d80b30e3eb7a83fbfc7f9e8be7d6c09bf2d2791bf23905dbd7f6a91bec91818bfb205653dbb4d4ebf6496243e9674563fdff63e3f078c083e5df4013f3da04a3e7caf01bf02fd373e8faaa1beab33e3bc8c8208bfe2c6843e7ddc84be21b2c33ecfc5713fdab13fbe6015423dda174bbf2728123f1f93f0be4926b23efa4384be0b768ebc87c50dbd0a5a4a3fdd5f04bff62ee43ea6672c3ed18ccdbd7003aabdc97579be2fa985be499bb0bed74d423eb5c49bbeb923ab3e31c7f3bdd02906bfe75ae4be2394c5be7fc18a3d9dfb293f881c95be84101abec94da43e6e99ce3e4952bb3e3a0e1cbfbb8667bec72b853d130605bf7621513d5585aabc57d1783f4f6fe0becb59823f7e0c263f80ac233e0063073e10d54ebf3ca24b3d6cfe96be7d76af3e06eb503e23c57c3fa9a74f3e1af8d4be0f4edcbc0a2d7bbfd080c7bed2616dbdd0e3683ff0127b3e3fb59d3e370db1bee393ac3e29c8e83ebd02563d977980bf7287a53e3e1dd0bb1867efbc031b903e9742f13e9a3531bf8aafce3d55be103d73b9a33ef08f2ebe1d30d5bd2a183a3d2b946f3f00d7d23e7c7a8dbe25255e3e0621c7bd808eadbecd8c893ef444713e753a373d3c9ccbbdac5ec8be300d1bbf5753a33e393d923fbaed273f3854253e92c2823e3aaf08bf94d3923ee313613eeb3b2f3fcc1b58be900a9fbea41f01bf080b6c3eea9880bfa239ff3dcd92133ee9f18a3eb9e28cbfec7ba8bde013393fe276183e5edfb8be71fc79beb4eeaf3d5dfabfbca186033f2c33323ed0adf13da94a563e88690abecc0bdcbed58c33bfee093dbe75a91dbe4ec488bea21eca3ed4ada3bd297812bfb0d09fbee982963e8729963e10a0533edbba483e65bc853b3bca163ffda7a53e5dfb193f8a440b3f6d75b4be09c101bd714e743ef11d84bfbceb483f0a867e3e769e7dbe70861a3f0f4a17bf1418093ded28833e3decfe3b7636d63e2e0a9bbe3d08a23e42c75c3e164284bfbe18c3be2f6dccbe0b275fbf5245a8bd6eb4e3be49694bbf38c6dfbec97f78bd4ffd63bf06f1523fe45b2e3ebc7f7bbc487d92be44551ebe7a0eed3eeaca60be7acea0be458e5a3fd2cd693f0de7663f8d93e33ec3a77e3e587ea03ed4a5853d208b193e037839be1865673e2f9ca73d1792f5be4a03583e348218be51ec4bbf20edd1be8a30613ec9aa69bfd3e59dbd223510bfda9040bfff1c333f7963903efba485be1cb658bd1946c7bb9553143d24c633be75ea45bf493dd3bec5ef0ebfef8246bee98d1abe360b41becc6ee4bef565a43c14fe64bd6443b3be67bde83ec502a0be96b4afbed839d6bb84c8fd3d61b7b63cdf17c43e5de9b13e31d334bf7b6d29bfe194d6be25ee783e7a0d7dbf59158abe191190be62f1cabeda37153fdb56143ed7827fbe96bccd3d7cfeddbe15f9f7becccdf63e9816823f9bbb71bebcdbf93ef28059be9499413e4e53773eb724353e30f9babe8494013f967f55be2b7206bfcf5ddc3e2c50b5bd6573b8bec55b6dbe1e0b31bebd20f63d2ce060bdfac1f83e34ebfdbed0c623bf5d2cc43ca91acbbe849646bc32410d3eb753913ed36f1ebf5c5630bebdf18dbe463790bd1d0a6fbd5dfb893f40df8b3f80c05c3d32e9503e91ed0cbdcceac9be35db40bf4f9c233fdb0b9cbf7aa68cbef533543ea256d63e9b3b943ebae4c9bde1515bbe8c49c43ed487efbd5a329dbe1b4d2d3f32df383fcb2923bfca482ebfc14ea3beaf2bf3be54c7efbe917f01bd048c3abe3731f8beed7f353fc9f7c33e012f913d2924e43e2b2f22bf92d191bfd63e373ec8e4a9be46a920bfca39683c358ac23eb33af83eef3b833e0e6133bf1bf3273f25cbec3e81b8283f906784bfe3ab2bbf0271353fd343363f6b607b3ece77aebee2b16a3e6bc2a43e8b5e9dbe3a326bbe8ea89bbecd05503e394f973ec1ede1bc999d9abe424e93bc8d36b63ca54db63ec7ad403f1be32b3fe6125c3fce4d78be2eaea33ed3d5483e7ffcbbbe5eeefc3d79d0793e21914e3e8d03783e98deb53eb2499d3eda220c3d96a6023f9d69193f0d1c8f3e0ed5e03d527eea3ea6de123e5486c8beb291c13ec45e2abfbc9c2d3f3a62f3bd669f2d3f89f5a9be9a07c1bee40b78bf0a7906bf7e9c9bbe55800dbf5f286bbefb2ebd3e031ad13ec0ec273f30a6863ea832c5bfc0f4043e723a023e875a89be42160f3fba8ef63e05f9f0bc5af5913e53ffec3db3cf603f25fa0c3f135ad1be6c4ebd3d6a00043fcebaaf3dcc0853be56fe3ebf2fbcd5bd877bf33d8b04413dd99f383e530793be5587363e88c3783d3d67cdbe181124be17d6e0bed4d238bf3a0430bf1d55a7be783f723f5f1005bd71a29e3e2c8c653fab1956bea5c51fbfd1f595bf36bb27bfbfb1843e6d5619bf151d593e168eb23d4f19b4be49fd323ffdec8abe734f06bf1de86dbe3723e0bdeac392bf205e4bbe160208bf698b533d8bc2af3dc712633e509c823eea9ea0befe5f963d103cc93dc7ad5e3f8d3ca43d3468523c90c8e53e4cbf03bf024005bf157e50be2913da3e391dc03fd172943e247b1fbfe6aad23c3f60263f7015fe3d4e7c6f3f14175c3e85024c3fd829dabd2fd0a6bdb448e6bdc6fdc5bf2c60203e01bb4bbe8053ad3e7e72893c30eb5bbdcfa401be24001d3f062ca7be17789ebefd518cbed0080f3fb45174bf62e3c43dde98563e75ac573e1205a03ba5a6c53cd0b5a6be57a9d7bea4522abeff300c3ef72589be90e8433e2bc5693e2f45d93c2a6bcf3e3b0f063f569729bf8d798abffa62283f301d1ebd9121f9bda661c4be9842863edbd3fc3ecbe3b63e1fd1c23e8c07753d9c69053e5907193f09dc903d4c715fbed6585cbe4321833ebe7c02bc0f1107be8a15bc3cee2a6fbed3f2093e45f4b53e22ae643e5f23dc3eb0d8593d713f9a3e96378b3efde3563e5f4eb9be1c19363fabd056bf52f88e3eb27fc2bc04b512be1634473e10dafdbedeec36bfcd87b73eee2529bd95a4e23d90b9213f089e43bf8ffb6a3f4a283bbf6314e53ed17cc43d187eb5bcc59639bdc7db95bdac006abfab65133f09b007bf8313033f81511fbf365f40be9b04a4be5a4a6abe29977b3e2c8f61bfa29b2fbdd2aad7be580bb9bc5f68503e51f4453ca2c414bec4bbfb3e940c443e11cc83bf6bf412bfd4e5433fc3d1133f0648bcbdcdb131bfc5e300be69f9033fa09d3cbf0039c0bd2d211d3e84a7393ff4052d3fc4bdf53e48e52cbf4ff404bdb3d0493dcff854be076b08bf5cdee2bd2dc64cbf5c47b3bea5f925bee19171bf6bc6a1be204a7f3e02e7af3b37cf84be771d8ebf54cd09bfdf86ae3eac7bab3dd59a693f1199523f2cbc69bef4813dbfa491303fcc65f93e38bf3abfaed25e3e525f173f7da01abf627441bf246649bea8491fbe732795be23e2043f734f813ff1ad033f96e9c13ae0e2e83c023b823f02235c3ebda5c73ee6e508bf2069cc3cdc88d63e94e011bfc8c9a73f1a7ccebe1879613e22d7563f15d26c3d87b8fcbd7b7147be3a460dbfa33f853fbed9b73e96efabbe93e19d3e94baa63ef9ed4b3e50c4673ffacd9dbee180093f95fb983b239c083f58ea84be96041cbf4db9943d457497bfedc972bf4fb8883fb03b9e3e336b1d3feaaaa7be9c909b3eda72753ede313d3e2989f8bd0684aa3e532519beefb3823e1d9caebeec27d93ec796b1be2e88053efc55173f17966cbe4f60543d43561cbe30699e3fc59d8c3e705d4cbe0e9ccabcf87f4c3fe463d1bdf63e913e41f2113f3fc6cdbe3d06eb3e25dc473e7836483ed950083e061132be420f12bf0a4ba03e70f10a3f69ff513ff15577bed887c93e8898203ec8860cbea119193fef23043e42d9a9bd28db153ecb6a89be75fa1b3c7bfb063f9556313e3043833e0e7304be59214e3e84594c3fcca45cbe1b66c23e713e02bf3e12223e8cad5b3fa8e58e3fc3b3dd3ed8fbbdbedb62b73d5bf9e53deee62dbe5002083fdfda08bff3dd7abd67123abf35da793cdb69b43eb2fb9abd7be91dbf420f7cbd8876263f1b962e3ff8431cbea05b3f3e26fa143f1d4c79bf72ea1bbf2900723e8baabb3ebede35bfde6fe23ecb2f943c72058dbc4fdfefbe7374f5bd8774c43e98c9a5be9d21c03d77de9d3d44072bbe8d1136be5539a4bd3830b83e0f0a5d3f2dcb70bffea827bfbc53fcbe88e3713f9675cebdbdb9fe3e13eb80bd05673e3e4db8aa3ed4e448bee477d93edff61e3f4156e73e65b7153fcba418bfdc6d39be82b4e93bad32093f627818bf8dc416bfdc270a3fc1c036be05a0923ed3fcf2bec36029bf202aae3e2c844a3de57881bdb6ccd7be1842dd3e242eabbe0a92b8bdeef1cfbe06b88c3e90e5593f82c03dbf853a41bee77edb3d2a3ea7bdcb3915bf34b20a3ff1b3e5be0461ea3e74f9123f96acfbbe7cd2023f5bcaba3e86a6343d21ce05be7288aebea3e0c4bee91e0e3fc7dd163e3f67b43e98a7ffbec65c1dbf2036c5bed24560bef7870b3e4c275f3e24b9533d4730903e9931513df8e6bd3e89373dbf9031c63e028ecbbe0cafc63dadc8f33d2576163ffd132b3ff5eb66bf769219be99bb003f3d17e9beeb048dbe8eee7d3ef260483fb1ab133f5bd69fbeb8d32a3f87e2fe3e1ea635bd1e9a683f96609abe57b4e4bd629f4abe699290bd9b9b283f26bcdebe47e582be9df095be163e2dbebb4230be63bf26bed7b1e2bd07ab98be3999163ee43779bf9baadfbeb4758cbfe8e1123e350f73bed4030fbf9c3a9dbeb0bca73e4448243dd079c9bdac7325bf56cc84bed5ab5bbe556760be766e0d3d8ca0c6be72e4aabd69a3673dd03134be6a9459be085366bd4f51cc3efa39ff3db5d740bf6ee80c3f4fede5be3cf6363f6fa5943cbd3802be33d14abc8e2f5bbd6ed3dcbed26cb6be22f9f6be1f59d6beddf24f3f24a2d3bdc294e33e1b327cbe142698be2a9c5e3fa83208bf8960413e79613c3f09e1323e82f9363ef1f694bec3ed76be1c6b853e83b2c63e0e641a3fa26ea53e4cc7df3ea6ef143fc178ee3c9ab74f3d0bae0a3fb1cc59bff64a13bf94f384be2222f53e6905393f970493bec028733e9f07d43e95188cbe7155003f8411b83e9571a0be05d8aa3e5f5c823e0532163dc6a9903e00c136bf00f02c3d8960d53efb7678bea94d8bbe5d47843efb0887bdd17a033d87a032be260e523d44964e3fe594433e9a60e9be1a0aee3e5b6fac3e58aa2abecdfddd3e5415e63d402e0ebfc24fcb3ec8b7393e28ad023cdb6f45bfbe9a40be398d123ffbac20beb380ce3dadd51f3e31a6e43dfdb9edbe4fcdc9bec31501bf734d81be93712dbf84f84cbf691a5dbf5f49f7bedad656bdba5778be91f2823f613bf5bd491de7be9e7c4abdd79d4e3f4969933e231589beff5d633e861bef3b74deacbdacd0d23e8ffe133f418f8abf8705743f5d50013f93bd8b3e326d913e934f08bf7cddb8be8f9561bea9731e3ef1d635bfb2b8bfbe1a7f6f3f50311a3ec01ef13df8818d3f3c8719bf15e0083e6ead56bfc65b3ebe1f583c3d69ecfabd3834b6be9f7f413d81038e3e88eed83e8361113a2ae9063ef29f4e3e4544cdbd32217bbd384358bed41c9dbc2cd7943dacd445bf119abebe12678dbe1370b3beb6a1dc3e7d09f93eef33c2be0bf3053e76ee483e4dd2fe3b981a943e3e52823f49c00ebe6fbb2d3f729fab3d5225603f4d74413f912fe63e1535783e7bc927bfa126403f2887043f9f3d5e3e23da013f776c2dbf9b15e73dd1f23a3fddd2103fdc80583fa75d84bfe90d693e59bb8ebe7ba9213fadd85e3f0901fbbefb3e1bbeab95913dd6ad6ebd70708d3d9af6acbe763c67bd326a5cbefd3558be7122fe3e91710cbe8602d5bee4251b3e45e0e5beb085f33e7850e33ee99508bf7c95d43b998e413d0abd41bf8d53283f2965cc3eea6016bf70f46a3ecbbfa23e0c7d56bfb985bdbde25e793f9a2af1bdeb9bdf3cddd3943ed5868dbe7491493e8eb0efbd198cf13e907e6ebebd007abe8f87ed3e67c11ebf1e7b9ebd69ef853f02f54f3e8f43883e446e3f3d02a111bf6f4a163fa5a2373ea7cc793e6b967e3ef0f2af3e0dee91bfd70b2e3f33b1a0bf3ef90dbecc66cdbe01d039bf9daa37bf6196adbd375b183d751366be9a9f75bf4a7a64bf797666bea88a863dd2b1c4bed23bb33de4f84e3d0e1542be909e2abe1d5ec03e04b1da3eb2be123f3be66f3b5ec59ebeea8cf83e852321be61c3003d6054153fdbdb813f4ad7bfbe286ce2bee9a6883e77f74abe10284f3f34ffb5bf190efd3eab4b523faa5402bfcf713ebfb8a6253ed750ddbe66aa88bef059763d8b1ba9be6a145dbc3134123f5552503df462ee3d032cc23efbede2beddaeea3e823cda3da3bd913d1aa08ebb972cdcbdc1060cbfc6d19a3fc8159b3e4ea3143fff7200bfd1445fbf5c44403f6f84503da5b8a6be200fbe3e9ee540be2dcda5be759f27bcdd1d8e3fc8cf893fa38d523e453c83bdc91f72be76ec51bfae2b283e24510e3ef0a2a43c8dd751be7e21003f14e65c3e9aedffbe0dbd4fbe6aa8d6be6f3472bee8abf9bef6b41b3f678eb3be39e816bec9d51fbf5fbe343d4b997dbeed479d3ecb08d73d7370a93bfdc18a3ede7af13d1b8ff0bd5a2ad6be0698ca3d8d3511bfd07e323fe9906ebfdfd3003e2e70373fdef1133fb5123f3ed77691bdb871293feccc3dbf8c1f093c810ebc3efe2bebbeac936b3e7cd86b3e36d7a9be18747a3f57bef23dbcce103f4d090b3f76f4573fbd83d5beab8c91be1e2814be8d8696be789c67bd045d63beb3c7fbbe9f6a1dbf3c312a3e85bd02be989f9ebd2e9f253f97576ebd5e0470bec7e7803e67581d3f65b7c9bfa45c293e872723be0270b3bcb356213e9ea7c43eeb27cd3e5081773ed8e164be95311dbd812bfcbef0e9babdb43edb3de3258e3e23f1043fd23ccbbeca32e13e0d62b5be2c95b5be2bd40cbf3319aabee86312bf58d3d23ea04eaf3ed09ad03c62d793bea82070be7267ad3eb20bbd3e85725dbfc478693f8a8a63bfb7782bbfaf3ff6be65963b3e8cf38cbe441c89bf7153063fcc16533eabe6b6be1d10d8be1509c6be2d4bb23f2c94e4be41446a3f4f5e9a3e17a2493e511328bc196fdebcc0175dbdec01f43b4a3c8cbecbcb93be9fc6babefcd6aa3fce8e8fbed08f9b3eec6964bfc4c1c9be8a4c06bfacc08ebe411e903ed5468dbf2349773e71075e3f012d19bf345d9f3d2411383e418e383fd7fe5e3fee0530bee7938a3edf7e193f230978be8639ad3df02443be35a0983ee38bf83ea37884bf76635cbf2cc696be8275133f6ae3b33fb97cd0be9f0b7dbe0410e43e62306dbf9a6bba3e4cdf363ec718a23eadc7323fe9f0f8be2ff1743fb367803faf5da73d4292edbdd99d4e3fefc315bf6825ffbd041b893e185e103fad2dc6be3377d5be343c9fbe48f2313f1e2ec83e91af373e264f4cbe92e9eb3eeb062a3f83d0febcec5e4ebf9cceb8be11b4373fa5fe45bea9b6e3bd478b1dbf575c0cbf820683bee7d700bf9f18063facaf283e21c9b2bead1312be5dd0a6bfd1a9fabd494a6c3fe0ec123e181bf53e0caee8bdb18db0be816d9a3efc6235bffdc704be2f11d5bcd7e2efbe5c4001bfb09919beb8d7083ebd4830be3c5c31bf2220b3bedc71a03e5df4a6be437947becd6fe3bebf44a3befea9893dd9babbbee27322bf4c19a43eaa385bbe50fa9e3e04230ebfe2abff3ea2b4fa3e408a233ebc272e3e4a689fbe60d848bf56ac2b3fc1f3d0beb331413e25c0a53e0cd2c23cc6c13bbd84d73bbe62e5be3e94b23c3e62c094beb197743ba0e90cbb2546b3be7ef81abf62d3f93d1513033e534ea83e3f33d8bbe177abbd8b6c25bedf479e3e6803f33eb07b33bf97b9efbd743429bf99f5953d052a88be18c4203f923f1abdff8764bf579d5e3e25a63ebf2a4be7be157e2c3e9bbd67be875e1e3f8c0d993ee374e0bd31933c3e78df193fd628c5bdef4492bff2107c3e6ad03c3ec89dd5bdd0ad1e3c673e33bf072e28bfdfe807bf06f4153ec8b6593e0b72eb3c88f04e3fe4309b3c6aa8d43e12dfe1bec19fa33bfa4255bf1120533fb7f5863f5e58de3dc5f8883d27a5f23ddb832a3e11ba803f656048bc798a3bbe345dc6bc2d358dbfae0154be05c480be679e373f78392abdf211d63f06e2e43dda4320bfd45dd9be3db536bea6ab83be06a58b3ecfcc223d6a23b7be66800abe603b043fc954efbe1201b9be1e5478beae6606bfdd14efbeaf37033fc7a24a3e9c4eb9bee4b208bf1671f93eb9ae9abf120e033f4e6a0e3d4ff77d3f1ff9b2be65603dbfa8464ebf895bd0be775f2f3e1406d83e41e7593daeffa43d3dde4d3f7cd4e5bebb573d3e2066b9bec58dbd3f1007bfbee92e123f7305df3d0d6e8fbe174ddfbec12d2f3eeffa33bf648a05be5bf9a4bfb575f8be166ade3ee53e5f3e9b4ba13e2192843e5a033a3fe94f4a3eeb35093fa5521ebe31275f3e9a41c4bd7000d5bd109fc53e0e6678bf457b15bf9e3a59beee06253f63b914bf8521793f0ddb853e99aa053ff9a00f3efa4a39be5707a2bef39e87bc1151fa3eccb2f43e854d593f9c7b523e28c176bdeb5d0f3d8d8fa13f2196d1be452daa3e41cd7a3edf68ea3eadf29fbed7dae2be1ac4a6be9cc8fe3e78a603bdc77a3abec4257cbe65bba4be1d4da23eaccf033f924a18bf27bc023e41a6a03d443a7dbf4ec73fbd65c1003f407aadbcb0a3a8bea3ef25bfdea0d3be3557693fa94f4ebe4a87b5bf46af0bbf3a24dcbd7755f83cceb1723fc336e2be4ddab23d84ea65befff753bfeb1570be4bdd1a3fe8f880bdedac37be75928e3f6ba0443fca386d3ca66fd13c2c51c73eff364ebe6e24043f52ef25bf815c353fdd95b93f0ff2acbe0302283f2c7c523f08c73cbe790e3c3f6fdb8e3d7236b7becd53e1bda9617e3f3ee55d3ed0e6cf3ee7c2f2be34273e3d8f6e3ebe2e11e63e2e2797bef4f37bbfd0ed8d3e3def80be227d2b3e8bb0453f66fe42bfcb7aa2beec8c5dbca33ef63efa279abeacfba13d65ff28bf19e831bf87f0813ef9d44dbfd58704befb158abfeae3973e6bef21beb9752dbebe29343f84e30a3ffb67f7bec35f22befa9a113ed89f503f192f003f83b163bfb0f3753f25f5f6bec31c93be9b4eeb3ec23b323fac5401bf3845c53ef56afabef76a0bbf589c1d3f6a36de3d83c5bf3f6a8ffcbd56ecf53ec6d119bf5d49b0be7cfa43bf91d3d43e7df5fd3ed6b423bf4bee42bf636f33bfc6202dbfa7b10a3e42c07cbf3bee3f3f4f98813f7cd4bbbd70638bbe1e2942bfe53033bedfef6dbed3070e3e9003d3be7cfe3a3f65508abf0b6abc3e07212d3fa7a84ebf273f3e3e81e1c33e2bda8d3c117804bf89316ebe2d1bedbe8b22e83c705280bfda26b5bd2314d6beaa309fbeef2a0abe92c4383d3cb1cebc504bbe3eee7eadbe2f6039bf4257943e2d2afdbd10f50dbefe45bb3dad9f1abe74c4253f0d6bd2bd4917733fc395fc3e5c28f1be7386653f7425a63e1d8b213f5a29d8bed3a8c5be2f7bd73d9e3d8a3e606f303f8cde4f3f87edcabe8cc5b6becb3795baefdc5dbdea0b7a3d0cd3513f096501bf86db0dbf678cf43d4cfeafbc3351393f36b9e93df8060fbefcc096be0879803fff9bb63ec1eb1cbf50bb7a3f0e01e13d8e0618bf0dc55abe54878e3f40a9bc3e5971953d5d86773fcc5e293fb146b03e9254b1bd
6	0	\\x00050000000000007b225f5f6d657461646174615f5f223a7b22636f6e74657874223a223136222c2266616d696c79223a22726f75746564222c226f7074696f6e73223a227b5c22686561645f77696474685c223a31362c5c22696e69745c223a5c2266616e5f696e5c222c5c226b65726e656c5c223a352c5c226c61796572735c223a312c5c2270617468776179735c223a5b5c22636f6e765c222c5c22726563757272656e63655c222c5c227370617273655c225d2c5c22746f705f6b5c223a342c5c2277696474685c223a347d222c22707265636973696f6e223a2266703332222c22766f636162756c617279223a22323536227d2c22626c6f636b732e302e636f6e76223a7b22646174615f6f666673657473223a5b302c38305d2c226474797065223a22463332222c227368617065223a5b342c355d7d2c22626c6f636b732e302e6e6f726d2e62696173223a7b22646174615f6f666673657473223a5b38302c39365d2c226474797065223a22463332222c227368617065223a5b345d7d2c22626c6f636b732e302e6e6f726d2e776569676874223a7b22646174615f6f666673657473223a5b39362c3131325d2c226474797065223a22463332222c227368617065223a5b345d7d2c22626c6f636b732e302e726563757272656e63652e61223a7b22646174615f6f666673657473223a5b3131322c3132385d2c226474797065223a22463332222c227368617065223a5b345d7d2c22626c6f636b732e302e726563757272656e63652e62223a7b22646174615f6f666673657473223a5b3132382c3134345d2c226474797065223a22463332222c227368617065223a5b345d7d2c22626c6f636b732e302e726563757272656e63652e63223a7b22646174615f6f666673657473223a5b3134342c3136305d2c226474797065223a22463332222c227368617065223a5b345d7d2c22626c6f636b732e302e726f75746572223a7b22646174615f6f666673657473223a5b3136302c3230385d2c226474797065223a22463332222c227368617065223a5b332c345d7d2c22626c6f636b732e302e7370617273652e6b6579223a7b22646174615f6f666673657473223a5b3230382c3436345d2c226474797065223a22463332222c227368617065223a5b31362c345d7d2c22626c6f636b732e302e7370617273652e7175657279223a7b22646174615f6f666673657473223a5b3436342c3732305d2c226474797065223a22463332222c227368617065223a5b31362c345d7d2c22626c6f636b732e302e7370617273652e76616c7565223a7b22646174615f6f666673657473223a5b3732302c3738345d2c226474797065223a22463332222c227368617065223a5b342c345d7d2c2266696e616c5f6e6f726d2e62696173223a7b22646174615f6f666673657473223a5b3738342c3830305d2c226474797065223a22463332222c227368617065223a5b345d7d2c2266696e616c5f6e6f726d2e776569676874223a7b22646174615f6f666673657473223a5b3830302c3831365d2c226474797065223a22463332222c227368617065223a5b345d7d2c2268656164223a7b22646174615f6f666673657473223a5b3831362c343931325d2c226474797065223a22463332222c227368617065223a5b3235362c345d7d2c22746f6b656e73223a7b22646174615f6f666673657473223a5b343931322c393030385d2c226474797065223a22463332222c227368617065223a5b3235362c345d7d7d20202020202051356b3e5e6f353f940836bf1d6f803ebc1949bedc82dfbe32eb9a3e6b0926bec21156be59bfd9beff683abf42e88f3ff2e8163fe573e5bea74f813df931f73d7d113dbee3848abec64f1e3f44c94bbd3125fcbc5429bfbcd0a96bbdb30446bd60eb733f5357763f3197833f3687833f12b3b83f2405bd3f68edbb3f9751c13f8f25623e4e4e283def51463fb003303e048ccdbeaddeaebe648b303e66627dbe4c6369befec758be82fa4ebe567530bc6a0b4dbadd115b3f1911843e1e70953b0b1929be01e1043f662682bcb3dd95be5c4d363f5333773ec9cdb1bcea7109bfe77674bed1a812bfdaa75c3e53392ebf51f19abcf27e7dbe7c36453ef0645a3e688c6b3e499f243f02f5e93b8ee4b53e2a93113f9cbf87bf8211fa3db5119bbe5470893f63cc68bf5f53fdbe64d81abf684c6f3e95b18e3d886886be2130bfbe5156873f578bbb3ec8a3753fe8942abfe6d5ca3e04b065be050d5abe3197ccbe8af8743c098461bfac9749bfb7ccc73e2800cd3d256a8ebe5509bf3e448e8cbe76e0a6bf960caabf4a6cc33f23ad333df705153fb774a4be0052bc3ef269e4be8c5f68bfa76c533e61387a3fdaa696bef4361cbf47602c3f3c16173f74f784bdfb7d453f6f78c2be587111bfebba95bdaf0c22be47e8c9bea9636abf5f0a0fbf897c3e3e7d8a40bf39f57abe91550a3fe3a32dbfab61c83ef5b75bbff14cb33dd1a8f0bd80250cbf0a7a12be33061e3c05acbabeacb0d63eb93c72bef5a8b3be8ce097bdfd303f3edf09cebd3603b43dafca813ede31453fddd34f3e30b182be200e563f135d5e3e61dde93e49a4163e91dffabd9a1b233de4dbc2be46ebe1be72bc1f3fb277d2bde9efbcbed4e9a03e1a500d3f524016bf080e8ebe7e8062bbbf7f1bbe9c8ccd3ec9c520bf63f0693d0e2bb13d48785c3e3734183fcf13553e5110ec3ead8115be27a5143fcc03703f663c3f3f63b7cf3e06423f3fcbc4cfbe1907713f77f8d43d1d615ebe4781ce3e5ccd5e3f47f379bd46f432bf6f57b3be9b005e3e7e4cfb3e0792113f20d2f43dd29d3d3ead2d20bfc2a682be1edd563fe1598abe557334bfd5370bbed195193f04ebc93cb26662bd62e054bcafaa42bd3d876f3fe7ed6f3f043b703fc046703f0e26e13eda7d31bc4be004bf3b1950bbb4ba333ecf59cb3ef4a656bf08c3523fd5a0bd3fceb2c63d78cf8f3e9e8f00bdddea28bf3110c3becc1639bf8c10cb3c7ec1d13ecd6be33ebf71c0beb0517a3eed638a3e4553fbbe29d17e3e2de3e53eba5b8abdab69a43ea77e463f586788bdc533853f804812bffc08b4becd98333f8cd6373e00fc2ebfc5678e3e0ace343f123abc3e469d1bbf51b86f3eb1bbdfbdffdb733f7024613fd68137bea1af123f731deabd853656bf478ce6bcdc9e133f82ccf1bd9c71343e871aadbe0f6232bfd16713bfe44b70be665dc4bd9d8758be3ee00abfecefab3ed6b99dbe3d5ea3be4479c0bdbfd8a0bba8e856bed70604bf47b5d0be4af6503efc62bfbea546873e9c16013fdac1173f8f23c03d3ef215bf154c24bec3660e3fde69a53e9a02bdbe72543dbf7ddab33e9671d73dca1dc13ecc20d1bea7c196be9e44a9be721333beec2f5fbfcbe951bf4a0b84bec979ac3d1ea3fb3e278292bea4107e3f821f263ee8769cbe694413bfe7be94bf8bb7423edf5fafbd199230bee1e3cb3e4673bc3ddfc0f0bd9bb24fbefc382f3ebbaab4bc2e17cb3df08112beb1ed2a3f50b1f8bc0f69aabe54acaebe98ed52be62ba5a3fc7f8e33dc073863e4cc55d3f5188403da1a5bfbe8a6066beabab203fa061833c0b2c68be2162143fd3eee6be857e97beb744bebee43630bfdfc37cbdfef444bd6fa1173f4c0010bf00e30cbfe3b57dbe1361463fa3540d3e174503beab580c3f7a73a7bd0424f3bedcd2a83eb0e31fbde7acb03d46f58f3f5604323e40f4bd3e7ac90fbca0a64a3d47138f3e0a13de3e6994fabe6bd9b1bf370bbbbed6ed3d3f1700823eb285383e0da4bbbcc1d4f33e5799c7be183708bf983554bf89d514bf9aa5df3ef64b683e385c6c3fca41fc3e0e136bbf932f5dbef864ce3ef9fb50bf6e68c4befcbf49be9b7e2dbe55eabf3dabb6a5bd7273c73decfbdb3ee7b14f3fa7850dbf895de63ca600b8be90998b3e3bba543e307d59bee91503bf9c4fcc3e66d039bec36901bfbbdeb13dc0d0e83c00b89ebe3cda503e94274a3f7128a13d5441003fcefad8be10ed1cbfb7a5c83ef9e984bfac7762bd2b55553fb975e43e6d6a923dfaa4b13f98061f3f243454bebfb4c53ed0c33b3ea25eeb3e986a4d3f5a7627be1a8ac8bdce03753df76949be90e9cc3d555c63be8cb2ecbe8030ec3ee64404bf26a779bdfb43633fa182bcbecb06073ede5c91be3241a43eae5e583e56163d3f7a8b033f98a984bdf37c833ea76120bff17d263eeb5fa13eabd9293fc68b5bbe3027943ea0edcc3cfb8f273ef185cf3b10c0aabd5da5a9be8634a83e7eb8383f9402693d68223cbde7c71f3f36e119bd3fc9903d6207ab3e14b030bf40e31a3e873b1a3f9d6b00bf573c3e3d53bfddbecab63b3d1174393f4f6ad1bead4ce93c1cc55c3ddbec6ebf71391fbfbb41eabe740c1e3f55252bbebf9e7e3e397cf5bee9f408bf1294b0be9061483f3ceef03eb7a8393e4870843e0ddb50be9102ad3e3062df3da9ecce3e9f3402bfa63f83bc7e731fbf2f5c473fc54bb23ebeff113f3dc8433f732cb43e0ba6643fcd2738bfb74363bf87fc033e5414b3be8e7519bfe05c69bd60a383bf55a3353c8fb8d43eabdb933e382a11bfea7fe8bccd5cbabef28513be0e98a53f223935be796ffe3e31ba923d382c88bfdaa7a3bdf8b6923de22f4e3c83ee17bfebff843f6f68fbbe3d70e43e3480d13e8324a0be655082bd528989be8e5940beb7e798be1b377e3cd2311bbf9c4aaebe3be2663f5ab047beb4b5093cd649283e9fc35c3e849f0ebfe7dd63bd89848dbe9d7a88be2116f43d05357f3ee10dbebec04b5b3f650f6cbf1245e33eace8e63e0599abbecbb228bee13e75bf5cc9d5be1705533dcaf71c3d06997d3c62e6983f5986dd3e93dfaf3d587cba3e52a0423fd4f41c3f46b7323f096a83bf00553b3fc759f4be9a4a2a3ecead203e08ce113e2514e73eabf2e83c6ed584bdc385493f92100dbf317e183e7f025f3d100701be9f56b73e2b713f3e8aec273fd4364e3e0640dd3e8be5a23da38c3fbe32bc18bf7898e93c448b79beabf9e0bee57ce13ebb852e3d1357bc3eb3c43f3fa6df963dd6ce7b3f9203d1be08421e3f39e6053e2ac306bf65b22bbc3f8c493e686282bef9904fbf32f5d73debe1203e93b63dbfdf4c0bbf6ad112bf65a891bf34093bbd640b8fbe973519bfdf5b843d224351bfab93303eff214c3fbb7b423f9bf4fa3d537fff3e33cc713e8ba9ecbe93f7533e00d9b6bea33ccbbcbd3b11bf4d6f8a3eff6e8dbe9f70ba3e8063803fdd7d40befc3ddf3cb13e49bf782f133f2d8ff7be896b9b3e2a7684be0db7033deeb504bd6964383f10f203bf96f1e33e383d2c3e9fe039bd6054f0bd131097bedf9c86be22af7dbefac0623ef3498bbeb1a5b73ec66854be33f906bf4492c4bed799dbbe4d50323d415a2d3f568288be3c481abe951a753ec1a0ce3e9526c03e2be81abf8cdf89be2366d83cc7e707bf1a82463dcda8003d938f7f3fe6efe2be23ac7c3fda95323f0d5b5e3e9385183e655b4cbf4d91e2bc757d7bbea240c53ecd905a3e46237a3f4e9e863e8020d3be825de8bc3ae581bfb006c2bea24cefbc05f76b3f6e172e3e7c36873e0516b4be0ac3ac3e67f5ee3ee862b53dbd3081bf930ba33e7c3b46bd6d91e5bc90c3903e6a61063f358930bfd95c273e822b2e3de012a23efc3183beeeb0e1bd82a663bc077d5c3f6029e43eb58ba9bebc365e3e4aa1c4bde53382bed245733e239e683e4c653c3dfbd440bb9241c2befe7a1bbff7399c3eb406923fa93e273f3c48173e0e62853e47d807bfc4a9913eef654a3ee5e8373f6baa39bee2f59ebe04b106bfe94d833e297480bfa2c2fd3dc8b7153e5f71c23e55f98cbf287614be527f393f8cd4193e2915a5be546f88bed524d4bcaf19bebc9df4033fab06123e8708b43d9d09583ee5892fbdc9f9f6bef27d41bf2e003dbe82d710bec809a2beed2ec73e2b1793bda95b08bf50e1a6bee589903e56a7953ed397793eb9841b3ed5967bbdfb94163f21f5c23edbc0183f996c0b3f04f2b3be098b8d3d0036533ea13c84bf63c82f3f1881953e64aaa4beed2e1a3fabef16bf6efdbd3d042c813e277d0ebd1f1adb3e653784be972fa03e02535d3e7c1e84bf9a618ebedbb4debe170b67bffcbaa7bd4652bdbe85a44fbf3f8ee1be118269bd545859bf2e35523f7c0c173e56f163bc061f75beec415ebef47fed3e7da85fbe3fa669bea6ff523f0d20693f1161673f8ddc023f827c4e3ee955983e8aec873d7e2e753ec48666be01a3683e8b09ac3d189bddbec827543ef93f22bece9e4bbf6ceb9cbe39b35c3edcea6abfd62397bd7be2eebe378940bf8028333f12ca8d3e2f8a6cbe4a31c6bd5bad24bd76c7193d8759aabd44bd4dbf0752ffbe15ca0ebf5b6240befc2051be86ef96be1dfce3bef483273daf8da3bd142acebe1b26e73e93136ebe6462bbbe8694e9bdf1cdfc3d2ef1823daab6c23e7253b33efca334bf579b1bbf6248fcbe5081773e87b87cbf30134fbef81493bec611cfbefed0023f1217373ec87899be3575ce3d3568ddbe6c58c8be98d0d53e14f8813f179270be8f87113f642e6ebefef0173ea254773e6cce603e40e9dcbe60e9013f155a54beb8e0eebe4773da3e257403bef1cbb7bef36b03beaef457be04540a3cb0085fbdfe2efa3ec95208bf215834bf1ed9953c276aa8be9a617bbc1f950e3e9a999b3e1f4418bf878963be5555bfbe0c698ebdbb4a8cbba88a893f922e8c3f14b85f3d26f68f3eef50bbbd13b4eebe5fd240bfe1ee233f34aa9bbf435dc2beef36123e0c26d63ed5847f3eec673ebe05865abec003cc3ec0fc00be0ccc9ebe969e203f0501393fbd2e2fbf8e0246bf8f1ca3be5936d7bef44e04bf324f05bd504839be074dcdbec9cc333f9c799e3eb263933de16c083f8e5327bf4a0092bfb026a33dee0c97be371c1fbf866ac0bdb8f6b23e8ea1f83e2bda563ef49a33bff9d01f3f7143f13e0212283f1d0585bfdfc72bbf848b363fd844353f852f5c3ed3e1adbed8c3a63e2aa9a23ebc2cc8be50ab69be907d4ebe8f4d323e10bb973e28d2d7bc48776abee48719bd97c170bd38b2b53e6ad8403fbe53223f940d5c3f3e4477be0a6ed63eb175213e971ccfbef886fe3d70c4883e369a1a3e8a180c3e944fb63e2aa9bd3e500d833cc4c9003fb348193f39e0b03ed6e49b3def8ceb3e1493143e6b15b5be6119bf3e94aa2abf525f243f98b8c3bc30df2c3f5676b8bed9e3bfbe14c471bf90f815bfd2dcb0beba420dbfeb0d55bea12ea83ecdd1b33e6f51283f5dc0b43e622ac5bf6d5b043eb4aa833df71a7ebee1680b3fdfc0003fe52a09bd45bba93ee80c883dbd40613f569d0f3f8443c6be9de1323d8156043fb42bb23d3dc808be19453dbf81395bbe34d6d63d83a0553dab0f183ef9e7afbe42d6373eeb330d3ee69ce2be51b323bee825e0be33fb23bffdf52dbf7fd7abbe22d2653fbe5c9e3be5e48f3e944a663f30c355bec14c18bff0e594bf31023ebf8b8e463ecc870fbf99801c3e8e3196bc32d9b3beacc7333f21aaa4beda711abff21f6dbef6b1b4bda5fc91bfb4025fbe81fa07bf5201563da140643dd054623e8efb833eae8a86bef4a67b3d0086cf3c5e8f523fa4c41f3e5f35dabc40bde63e2e8703bf08d4e2beb5df47be7126bc3eb581bb3f2458a23e771b1ebfa961a2bda0ba133fb8ae1c3eafa66e3fd05d143ec46b563f12c2a6bd432007be8e42fabdf8e2c5bf3df3283eb3da7cbe428cac3ec25d923cd5cfba3c8bf246be9e411d3f29a3a6be2efd63beb7beb5bede7d0e3f59f673bfd0f8f13d4bc42c3e9406453edc25c63b11d1f33d09e1c3be649c01bf7a222abe9fd5103e2c8e93be9795383e23d5693e9deaad3d9b80ce3e43ec063fd88529bfc74887bfd696273feabf8fbd1be5f5bda5dea6be0c71543e2c25f33eb465b73e44fbe63e85cfda3ca32e0b3de287183f2bb31c3ed21b82be16b79bbe9439823ec066383d2b1045be0bf904bd6d3f6ebe9c911f3e8200a73e8d91023e8b1add3e5b3d163eb805983e64678b3eee41593ea559a6be7fff343f6c1957bf2b508f3e3029973de4b734be0460493eec5cfdbe5fd027bf7f919d3eff6fd6bde6bde33d0953233f0d9f42bfe0306a3f3b8f3abfbf71e53e3283763dc659fbbddda834bd88d1933c4ebc68bff759123f5a3207bf24f4023f02c526bff80153be089fa3be6ef53fbe94f6763e84a162bf7e5726bdd2aaa3bec3a993bdf2af4c3ee4ef593c5dc659bd7dabfa3e6fbf453e76ab83bfc90cf7be866c433fefbf143fce84babd3ebc2bbfc94e48bed1c6033f294d3cbf627a40bc064c0a3e3990383fbc062d3fec8a093f57552bbf924221bdad5b3e3d2bd026beb76719bfcf25eabdfb784cbfe7a894befee659bed98372bf7edda1be846f803eb6809d3a5b3787beb8f68dbfec5cdfbe1239a13eae1c9c3d9f1d663f03f1533f210d76be9eb53dbf7a05163fb844fa3e4a3839bf7a215e3eee0c133f731e16bf6ef444bf4ab557be104e20be0f1e80be7a78f53eba9a813fe600043f4b5b173d44d1d2ba1924823fb1795d3eb58be63e16f209bf8900c43c76a9cf3e67eb0abfb76ba73f7e7ed0be8fa3613ebb735c3f2ae5583d365f08be14c745be5baff6be79e5843f9000aa3e4e4fabbed2e7d13e9438a73e32f5373e61e66d3f5b349dbe3e12223e8cad5b3fa8e58e3fc3b3dd3ed8fbbdbedb62b73d5bf9e53deee62dbe5002083fdfda08bff3dd7abd67123abf35da793cdb69b43eb2fb9abd7be91dbf420f7cbd8876263f1b962e3ff8431cbea05b3f3e26fa143f1d4c79bf72ea1bbf2900723e8baabb3ebede35bfde6fe23ecb2f943c72058dbc4fdfefbe7374f5bd8774c43e98c9a5be9d21c03d77de9d3d44072bbe8d1136be5539a4bd3830b83e726f5b3fe4666fbf243229bff1c8f5be88e3713f9675cebdbdb9fe3e13eb80bd05673e3e4db8aa3ed4e448bee477d93edff61e3f4156e73e65b7153fcba418bfdc6d39be82b4e93bad32093f627818bf8dc416bfdc270a3fc1c036be05a0923ed3fcf2bec36029bf202aae3e2c844a3de57881bdb6ccd7be1842dd3e242eabbe0a92b8bdeef1cfbe06b88c3e90e5593f82c03dbf853a41bee77edb3d2a3ea7bdcb3915bf34b20a3ff1b3e5be0461ea3e74f9123f96acfbbe7cd2023f5bcaba3e86a6343d21ce05be7288aebea3e0c4bee91e0e3fc7dd163e3f67b43e98a7ffbec65c1dbf2036c5bed24560bef7870b3e4c275f3e24b9533d4730903e9931513df8e6bd3e89373dbf9031c63e028ecbbe0cafc63dadc8f33d2576163ffd132b3ff5eb66bf769219be99bb003f3d17e9beeb048dbe8eee7d3ef260483fb1ab133f5bd69fbeb8d32a3f87e2fe3e1ea635bd1e9a683f96609abe57b4e4bd629f4abefa5feabcf6ba1f3fb32adcbef48a8abe9df095be163e2dbebb4230be63bf26bed7b1e2bd07ab98be3999163ee43779bf9baadfbeb4758cbfe8e1123e350f73bed4030fbf9c3a9dbeb0bca73e4448243dd079c9bdac7325bf56cc84bed5ab5bbe556760be766e0d3d8ca0c6be72e4aabd69a3673dd03134be6a9459be085366bd4f51cc3efa39ff3db5d740bf6ee80c3f4fede5be3cf6363f6fa5943cbd3802be33d14abc8e2f5bbd6ed3dcbed26cb6be22f9f6be1f59d6beddf24f3f24a2d3bdd46be23e43bf90be431f84bea7ed643fa83208bf8960413e79613c3f09e1323e3aeb3f3e13b699be628d7dbe7da5843e83b2c63e0e641a3fa26ea53e4cc7df3ea6ef143fc178ee3c9ab74f3d0bae0a3fb1cc59bff64a13bf94f384be2222f53e6905393f970493bec028733e9f07d43e95188cbe7155003f8411b83e9571a0be05d8aa3e5f5c823e0532163dc6a9903e00c136bf00f02c3d8960d53efb7678bea94d8bbe5d47843efb0887bdd17a033d87a032be260e523d44964e3fe594433e9a60e9be1a0aee3e5b6fac3e58aa2abecdfddd3e5415e63d402e0ebfc24fcb3ec8b7393e28ad023cdb6f45bfbe9a40be9d23143fe9e59abd00bbca3ddb401c3e31a6e43dfdb9edbe4fcdc9bec31501bf734d81be93712dbf84f84cbf691a5dbf5f49f7bedad656bdba5778be91f2823f613bf5bd491de7be9e7c4abdd79d4e3f4969933e231589beff5d633e861bef3b6fdeacbd78a4e03eab140d3f35048ebf8705743f5d50013f93bd8b3e326d913e934f08bf7cddb8be8f9561bea9731e3e82d030bf5f7fc9beec836f3f68791a3ec01ef13df8818d3fc9cc19bf57f6093efef256bfc65b3ebe22583c3ded18fdbd3834b6be9f7f413d81038e3e88eed83ed266113a25e9063e10a04e3e6444cdbd24c296bd2e8c4cbe7274a6bc8ceda33dacd445bf119abebe12678dbe1370b3beb6a1dc3e7d09f93eef33c2be0bf3053edea9503e23fe223ca2b4943e4544833ff69818bee7242a3f978caa3d0e745f3fddb9413f912fe63e1535783e7bc927bfa126403f2887043f9f3d5e3e23da013f7c6c2dbf9b15e73dd2f23a3fdcd2103fdc80583fa75d84bfe90d693e59bb8ebe5bea233f9038553fc2e9d2bef3f21dbe70baf73d7ad004bedbcf2a3d10bcb2be763c67bd326a5cbefd3558be7122fe3e91710cbe8602d5bee4251b3e45e0e5be8efaf23e7850e33ee99508bfc85df73b8ee0a53cc2bc41bf8d53283fec38da3eea6016bf70f46a3ecbbfa23e0c7d56bfb985bdbde25e793f9a2af1bdeb9bdf3cddd3943ed5868dbe7491493e8eb0efbd198cf13e907e6ebebd007abe8f87ed3e67c11ebf1e7b9ebd69ef853f02f54f3e8f43883e446e3f3d02a111bf6f4a163fa5a2373ea7cc793e6b967e3ef0f2af3e824c90bfcf0b2e3ff550a2bf4dfd0dbecc66cdbe01d039bf9daa37bf6196adbdef9704bcc0ab41becc6284bf12f450bff50365bed7049f3d529ecabe27d6963da695853d60fe3ebe978942be3c04c33ece6ed43ea292153f24e2a2bd9eb566be38b6e83e30262abe42cd933dcfa81a3f897a833fadecbdbef547e7bef594883e2e5446be8f3e4d3f1a55b4bfda28e83ef1824d3feca9febe540346bf1ba8343ef8cfc2be814698bec8c4da3c26ca85be6a145dbc3134123f5552503df462ee3d032cc23efbede2beddaeea3e36d9d43d9aa5f23d0140f8ba90824cbedee4e7be9a91a13f1070bf3e9e510d3f6f96f3bee7ae55bf8b454c3feed9133d04f8a2becc69b73e651b36beaac6a6bebafbe4bc15ca8e3fe21b8a3fb29a593ea33338bdc91f72be54d658bfae2b283ea3f8293ed882543d397c71beaf23ff3e2239623e496500bfd73651befb01dabeca456fbe7b1903bf4ef3193fc5fcbcbecc05ecbdf12d1abfe9ff8a3d25f796be7e1ba53ecb08d73d7370a93bfdc18a3ede7af13d0ade50bd59b5d5be19454c3db3ae21bf6981323f55d96ebfee06ed3d6810383f93d50e3f63a6823e0f0408be07562c3feccc3dbf8c1f093c810ebc3efe2bebbeac936b3e7cd86b3e36d7a9be18747a3f57bef23dbcce103f4d090b3f76f4573fbd83d5beab8c91be1e2814be8d8696be789c67bd045d63beb3c7fbbe9f6a1dbf3c312a3e85bd02be989f9ebd2e9f253f97576ebd5e0470bec7e7803e67581d3f65b7c9bfa45c293e872723be0270b3bcb356213e9ea7c43eeb27cd3e5081773ed8e164be95311dbd812bfcbef0e9babdb43edb3de3258e3e23f1043fd23ccbbeca32e13e0d62b5be2c95b5be2bd40cbf01edb7bee86312bf5dd3d23ea24eaf3ed09ad03c62d793bea82070be7267ad3eb20bbd3e85725dbfc478693f8a8a63bfb7782bbfaf3ff6be65963b3e8cf38cbe441c89bf7153063fcc16533eabe6b6be1d10d8be1509c6be2d4bb23f2c94e4be41446a3f4f5e9a3e17a2493e511328bc196fdebcc0175dbdec01f43b4a3c8cbecbcb93be9fc6babefcd6aa3fce8e8fbed08f9b3eec6964bfc4c1c9be8a4c06bfacc08ebe411e903ed5468dbf2349773e71075e3f012d19bf345d9f3d2411383e418e383fd7fe5e3fee0530bee7938a3edf7e193f230978be8639ad3df02443be35a0983ee38bf83ea37884bf76635cbf2cc696be8275133f6ae3b33fb97cd0be9f0b7dbe0410e43e62306dbf9a6bba3e4cdf363ec718a23eadc7323fe9f0f8be2ff1743fb367803faf5da73d4292edbdd99d4e3fefc315bf6825ffbd041b893e185e103fad2dc6be3377d5be343c9fbe48f2313f1e2ec83e91af373e264f4cbe92e9eb3eeb062a3f83d0febcec5e4ebf9cceb8be11b4373fa5fe45bea9b6e3bd478b1dbf575c0cbf820683bee7d700bf9f18063facaf283e21c9b2bead1312be5dd0a6bfd1a9fabd494a6c3fe0ec123e181bf53e0caee8bdb18db0be816d9a3efc6235bffdc704be2f11d5bcd7e2efbe5c4001bfb09919beb8d7083ebd4830be3c5c31bf2220b3bedc71a03e5df4a6be437947becd6fe3bebf44a3befea9893dd9babbbee27322bf4c19a43eaa385bbe50fa9e3e04230ebfe2abff3ea2b4fa3e408a233ebc272e3e4a689fbe60d848bf56ac2b3fc1f3d0beb331413e25c0a53e0cd2c23cc6c13bbd84d73bbe62e5be3e94b23c3e62c094beb197743ba0e90cbb2546b3be7ef81abf62d3f93d1513033e534ea83e3f33d8bbe177abbd8b6c25bedf479e3e6803f33eb07b33bf97b9efbd743429bf99f5953d052a88be18c4203f923f1abdff8764bf579d5e3e25a63ebf2a4be7be157e2c3e9bbd67be875e1e3f8c0d993ee374e0bd31933c3e78df193fd628c5bdef4492bff2107c3e6ad03c3ec89dd5bdd0ad1e3c673e33bf072e28bfdfe807bf06f4153ec8b6593e0b72eb3c88f04e3fe4309b3c6aa8d43e12dfe1bec19fa33bfa4255bf1120533fb7f5863f5e58de3dc5f8883d27a5f23ddb832a3e11ba803f656048bc798a3bbe345dc6bc2d358dbfae0154be05c480be679e373f78392abdf211d63f06e2e43dda4320bfd45dd9be3db536bea6ab83be06a58b3ecfcc223d6a23b7be66800abe603b043fc954efbe1201b9be1e5478beae6606bfdd14efbeaf37033fc7a24a3e9c4eb9bee4b208bf1671f93eb9ae9abf120e033f4e6a0e3d4ff77d3f1ff9b2be65603dbfa8464ebf895bd0be775f2f3e1406d83ecd42a43daeffa43d58f4463f7cd4e5bebb573d3e2066b9bec58dbd3f1007bfbee92e123f7305df3d0d6e8fbe174ddfbec12d2f3eeffa33bf648a05be5bf9a4bfb575f8be166ade3ee53e5f3e9b4ba13e2192843e5a033a3fe94f4a3eeb35093fa5521ebe31275f3e9a41c4bd7000d5bd109fc53e0e6678bf457b15bf9e3a59beee06253f63b914bf8521793f0ddb853e99aa053ff9a00f3efa4a39be5707a2bef39e87bc1151fa3eccb2f43e854d593f9c7b523e28c176bdeb5d0f3d8d8fa13f2196d1be452daa3e41cd7a3edf68ea3eadf29fbed7dae2be1ac4a6be9cc8fe3e78a603bdc77a3abec4257cbe65bba4be1d4da23eaccf033f924a18bf27bc023e41a6a03d443a7dbf4ec73fbd65c1003f407aadbcb0a3a8bea3ef25bfdea0d3be3557693fa94f4ebe4a87b5bf46af0bbf3a24dcbd7755f83cceb1723fc336e2be4ddab23d84ea65befff753bfeb1570be4bdd1a3fe8f880bdedac37be75928e3f6ba0443fca386d3ca66fd13c2c51c73eff364ebe6e24043f52ef25bf815c353fdd95b93f0ff2acbe0302283f2c7c523f08c73cbe790e3c3f6fdb8e3d7236b7becd53e1bda9617e3f3ee55d3ed0e6cf3ee7c2f2be34273e3d8f6e3ebe2e11e63e2e2797bef4f37bbfd0ed8d3e3def80be227d2b3e8bb0453f66fe42bfcb7aa2beec8c5dbca33ef63efa279abeacfba13d65ff28bf19e831bf87f0813ef9d44dbfd58704befb158abfeae3973e6bef21beb9752dbebe29343f84e30a3ffb67f7bec35f22befa9a113ed89f503f192f003f83b163bfb0f3753f25f5f6bec31c93be9b4eeb3ec23b323fac5401bf3845c53ef56afabef76a0bbf589c1d3f6a36de3d83c5bf3f6a8ffcbd56ecf53ec6d119bf5d49b0be7cfa43bf91d3d43e7df5fd3ed6b423bf4bee42bf636f33bfc6202dbfa7b10a3e42c07cbf3bee3f3f4f98813f7cd4bbbd70638bbe1e2942bfe53033bedfef6dbed3070e3e9003d3be7cfe3a3f65508abf0b6abc3e07212d3fa7a84ebf273f3e3e81e1c33e2bda8d3c117804bf89316ebe2d1bedbe8b22e83c705280bfda26b5bd2314d6beaa309fbeef2a0abe92c4383d3cb1cebc504bbe3eee7eadbe2f6039bf4257943e2d2afdbd10f50dbefe45bb3dad9f1abe74c4253f0d6bd2bd4917733fc395fc3e5c28f1be7386653f7425a63e1d8b213f5a29d8bed3a8c5be2f7bd73d9e3d8a3e606f303f8cde4f3f87edcabe8cc5b6becb3795baefdc5dbdea0b7a3d0cd3513f096501bf86db0dbf678cf43d4cfeafbc3351393f36b9e93df8060fbefcc096be0879803fff9bb63ec1eb1cbf50bb7a3f0e01e13d8e0618bf0dc55abe54878e3f40a9bc3e5971953d5d86773fcc5e293fb146b03e9254b1bd
7	0	\\xb8030000000000007b22626c6f636b732e302e66666e2e646f776e223a7b22646174615f6f666673657473223a5b302c3235365d2c226474797065223a22463332222c227368617065223a5b342c31365d7d2c22626c6f636b732e302e66666e2e6e6f726d2e62696173223a7b22646174615f6f666673657473223a5b3235362c3237325d2c226474797065223a22463332222c227368617065223a5b345d7d2c22626c6f636b732e302e66666e2e6e6f726d2e776569676874223a7b22646174615f6f666673657473223a5b3237322c3238385d2c226474797065223a22463332222c227368617065223a5b345d7d2c22626c6f636b732e302e66666e2e7570223a7b22646174615f6f666673657473223a5b3238382c3534345d2c226474797065223a22463332222c227368617065223a5b31362c345d7d2c22626c6f636b732e302e6e6f726d2e62696173223a7b22646174615f6f666673657473223a5b3534342c3536305d2c226474797065223a22463332222c227368617065223a5b345d7d2c22626c6f636b732e302e6e6f726d2e776569676874223a7b22646174615f6f666673657473223a5b3536302c3537365d2c226474797065223a22463332222c227368617065223a5b345d7d2c22626c6f636b732e302e6f7574223a7b22646174615f6f666673657473223a5b3537362c3634305d2c226474797065223a22463332222c227368617065223a5b342c345d7d2c22626c6f636b732e302e716b76223a7b22646174615f6f666673657473223a5b3634302c3833325d2c226474797065223a22463332222c227368617065223a5b31322c345d7d2c2266696e616c5f6e6f726d2e62696173223a7b22646174615f6f666673657473223a5b3833322c3834385d2c226474797065223a22463332222c227368617065223a5b345d7d2c2266696e616c5f6e6f726d2e776569676874223a7b22646174615f6f666673657473223a5b3834382c3836345d2c226474797065223a22463332222c227368617065223a5b345d7d2c2268656164223a7b22646174615f6f666673657473223a5b3836342c343936305d2c226474797065223a22463332222c227368617065223a5b3235362c345d7d2c22706f736974696f6e73223a7b22646174615f6f666673657473223a5b343936302c353231365d2c226474797065223a22463332222c227368617065223a5b31362c345d7d2c22746f6b656e73223a7b22646174615f6f666673657473223a5b353231362c393331325d2c226474797065223a22463332222c227368617065223a5b3235362c345d7d7d20202020202020f1d3453e280fb13d295d2e3f1fc7a9bc16418bbe892b9dbcd060893da2552cbeaa6d973d962813bff46bf5bd2c28a53ea421883e0ddfb83e1e11503ea67607bfd1057f3e470fbabdbaa5a33dc489dfbd214598bcd8c15b3e4550163e5836a8be4e6d043d9069be3d689f7dbeccfc713e51f564be66dcb9be93e178bd733628bd8940ac3d36bb35bfc4cb95bdf307a93cb1bd813ea93b22bfc52e7f3de121a5bdadfb2e3eeda31d3e95c239bed66a74be8bc7f63dfdbb843ecb1e8dbee050acbee12867be7a8c16bede26d2bc77e9d9bdea47d73e9d345abd95206d3e309e893e6f27813ecf16983e2476ab3e47655f3daf955bbd85364abec9b440bc7db81bbeff09b33a1024b13aa072c93aec75c2ba80ea7f3fdb24803f0615803f5e2e803fe2fe113e77dfce3e06b6943c4cac443fc89b4a3f53182c3e180a4a3ff9a79abdb1ea6fbee7ab31bec0e3edbec3c20abf8275ae3e08388c3e9299b73fd2ec97bec5809c3eadce053ffc60e03e72e2123fc901e53cc3c0cb3ea747673eac3ea1be28e84e3d8cae763f865fe8bea229003f7447583fbcf48d3e0faca23dd8d785bdd083833f87e2633f2626c8bee91233beeed9a5bf5875eebe5e0a45bff9d333bcbef1d6bdbdfeaabeb24eae3e5b52913e25b247bf4ea584be36b81dbe778b23bfa9109a3f65fbcf3e8ecd0c3f0f8af43d139b22befc116f3e612385be0e177a3e38e4553ecaf4f13f439a543e90520ebf8932c4bd29a79ebddac792bfb238a0be4fe3d1ba7d80d0ba2677c8ba538994ba2b917f3fdfdb7f3fa518803fff13803feade25bfcdbc173f6279b2be8c52c93e9f5da73e4bff47bdf3cd983bd4bf1bbdb51e56be56d134bfb7748c3ed5f0d0be31808e3f6bc8843fefe942be4d20063e52ecd83ee60ed83e7b96343fa7b7b93e8bf508bd79d336bedc5569bd131f85bef0f19c3d8f16a0beeea9dbbd26341f3fd8e6e03e5aa22f3fb391e3bd4b9072be2fda3dbe6fe4713fe31c56bf3345923ea473293ed9813abf0dbb5dbf5fecc43e4fba113f7154b23e765136bf3d76133d942a80bd5b103b3fe2e59cbe1112bf3eba16b53e2e0a2e3f31b3d9be830d823e7e057a3cc75c983daa76fe3d85ef853f6ca5debd78f4b23dd43be63ffc5399be0e25d03e1ec808bcaaaababe3c8dd93efd52d13a4c87c5bafe7eae3a2916a7bab98c7f3ffb8d7f3f318f7f3f388d7f3f6d28e4bd180c76bfbf9d343d08b067bf50470abf8775263fcc7893be65b6113df6b51dbf43e915bf6700ef3ef6ced0bea5a742bf8e888e3d4b4376bddcc2623d25afbebec2059b3e6eddc73d12a51b3f4f06afbdbdc70f3fe46ebfbe16c287bfedd299bd1585afbd70503bbf8962e6beebc296be61d7cdbe93cd62bee61936bf007aa1bd2b3d4bbf219cf9bd6531c5bde99ffc3e5cc24bbf818a7dbffe51a33cfcd8993e6938da3ecec613bea91a033ee317b8bea33e843fbb057d3d80ce5bbeda2530becfe964bcf5fbc83e86f0563efa79fb3daf7c3d3f4b03183eeac53a3e4542323e4b05103e312c3bbfc80da9be5f21f93e0053bcbefb41103fe622a7bfafb11e3e680711bfef8102bf34753c3e7fc2d7be90d196bfb676acbeea1c463f23ecc1bd250a89beddd0d0bec09a9abedd60afbe5d7fabbe9db7403e4c11233fa45c0dbf490845bfbe8b543e90fb3e3e363b903eab5431bfb695a13fbab855be6983bf3d40c30dbfb740993e4f777dbdd7d5753d361a23bef1345fbdd38a2d3ee06fdabe0619053f2daa1c3eb2f241bf414412bf0b6b0c3f712d86bee4b5c53e49181b3eea31df3e9b3cf7bc42c29abe632a683fb179133f5fb509bfc2e2ad3f2ceacebdb178093f8acf583f8d1a063e424d1b3fecf2b4bdee45b6beaca3f2bc6612203f0947073fdaaeb03e45e1003ef97021bf3406e03e9d64613f88f60b3f66c6ef3e1f47843d2b0b0ebfbc7c4bbf3306e7be9215513f7e75ff3d239951bf600ad1beaeaea8bee18312beeb4fe2bc0d953b3fc3301d3e3ec3f13e28ce323f975eeabc5b4be33e350893bfff3baebe1a88ca3e6f81473ed6f013be65c2023f143212bffb08103fd1b7183f312693bedaf9e2be65ada8be0662b5be07c9ff3c9bbdd5bd975021bebfdbc0be0a1ae03e37702b3f2d1cbfbea9a212bfb4ae06be478db2bde174e33c649487be9476703e1b4a0e3d78fc9fbe9863dc3d48bb9e3e1d59ff3e98711a3eb87720bf24d8b8bea93c39bec68062be7208063eabb2b33d421208bfbcd5ad3cdd193cbfd6c609bf521cc23c90099f3c9561273ef39779bfab9db33dada0c03ea2866f3e375e23bcbdcf12be1e4da4bd5698babe209f273f84edd93e8783da3e5e8ff3beb0a7543f22a326bf0c55813e9fbf76be3d31b1bd115f8b3e353920bfdfdb013f7b565c3e609e403ffbd5373f162067bdc13a43bb506c5ebd9aaa023f1cd63fbdec4d073f8a6d373e5518c7bd9ce08dbe2e6c483ff6678cbeee3eba3e8b692e3fc1752bbf4d8378bed67813bf56233cbc6b9667be0351ea3c056d1fbf2fef493f2399c13e2cc72a3f2288e23e5845c3bdc65938bdc204033f96c5dcbe01db913f2572f53dd14f51bf5efb90bff056a2be108f95bee3dd66bef7f5ac3ef8ac073e7f368dbe1a7916bf9df413bf2931473dfd60c4bd2daeec3eaab4583d773a45bf30ca75be1a60c73fe9d4523e49a81fbf9d84033f7813883b902be83e5eaea2b9763adc3e59e2353f2d81443e678080bd2a5206bf4835f43df4da153f4e6208bf45376b3e3e878a3ef3634e3e8fcaeb3c2c7223be2b10f8bd4e312ebfc75b83bd21630f3fb000a63d7b37813d1b87de3e66e234beec7c933d526958bfef242a3ee9e93c3fc936ff3ee42e4dbe0eaa2b3fd3ea8bbf9f6dcdbcccd7913ef640c13d4463ac3ec2dbae3ea7b24d3fcf9f8bbe3a1aca3ef118d6be21362dbf8382aa3e8d278dbf80c2d63e3af6c13c9622d2ba7e242f3f3eb6323e49cd3fbf5201e1bde0f7c7be7ced303d12b8603f1546a03f83187f3edb2bb9be5d3138beec670dbf66f142bfc21385bd614ddebe568316bf5902733fd728783d8504edbe22e8ca3e0bf0473f78cf8fbe5065c0beafc7cc3e95b5bbbd713c303e3c53cd3d352e743e1bf3273fe961d13d6435643e2c63de3db1f74c3ff9fb0c3e23ef39bff39b6e3eb74ef2be7ef6a9be26543ebf62c7033f9c2860bde4359abeb4c3b1beb926ebbec7b8a13e4ee329bf5242743ece78c5be314d803e07c893be415b593e65e3dfbed8ff7ebf58999abfb5263f3ef57a76bed33a48bf6431803f62250abf5a39873e6225b03e2573b83eebd2c4be3cf129bf7d7d693ecfc2143f10448e3facae563ea9f789beb46b90be7496d6be4c2926bfc91b2c3f63782bbed1b55bbec6110cbe81a489be44a3f73eeca53fbec04895bfcf08163fb487873e61a5903c3b1f603d6b5dc6bd1e1dd5be8966113f16f5f23d21a7df3ebe8463be423b883df9658abd2c0c063fb6ba55bc65909fbeedbc093f8b61413fdb6de5bd919022bfd847953d1476ea3e736c91be3cf28f3eb43b28bfa34437bfd519393fc8a3e03e445efa3d227d5c3e772997beed29d2bed98f693d2ed496be1820f2bd98e40a3f05a427be25c87f3e90f6f8be218220bf2449533f416deebec26811bfada4523e6fec7abfb313a33d162ab3baa55847be5aff29bf7ef03c3fa67b723f6adc8bbe6a72e33ed975543d24d898beb0c5cf3e06e1813ea49b253dee333ebd236aa0bf243e503fe8e327bfc9042fbf156a58befe33d3bdb490513f94717a3fcd80a5bd7500663f668df1be713d813e7a9c7a3f562f723df580813f2c92aa3edb9d72bea23e483fb725ddbd671bc8be543619be60021dbf5870c33eb142813f94c820bddfd044bfee75123eefecd2be287a083f04ba26be99e8013fd57b14bfeb790c3f1857973eed78773fa340ae3d8789883fa9ee393ea615fbbc177ae4be88659bbe2bead03dec48f5be7411e73e91d0bb3eeefad0be9cccedbe4d1ad0be17c1773f6a3eeebd35408f3fdbfc043f1ddb883f3b64cc3eb5b0933dbda55abd11a46b3fdc982bbf9645b03ee7e53cbd6f598ebfb45504bedd46f93cbd82a43e0314743ef039d53e9e7e793ec0e1b03e855830bfe147f1be0b99a8be3c3050bee4ccd1be3d60273e18dc1a3f8fc692bfaf8c88bf1eb010bd0b9647bfe0f4f23e7ae3733e2761583f224e7dbf3a5ce43eec37873e03e169bde61c6ebebefc843f4fc610bf3f8f0b3f158c76bfec04b53d4383063fd5ffe2be4c2fab3e394985bf174ab6bbb163243f2d2288bde6f8973dfae72e3f357b16bf0ca3153e05f7873fe06517be18ea27bd4469f43eb3d553bf405f99bdbc4e9ebc0b0006bfe4ba73bf546fa5be0f27c53e113588bf327757be32eb6b3ff49cee3c4c72e3bef9fc3fbea10445be579ccebecb57fabceb10233fb89d253f5960413ec0f1ec3ef773e43ec8857dbe8b44a73dd3d788bcd7bab93ed23ed5beba83fa3e1423fabd1b99553faa8d153f3e3fddbd89a31e3f9c28893d6840f03e77a9c23dee84a53df12fde3e4e6a54bfea7283bf41e80cbe2b1c93be9270323d1bf8df3e5626453c3a5204bedefc513fc8bb383e2c4d983e7a9ae2be5ce9af3fb0ee733e8c623c3fa6c1aa3d47ed2dbe1b31783e4394083ea8b064bed671353f3ee3d63ea938f13e365eaa3ef4222dbe4549173f4a0d723f9adc983e167da33e1b2e83bf761369bd5fd195bf3ba3003fb8d9d73d0eb409bfa5654dbe8e230abf84d635bed7bf3e3ebfb25fbd5f320bbfca5c093cb374fa3c1e04bfbea7a6f6beb2c4b1bfd826cfbe4168edbdae0e9cbe2ca1da3e110d27bfbd3975be89e1fa3e2c469abdb07607bfba042c3f42da183f4ec137bf84e4ad3dde5cc03e13690abfb79cbb3e754770bf9f721cbe06f7373f1eaa39bf5d64b7be0533c03e199eb13e15c671be9e3372bf9883963dfa9802bee41dff3ebfa7563fc3d50a3f00688f3eb112adbe40b874bfa4ba6fbecf13813e4bc408bf9bf52bbe569f463f9e299c3e001bb33f3284a13e48f6373fdee58abe66911e3fb7be383dccf2973e2375fe3e0997b7bada3b853d9cda55be687ac4be2cc16dbea41c71bdb454323fc8af14bea1d2423e4b4f8e3f1641103f3a0f033eb492f83e5d14ad3e4ff6a0bedfaf233f8ce3ce3d8be7f63d84c7753eeb39063c093a993e0f8931bfbe8722beba822c3e491007bf5854f3be6580153eed9175be3bd93fbe53c4e3bebf7eb83eb7e7f03e5efb16be78ee4a3f32821dbf12f8373dd83f1c3f90cd3b3f3cb8433dd53663bf8012cdbec9df0c3ff40ffb3e41ffa03eeb2f30bfa9df953dddf1a23ebcb1223d7e2a12bff20e353dbfedbbbd8e614dbf926f87be7fdafb3e6f359d3faef4553f30310bbfb9abca3d5757483fdd68253fefe5023ef2bd7dbe35c5753e415226bef0de92bd6a4a0a3db7abddbea768763e81a11abf413981be466c12bfe83c56bedfc3443cd6779bbe8bf4a33f025864bfa9bf0d3d2b4e853f8610a03ec8b8d0bd6881883f072665bf7c0a9fbd453593be9d75a8be4291c9be40edbebe7e71efbe1309a7bed406d33dc0a25a3e7a1728bf24ad5d3d06db2bbecab81dbfeb3946bdff19283f7d2d313eebb4f1be0aeeab3e8e3b32bfc8edd6bc7d42ad3e0edf5a3d3c38453f81fa103ef70a13be616e333e9b8671bf62a828bee8f052be1c348dbeccd55cbe2ea597be5eda96bcf4b2413f2a069fbe316755bfa4ff893e92addabe81b9d7be27324a3ebf34ae3edca0023f251fc6bd3ecd113ef26ad83e8e1a14be484402bf530b4f3a526418bff85590be7c93fdbe97fbed3df1f0d33db032f8bca06b913e37e8e1be049d723f91794d3f65d60c3f0b10763e05709d3d37ec963e74783abde32ce83d3debe6bd5266313f59a9e03de7dd8a3e7fe9723f37dd113f00b6adbe953562be8262f5bc4b960cbe0423673b6d0ece3d5470403f3a493cbfd51dcebdf0cc63bf2eb2e13eeaa6433f4721753e7e62bbbeea71013fd70323bf5c8df3be7c89103ce6711d3f1fb79ebf0e7d993eca9345bf90d9543f25ef2e3eaa4ec63ca2f29b3ef408573ff2c132be5a69e6becf3d053f437024bf890fa93ee835893f31ab11bf53b3b0bfa4b2493fdf54f53e0cd7913ed024413f76e91fbf24f3c2be28cb0a3f3f4904bf260e12bdd393a03ecac953bfdf3508bf89e4673e503b2ebe6b3b08bf24891e3ff77bf8bd9d6d163f87fecabd08f6e03d064fa03e78079b3dbf8e1cbfdd5edabe3d33463e35594fbfd5874cbecabd48be2a61193fb1be1a3f670b59bfe086a73eb3b4733ecd5039be110dc73d1005d7be6041d7bd107738bf5511153fa1dd093fadc66bbe2016be3ecae89abd344fe43e150deabe782f01be09a7d73c2c1ad23e5f108a3e55490b3fd5257fbbe336debeff57e53e8f913b3d293306bc1478ecbe47f5043e5adb473e4ee111be952a043e5963ba3e9b3367be41185b3d9940083f396907bf7153f93e6e67a6bdb8b9883d4b06053fcc2d023db26c1c3fc68b10bfcd8185bd59efb53e8a52793f2ef0283f2539393e7e4ba7bdce23b7be6f8ef03e9e3402bf191ec4be539df0bd10fc9bbe2e76623f37a6353e4345ea3e90ce90be2222df3e07f9f63e821c403e7f179c3eb2d891bd62f15a3e98b4a6be67fdad3ea2efb4be6d5cb33f564650bfd8e55dbe001a97be3fbf923fa5574ebfd47d87be95c8eb3e12b127bec9aeea3eabfc833f4f92f83d997139bf3f1d7a3e6063bdbe388b81bef20fb3be349ff43dacf209bfc94ac5befa708cbcfa74903cb32067bf3d52bf3e183ea63b607dbc3eac4df6beff8f0dbf9bfe7ebf8540f43df1dc36bf77830c3e5f79843e504a55bf5733c1be87214f3dd81527be2e34b2bed49d73bfa9520dbfa1c4853fe8e380bee6d2613e4aca91bf18bd51be1f09483fad2d30be1789973b2c7fdcbe918a283e57fc923e0f682ebead0d4e3fb0c290be4a3b55beb445413f1423d5bed9c68a3ec0c0883e4b6b193f0203c0be1d56a0bee38d0b3fccf40fbfa6a1813ee2c9ddbd50cf6fbdaac175bef8b0a5be70903fbf799a2dbf50b14e3f56ffedbeba17bd3ebdda1dbdc86c71be9f572fbe16c4c1bf5036843e766e4bbe0cc21dbf475d093f7e290cbf93ab90bfd9a55dbc5a31843e061a193d1ff8b53efdcc713ec7726d3e8f62233fc250463cd43b9f3e16aa9d3e8dbd9ebe90941e3f4f6c7fbebf6acdbdf208d8be7fc6723de172733fa4478d3ea4c7a03f5a6a3abe23a35ebeb30e70bb6b8f2bbf67ed5a3fe0ad433fd7aca2bf67e3813e9357aa3e2f551a3fd7e5f2beee48e23e4ca241bf97d9b4befa1a67beb0f1c23e576999be4f5afc3e92b521be7fc71f3eca5b8c3edd62133e982094bec0e6343f7b81c93e7f9de73eaf81813f5b2e2b3e497b723f115de63e58c078bece10083fc32e373db4daefbeb7de0b3fe948af3d412c44bf7a0ef13ce722733eb5df4ebf278032be3b4ff6be6612b8beb636f1bec9829fbfbcb0953e02b01e3e66f9b63edcbf633eabd319bf65bb0dbf28bf8d3d2640ba3e018eb83dc95b26be8066dcbec1b69f3e09698cbe7ebaaebe8727383df1e611bfb4868c3ea690153fbf761dbfcdcaf73dbbdc73be9bc5a63da343bb3d5fca88bfdcba43bfdf268e3e9089283fc729513e832b4f3f18caae3d5891af3ec7098b3f94c548beea26513f04fd27bf6374953f466c9dbe43162a3fd0a7c53e56d8a23d76fa2ebeb407c83e3b9de3bcaaeadcbd4e46a4beba084abf297c0bbe4917d93e8d28653f5d37c8be74161a3fd530483f6f54a6be581cf2bd3179323f247369bf236548bf034301bfcffc6b3ed1c684bfa7119d3eaf3833bebad9e1bdbfb81c3eb7a08a3ecb5e803ecdb88f3fc95348be641d95be3383ebbdf2fbe1bdd179c53e30c2033f00e012bfaddc37be1ba13abe7dc2d93e2c7ae63e50706b3f0d256c3fe368e1be766d1bbf6603e1be5533513f63dde7bd5dac87be89c65f3f8ba6d5be73ca553e4d00003fe0bce4be1c1fc0becb4f6dbe6fb62e3e1bb6423eed9a5a3e9f5490be0b5c16bf071345bfa1c62a3fda51d2be8001fdbd121390be31797bbea49ea5beecdcdfbd6d0396bd01cfa3be8923dc3e6c90dd3efb879c3eae9e7fbf575611bf2c0e8b3d671a1fbf7ed7703d835cfdbebe0a0b3f136100bf8776523f0f6585bf0df6f4bca4c004bf8f3b8b3e6bfb083e82dcaebd0114e0bef2ff9f3ed228abbe0abc82bef850283fa8bd25bfcd6fd7bdfb06663fb9a816bfd3bd8abdef5997bd34ee1c3e6213b0beb8212dbf56c9e5be422a6fbe7f62093f46048d3e63e7643ea40cd6be6f821cbf8636e5bdb301a6bd87f1943d9ddfea3eab3e94bea148443f02521b3f306294bc00213a3fa7b144be9346093fbe8449bf97f524bf5d5ccb3e2fa432bdfc891ebfcb33efbeb03d86bd979195be5ce8623f47586fbdb3dc0dbf1004ebbea7e172bf635d3a3d7d3cb0be2f44b3beb56dbabedce5503f0e38303f7357143e1e5f123fab77aebe9fa87fbef92033be6f4c1bbf44893a3ff171503e795913bf41bc28be4f2be43e1490eebe1823333fdef058bfd980e8bdf27a29be93ef5e3e1a89c53efcb136bed4a9b93e9cc1d43e51667c3ed59f363d106c43bfd11425bfa36ba63ed838833e27eb1abd3074373fb906b63dc0a412bf8d686a3d131a82bff4290a3ff2e960bf072356bf1b601fbee4fc173f129f023fa9ef043f33770bbea25593be9dadd5beab29e73da0a827be07da093fb58e283f98d7afbedbed14bf86949ebee8d9173f3e44b7bed6eb843f729497bda2d42dbef47d01bf903aa83dda3049be28f7ce3e123c023df895b9be7369643f564d8e3e40f716bfdc2d203e6363e0bd31999dbe9402543d4a0b9b3ea749a63e2021533fffdb32bee29d973ec93e643e69e71bbe0cf7ed3e6f7419bfd194a43df1e5a23bff2ababefc0b8bbd043b3a3fb1c89c3d68347a3e2f427dbf0225663e225b4d3f9e97febe07a71e3fd315043f23fe0e3f41fd37be892f9dbec96c92bed49fc4bd4b15a93e654539beb4fb173d9d09643f0df2903efd4445bfbb0a54bf9eec9d3e01427f3c5e6b5a3f8cfce8bee743ef3e630333bde25d173b74b2073e62312ebe87d7a6be3387dfbef0a5123fffa2bcbec749c2bd9dddb4bdf2480fbf692f3e3cdd3fe6be4b93d33e6ab661bddb8a0fbfeee1973ef0caa8bdff7b863f8160d33e723156be8c2b2a3e4ec98b3ee37a26bf8ffa183ec33ec23e46f00bbef3a695beca7aec3e19c026bfe14cd6be09a8c63e752473bede2429be3c7080beefe74fbf713fafbea524cbbc7e91d83e72ea173f30c5593e908aefbb2e109cbeb03ba4be70f2d0bc0a3c65be30ada23eae773b3fb2a1fe3da1bbdebc776e75bc1d207fbf83d20abea253243e40e40c3ef3e50fbf2d696b3f9f7362beebec303e0297ac3e85069c3e1c8757bf3bd3bc3cd3c517bfbfe882bfff2c97bdde17003c3623edbeb10e013f636d35be3cb6d6be61bf443ec83e0cbf3814833e4ba35bbfcd96283f23f4e53e4ad27cbfdc0cb63e4d61d73e8c17c5be4fdf993ec3cf9fbe8210aebfaa40b2be65c7403e192e0dbf2c89ac3eda5b8b3ea1e453bf10cf1d3e0a7c32be53c7213edccb383e8a5e1dbfa8c68a3ef848bcbef81222bf40fe1bbf8ecd953e145cf13e601fba3e4429143fc06886bfd74373bea7ea933e2a4c0fbeb057c3bdc52e2c3f47938c3ee53ad0bd2187df3edc87dbbbaca2273eacec993d20e83bbec98ba43e3ebd16bf494744bf0c4dec3de1a7e8bb723bb33e9945453f0072933ef0d2c33e3eb6af3e9e799cbeec72623ec79e903eaa61833eb12784bedff460be9bdd69bf10ec05bf6bb3573e91a095befc13d8be423686be568107bead8874bfe07309bf2f3752be84150dbf524ba43d58db333f220ae1be618508bf45f5363dbddeebbe08c0d73a2414eabd9cc939bf337a5f3e7c68c73e9bf70d3f5a0d803fd141e03ed500b9beb50da0bd065aa4bee74f233fc810d13cb4a6ebbc57aa213ed7cd94be2a454cbe4b8e1a3e8be6b23e7ef2d7beb970003e44f1913e1846e1be232f69bf79f798beee1b6ebd33bfefbefca25e3fcaf217bf396ea0be2737553ff9ccb63e5d0203bf5b663cbfe9bf9b3d9dd134bf0b1b823e24aac0bd2949373e3f4773be10951fbf605684be6bf1aabdf753393e5f980bbeef291a3ecc47533e1c0795bd384bfcbe2368a0be91bf8abf0c7d6c3d391a3dbff2e83dbcff47cd3e24e9963e7490483dae546d3fc1e908bf962fe9bef5c2b93df285b3be58a08abeeb49e1be077c9e3e4eec42be0fd41c3e6aa3913f22d16c3f33949c3dc91723bf809781bedb74853fb4b91fbfde214d3fae4bc53b63326fbcab80323f492f9ebd1e23e8be8af2623f723e153f9e06483ebc57893e06f93e3f7993593ee709d93db910e2bece0203bfa13912bda5f69a3e3bda953f703c6e3ced6440be31411abf7dfc03bf3c2add3e5f6a31bf1f494f3f3a2d66bf30a2953ca77b713d57f6433f1f2f153d84cb8f3e5c0b8a3f729c273f22bd26bfb5c4003def28eabd1a66813f25e08f3db1633ebf899e13be11bd24bf625329bfea5cfc3d8e136fbe5b9cfe3e0e4bedbe38e2fbbd9044d73e7f8e133f411eed3c0843143f8639a33e36323b3fcde7b9be000d8a3ed20e5b3e78b422bfc2011dbf164403bf602c47bef851fe3e21383abf163bc03eed2cf8be36a7cabec02db9bef35d7c3ff04094bb11feaa3cd8ac4bbed2af7fbd97228ebe2249cfbea37edf3eb5e42f3f1f32ac3ea858683ecc9e6f3d76d31cbf1923663ca731c1bdfa3a90bea1c2cf3eef5a7d3d9c20a53d3d40f9be69b5293e7c190abf44b9ab3e731f4e3f1420a0be396a1e3f9cb6363fbe043abe5e879c3ed54e5e3ea100153d8195843f719dd23c63dda8be294741bc3646e23bacd6d1be7c9511bf58db22bfa0212dbf1a6732bd198d28bf97e8ee3e7bff663f9dd26fbf0612183d2c4c09be4ac5fdbe1af89f3e405953bfc72725bfc3f52d3d74ef2f3ead37afbec14a7d3ca40fba3c410c973e56962abf5d2bbf3e5b3ab23ea90199be245309be2e433ebebbfff73ed7d68d3e32517ebe0934453ff51ce1be93f781be6ebc6bbd1146913ec558643e8c1e993d2d88b23e34de353e139d15bf3dc011bf6cf79b3ea9ad1ebfbd3bd13dacfde2beff4112bfbbdd593f6c179fbe46dc603fb09cc1be0afe053f90c4c3bd0b61f83effea933ea774183f20f51dbd025384bed6feec3e68d8f8bd7660a63f11b54a3ed2b4e2bd41867b3eda7a23be007938bec13a3cbe97e8d13eccc942bf7546bf3edb35b23e5b16053e60bf813e155503be3da90c3f8be632bf947da33fb56204bf6adb483ffcdd4f3d72e78cbef3b6073f24edbfbadc6287bd5364b7bd91bed13e7bcf2b3f33f9583f242df7beab09ac3ecc33063a93902abf57a97c3fc0d0a13ebad3e33d31baebbe3b02f83e2af62cbfe26d85bd6f4bc3be76a6ac3e2ffe783ca63248bf008994bee65fa33e94148abff7e4c83e90d1063f8fc0643f368a96bd8d553cbf5b4953be0716483ed61d4d3fdd1080be79c685be3cd7ec3ece2bb4be205805be03f008bd0c5d22bfe7caf33e5d25223e191cde3e18641abf46ec23bb87d0293fd641443eea4d443e7cfb18bf3071c8bd808304bfaa0ab83d0b49313de68a09bfd4621a3f0d3c41bfb3b325bec04e3cbe7284153fdf5e16bd5c1b38bc76f98cbe5e0cd6bee616563fcf394ebde2f5d2bef70cdfbef8382abf334ce8be7949c83e7197a83ed18d913f669f603d07143e3e602963bfd2289a3e04a232bfa00617be139989bd74b593bd74df913e21ea6bbe32c5343e52cf41bf8d95883fd3f323bf840a943e9f4e153ffc95c03eea36343e8dcf133e37daf33e76c7a6bea75886be5298efbddf2c50bf8c6016be4cf8e2beca7fd43dffb2f0bdc12ab4bed14a5cbf8021013f4139063fef28253e35e09c3d759a99be4c5ee33e3f0eaabe7d8ea83eafbd43bf72c715bf8f72963e1f21373e184b24be1fd4b83e3228f6bc7e2ca23e9c64df3e43baa33edc5ba6bcf20ee8bec43c51bfcc618bbd677cd53d233acbbea8295dbe7feedf3eef9e3e3e5ed7df3e1420bfbe936f2b3fd535343f325537bc1d12903ea1b8d0bed5e0a83eebce96bdd9471fbf321deebdc496a53e40ee8e3d7ebaa13e3bad4abeb1053bbf29202cbe981eb03d6be42a3ea8390abe4472233d8bfb5abfbdae94bea608aabdedc087bf8f6d90bc2732c33e2709ff3e7c71ca3eaca782bdc8b5d83e855706be721e043f425ec03e448fb6bf03e913be0f36073f8699493f3fb5b0bee9899e3eef23d33d83f349be76f9123fc43a6bbfe323a63e9c08503e523cd73d75eb673f9fa4fd3d4c9a82bf6be51b3f6b49123f78d3883e56e913beb136aebef5ea8fbe6748993e62d7053f5f95b3be30cb793e3896b2be004536bf887100bf834cd4be0a5391be94191f3e1316e03dc5420bbf73fd453edcce593eabc90cbf5080023d7013a8be9e81b13ecdba52bd039166bf96482abeca738bbe992a283f6d7515be5ba1213fa3cf14bf938a98be3e41cc3e29c527be19bf5f3ea5d9f23ea9ae28be0f9425bfc8b3243c7560cbbd47cfebbd3625753ebbc218bf72ea85be62c91abfc97b81bde6ef9abf63a6c03e8d0a66bd133f02bfa4ac36bfef38463e8090973eae6ca03e4a5544be28e97dbf51c522bf1c560abf1f5ffcbefbad683ec35e26becfd9e6bed6b50f3fc337c1bedadfa6bd9f53643e4312383e9c94efbe25fa12bef32853bfffd4aabee93e87be8ab413bf69f74abf1601f23e8df72abe5096533f4b90c0be1ad1223fe723f83ee146e33e1d6887bfd2c1a43c970502bfb02dbc3e5ce6953d086c843bf67666bd5bcddf3db388cabda44aefbe54d7a1be7047dabdda679bbed4b0693f7d300abb69777d3e610d493e27036dbe0548863e0d35733f35c1bb3dcb12bc3d63e7123f9741b03eb66d723f1db2ae3ea694d43e8a23d7be1a16b43e9597b43e7a8689be87a523be905729bfc48303bf8dfa643f3cd9e7be22c880bed2858a3f5032413f0ccd7c3d133e143f455dc03c81bac13d89be2dbf
8	0	\\x7b0a2020226372633332223a207b0a20202020226f7074696d697a65722e7361666574656e736f7273223a203433393036373835352c0a202020202273746174652e6a736f6e223a20313538313930383632312c0a2020202022776569676874732e7361666574656e736f7273223a203232373731333837360a20207d2c0a202022666f726d6174223a20310a7d0a
9	0	\\x60080000000000007b226d65616e2f626c6f636b732e302e66666e2e646f776e223a7b22646174615f6f666673657473223a5b302c3235365d2c226474797065223a22463332222c227368617065223a5b342c31365d7d2c226d65616e2f626c6f636b732e302e66666e2e6e6f726d2e62696173223a7b22646174615f6f666673657473223a5b3235362c3237325d2c226474797065223a22463332222c227368617065223a5b345d7d2c226d65616e2f626c6f636b732e302e66666e2e6e6f726d2e776569676874223a7b22646174615f6f666673657473223a5b3237322c3238385d2c226474797065223a22463332222c227368617065223a5b345d7d2c226d65616e2f626c6f636b732e302e66666e2e7570223a7b22646174615f6f666673657473223a5b3238382c3534345d2c226474797065223a22463332222c227368617065223a5b31362c345d7d2c226d65616e2f626c6f636b732e302e6e6f726d2e62696173223a7b22646174615f6f666673657473223a5b3534342c3536305d2c226474797065223a22463332222c227368617065223a5b345d7d2c226d65616e2f626c6f636b732e302e6e6f726d2e776569676874223a7b22646174615f6f666673657473223a5b3536302c3537365d2c226474797065223a22463332222c227368617065223a5b345d7d2c226d65616e2f626c6f636b732e302e6f7574223a7b22646174615f6f666673657473223a5b3537362c3634305d2c226474797065223a22463332222c227368617065223a5b342c345d7d2c226d65616e2f626c6f636b732e302e716b76223a7b22646174615f6f666673657473223a5b3634302c3833325d2c226474797065223a22463332222c227368617065223a5b31322c345d7d2c226d65616e2f66696e616c5f6e6f726d2e62696173223a7b22646174615f6f666673657473223a5b3833322c3834385d2c226474797065223a22463332222c227368617065223a5b345d7d2c226d65616e2f66696e616c5f6e6f726d2e776569676874223a7b22646174615f6f666673657473223a5b3834382c3836345d2c226474797065223a22463332222c227368617065223a5b345d7d2c226d65616e2f68656164223a7b22646174615f6f666673657473223a5b3836342c343936305d2c226474797065223a22463332222c227368617065223a5b3235362c345d7d2c226d65616e2f706f736974696f6e73223a7b22646174615f6f666673657473223a5b343936302c353231365d2c226474797065223a22463332222c227368617065223a5b31362c345d7d2c226d65616e2f746f6b656e73223a7b22646174615f6f666673657473223a5b353231362c393331325d2c226474797065223a22463332222c227368617065223a5b3235362c345d7d2c226d65616e5f7371756172652f626c6f636b732e302e66666e2e646f776e223a7b22646174615f6f666673657473223a5b393331322c393536385d2c226474797065223a22463332222c227368617065223a5b342c31365d7d2c226d65616e5f7371756172652f626c6f636b732e302e66666e2e6e6f726d2e62696173223a7b22646174615f6f666673657473223a5b393536382c393538345d2c226474797065223a22463332222c227368617065223a5b345d7d2c226d65616e5f7371756172652f626c6f636b732e302e66666e2e6e6f726d2e776569676874223a7b22646174615f6f666673657473223a5b393538342c393630305d2c226474797065223a22463332222c227368617065223a5b345d7d2c226d65616e5f7371756172652f626c6f636b732e302e66666e2e7570223a7b22646174615f6f666673657473223a5b393630302c393835365d2c226474797065223a22463332222c227368617065223a5b31362c345d7d2c226d65616e5f7371756172652f626c6f636b732e302e6e6f726d2e62696173223a7b22646174615f6f666673657473223a5b393835362c393837325d2c226474797065223a22463332222c227368617065223a5b345d7d2c226d65616e5f7371756172652f626c6f636b732e302e6e6f726d2e776569676874223a7b22646174615f6f666673657473223a5b393837322c393838385d2c226474797065223a22463332222c227368617065223a5b345d7d2c226d65616e5f7371756172652f626c6f636b732e302e6f7574223a7b22646174615f6f666673657473223a5b393838382c393935325d2c226474797065223a22463332222c227368617065223a5b342c345d7d2c226d65616e5f7371756172652f626c6f636b732e302e716b76223a7b22646174615f6f666673657473223a5b393935322c31303134345d2c226474797065223a22463332222c227368617065223a5b31322c345d7d2c226d65616e5f7371756172652f66696e616c5f6e6f726d2e62696173223a7b22646174615f6f666673657473223a5b31303134342c31303136305d2c226474797065223a22463332222c227368617065223a5b345d7d2c226d65616e5f7371756172652f66696e616c5f6e6f726d2e776569676874223a7b22646174615f6f666673657473223a5b31303136302c31303137365d2c226474797065223a22463332222c227368617065223a5b345d7d2c226d65616e5f7371756172652f68656164223a7b22646174615f6f666673657473223a5b31303137362c31343237325d2c226474797065223a22463332222c227368617065223a5b3235362c345d7d2c226d65616e5f7371756172652f706f736974696f6e73223a7b22646174615f6f666673657473223a5b31343237322c31343532385d2c226474797065223a22463332222c227368617065223a5b31362c345d7d2c226d65616e5f7371756172652f746f6b656e73223a7b22646174615f6f666673657473223a5b31343532382c31383632345d2c226474797065223a22463332222c227368617065223a5b3235362c345d7d7da8e626bc62d51fba7e187dbab09d1bbc2f8db1ba8072d6bb8f5f8abcffb898bb1c182fbc44064fbc1f48a5ba8f82ccbb48389cbbe9b1c2bb1f2f2fbdebe06bbc3f75ee3b6f0906bbbe19963ac92cd3bb0c46b73a845fd8395c8e543ca244bc3a733f143cd3382c3cad8264b92e3da1ba97d7c439df84ae3bf6b56d3c523c043c67dcec3ba6f006bb5303a4b95b17a53c645c2e3bc2fc123cf708783c6748c1bb142573bbcdec5a3c753fc8390c9c493cb75cd7bb30d7ba3b9ad2203d8420a73b55848dbbb9779a3ba39a0b3940f589bbd33831bbf2193abb35d837bc1c78153cdb43af3b581f38bc91c88f3a3e669ebbbfa3333c28aaa6bbdb4334bc98a2a03a901595bca1a8b7bcb8c9b6bc3a8da83cdfbc743bfb71b4bc3308ea3b4b9e4ebc8ee5c0bb4592a83b2a0a5039f4b20f3a26dcb13bfac540bb56fbd3bbba0f823b60aad53ae624a6bb0ee63a3b141c133a9aebe0ba852d683abbe8be3aae8023bae49f4d3a595761b9ec6f01bb748eba3a1c75633ce17022bceb2e32bca359e13b503ed83a59ba61bae98dbab92c5fe4b906fbd83b9054d3bbad69d3ba50e9bc3a7d99f43a7158f7ba680720bac2a6253a5b53b0bb2bf6813b4002f0bb95de0f3c6ac6df3b01b29fbbaf4c75bae51286ba7b702a3cb2ae2abc8d8eeebb5a30ee3b80a8c4bb61713e3b863e803be91258bade4026bbcf60843a0bddcd3ba2279cbbe04b273c2f9331bc80fba9bbb4bcbd3b56a6a43be0e9fcbac0aff5bb86b6903b1ca2533da94dc93dfd239b3da42a293ce3ea23baa51bc53b49239cbc7038b6bcdeb799bc048caf3b1a6e353c4d5c01bb8836843ca6ae063cdd509fbb6b4d093c84c1093cb99a423b83d85d3ccfbf13bbb07dbdbbab8d87bc1dcfa1bcc80c88bb5d72b3bce713ba3ae061febc5505523d579934bc573f45bb816c18bdc621523d657a0c3c49ff90bbe27819bcd65ead3b8c98c13a58daaaba795d9f3aeb14b6baf08b9c3bd9c4cbbb2bc4a33b083769bb05bd7a3be2c3883a0c92d83b3a273cbca236a8b922f5fa3a49a201bc6aefce3ba0c271ba9ec4243b6a8f023bfbd16abb53035d3c5484343cb88c9ebb8dc4a3bcb51135bbd12b223c1d4f2e3c8fe390bc3ecc5dbbf63b893a5e9fee3ac1eee239f00db13b659610bc5178ba3b41120dbb5883c6bd2b65413daa84e6bcdc67f13c635e233ed45d093e023f913d46a5a93dcd2008397b0f0ab9e47a39b9af783b394d5116bb3605243b975b64ba0a9b2d3a9ea893ba43289239a1c9ad395a5f073a094d0bbb62999a3a91d1a2b8d233863a4bd103bbca37733ab591bab93ab1bc3ae9341cbab04e2d3b7c7762ba04419bbaa1c6a937314d383a42f877baf08d6939e52b8cb954d2d53912027cb90792d138907791387210ebb9210fceb944664a3a84fd1a3bcbccd1baa1381ebbc248d83ad877cc3b2c96d7bb8c912e3c5b0729bc25d125bb46a1653bc3f71dba976dc2b953347fbaa705af39251cb6b76d692d3ae16f7bba21e8aa3a69d012bad4e26139364b723955c2643a5175a6baf0732e3936608839597fda3946bc1ab9dcbb0aba58e9073a0cad1abad22188ba3d87913af42036ba7eb30ebb5cc765bac6b1753b0b85c4b817539639524813baba69c139e2c7babae48a2fb91d33f8b8b641e03afc889abaa9eca4b94816fe3830e7b33ae97a8fb900519eb9f5242939a442d939cb0fb9b87f3788b99fe54fb9dd3b0f3acc3583b9466489381280f4b937b42a3a663fcdba1ef5123b22c180b730432dbaa0422ebb78930c3bcb4671babd09bc3a9b7ed3b94339883ab4dd09ba4c75e6b84d8f6b3a9bcb7ab878ba78bbf3c5413b5fffcbba7712883ae0ca8c396ffb82395b07483ad0d4d9b8db008fba0a76e239f198c6b88255063af8bf00ba31179a3861e485bba590bd3aad6b793aca54dd3a6a5fd33beb2ae6bb40c8b33c331fafbced3413bbec466d3b7149f2b84df6a4bad80e47ba44998c39661a81b93a56413ae2a4e738f2bd99b947810fba31713f3a20680fb947571d3b6d3622bbfa8e5d39dce71fb80c6a1839401574ba1e00583a74b028bb478f0a3b047c073a5c876eb8b02047ba92829f397b24e5b91af9693a1bbf01baeedbe538ea9660ba69d1a23a11e4b83ade4513ba40b8c1ba8ef5243a04e910ba98d0e03949372eba46bf4e3ab080abb9c7cf3ab9e6b9b8b967d7603a510d863b4e393fbb5df366ba5a6d99b9723428ba96303339f8333bb9803b2a3a89489e3a79859bbb584a5c3bc85b3939abd592b9e537673ad9ef26b92f16e8b9f87728bac39f453a3fda97b93f2f3b39e18357bab1902e39cb1683bab40bd93a358c01b9831e093aea10ffba93b8ca3ac5e6ecba4145c93a20b1d0b923a72f3aa9b2f43734871eba59be6eb99396523afdf16e397a1d7e3a30d38bba14b208b971e2a1ba805f873a62fa43ba1c0a793a031e63b947318fb994dd96ba5012d73a294db6ba6122c53aef91bf39a1d2fab95085a9b91815deb7da0e46b9333c0d3aa87924bab39b11baa6c8c8389c818e3aac9f9c39d42d1a3a73f56fba3ebbef37f601e4b8a7a1c3b9fc2f4d339fa4fc390cbc42bacff395b9130c94b85f1f903ab09482bad4a9933abeea41b93d86653883a082ba366ce938663df437de78603ac8c75b3aedc5f839673dd0ba8eaf9039c0e7563bfaf6c1b9006681bb424c883aeac580baba6f623acb5325ba7678443a3e9c473a2ea344ba3c5ec23753c610b8d148e93926a121ba62e919ba87e2463ac6b6243baeb099baa88235bad4062aba5e2a9eba39e3e6baa90c6b3a5dc4073b9edafcb93d98da39d8c4b9b8277c21390c064b3b524477bb9044a2b99a08813a8d24623b5075b0bbbf34d63bfbd696bbad4961ba0bb5203a43dfdbb9ca8b2e3ab740dbb913ab8d3a0fcc86b95395d4b9b04e6eba5b3c86b94ad2033bb7d95dba645e153b7e08bebabb1817baf2a384b9285ef23a6472d4b93a8d1cba46fa5dbaf1db05bb343fbd3a65720b3ac1558c38cea66b3aeda05c3a96b489bae3df34bacfdbaab90ff067bae208efba83df463b0d143539a1fc23bb53ec5e3bc0878cba66147a3a20d227bbc103ff3a30adb1b952f69eb9225d233952130eba0eb3343aceb26aba6c327e39ccd423baeb81a73a9c1e973ae326cdba3778243a92ae61b9b92e47bafcfb67b9a1cc2839fb00573a009d1fba19a97d385b1e45ba9f74aa3a21210ebbfe89cb3af52844ba8bd3b23ae05a11ba0fd9de3aad6916ba9de415baf6cd48bbeca73c3b1ce949393512e8b6e150c03a992ebdbad6ac8aba318e873afff66a3a23a611ba7dddc3ba1939973a142de7b9c99d0a3b590d65bae9c851bafb68013bf1226bbb9523da3924e59c3abb09bdb95d84b339a0b3a7b9d543b139b0b8023c5bbd5bbc830f133ca04068bb9c01813bcdf501bc93db5c3bbbaa233a6174ea3a460f813ae1b44ebab21b02bb9054253b8698d738c4260ebada9708bb24cd803cb579dcbbaf2fdb3b348280bc36f3533b4b5163bbe20cfc3ba860f4bb3f71db3ad1f4d73af44edebae01dd5ba840b1d3c6b7c553c7ad98639dd62bbbc0d7498b7d2a022bb9cd16c3cfae243bcd98a98ba0946ad3afe094dba649d233a30c637ba0b59943a9abde937006ef0b99d1f363c5c0037bc2911c43a9e3bbdba9257a8ba4cf6e0bb1800703b0407933b767a0a3cd0101dbc9017233b6aafb1ba0f82923ba390c3bbbb1e9b3b353054bbc99d5d3aa34da2bbe5b41b3c14d5b0bbc7b9fbba5dbcb3b9e82c90ba456f5c3b5e52dd3bf23fd1bb70a28f3bd7c19bbb94697eba58995abaf835c03bee1b85bb9e19303c7dee23bc1217273cb34833bcc51bec3a8ecd263aecd805ba44a1fcba6ad18c3bd57a81bbfc46d9ba60eaab3ab55d0fbb88fa6cba08d6e83a4b62ac3abb479aba3d25f6397c0187b89f5c4a3a4f881bba89a99fbabf68b53bcc2874bbbb2944ba006c003a1535bd36b392843934b6b039e5f0853a80a18fba67e589b9fbd99cbb55ae5d3be02203bb402f5f3be5512eba0986cc3aa8661bbab7959eb959fdd5baa2a44b3bba7c23bbecb5853a7f9ac2394e068aba4a2c0bba41f99e3a7474c4b9d25b953977508fb9c773be3919906f3ae3cb11bae24173ba6783153a81b17bbae080b5b9780475b916dec93ad41ca9baabdd853904f6bd399257303ab6c179b9042e783a31d807388a3442bad750db3891480f3a6fcd29ba95c15fb6f788133b0ead6bba4e33a8ba0e5b90b86c0f33ba10d9a23ab83daeba74e2493ac27380bb613fc43a1767993aef31a43ac1c142ba96adf93a1c96dcba329e083a2026c23ad3b587ba8841bbba1bd5803a18d7d5bab6589e3a1b640a395adb983995f2e8bae81aad3aacb32b3aeae54fb9277de1baa792423ba84114baefff32ba4085c0b9215dae39570320bae01d293a30fd25b97ccc113a033846ba43e2bb39aaee9c39305948b9a39b08ba8e7ed839ecd8a6387a876ab9f70361b9c217bc3969a5b9399359b53949a0b0ba80c8293a26fd3eba8a5f703a3fc1ebb9ff0a8939922d103ba7edb3ba1a2411bbf8dfb53ac32a96ba9be5143a1ff7c2380631fe3914e8e1badfb7e63ada4006bae659f939619bb3bb42b19f3ba3ee9cba0ca6ec3a49a1b4b905d72f38ae207db9b9a00e3a9b8d09bb7664be3a37ff22b99139523a2b8209bab99f22bab2e499b9318ebc3a877d063a5874aa3a7a791abb978a0e3ac35794bb85b27d3b9a6b223a31141a38bba7b9b9100d76b9676ae0b98849853a9dba2cb9ace176b9963ba7b9568a3c3a827980394944113aa5cfddba1e276a3afe05dcb9a71cc43937231a38bfd315373c8986baf80ee23a74ecceb933179fb9fc90453a7fe4a63a979e16bbb8558e3999b9923930dc5d386dd769b9ef06e6b8aa1981ba84283d3bf4d4e5bafcdb1ab9ad7a7139761bb43a22f756baa1964dbad6257cbabee0a0b9c2e030b9966bbc3a15a1233a9b98a03a37938aba11a44fba89aa3aba86aea03af8046bba19b6c8396be1abb92285b63882635638f7f846391585b339eca4bfb985b4b2b9a8dcbe398358b6b97454573a1cff29ba1e763739a3a2b1b9cb3fc238ea87d3b92c532a3a5724003a1c669abacdd296ba772bf13a15104cb89a81aeb7d6ebb8b97a5fdd39e52ee9ba3170df3aae2cc6b9c23eed39107ef9b8d4990d3a95734eb93c216bb97d56cdb92e28943a230b4bba8bd7163874f9e9382d406239a126fab916231d392695f4b9e987053a61e19cba2947973a1d0761bb6315133af6571e3a1cb0143b8df90d3a9755c4babf319bbae7470c3bf3890f3a390c3e3a3bbce4bab2d5f739a152b5398f92a23924349fbaa47c123a7786c5b6bf3985ba7ac24aba1b65eb3af39df03aa72db13a2aad43bb175953b9e3117f393ce76c3aef6251bac184b6b974e9553849fb3037d8cd0cbaf660f939463486ba36fcc53a65ba6aba9668d639bc4d8cba8fae253a3a1b4eb77459ec39fd6aac3b05a3c6bb04c56ebb779d913b8093b8b933dc113a5dba473949f7ceb97c18a3b87f6393399dddfab9764a9039ed6f19ba94f20738ecb7eab9f629833ac0e89639d2bbd9b93ce3d7b9d25f0d3a9d9fbdbad8280db80f959b3a11e799390918b6ba2fb5f03a8248a4bab162533ab787cab947180139ba7f4fb820f5a339e2ae9fb94adbab3a2346cfbac9b6163a62dcadb9f2d0a539843cb7b9d152bf39f1ee4bba5e343d3bca6282badd0792ba75ff073a0b9af8b9fdbc83ba44ce7b3ae6a68fb97f59563a017352baa4e78739ccca233ad0344fb80c3996ba08a1153ac92d93ba4721063a932416ba0a349b3a3f0192b90815e339e28127b9bfb5ad36fdad003872a4193affb911baecfe7eb88cda09baa23b2f3a727d0dba1846d0395da8bdbad213c13aa72c09ba2460023a2eed833a443a733a69dfd5ba2f9b9eb954f6d2b942e7373976c4bbb96a69193aff2eac3a6e4907ba81985fba9e9568381b08bbb91ba6b73a2ad50bba32eb05bab239a43a117e76ba83e4a5baf7da793a6f97a13a80798fba5afc1cba848bf139e6c91b3ad0a005b9301e74ba5d84f339a1dbce3a705082ba8d88feba1d02b23a2e8442bbd8d7093b0160a13ad9fbbfb94cfd39bca53cca3b933b023b684d513b1350053b832f02bb2be900bbc996fb3a89ea92bac721923a1c4b71392ce46ab99e3aa2ba63c6c33ac56882b9cbd6ecb67add2739c146b1b8a1db8cb9f18c4a39bdf4bdb96138873aec13b3b9bacbabb9edb873ba6b73cb3a14a99fba8d2e1c3a130cc6ba5601113bb8429f39eec083ba71b136b86274ee39d4314bba9ed1be39238caababa34243ae9a8c2ba9c900d3ba77a7c398d6338b91a14beb9e4109c398d401d3a7cbe03ba2fe141ba8b64283a35fa90b9afccbf39f5b351b9bc44e838f5c5ddba91e6c43a8e5189b9f2e4ec39d1d8b1ba02f3753ac3146837fe4dd439f2f7d2b93bf95a3aed104aba8535b139e9d4bb392398f6b92cddadb9f8a8e839438d8bbaf9a45f3aa70c3eba5c8b753aa5385ebb969061393e21653932d2413b2847fa3917d8cf39ba1d4cba3764c7b88c6f6d3a6b180fbac64282ba6334263afdae28bba4f0113b6f5513ba285e6e3a028bdbbabbcc8c3a294f9c38a5fc093a326137b73a19713928a79fb97f79b33890b0c5b9aa4ba239b9c4983984ab6ab9dbc583ba0f692a3a5df00c3a011a3fb90469d2ba2952a83a1be54eba1b8f913af052103b9899b2b989de33bb5e86673aad0642ba3c69a63999ce06ba48a8753a509e8cbad8e78739cb9a9cb8cce3683a1b4a81bbcec60b3bd8a8d0b87aaffa3a732ec9b99e74e73863d8a8ba85b1cc3ac3c4e3bab3ace13a323fb939fbc7b0b90f775abab2106a3afd3197b96e1a7039df394dbb1d471e3a6321b13a57369a3a2a5ca23a884c42bb4660c7ba48d2543bbeab17ba5f2b0f3ac17e4fbad906583ab26d8ab9df4b1339f7ab1b37abcbef384004dabb31f6503c144be63b9b1957bcf45bab3b653d7e3bef21043bcd4536bcdcd6303c050d573c635179ba6827bcbc1f518cbc97d92f3ca024ac3c98806fbc5e1583bb8f781d3beaedb73bd79483bbf0b9d8bbfa0e2d3c438b1b395d4086bbfb9175bb9657bcbca8de02bbaf65eb3c39ef48bb7614083c0ff6e43ad0eee4bbe1ebb5bb127ed93c07d09bbccd9801bbab8d58bc0d08f5ba90f17f3c232e0cba7a2063bb77f30a3cd9566a3b0fc10cbcd9d77eba9cbe923b35e202bb1acac5ba96d0a63a2a11cb3bd2847ebbcf056bbb0698c3bb80f5afbbd267f53b664b7c3bb35bd73ace0ef2baa3b8ac3bdb0ba6bb8cd820bcab88fe3a9bf4993ba034503b000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000006015fd3b9261963cd04694bc31c002bc0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000004606f0bb873b383a63f1c23cafb18cbc000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000099668bbca0e09dbaa1dd4f3c5057b53b000000000000000000000000000000008b9f37ba4d251abb4f45f53a09d59a3a00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000033210cbae29f683a48e6133af66470ba0000000000000000000000000000000067ef523a89519db9610fd3388da81ebac8daacbbc0f50b3bd106223cb22dddbbd761123bf6dfcf3a6e9b27bbc36ca5ba473d82bb1290a53bc8f1d9bb0a9fb63b000000000000000000000000000000003370733a130e44bae46554bac103253a3a0df6ba1d054839f98687bac849323b00000000000000000000000000000000d42a0d3a10b682393c41cc393c539aba57d547b807a17a395acba2b902d6f9384891353a5e0dc03a1e4ab2b97d43eeba1f160ab9662242ba347972b91ca3903a000000000000000000000000000000000d11b0b9cf179fb9a8924e3ae5f81bb900000000000000000000000000000000cdf3a2ba8901d83a5e756e3b207e84bb7417efb82a84a6391e3ba738138d94b97dd298b9c2a094b94d10a439f362893900000000000000000000000000000000e9e272b90f1b513a3e49aaba2630403a0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000a71007bba686e8b7136e5e3a608ca23a0000000000000000000000000000000064c1d9bbe2de2abbd304c73b0f58503bd65b693aeab3e6ba36c5d43a787e45ba2cbbf4ba7a52483b3d539238090fa5ba1ef626bc478f2bbbb15d263cfaf02d3b355837bc5edca13c6b67c93cd9cb07bd19f715bb77564bba41e223bc7015563c5c6423bb3d1024bb09652d3b8a0f1a3bc11c5c3a725d193bc95b22baadcd27bbb2dc473b1e02a53a3b0d133caca459bc00000000000000000000000000000000cc29ecb9768bd5bae795e23a1400b83906fbbeba7717563b2dad85b999c8cbba4e2f5c3c5814593cd6d71bbda41b3a3c3c41803c5298cbbc55d7ad3a3ff3003c8d880dbc6e39263c3a4f14bbca2e463aa79d99bb12213b3c343433bb620a83bbc6b161b7f42e5539b70c633ad8688aba47eff2b9e7e6083c16d5debb09278fbac887ffbbb98dac3a8632533cb000d2bbf645dbbb5a5cf73baaff533cdc0a62bc1b3e2dbba51c0bb9238d063b088b3d3a8f81ff3a6aab583b4ea4f2ba091a5fbb166cc1ba5383833a4d5c083bd6cfd2ba8722603aeac6cc3a8082bcbab65580ba5c44aaba3ccd32bb83837b393337783b000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000514b6e3a2686973add5a47ba62feaaba0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000698a7b96ceda8395ed241baa827413a00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000029732f3945261f38d7022b37c1ecde3976eb8136d9be19392d0a323a43d62c38c591c7399d606339cccd0d3725f002395cdc4738dfe69538a428623b569d013a69d0f338341a9238c4062b375533a93ac81c0b371c6b0b39c8219c3917c1ff388e89ee39acd5a7399e2044387c579639347ff638f29e59383a4a853afb3cb139d9b0343949a58539b3174e37c1dbc43a9659b8373d623839f0f6153ad0135e39deaf073ab7fd003a956774388aabdc39016d9b39f0e6c1382849223b42a6c23920d323385cc80d39570dd5377d57153acc542437649f4738dbb6bf39d715203932b0813995175339a48dfb38fca982385fed8339669734384537713a61fc0939fc73e239fe8a623a55b52e3ab641513afba08639afa3393ab46049394cd8ad39304f6f38e9325638ffae8938fbda36375b8a8339b4b5ca382ab85139b605b43848878338a0050839eb14f13877a06538ba155437ff5dd7365aec4737de030837f7b3813880343638153af6381c2c0438a537303a092270397e54f1393c503e3954cd4e372dba5f370cfab536e45d9736bac321398eca01390a9a7b3815b41238764abe3735e89037183ebe37c448fd368a16b2383944f4386eea6e399e0f21391c071f3955b697381e49c738f8acb5372158b0392b424039f48c6d39e4adf138157369382541ad3719fd8c38ee8b45382d5ceb38b0c5f938105cf63869db03398e095639ff8032393d84c9380af17138c9326338e03f0438be7de73894a84b388149be3b5da2833cb011ed3b050e1b3cb877483a097a473b52e3073cfa11823bd68b7c3ac915bc39e761503b57e2843852e0f739b07bb43a8325223b990ac5397fa1993941bd8538fc8cdd3adcc8df3757854139fce1643a6facda3abeb14d39a46b993b5082a83b05e7e93b9e525b3c819b393babdb8a3a0fbc993b5889023cfa96c739542e76390876ca39da371d3a2451ca36fe151a37e297ee366ede6837027a9f38d67982397a032639d7e0fb37c6953e38f8a53b37706a05390727a4395a6b793731f04d383346123a64f8fa399a1208384a8e393837359938e266bd38d448c13af566033bd56de4393a8dc43a6af4003a37c4dd3a2597c039a2a48e3a7b33b538eaad4339e9b048397fb0c8376db6d438fa73a83939e77539a9be8838eab8253cb7345f3b68efb53abac9ce3a8b23dd3cf4a6a23c38efc23b571cfa3bf4a1143342561d33742744338ad950330639c0368c71ea362864893536c42135d68ebf35bcb6f833883129347927b9347b4aa6368995d1356907b533395aa9353b1d953650bf813542dd6c3462e32036012df834b307083706678a35ad6ef2356742f932a0a61a350b568e3558d1ba33c4a5bb338f7d53346b0bb6332a240f3331d9aa32bcd4873441604e34f55b3635a470e0367ada4d36b71ee336791253363bfb2639c880f938fb9caf39750bdc397366ed364eb5673766622d3590bbc934e2c98c35841d1434c72aff32ccdf0c3537268835c59e0036343ce134b0c9dd3341f7e533b9f27035734efe352624a033a0cd10346ded79347b955a333150da34310abb34b4f1e4346418a935f6e7bb35793e52359816ba3611098f35403886379667c33220b3d83336b7cc347fa33634cce81a36367d9b3337989c337a45623643b8d435027e2734288f7d33cae612362b8bc233e64e1f34811c5f331b206b3436448932c899ce33ac517933ef7eba34485fa433418e83325f619034ee8f0335f9f93a36538ac136b7cd0134df50313539f70037dd4aab36cf6f95356363213640d05234b401a635982ac1343bd67a3381a79735d19a1434a8b18d373ee72a3757b635360b8ea7357c4617344fcb1c34d70642353dff2533d060b9359d2979343ce2dc32fb81a4345878a034f6300333941b9c37b55b243678bda43562bd69369ecff6399ae0c139b3336f3abf1b403a8b7cc03635977b37a40c8f34132c0f360b262b35debcc133966fd0330a7d2a3505d0053301cff933aab5c03457622335fffbe33324aee336d970f43614713934ad8cc532e8ff1e33bc0f8935bbaa51353cd2fa3687d0ac3680a5f83467255534d48a2b350116f133afee86345f5176359e8199341597f4323f746c352343eb35645721367b51e13483d7293643110035acbab73485926434f5d21035fd21413523700734d61566339c3f2f349abd6135a89476382f13b637c325a1374fc64238e536f534355a3c333e8f7f33e1f704352bb17e38e9e5fd38862d5138375418389070f333a733763502e988330eba9734ebfef634e8b32d35a92109340ed69333fa284f3523365c33a9c6a1354ea150362e899b335c34ba3461e2943603bc3836f3666f3643a53036cb4b8d34c7291b3546c16c32db8af3341397a233028446353c6be1337a2294352b54b535aacc953376f7df356e2da03598b03c3596398d35a6e7b5331373f233039dd235b7b64c367147163685f23236895a8134bf79d134694a0034e7c6713260567433751cb7341c67f53485e9d83473cb3033ae93b835fab316346ad7dd34d3ad8435472213332d7bac32bb384f348e017c32c4be953466c528354d9903344cf51633ac0bbb353dff93350479c1356fceb933e1567833e699943546910c337c3803331906673585f96b35e134a034fd384436268c0e343d24c1372f1111377d90a53751631f36f6008e3584d160355c710735b84032355120743599c241370646a236a0b4fe3414427d3617bb8a3785d0b536ec4e833681f9b937defcf936577c243581ff9f3632c7c236ff5a0a378cf445371ba3be36401e8d3443775e341333f8320bdc5c33da7df0371bf6de371fd4a3369c66463724a513392f201f392ec01839bd7b0639b1c259354c46e434a1227f34c54d0d35f7e5e83455e31c3642b918373708d43644411c381c859a360b78c7378f6e7836efddda374f42a237aadf86369bf9e236f2767f37e9085c34166b0e3513b72a37366e9e36758b2336ce50e4343fb40f344936463790875935ca516436be9d803612e56d34d4ea80359ed78436c4582f37b8327d38aae106389ba56338361cd7376cd98d37b6fce137a1ee84377ab13437887f6c378f8219350d32bf362c79b5365b5f70356140a933a9e5033505b8f93563e1eb368d51523721569736b293d635506e2f35ca12bd33b6026d334cf85435d210e434b308b032fac13835dede00368e09ac3640c7333642894735e3ed1036817dc8343f395f36fd6ef6349c11fa343c6d2f37d04a1d370f108434147681345a2c2f368a9426362436b035aa4aa335a5dd8435755ad23441e62d36a932cd3534828e34b5afad367b318635c13267353ba3ac3714c73738c75eb536b28cea3776421f3417621534a57113348c781e34361f57393070aa399b527439c6583b391ad844384e4c0a3984fc043872f4a437f02099384f73763810aba9377b73c53871d8af38ec79c43837d48b3759bc1c38976e9e3a8e747839969d233aeba9e83929ea1638c6668c385c73dd3889380439ee1066382ace92384d8e8137af43e837823e6d3945e06c3921bd9f373c2b393a51ee9c39633e2a39e7ebe6395e1f9c393ee1c635518b0336653f4f353c0f0235ace1123672440f37652fd3350efdfc36ab10bc39c1dc92398ad2de3836fee63843f90f3912b45c39144da938d954f538a53dac397e4f59391322a0388c98a538cf7bf33852351839aa804539d76e05392f2c2838fc73ba382dc22a3971a56338500f6a371865c236c1c221375bdb8e3723c20139197f5b39baa9f5389160bc387cc50d3966eedb382e5360394b5afa387133ab39f0159c3973023e395aa59539cb983538567d5d376b43c0375c0d3d3806113c3898bf38382d3cdd375b1238374889db369d51ca371e64a7372d3804360ab01238f375b5360c4ce03748a0eb369dd401386a5fe63744a09f38cf492138798f2735263d9834e9e6d532d9f9dc33bfd64434387fa5353d75bf3588b21434ab66d137c8ae5437c9cda436dd3f5d3749d008350fa43a3656f5fe34db853d34bfae463680b839376261fc367c9aac35d33b4934b821b135d8e3b9340f7fdf35f0c52a342aead4330bace03300e63234554789351492d134429086355730cc34f9688e3539923934f8e3e6330d44363642dafa35c5c0de337c2d4834efd6163539dbef3319139335ddc14c3336ea473531fe25330a29bd346da5073527ebf432a39ae537bd63c83621742037f2f45634868d0e35275eec3535a30d366ab83e3594e4903760ec3236ed73ee35672a0836465f2b35e8de8b36873b6436fb99c934f98b313670f3ad35190a1f36593f9535224046360c7adf3555cdb333d28a3b341bc974363eb00c36af441f35e7443e34ddf45d366bc22737de4b123560553f354a9d2734b33f0d34507af334f4600235768d3d33e562c03482b33735fdaf34343500073450497933fc4ead349d2859347f79a632d249a133d3b187332cdf2634bf984b34ccd92a34dee90d36155c0735c2c31d3554277f35350092344feff233e493c2364eea183651febe36d3ca1536054fc3356725cb3499b23e3315e1a43432d35936f57c6836666cd23450e4b23433d80838ff63dc37e63f0a36ef9985365ef51034db656632fd52b43342aeba34e0dca1369c691e36d763f033c9745935a94eb334057000350d4d113482511e36042ad334c37e0836e078d936d519e434a39fc03723bf8e372a855e35cb76ef349d9f20341d2cb1331fef7b348bfe9d35bdee2233b5ccad3306e30e3411381f351fd20434bf07cd341f30603679cb7d35d7815c34f46d3c349034a9324aceea3254c89e35690c6336632c8a3432944d34b8ca48353e7f0336361dce3631213c345d540034355eac322b63953309cf2633c0919435e9ad20377b4d7e3615632434aa650a343cba153643de6235568c5a355c328e35882e1834d22f9f3382211f365eeb0f359900f2356ec5b5355941613509201835de89e435a6488435c7a35e34338a06341144d832c42d90323c608033f1192a341df63c3461c91934bc4d2a344c4c1d34a6e14e3559290b35861f8e33bbe50d341f02aa32aa225e3459480335dbffac34442fda35def1d135a64c8036b3a45432b4434f32e88b2734bbe463347f6f6836af345a36f1d6863435f6a734cd681233bd35bb34768f8d330894c533114b4934ab1cc4353a994635011144338ac30e33b7b48633483b9434ec21373361598b349816a434b383e335f0a4cc350c6a5d37caa2e834c619123509a4cb363b63d23406412f36b398df35d986ad36ad8bdc346b122d355b9d6d36ded0a3349c08403490f20a34febee635b7afcb34d5ee25332006a435105244350fa274367106883661351936a47d2c379b8f6134e30ff133e138813532724f35566b4f3440759e3272f24632cc9cb934c4258f34d9e19a35b7a72c36ee5786355278813407eca935ee25f734e34214332d0d9034da260a384f213338829e82372177bb37c1e034346a18d6347489973302ff8034f594a532b220d1330c6b96349bc2db33f164cf345b5b8332c7ef8a34778799359deff83372186c34b2ca5c34e214b434442b263757f9de360fe90137fc50f73685cf0d3626d47e36bb1201368a6c5435636c3534d8cdfe32dd189a32e7820934b1ed15345ba70536b4c64636a179e43426fd07345b960034d9942b34d04334343f744435fd682137d093b335ab4cd93594c9ba34280f9834eb239e35cb1f8d3517cad533edad4d35d5c850357289e533be2e0535ea44e432fca3cc3503f0d0345bcdba354336a134c4b7e3345b97d7352c17cd330552703464224d337009d632971bd1324636d834b07fcb3432a61233f739a634623b083540b6c434c7ba5a34218d193660f522362629d0343648b634cd99a8357d178e35192150360a634a34b41944340f543a33332134348460d7342a3e0f3661dec534b86e67353eae2c33c0a53934783d18368cc0d03439e8c834c3cbfe35133e8f3522b7f9354dc38b352c1900368b15c835b626eb343c1d89340e5cf034a9b02b33396f8735ad948b34a3d948367974a135f6b092360bd30e36827d2c373d85b33619f7063610acf33467661639aab1343894f1c7362e265a3738c4a536abfc9a36491897362f918c3681e9c035b8cfc3356f3cf73368481234beede335db68293642ba1334f32f9f33cc25453301cac032dea3c7330e6469339c843334ad28a535820c3b3448ba3c3434ca803519533736d78ff135c923f234478d33367ccac036a86485342aa9b9356e17bb3293d38234d6bd3f3556a237346ae3ff35f876f934289c3036db73b136c58cb833ad715c33bbd82c347100ed33cd82f2349e97a934edd72b350b67fe347904c633b9802c34960f883381a91633c2935236dfbf2936979f25341c1aa434d77408364b7c86351fea4d33c3328134aad44c34818655356dbc4135240c2b34218d383439e59634b2b21234cbab773479e0a635893f5b35651e303583a98835ab315a375b4b263422aa5734b1372b371fe0a234caa3553470844035f54739330cce8635e21cca345a1a9a35f2eefa344624f2365107b9366f3105358aff8b357ac84f36d9e2af3552198e332774cd346d006a32599095334c7c0134cd4fe032ad4e45347ded23340d6b043422c7e13313fd9f351ff8143519eccc34f7e6ee3331bb3c36b5c2f6352eff5435ec84c03521efc236aeff8734b9f0113719928335222223358e330234a0fbb434905c87357c42ab35cae2c033b3a92a338ed57735dcf78e37a3efa9368e48503457ad903601de4e34be791a33d9860336e4de39364502673670316736095b843413089134480b4e357158723537770f344a7dd23356133c372c3d16359e561836dbc2ec359b1af935b67c2a3704143a366481473710b0c9343442b734c63e4b35ec0053356666b53315b2203301fe66325110123396d05539571e233ad1934239d622443afae07f39bfe95d39d712303aef64dc39ef0b2d3a997ca63a8a7efe3a3c68383bdbd6703a9bb7e63980f1023bfd817d3ae9463f3974812738e52426397c40933829c15f39b2ae6839f2861839e7a40f39d88e423b6a17963bcef9e839da603e3be296df379e830f3940f5a6381e17ca382e568a3a37a3f33b3ce0c93becd5263b7a650b3abafcdd38e903383a8f245e39dafe723961e33e3994fb8d390f8a69396e94913623d74d381b5d1038f53e2b38cf4ac638e2393639e3f7e2380acbf1377d40b238f5959e3816d81339da01a438ffea8e38b33a2839312e37393b69403966aa2f391e76573814f65039706d453900000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000b085173a9158f53a40f0573bdb5c183900000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000085566139fcb1d93987d3d83a0df85c3a00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000009d3c953addedd43842b60f3a7891123a0000000000000000000000000000000025f6b13613800e38c78e6537c8e3a03700000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000029af1a361524d53645502c36e89de33600000000000000000000000000000000913faf36c0f54235b474af338a4b463676608239a17b0f38e44b403a53989b39160819389755893727fcfa371ae6f7374ddbe338a41b383987849f393d00603900000000000000000000000000000000714a0337fa1ea136dcf949360d50c2358126d03724473a37d06f9f37dc4dd03700000000000000000000000000000000c6fb1c36eb960635e452a435829c3b37f0a4ca347952183547be1c353ba744348e556d379d98903748527636be07103892086f3474762f3636bf89342332c8360000000000000000000000000000000059327435086247352113a83631a33f34000000000000000000000000000000002ad6a337faa03c3876168638698c81386f489533c056f334bb72f035fe8cee3599f93735db032e355a095435f6af143500000000000000000000000000000000261ec6346fd792363cc34237b415783600000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000004fafbe37f1c283376344e1364b2d933700000000000000000000000000000000df79e03803d4a838881ae138b96eb238ad3388360913de377bc3d0374e26e936e9959e3714d72138af740237a5814337d6268a39ee7d6c38f9eaaf39aa3e71392502933a78c67d3a08f8373be9974b3b5f241839ad74b337f1ef113a1940f8397b04ca376a53cb379423ad377e413a3802b5b238ca301b381b8b813734c0c138de1d4938626c5b387637ae39d0ddca3900000000000000000000000000000000c705c837e1f80538a82d8737c084d238535c6837f8b71e38a7ea77381c75a838f00d7c3ae965bf3b91bfc33b13bb123b73e7be3a29b0903b2046483987acb33a508ff53842dc403988f4e63865bb47385ce9173941f5e939947de13881798539abcf3d31c5592935f918403791c58e3748090239cdfb9c394e90ce39183ca0390aee81398b9c6839d981db39f7be773992849d39b3d52d3997a79a395f130b3a5a781a38caa1c6352405553847781b383b03a3377c7111386f628b372392183892ce3c37cbccb5364763e037c8d790377e4a10364f7fd836ce54213742f289365e40803765472338587a15374e705d3800000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000086985337ec1bab37c717143713e8d937000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000d253d1350dacd43575fc0b374a060b37000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000
10	0	\\x7b0a20202264617461223a207b0a2020202022747261696e223a207b0a202020202020226279746573223a20333830302c0a2020202020202263726333325f6f665f656e6473223a20333934383237333736320a202020207d2c0a202020202276616c6964223a207b0a202020202020226279746573223a203230302c0a2020202020202263726333325f6f665f656e6473223a20333335333132333038330a202020207d0a20207d2c0a2020226e756d65726963735f76657273696f6e223a20312c0a2020226f7074696d697a65725f7374657073223a20392c0a20202272756e223a207b0a202020202266616d696c79223a20227472616e73666f726d6572222c0a20202020226f7074696f6e73223a207b0a2020202020202266666e223a2031362c0a202020202020226865616473223a20342c0a20202020202022696e6974223a202266616e5f696e222c0a202020202020226c6179657273223a20312c0a20202020202022706f736974696f6e73223a20226c6561726e6564222c0a202020202020227175616e74697a655f706f736974696f6e73223a2066616c73652c0a202020202020227769647468223a20340a202020207d2c0a2020202022726563697065223a207b0a202020202020226261746368223a20342c0a202020202020226265746173223a205b0a2020202020202020302e392c0a2020202020202020302e39350a2020202020205d2c0a20202020202022636c6970223a20312e302c0a20202020202022636f6e74657874223a2031362c0a2020202020202266696e616c5f6c725f726174696f223a20302e312c0a202020202020226c72223a20302e303030332c0a202020202020226c725f6375727665223a2022636f73696e65222c0a20202020202022707265636973696f6e223a20227465726e617279222c0a202020202020227374616765315f7374657073223a20392c0a202020202020227374616765325f6c72223a20302e3030312c0a202020202020227374657073223a2031302c0a202020202020227761726d7570223a20302e303333332c0a202020202020227765696768745f6465636179223a20302e310a202020207d2c0a202020202273656564223a20300a20207d2c0a20202273746570223a20392c0a202022747261696e5f6c6f7373223a20362e323239393332333038313937303231352c0a202022747261696e5f7365636f6e6473223a20302e303032333034323431303030303030303030330a7d0a
11	0	\\xa0040000000000007b225f5f6d657461646174615f5f223a7b22636f6e74657874223a223136222c2266616d696c79223a227472616e73666f726d6572222c226f7074696f6e73223a227b5c2266666e5c223a31362c5c2268656164735c223a342c5c22696e69745c223a5c2266616e5f696e5c222c5c226c61796572735c223a312c5c22706f736974696f6e735c223a5c226c6561726e65645c222c5c227175616e74697a655f706f736974696f6e735c223a66616c73652c5c2277696474685c223a347d222c22707265636973696f6e223a227465726e617279222c22766f636162756c617279223a22323536227d2c22626c6f636b732e302e66666e2e646f776e223a7b22646174615f6f666673657473223a5b302c3235365d2c226474797065223a22463332222c227368617065223a5b342c31365d7d2c22626c6f636b732e302e66666e2e6e6f726d2e62696173223a7b22646174615f6f666673657473223a5b3235362c3237325d2c226474797065223a22463332222c227368617065223a5b345d7d2c22626c6f636b732e302e66666e2e6e6f726d2e776569676874223a7b22646174615f6f666673657473223a5b3237322c3238385d2c226474797065223a22463332222c227368617065223a5b345d7d2c22626c6f636b732e302e66666e2e7570223a7b22646174615f6f666673657473223a5b3238382c3534345d2c226474797065223a22463332222c227368617065223a5b31362c345d7d2c22626c6f636b732e302e6e6f726d2e62696173223a7b22646174615f6f666673657473223a5b3534342c3536305d2c226474797065223a22463332222c227368617065223a5b345d7d2c22626c6f636b732e302e6e6f726d2e776569676874223a7b22646174615f6f666673657473223a5b3536302c3537365d2c226474797065223a22463332222c227368617065223a5b345d7d2c22626c6f636b732e302e6f7574223a7b22646174615f6f666673657473223a5b3537362c3634305d2c226474797065223a22463332222c227368617065223a5b342c345d7d2c22626c6f636b732e302e716b76223a7b22646174615f6f666673657473223a5b3634302c3833325d2c226474797065223a22463332222c227368617065223a5b31322c345d7d2c2266696e616c5f6e6f726d2e62696173223a7b22646174615f6f666673657473223a5b3833322c3834385d2c226474797065223a22463332222c227368617065223a5b345d7d2c2266696e616c5f6e6f726d2e776569676874223a7b22646174615f6f666673657473223a5b3834382c3836345d2c226474797065223a22463332222c227368617065223a5b345d7d2c2268656164223a7b22646174615f6f666673657473223a5b3836342c343936305d2c226474797065223a22463332222c227368617065223a5b3235362c345d7d2c22706f736974696f6e73223a7b22646174615f6f666673657473223a5b343936302c353231365d2c226474797065223a22463332222c227368617065223a5b31362c345d7d2c22746f6b656e73223a7b22646174615f6f666673657473223a5b353231362c393331325d2c226474797065223a22463332222c227368617065223a5b3235362c345d7d7d20202020202076a44f3e0000000076a44f3e0000008076a44fbe000000800000000076a44fbe0000000076a44fbe76a44fbe76a44f3e76a44f3e76a44f3e76a44f3e76a44fbe76a44f3e000000800000000076a44fbe0000008076a44f3e76a44f3e76a44fbe000000000000000076a44fbe76a44f3e76a44fbe76a44fbe00000080000000800000000076a44fbe000000800000000076a44f3e76a44fbe000000000000008076a44f3e76a44f3e76a44fbe76a44fbe76a44f3e76a44f3e76a44fbe76a44fbe76a44fbe76a44fbe0000008076a44fbe76a44f3e0000008076a44f3e76a44f3e76a44f3e76a44f3e76a44f3e000000000000008076a44fbe0000008076a44fbeea0b1b3bfa181a3b6ab70c3aaec122bbbe12803fce00803f8232803f510a803f00000000ea60e43e00000000ea60e43eea60e43e00000000ea60e43e00000080ea60e4be00000080ea60e4beea60e4beea60e43eea60e43eea60e43eea60e4beea60e43eea60e43eea60e43eea60e43e00000000ea60e43eea60e43eea60e4be00000000ea60e43eea60e4beea60e43eea60e43eea60e43e0000000000000080ea60e43eea60e43eea60e4be00000080ea60e4beea60e4beea60e4be0000008000000080ea60e4beea60e43eea60e43eea60e4beea60e4be00000080ea60e4beea60e43eea60e43eea60e43e0000000000000080ea60e43eea60e4beea60e43e00000000ea60e43e00000000ea60e4be0000008000000080ea60e4beea60e4be2e782abbcac629bb38c225bbf6cb0bbb17497f3fc9937f3f2236803fe5df7f3f05facebe05face3e05facebe05face3e05face3e00000080000000000000008005facebe05facebe05face3e05facebe05face3e05face3e00000080000000001c18cb3e1c18cb3e1c18cb3e1c18cb3e0000008000000080000000801c18cbbe000000001c18cbbe000000801c18cb3e1c18cb3e1c18cb3e000000801c18cbbe000000801c18cb3e1c18cbbe1c18cb3e000000001c18cbbe1c18cbbe1c18cb3e1c18cb3e1c18cb3e1c18cbbe00000000000000801c18cb3e1c18cbbe1c18cb3e1c18cb3e1c18cb3e1c18cbbe1c18cb3e0000000000000000000000001c18cb3e00000080000000001c18cb3e1c18cbbe1c18cb3e000000801c18cbbe1c18cb3e08302a3b564a24bb7ac6183bd8fd8fb9a5447f3fe7457f3f1d477f3f24457f3f000000806a90cebe000000006a90cebe6a90cebe6a90ce3e6a90cebe000000006a90cebe6a90cebe6a90ce3e6a90cebe6a90cebe0000000000000080000000006a90cebe6a90ce3e000000006a90ce3e000000806a90ce3e6a90cebe6a90cebe00000080000000806a90cebe6a90cebe6a90cebe6a90cebe6a90cebe6a90cebe000000806a90cebe00000080000000806a90ce3e6a90cebe6a90cebe000000006a90ce3e6a90ce3e00000080000000006a90cebe6a90ce3e000000006a90cebe00000080000000806a90ce3e6a90ce3e000000006a90ce3e000000000000000000000000000000006a90cebe6a90cebe6a90ce3e6a90cebe6a90ce3e6a90cebe000000006a90cebe6a90cebe000000006a90cebe6a90cebe6a90cebe6a90ce3e000000806a90cebe6a90cebe6a90cebe6a90cebe6a90cebe000000006a90ce3e6a90cebe6a90cebe6a90ce3e000000006a90ce3e6a90cebe6a90ce3e6a90cebe000000006a90cebe6a90ce3e00000080000000000000008000000080000000006a90cebe6a90ce3e000000006a90cebe6a90cebe6a90ce3e6a90cebe6a90ce3e000000006a90ce3e000000806a90cebe6a90ce3e6a90ce3e6a90cebe6a90ce3e000000806a90ce3e6a90ce3e000000006a90ce3e000000806a90cebe000000806a90ce3e6a90ce3e6a90ce3e000000006a90cebe6a90ce3e6a90ce3e6a90ce3e6a90ce3e000000006a90cebe6a90cebe6a90cebe6a90ce3e000000006a90cebe6a90cebe6a90cebe00000080000000806a90ce3e000000006a90ce3e6a90ce3e000000806a90ce3e6a90cebe6a90cebe6a90ce3e00000000000000806a90ce3e6a90cebe6a90ce3e6a90ce3e6a90cebe6a90cebe6a90cebe6a90cebe0000000000000080000000806a90cebe6a90ce3e6a90ce3e6a90cebe6a90cebe0000008000000080000000006a90cebe6a90ce3e000000006a90cebe000000006a90ce3e6a90ce3e000000006a90cebe6a90cebe000000806a90cebe00000000000000006a90cebe000000006a90cebe6a90cebe0000000000000000000000006a90cebe000000006a90ce3e6a90ce3e0000008000000080000000806a90cebe6a90ce3e6a90ce3e6a90ce3e6a90cebe6a90ce3e6a90cebe6a90ce3e6a90cebe000000806a90ce3e6a90cebe6a90ce3e6a90ce3e6a90ce3e6a90ce3e0000008000000080000000806a90ce3e000000806a90ce3e00000000000000806a90cebe6a90ce3e6a90cebe6a90ce3e6a90ce3e6a90cebe6a90cebe6a90cebe000000806a90cebe000000006a90cebe6a90ce3e6a90ce3e6a90ce3e6a90ce3e00000080000000806a90ce3e6a90cebe6a90ce3e000000006a90cebe6a90cebe6a90cebe6a90cebe6a90cebe6a90ce3e000000006a90cebe6a90cebe6a90cebe00000000000000806a90ce3e000000006a90cebe6a90cebe6a90ce3e6a90ce3e6a90cebe6a90ce3e000000006a90ce3e000000006a90ce3e6a90ce3e00000000000000806a90cebe000000006a90ce3e6a90cebe6a90ce3e6a90ce3e000000000000000000000080000000806a90cebe000000806a90ce3e00000000000000006a90ce3e00000080000000006a90cebe000000006a90ce3e6a90ce3e000000806a90ce3e6a90cebe000000806a90ce3e000000006a90ce3e6a90ce3e6a90ce3e6a90cebe6a90ce3e6a90cebe6a90cebe6a90ce3e6a90cebe6a90ce3e00000000000000806a90ce3e000000006a90cebe000000806a90cebe000000006a90ce3e6a90ce3e6a90ce3e6a90cebe000000806a90cebe6a90cebe000000806a90cebe6a90cebe6a90ce3e000000006a90cebe6a90ce3e6a90ce3e6a90cebe6a90cebe6a90ce3e0000008000000000000000006a90ce3e6a90ce3e000000006a90ce3e000000006a90ce3e000000006a90cebe6a90ce3e6a90cebe6a90cebe6a90cebe6a90ce3e000000806a90cebe6a90cebe6a90cebe6a90ce3e6a90cebe6a90ce3e6a90cebe6a90ce3e6a90cebe6a90ce3e6a90cebe6a90cebe6a90cebe000000006a90cebe6a90cebe6a90ce3e6a90cebe6a90ce3e6a90ce3e6a90ce3e6a90cebe6a90cebe6a90ce3e6a90ce3e6a90ce3e6a90ce3e6a90cebe6a90cebe6a90cebe6a90cebe6a90ce3e000000806a90cebe000000806a90cebe6a90ce3e000000806a90cebe6a90ce3e6a90ce3e0000000000000000000000806a90cebe6a90ce3e000000006a90ce3e6a90cebe00000000000000806a90ce3e000000806a90cebe6a90ce3e6a90ce3e000000806a90cebe000000006a90ce3e6a90cebe6a90ce3e6a90cebe6a90cebe6a90ce3e6a90ce3e000000006a90ce3e6a90cebe6a90cebe000000006a90cebe000000806a90ce3e000000806a90ce3e6a90cebe6a90cebe6a90ce3e6a90cebe6a90cebe6a90ce3e6a90cebe0000000000000080000000806a90cebe6a90ce3e6a90ce3e6a90cebe6a90ce3e000000006a90cebe6a90ce3e6a90ce3e00000000000000806a90cebe6a90ce3e6a90cebe6a90cebe6a90cebe000000806a90ce3e6a90ce3e000000806a90ce3e6a90cebe6a90ce3e6a90ce3e000000006a90ce3e6a90ce3e6a90cebe6a90ce3e000000806a90cebe000000806a90cebe6a90ce3e6a90ce3e000000806a90cebe000000006a90cebe6a90ce3e000000806a90ce3e6a90cebe6a90ce3e6a90ce3e6a90ce3e000000006a90ce3e00000000000000806a90cebe6a90cebe000000006a90cebe6a90ce3e6a90ce3e6a90cebe6a90cebe6a90cebe6a90ce3e000000806a90ce3e6a90ce3e6a90ce3e6a90ce3e00000000000000806a90ce3e6a90cebe6a90ce3e000000806a90cebe00000080000000006a90ce3e6a90ce3e6a90ce3e6a90ce3e6a90ce3e6a90cebe6a90cebe6a90cebe6a90cebe6a90cebe000000006a90ce3e6a90cebe6a90cebe000000806a90cebe6a90ce3e6a90ce3e6a90ce3e6a90cebe6a90ce3e6a90ce3e000000806a90cebe6a90ce3e6a90cebe6a90ce3e6a90cebe000000006a90ce3e6a90cebe6a90ce3e6a90cebe000000806a90ce3e00000080000000006a90ce3e6a90cebe000000006a90ce3e00000080000000806a90ce3e6a90cebe00000080000000806a90cebe6a90cebe6a90cebe6a90ce3e6a90cebe6a90cebe6a90ce3e000000006a90cebe00000080000000806a90cebe000000806a90ce3e6a90ce3e000000006a90ce3e6a90ce3e6a90cebe00000000000000806a90ce3e6a90cebe6a90ce3e000000806a90ce3e6a90ce3e000000806a90ce3e000000006a90ce3e00000000000000006a90ce3e6a90cebe6a90cebe000000806a90cebe000000006a90ce3e00000000000000806a90ce3e000000006a90ce3e6a90cebe6a90ce3e6a90ce3e6a90ce3e00000000000000806a90ce3e000000006a90cebe6a90ce3e6a90ce3e6a90ce3e6a90ce3e000000806a90ce3e6a90ce3e6a90ce3e6a90ce3e6a90cebe000000806a90cebe6a90ce3e000000006a90cebe000000806a90cebe0000008000000000000000806a90cebe00000000000000006a90cebe6a90cebe6a90cebe6a90cebe000000806a90cebe6a90ce3e6a90cebe6a90cebe6a90ce3e000000806a90cebe6a90ce3e6a90ce3e6a90cebe000000006a90ce3e6a90cebe6a90ce3e6a90cebe000000806a90ce3e6a90cebe6a90cebe6a90ce3e6a90ce3e6a90cebe6a90cebe00000000000000806a90ce3e6a90ce3e6a90ce3e6a90ce3e6a90cebe6a90cebe6a90cebe6a90ce3e6a90cebe000000806a90ce3e6a90ce3e6a90ce3e6a90ce3e6a90ce3e6a90cebe6a90ce3e000000006a90ce3e6a90ce3e00000080000000006a90cebe6a90cebe6a90cebe000000806a90ce3e00000080000000006a90ce3e6a90ce3e000000006a90ce3e6a90ce3e6a90cebe6a90ce3e00000000000000006a90ce3e000000006a90ce3e6a90cebe00000080000000006a90cebe6a90cebe000000006a90cebe000000806a90cebe6a90ce3e6a90ce3e000000806a90ce3e6a90cebe000000006a90ce3e6a90ce3e000000006a90cebe6a90cebe6a90ce3e6a90ce3e6a90ce3e6a90cebe000000006a90ce3e000000006a90cebe00000000000000806a90cebe6a90cebe6a90ce3e6a90ce3e6a90ce3e6a90cebe000000006a90ce3e6a90ce3e000000006a90cebe6a90ce3e0000008000000080000000006a90cebe6a90ce3e6a90cebe6a90cebe6a90cebe6a90cebe000000006a90cebe6a90ce3e6a90cebe000000006a90ce3e6a90ce3e000000806a90ce3e6a90cebe000000806a90cebe6a90cebe6a90cebe6a90cebe6a90cebe6a90cebe000000006a90ce3e6a90cebe00000000000000806a90cebe000000806a90ce3e000000006a90cebe6a90ce3e6a90cebe000000806a90ce3e000000006a90ce3e0000000000000080000000006a90cebe000000806a90cebe6a90cebe6a90cebe6a90cebe000000806a90ce3e6a90cebe6a90cebe6a90ce3e6a90cebe6a90cebe000000006a90ce3e6a90ce3e00000080000000006a90ce3e000000806a90cebe000000006a90cebe6a90cebe6a90cebe0000000000000000000000806a90ce3e6a90cebe6a90ce3e6a90ce3e6a90ce3e6a90ce3e000000006a90ce3e0000008000000000000000806a90ce3e000000006a90ce3e6a90ce3e6a90ce3e6a90cebe6a90cebe000000800000008000000000000000006a90ce3e6a90cebe000000806a90cebe6a90ce3e6a90ce3e6a90ce3e6a90cebe6a90ce3e6a90cebe6a90cebe000000006a90ce3e6a90cebe6a90ce3e6a90cebe6a90ce3e00000000000000006a90ce3e6a90ce3e000000806a90cebe6a90ce3e6a90cebe6a90ce3e6a90ce3e6a90cebe6a90cebe6a90ce3e6a90ce3e6a90ce3e6a90ce3e6a90cebe6a90cebe6a90ce3e6a90cebe000000806a90ce3e6a90cebe6a90cebe6a90ce3e000000806a90cebe6a90ce3e000000806a90ce3e00000080000000006a90ce3e000000006a90cebe6a90cebe000000006a90cebe00000080000000806a90ce3e6a90ce3e6a90cebe6a90ce3e6a90ce3e00000080000000006a90cebe000000806a90cebe6a90ce3e6a90ce3e6a90cebe6a90ce3e000000806a90ce3e6a90cebe00000080000000006a90ce3e6a90ce3e6a90ce3e000000806a90cebe6a90ce3e00000000000000806a90cebe000000000000000000000080000000006a90ce3e6a90cebe000000006a90ce3e6a90cebe6a90ce3e00000080000000006a90ce3e000000006a90ce3e6a90cebe000000806a90ce3e6a90ce3e6a90ce3e00000000000000806a90cebe6a90ce3e6a90cebe6a90cebe000000806a90cebe6a90ce3e000000006a90ce3e6a90cebe6a90ce3e6a90ce3e000000006a90ce3e000000806a90ce3e6a90cebe6a90ce3e6a90cebe6a90ce3e6a90cebe6a90cebe6a90cebe6a90ce3e6a90cebe6a90cebe6a90ce3e000000806a90ce3e6a90ce3e000000006a90cebe6a90ce3e6a90cebe6a90cebe6a90cebe000000006a90cebe6a90cebe00000080000000006a90cebe6a90ce3e000000006a90ce3e6a90cebe6a90cebe6a90cebe000000006a90cebe000000006a90ce3e6a90cebe6a90cebe00000000000000806a90cebe6a90cebe6a90cebe6a90ce3e6a90cebe6a90ce3e6a90cebe6a90cebe6a90ce3e00000080000000006a90cebe000000006a90ce3e000000806a90ce3e6a90cebeaf2f54be38ff403fb1a0d5be5d468b3e373a883ed425193f2981c0bef0ce9fbec7480b3fa53210bf421b813eeab7dbbd99b06bbd84c176becc2fa6beff493fbf7e542dbf8eed4e3f2c76edbed18fbc3e45ef21bdbd6c72befe4c2ebe5b9ec1bfdbaf833e666f4cbe797c1dbf4c9b093f5ee40bbfa4c890bfdf3d4dbce6aa833ead2e1d3d8876b63ea7c0703e8e666c3ee99f233f61e9353caeb49e3efb229d3e6b369ebe0ad21e3fa15f7ebec771cfbd5880d7bedbd8763d2eae733ff4c08c3e4be4a03fb96b3bbe4b975dbee0c898bb7d492bbf55295b3f5467433f72c9a2bf2663823e24d0a93ec4921a3f8d5cf2be35c6e23ee0de41bfe451b4be341b68bea15dc73ea15dc7bea15dc73e0000008000000000a15dc73e00000000a15dc7bea15dc73ea15dc73ea15dc73ea15dc73e00000000a15dc73ea15dc73ea15dc7bea15dc73e00000000a15dc7bea15dc73e00000000a15dc7be00000000a15dc73ea15dc7be00000080a15dc7bea15dc7bea15dc7bea15dc7bea15dc73e00000000a15dc73ea15dc73ea15dc7bea15dc7be00000000a15dc73e0000000000000080a15dc7bea15dc73ea15dc7bea15dc7be00000000a15dc7bea15dc73ea15dc73ea15dc7be00000000a15dc7be0000000000000000a15dc7bea15dc7bea15dc73ea15dc73ea15dc73ea15dc73e00000000a15dc73ea15dc73ea15dc7bea15dc73ea15dc7bea15dc73ea15dc7bea15dc73ea15dc73e0000000000000080a15dc73e0000008000000080a15dc7bea15dc7be00000080a15dc73ea15dc73ea15dc7bea15dc73ea15dc73ea15dc7be00000080a15dc73ea15dc7bea15dc7bea15dc7bea15dc73ea15dc7bea15dc73e000000800000008000000000a15dc73ea15dc73ea15dc73ea15dc7bea15dc7be0000008000000080a15dc73ea15dc73ea15dc7be0000008000000080a15dc73ea15dc73ea15dc73ea15dc73ea15dc7bea15dc7bea15dc7bea15dc73e00000080a15dc7bea15dc73ea15dc7bea15dc73ea15dc73ea15dc7bea15dc7bea15dc7be0000000000000000a15dc73ea15dc7bea15dc7bea15dc7bea15dc73ea15dc7be00000080a15dc7bea15dc7bea15dc7be0000008000000080a15dc7bea15dc73ea15dc73ea15dc73ea15dc7bea15dc7be00000000a15dc7be00000000a15dc7bea15dc73ea15dc7bea15dc73ea15dc7be00000080a15dc7bea15dc73e0000000000000080a15dc7bea15dc73ea15dc7bea15dc7bea15dc73ea15dc7be00000080a15dc73ea15dc7be000000800000008000000000a15dc7bea15dc7bea15dc7bea15dc7bea15dc73ea15dc73ea15dc73ea15dc7bea15dc7be000000800000008000000000a15dc73ea15dc7bea15dc73ea15dc73e00000080a15dc73e00000080a15dc73ea15dc7bea15dc7bea15dc73e00000080a15dc7bea15dc7be00000080a15dc7bea15dc73e00000080a15dc7bea15dc7bea15dc7be00000000a15dc7bea15dc7bea15dc7bea15dc73ea15dc73e00000000a15dc73ea15dc7bea15dc7be00000080a15dc7bea15dc73ea15dc73ea15dc7be00000080a15dc73ea15dc7bea15dc73ea15dc7be0000008000000080a15dc73ea15dc73e00000080a15dc73ea15dc73ea15dc73e00000000a15dc7bea15dc7bea15dc73ea15dc73e00000080a15dc73e00000000a15dc7be00000000a15dc7bea15dc73ea15dc7bea15dc7be00000080a15dc73ea15dc73ea15dc73e00000080a15dc7bea15dc7be0000000000000080a15dc73ea15dc73ea15dc7bea15dc7bea15dc7bea15dc73ea15dc7bea15dc73e0000008000000080a15dc7be00000000a15dc7bea15dc73e00000000a15dc7bea15dc73ea15dc73ea15dc7be0000000000000080a15dc7be00000000a15dc73ea15dc73ea15dc73e00000080a15dc73ea15dc73e00000080a15dc73ea15dc7be0000000000000000a15dc7be00000080a15dc73e00000000a15dc73ea15dc7bea15dc73ea15dc73ea15dc7bea15dc73ea15dc73ea15dc73e00000080a15dc7bea15dc7be00000080a15dc73e0000008000000000a15dc73ea15dc73ea15dc7bea15dc7bea15dc73e00000000a15dc73ea15dc7bea15dc73e00000080000000000000000000000080a15dc7bea15dc7bea15dc73ea15dc7be0000008000000080a15dc7be00000000a15dc7bea15dc73e00000080a15dc7bea15dc73e00000080a15dc73ea15dc73ea15dc7be00000000a15dc73ea15dc7be00000000a15dc73e00000080a15dc7bea15dc73ea15dc7bea15dc7bea15dc73ea15dc7be00000080a15dc7bea15dc7bea15dc7be00000080a15dc73ea15dc73ea15dc73e00000080a15dc7bea15dc7be00000080a15dc7bea15dc73ea15dc73e000000000000008000000080a15dc7be000000800000000000000000a15dc7bea15dc73ea15dc7be00000000a15dc73ea15dc73ea15dc7be00000000a15dc7bea15dc7be0000008000000000a15dc7bea15dc73e00000080a15dc7be00000000a15dc7bea15dc73ea15dc7bea15dc73ea15dc73ea15dc7bea15dc73ea15dc73ea15dc7bea15dc73ea15dc7bea15dc7bea15dc7be00000000a15dc7bea15dc73ea15dc73ea15dc7be00000000000000800000000000000000a15dc7bea15dc73ea15dc7bea15dc7bea15dc7bea15dc73ea15dc73ea15dc73ea15dc73ea15dc7bea15dc7bea15dc73e0000008000000080a15dc73ea15dc73e00000080a15dc73e00000080000000000000000000000080a15dc73ea15dc7bea15dc7be0000000000000080a15dc73ea15dc73ea15dc73ea15dc73ea15dc73ea15dc7bea15dc73ea15dc73ea15dc73ea15dc7bea15dc7bea15dc7bea15dc7bea15dc73ea15dc7bea15dc7bea15dc7be00000080a15dc7bea15dc7bea15dc7bea15dc7be00000000a15dc73ea15dc7bea15dc7be00000000a15dc7be0000000000000080a15dc7bea15dc73ea15dc73ea15dc73ea15dc73ea15dc73ea15dc7be00000080a15dc7bea15dc73e000000000000008000000000a15dc7bea15dc7be00000000a15dc73ea15dc7be00000000a15dc73ea15dc7bea15dc7bea15dc7be00000080a15dc7bea15dc73ea15dc7bea15dc7bea15dc73ea15dc73ea15dc7bea15dc7be00000000a15dc7bea15dc73e0000008000000000a15dc7bea15dc7bea15dc7be00000080000000000000008000000000a15dc73e00000080a15dc7bea15dc7bea15dc7be00000000a15dc7be00000080a15dc73ea15dc73e00000000a15dc73ea15dc7bea15dc7be00000000a15dc7bea15dc7bea15dc7bea15dc73e0000008000000000a15dc73ea15dc73e00000000a15dc7bea15dc7bea15dc73ea15dc7bea15dc73e0000000000000080a15dc73e00000080a15dc7bea15dc73ea15dc73ea15dc73ea15dc73ea15dc73ea15dc73e00000000a15dc7bea15dc7be00000080a15dc73ea15dc73e0000000000000080a15dc7bea15dc7bea15dc73ea15dc7bea15dc73ea15dc7be0000000000000000a15dc73e00000000a15dc73ea15dc73ea15dc73ea15dc7be0000000000000080a15dc73e00000000a15dc7be00000080a15dc7bea15dc7be00000000a15dc7bea15dc73ea15dc7be00000080a15dc73ea15dc73e00000000a15dc73ea15dc73ea15dc73ea15dc7bea15dc73ea15dc73ea15dc7bea15dc7bea15dc7be00000080a15dc73ea15dc7bea15dc73ea15dc7bea15dc7bea15dc7bea15dc73e0000008000000000a15dc7be00000080a15dc7bea15dc7bea15dc73ea15dc73ea15dc73ea15dc73e00000000a15dc7be0000000000000080a15dc7bea15dc73e0000000000000000a15dc7be00000000a15dc7bea15dc73ea15dc73ea15dc7bea15dc73ea15dc73e00000080a15dc73ea15dc73e00000000a15dc73e00000000a15dc7be0000008000000000a15dc7bea15dc7bea15dc7bea15dc7be00000080a15dc7bea15dc73ea15dc73ea15dc7be0000000000000080a15dc7bea15dc73ea15dc7bea15dc7be0000000000000000a15dc7be0000000000000000a15dc73ea15dc7bea15dc73ea15dc73ea15dc7be0000008000000080a15dc73ea15dc73ea15dc7bea15dc73ea15dc7bea15dc7be00000080a15dc73ea15dc73e00000000a15dc73e00000000a15dc7bea15dc7bea15dc73ea15dc7be00000000a15dc7bea15dc7bea15dc73ea15dc7bea15dc73ea15dc7bea15dc73e00000080a15dc73ea15dc73ea15dc73e00000080a15dc7bea15dc73e00000080a15dc73ea15dc73e00000080a15dc73e000000800000008000000080a15dc73ea15dc7bea15dc73ea15dc73e00000000a15dc73e00000080a15dc73ea15dc7bea15dc73ea15dc7bea15dc73e00000000a15dc7bea15dc73e000000800000008000000080a15dc73ea15dc73ea15dc73ea15dc7bea15dc73e00000000a15dc7bea15dc73ea15dc73e00000000a15dc7bea15dc73ea15dc7be00000080a15dc7bea15dc73e00000000a15dc7bea15dc7bea15dc73ea15dc7bea15dc73ea15dc73ea15dc73e00000080a15dc7bea15dc7bea15dc73ea15dc73ea15dc7bea15dc7bea15dc73ea15dc7be0000008000000080a15dc7bea15dc73e00000000a15dc73ea15dc7be00000080a15dc73e0000000000000000a15dc7be00000080a15dc7be0000000000000000a15dc7bea15dc73ea15dc7be0000008000000080a15dc73e0000008000000080a15dc7bea15dc7bea15dc73e00000080a15dc7bea15dc7bea15dc7bea15dc7bea15dc73ea15dc73ea15dc73e0000000000000000a15dc7bea15dc73ea15dc7be000000800000008000000080a15dc73ea15dc7be00000000a15dc7bea15dc73ea15dc7bea15dc73ea15dc73ea15dc73e0000000000000000a15dc73ea15dc7bea15dc7be00000080a15dc7be00000080a15dc7be0000000000000080a15dc7bea15dc7bea15dc73ea15dc73e0000000000000000a15dc7bea15dc73ea15dc7bea15dc73ea15dc7bea15dc7bea15dc73e0000000000000080a15dc73e00000080a15dc73ea15dc73ea15dc73e00000080a15dc7bea15dc7be0000008000000000a15dc7bea15dc7bea15dc73e00000000a15dc73ea15dc7bea15dc73ea15dc73e00000080a15dc73ea15dc7bea15dc73e00000080a15dc7be00000080a15dc73e00000000a15dc73ea15dc7bea15dc7be0000008000000000000000000000008000000000a15dc7bea15dc7be00000080a15dc7be00000080a15dc73ea15dc73ea15dc73e00000080a15dc73e00000080a15dc73ea15dc73ea15dc7be00000080a15dc73ea15dc73ea15dc7bea15dc73e00000000a15dc7bea15dc73ea15dc7bea15dc73ea15dc73e00000000a15dc73e00000000a15dc7bea15dc73ea15dc73ea15dc73e00000080a15dc7bea15dc7bea15dc73ea15dc73ea15dc7bea15dc73ea15dc7bea15dc7bea15dc7bea15dc7bea15dc7be0000000000000000a15dc7be00000000a15dc73ea15dc7be00000000a15dc7bea15dc73e00000080a15dc7be00000080a15dc7bea15dc73e00000080a15dc73ea15dc7bea15dc7bea15dc73e00000080a15dc73ea15dc73e00000080a15dc7be000000000000008000000080a15dc73ea15dc7bea15dc7bea15dc7be00000080a15dc7bea15dc73e00000080a15dc7bea15dc7be00000000a15dc73ea15dc73e00000080a15dc7bea15dc7bea15dc7bea15dc7bea15dc73e00000080a15dc7bea15dc73ea15dc7be00000080a15dc73e00000000a15dc7be00000080a15dc7bea15dc7bea15dc7bea15dc7bea15dc7bea15dc73e00000080a15dc73ea15dc7bea15dc73ea15dc73ea15dc73ea15dc7be00000000a15dc7bea15dc73e0000000000000000000000800000000000000080a15dc7bea15dc7be00000080a15dc7bea15dc73e00000080a15dc73ea15dc73ea15dc7bea15dc73ea15dc73e0000000000000000a15dc73ea15dc73ea15dc73ea15dc73ea15dc73ea15dc7bea15dc73ea15dc73ea15dc7be00000080a15dc7bea15dc7bea15dc73ea15dc7bea15dc7bea15dc73ea15dc73e00000000a15dc73e0000000000000000a15dc7be
13	0	\\xb8030000000000007b22626c6f636b732e302e66666e2e646f776e223a7b22646174615f6f666673657473223a5b302c3235365d2c226474797065223a22463332222c227368617065223a5b342c31365d7d2c22626c6f636b732e302e66666e2e6e6f726d2e62696173223a7b22646174615f6f666673657473223a5b3235362c3237325d2c226474797065223a22463332222c227368617065223a5b345d7d2c22626c6f636b732e302e66666e2e6e6f726d2e776569676874223a7b22646174615f6f666673657473223a5b3237322c3238385d2c226474797065223a22463332222c227368617065223a5b345d7d2c22626c6f636b732e302e66666e2e7570223a7b22646174615f6f666673657473223a5b3238382c3534345d2c226474797065223a22463332222c227368617065223a5b31362c345d7d2c22626c6f636b732e302e6e6f726d2e62696173223a7b22646174615f6f666673657473223a5b3534342c3536305d2c226474797065223a22463332222c227368617065223a5b345d7d2c22626c6f636b732e302e6e6f726d2e776569676874223a7b22646174615f6f666673657473223a5b3536302c3537365d2c226474797065223a22463332222c227368617065223a5b345d7d2c22626c6f636b732e302e6f7574223a7b22646174615f6f666673657473223a5b3537362c3634305d2c226474797065223a22463332222c227368617065223a5b342c345d7d2c22626c6f636b732e302e716b76223a7b22646174615f6f666673657473223a5b3634302c3833325d2c226474797065223a22463332222c227368617065223a5b31322c345d7d2c2266696e616c5f6e6f726d2e62696173223a7b22646174615f6f666673657473223a5b3833322c3834385d2c226474797065223a22463332222c227368617065223a5b345d7d2c2266696e616c5f6e6f726d2e776569676874223a7b22646174615f6f666673657473223a5b3834382c3836345d2c226474797065223a22463332222c227368617065223a5b345d7d2c2268656164223a7b22646174615f6f666673657473223a5b3836342c343936305d2c226474797065223a22463332222c227368617065223a5b3235362c345d7d2c22706f736974696f6e73223a7b22646174615f6f666673657473223a5b343936302c353231365d2c226474797065223a22463332222c227368617065223a5b31362c345d7d2c22746f6b656e73223a7b22646174615f6f666673657473223a5b353231362c393331325d2c226474797065223a22463332222c227368617065223a5b3235362c345d7d7d20202020202020d98bbe3ea49b943df8c51a3f791ac33d5849e3bc7819803d2af4863e75c960be95b1353e6fd8abbe9887cf3de3a1cb3e96a04a3e6b9c083f987fae3ebe83cdbe8afe203ee49fe7bdd4764cbd977085be1c3078beb78d273b214589bdab7a97bedd5b83bd44cd433d336939be2a9a3a3dc1bf27be8ac409bf902a93be20eb93bd5a8a8ebd4c384ebf79faf13df6bfa2bd4404153e91d31ebfe59ef13c478df4bd9af1103e196dfdb9e288cabe565b91be75e4a33c920d7b3e99cea4bed316cdbe23c72bbee258953c2d8887bdd6a08b3dd458103fc110c93dd539823e4c38a23eac42833e4789993e96caab3e2e2d5c3e83e10d3dbfa72abefc5e0e3e0b001cbee39a983eb1ceaa3eb84ea53e2f87aebd46cd783fe30c9e3ff0b48b3f8fec8e3fc4a52f3e9956963e62af143cc1a44f3fc30e533f8cea97bb1c095a3f3d232ebd221a96be2e7ca93ab80106bf60ebf1be56183b3e6878c23e3e48c73fcc22d2be8166923e3a161f3f104ef73ecd28cb3eb6368bbd72c2d83e675ca43e3255bbbe181021bdca2e8e3f0f470ebf7f58313f75ae493f8a6eba3e99f42e3e9da449beb0c2663f4e72863fa4ecadbe227771be381f95bf1646d3becf133abf386024beb62015be213ae1be7b60dd3e0e03d93e17b771bffaad23be1591ac3cf55625bf74e28a3fd670073f461cfc3ed13b073e02f24cbe11e4d93eff62b5be920c923e23ee3f3d237308408c69953e8ac531bf6e63b7bc594488be146b80bfe57ab1be4c2b03be0c5735be8af250bee26e81bb3a148b3f3766653fc1226b3fb568713fcdb2edbe91c8043fb289f5be7fe8d63eff659c3e82c09fbdf75dcabbf5bc8ebd390b72be0f801ebfdf13983ed8b5a3beb7b8753f9e42813fd63065bd977f853dd46e0b3f2e1dc33e7ddc163f2db3a03e234b75bca19553befcd348bd3b9880be41de86bd1c31bdbe2372163de29f213f4ccec43e53712d3f3d1291bcac11abbe4dc021bebc87703f5c2054bf6473813ef10dee3dfa1b2fbfcf505bbf4b18cc3e93120f3fa250aa3e06f93bbf13dbc73df6143bbe087d533fff7031be9d426a3e5516c73e88be0d3f22da63be030d873e6d26a6bc98c57f3d7bab103e67c9783fe25393bb308293bd2336eb3f879d62bed887bc3ecaba38bde64ecabeaa02b13e9bb2de3eebda62bebb0f2cbedfee743ef2228e3f8b28763fc387853f802d843fcbf413bf97c0edbeb5ec033fdbe2a3bf0e5752bfd2e33c3fe89b403e3b51cebe0f2464bf8f0a3cbe45aa4d3f9b8e58bf0cba7ebfd7d8983e51ebc83e1a94cdbeb4ea21bf8fff0e3f01330f3f10f4f23d1e3cfdbe971d1f3fca89d73d784c96bf01860abff891a33df60461be6a2b52bfef4533bfadbd0bbe436a873e476e88bf03c60abf5c2b92be450bba3e8f6e10bf348aa4bced7c92beefaae9beb6fae8bed4c0f33e62409f3ea393bfbe1b81aa3ee27327bf57908a3f10c3033f2e6ff3be8f43fabe121ba83ec1d8523fecb287be32e880bed2ab593f75f91c3fe84a69be716fa1be46af8b3e0cc25fbe90012bbfe4da0cbb6768d2bdb4127f3f50fbb7bfdaa8adbe51ec92bd26b94fbb9b6799bee52041bfc1ca26bfe2f61a3ef90d893e1d200bbf6ae50e3abd84b83dbc003ebfe43f1dbf65a6133e7f1b223f81b5113ec0f352bf14c988beea8b1a3f820192be306002be979f4bbe19e0c83fef5629bf7a2bb4be3a7b73bd379c423fbd8d07bf00c3bbbeb8156b3e109fda3eb2149ebe05773dbf44161e3f3282163f47cf71bf2e5d53bf930f2e3fca135c3e8fa8b0bd8a098cbedcba103f1412e43ecea012bf2350bf3ee741583f6197eebc93e3503f2864cabeb4ab3b3f94ab993f280e9fbe0c03b93d90f57a3ebcc3133ee27cecbedfee0e3e7159363f46cc4e3fa1e775be45f84ebf8485313f4c48953f3aefa33d1333573ffd9582be7b557dbfdbe7a6bea96141bfccc25f3fc41d0f3fe34678bf0dde3cbf0b07ff3c5340ac3e2041fcbe129e623e61931c3f528a6e3f729c423eb53bf9be30ab013fde581fbf79f527bf396dafbd8894fc3e7a98af3e678e693c966e50bf6d46333f3100713ff8ae20bfc7f213bf319003be0f80d2bd96b483be22c3febe2262683e4c36f43ddb285ebdb99d193e30c4983d64ed77bdb2b00fbf3fbbf4be3f53963eb67f663e5ece7abec53dbcbef89d2a3ea990143f1d8734bea022d03ebb7be43dd5ae09bf4729a0bef5ab07bfd484293e3e96183f7a97c4be0610d3beb0a22dbdfe9f53bfc658c7be0a6cccbe1da3463eea8d1f3f072292bffb5b98be83e00e3fdd63323fb18ed8be6b0300bf0d059b3ec8f5043e9b001d3edacc51bdedb9213ffb3bdc3cc2b4a23e43806cbf1f6cd03eac53713eb66108bf510c4cbe0e7c00be42e7743f8f6789be05e4703e471c523f895fd93e74db88be4ce1c8beacbf2f3f2691db3e08e71f3d3ad284bec3ecb83e56e65c3ea42c8b3e37c815bf33ba043f1d4b843f534b63bf3c4c21bf6a2fdbbd25f2ec3ee1ce2ebf32d00abecdd09ebe9af56c3f5a3fa43dafd5b43e29910f3ff4ed5c3e99d37cbe883d5e3d814b653da1e4c03f900ab6bea9388ebf70b11cbfb4ae183e56273ebfc24410bf40d1fc3edacd173f445220bfc20160bf3fb305bee72df63e8df20dbf97f43ebd5e3b633e64fc80be56ec18bf3b2a833f4574103fa03c19bea619073ede9ddcbda718053f18e50a3eccbb8b3e5ddcca3ec34faf3e0764283efb9919bff998f93c01201f3f134dd8bec2770f3ee311143ebc26743e6226c73d64f026beed1644be322ebcbe7c11a13c68d3793ef6dca6bdf25b153e0aa6103fd3e6a0be94cbfbbd8002ebbe0f7fa93ec291ae3e69911f3f2f0a7fbea8e4dd3e9cda5cbf6d5880be3c30c23ef89ee83ea4ea58bd5dc0883cfbd9533f10dad53d12662a3d741f85be1a5323bff9a9ea3d14456cbf04d30e3e9f1f973ea39e6b3e589db53e196ff03b759eefbe7bcda439bc0c02bff6f6883de7e0503f8e879b3f6293243e5532bfbe3a5f18beb6d908bf9b9830bf8150f2bef4fe6b3d973ca6bd1ca6dc3e697aca3d8a078ebeed66813ed440383f332945be40289cbecad6883efca86ebd5e258f3d63a45e3e584db73ecc08e43e40a280becdb4133f7787143f6d94953e507afdbd7368debe42e7c03e31341dbfb2a400bf63d8f2be69b7203f3eab99be39172abfd5f9993da86b223d20012dbee3016cbf5840d53e8d71cc3df0d25fbe48bb2ebfc6d0a03ec4314f3d909b93bf1357b5bf01089e3e43583b3e03408cbfc655ee3e272318bd142a3d3f9f3c1abe0c4215beb9c0a73d355e18beb82b83be5ed6013ef4e3933f33ea2a3f743de3bebddeb4be6e0f39bed53f09bf4823de3e576b11bf8eca843d6f68b13e9f5b36bff8d8cb3ecdf05bbdf4778ebf5cc9093f9ec8b03e4ace473df6e808beed21003d28bcf3bd85bed63ef86766be06e0273f9a4e93bc66cfbebd36d9a0bee9743c3fcc6bb53e3b8a23bfa626a93d5246903f4439fd3d573b2abf05c23dbed5fe0c3f28d8b5bdcb8ac63d12ab59bfd865e3bee5265c3fc5ff093e7136e6bdd00d053fca7ca03df12d1dbf8e90b9be0885a53d3f48efbe3e812b3f00afa13e782d5dbedf91bcbec63922bf67ff313ffbadcfbe404294be586bea3d4a099dbf2c386b3e6cd8213c3e4631bd5cb423bf70d10c3f54408f3fe9e7a4be1ea5003e1ee7823e37568d3ddbbf143e1fa02cbed2f0cd3e96eb2a3e065ca0bf6817033ff5ede6be86e950bfa9a7bb3d1bd07f3e2773cb3ec40da13faf8344be5b19f73e883a48bece17143fd8c4373f4d739dbe57ea9d3f12072f3f9b5dc7be9433a23e5d1c7e3edd8871be62334fbeee943abfcce6e43e0d33ff3ea501813edf2486be21483cbe5f7c88bef40d033feed08dbe4c07023f1c1bdfbeff72f53e9ed6833e268a543fe0f79b3ebd3c733f282ab8bdd241e43d934f46bf4794a8bc66060b3f572e67bffcd44fbdeec4f53e0decb43d92f02cbf53b321bfd9c58a3f2277b33eaf271d3fd3a8be3d9e0c923f70065a3fcfc536beaa24dcbe65bf763ffa852fbe81a1e8bd4a5306bf566416bfd1cab63e1fefe3becc4dccbde795053fe6d35f3fe1d26bbe787020be02cc46befaf90e3d1e2c45bf3eca03bf7fe1a23d425d1f3f5357dd3d86e2b0bf4d3721bf6403a43e593399bf8a41df3ccb7ed13eb3999e3f62f38fbfe10a57bd5bc4e23e4269d93ee9f108bf767e143fdc284dbe78426f3fc6d78ebfe2d1a5be1e08243f5836573db3f50ebe8cad99bf685f863e56656b3f2e33ffbe6052afbecfde403f5463b4bd088e90bee574053f2e16aa3ecc63e53e7a5f90bcb3fa8abfbb56003e036acd3e09526ebf36b798bf3938c3bdf4bf343f56f6aabfa4e40bbfc08c793ff036f93e1a0a25bf39f017bf83d4ba3d8148bf3d162efebe407e1f3e8080503fa9c0283fa4ec8ebb740e72bd6979523ece370f3f748df3be5fba00be7bed8a3d3d75713f44a314bfccfa9c3ee2c4443f8333c23ef8f6033e2003a2becf991f3fd185103f0805b3bee86a9bbd9fada4be4bb9fbbe81e619bf25c816bf3821a63e944e573f0b73e5bec142e2be50926c3feb78233f72651fbee19929bf4288b63f36a32d3ff45c863e45b6a4be1fa5803e8c13353ff60fafbe6167fdbe9a0e5f3fc4705b3f1e94bbbbcbf739bd8fed9f3e6a91843fcad8da3e0d2b4dbeff6dd43e5cecfebe6416edbef91eadbfe4c41b3f222cf33ee4b95fbfdf6316bf392e43bdb5f99d3e0d4196be08d6f5be0b5f51bd21d8f83efb5be2bec20956bf51728fbec32858bfe2fc58bf7b1500bf9c8f29bb3d91573f42737bbf005518bfa26d173fbc12ca3ee74442bfcd2e1d3e822a2e3f55e550be573d88be1f7fefbd751a1cbe9316533fcca194bf08940cbf132a443f777766be731d1dbf07b3e6bdabb0e43e33547c3e708389bfa42480be9d78b23ee60c703f8eb1a83e7feb273d0195c63eed8d1b3edb628abfd2c31ebf5135c13e864914bdd1c116bfb3bfad3e6edf313f9dc4e03f25e213bee46e4e3e3c33573ea12d893f975fd6be1a1c12be02fc233ffa48f33eadbea8be24731bbf56fb533c7057833eea5c06bfeb32363ed068ad3eae1c2a3f6a73143f312aa43db573083fce53713fac6f14be96401cbf1a4e423f11a50f3f3d84a5be3c0e5dbe43d8693e8553423f0f4e69bfa41413bf0ea9973eef46edbc6fb647bf6a28adbe8f17143d3d2f9a3e344452bf65b098bd55d6313f4648ad3eb8d3903e19214dbf1d69d63ee6ac6e3f81e77f3e4e9ddfbe5497bdbea8f4cc3d8d2c453d0c17a3bc82a4e43e1c2933be062db3be03483bbeff15823e86be80bdd599d3be9a7008bfd2b894befcd7683e6de7a5bb69a32e3fe639683f52aa11bdfb6d18be3b42883ec5e6423fd562193f2f00e9bea9d578bed0af593e57f1d23efb12debec21249bfa6bab63ebae1d7bdadf92abfc1445ebf6d55743d9a7aeb3eb9123fbf7b463a3fe9dbbcbe7ee1053fd0d9013f1f67d7bdf3a8233e80dfb33f59718bbfea5b07bfad208fbcfd0a293e053d51bf397539bf7c1eb5bc5286293e38bebdbe3ce38ebef09f1fbeb269083fe27721bf6bce37bf70a5163e32274d3ff3148fbda6464ebfcba8e23e25f546be2f91f3bed60b8ebd9fe5dc3e30a4983fb188a7be064114bfadd9923e3a16d9be962318bf95ed1bbf5cdb403c65198b3ef7953dbf4282d8bed6ca4d3fcc78293e9a8177bfbdfe6bbee21b603d7c55a63d6f6092be4e6be7bdbafe253f6912c53e8b038ebe7b1baebd0f78343ed8b804bbe426e9be310266bf7103fd3cb8b1ec3ae082b5be9f4ca3beff4b623e998b3e3f9d0844bf8323dc3e7328753f4479803fd92889bd8fa3a7bed3bcf73eabaddd3e7c7cb0beb239e0bed54b503fb9d9123f85f33fbe3c6bd63e73412d3f164e213ecc3fdebe37a6dbbeb37d5b3eac41f63effe2bebeea9c703ee4a678be3561c63ea8828fbf6611cebb0d525a3f4f09333f5d9f0ebf3256dabb16dd09befdbc043dc37eedbe2f4bdd3dbf9736bffe8b443faf1397bf02829b3e7f78063fd7af013f170024be102f9e3e4070983e04f56b3daa21ab3cb6a55cbf94f7023f0f1aaa3fc7825bbfe4f4bcbf01e86a3fbb1f463fe8b00bbec0e5683e582feebd9bbfff3d0c4e123df7b952bf9cdf243e1908333f78e689bf6b5f58bf0c74b93ebee49a3e961658bf65ade33d3db2a13e290a853f564604bffe6ea0be93e7e73e35660b3f7de750bfd1644bbf39129d3e08eb99be480522bf482a06bfa330333ff99c793fce2080bf94c01bbefafdde3e8f199d3ef3bbb4be7a263ebfc804453ef7a658be331ab23ddc5ffe3cd0e56b3ecaab553f6b3a05bffc467dbd2da7033d23ffb93ed5f1e3beb4a6e9bc24f2043f37a77e3fc420cfbeacd238bf3854173f44d4013fd93ce6be862240bf410fb03ecf04213ff2f815bf009798befa3e033f9eb1853e11ccc3bea19cca3c179709bd07ec713f0cd30bbfaef792bed9b7363f7655013f3d6fec3d5a1142bf1167b83e23e23d3fb3aaf23e541e143ee382c23e9b6fce3e8c841bbf3c2f21bd886fc7bca224f43d2dce12bf9cd112bfdd537d3f8faf213f5caa5cbc9d1210bfa8bb223f8c14643f498b8cbe0d5631be1098593e14bf2e3fe96b30bf7efb8abd6ddfd03be145d83ff90b88bf68a907bf2f93093c6934b63ff78c8bbfa96112bf81c2203f404ba13e5a73cebcdb7bfb3e1945d13ec45350be331d4abe68e736bfe7d4a93d632e123ed74cb5beb81054bfc027b83b500ee13e49c6e4be98138bbfc7d9103fbfa7e33e75c5c0bd0f3b60bf17f12cbeba55f1be2d7eb6be720d7cbf0f69963e8295223fc65789bf278038bfab5b713eaab3a13e9d2841bf6d278fbf0dfa1fbea10da23f568d2cbf24d88cbe95431cbf0bc6923ef2db883e35a40fbf8580793eaf5e883dd01b9fbe3e340dbed873503e80479a3f612b2fbf9df9fcbd907b1d3f7e91c3be8358893ee18ba33e1eb0043fe6ecc9bee06487bed3bbff3e23a60bbfc8ea6e3eed9eaabd4bd787bde3e18fbed20babbe59b927bf322d05bf25a8373f746700bff9f5a73ec0c1a4bd4a5b70be088b51bef207aebf48c7a43e66b157beca681dbf88d5f13ef516b8bec49a8abf3c4dffbd3257583e008ee03d80c4a63e9045323edb4f703e781c1f3f27e2a53b2ba3853e22dda13e1cce7fbea95a0c3f33be86bec04a96bd3db980be0cead23d245f453f89796b3efb9f8a3f46d612bee7c489be9c43da3df8060cbf7a4a343fbacd0c3fba098dbfd4e98b3e0913a73eb7fc073fbb75f1be9efccc3e4f4833bff768d5befa5b38bef880b93e87fb91beec21f03ee2e019beb20a183ed38f853ebf3f0c3e47f48cbe1d242c3f71bfbf3e2c66dc3e6578763f35e4223e3dbd663f4535db3e9cb46cbeed79013fde4f2e3d413de4becf18053fe5cba63d57ac3abf1b62e53cc45c673e1ddb44bf4bdb29bec161eabe7428afbe6488e5be5ac997bf08718e3eca00173e131dae3e78b8583ea06012bf4ede06bfe7e1863d343bb13e1a9eaf3d744d1ebeafd9d5be74a59b3e08ce89bef9c29ebe9a3c2f3d3ed60abfa5b8853e7c520e3fa5d615bff1caeb3d9a0d68be26b29e3d2532b23da32a82bf66403abfac44873e3d60203fcf08473e4123453f3353a63dd910a73e2c4e843fa20c3fbe1006473f79da1fbfa0378e3fbacc95beb4d9213f7a15bc3e8ef59a3d478126bef257be3e8197d8bc0138d2bdce519cbe194040bff4ba04be0494ce3eaa0f5a3f5485bebe41a0123f157f3e3f70469ebeeb62e6bdb7d4293f13255ebfdeb03ebf3301f6be5a8f603e94b17cbf8376953ee08a2abedfe9d6bde921153e26ea833ec04e743e20c3883f52a03ebed6e48dbe8d1be0bd710ad7bdbee9bb3e92c1fa3e44c30bbf5df52ebe7f9731beee36cf3efa50db3e9509603f94b5603f837ed6beb0e613bff31dd6bee711473f01a3dcbd741a81be67f0543ff34dcbbe18704b3ef29af33e41a9d9be63d1b6beddd161be8a40263e4948393ee504503e4b5789be09140fbf84043dbf54b6003f55c2bfbe43308cbd0e1989beb34b6fbe79999dbeb505d5bdc0bf8ebd4ce09bbe767ad13ebad5d23e7cf3943ec53d73bf974c0abf5c52843d046617bfc92d653d9d17f1be174f043f1b53f4be7145483fd2de7dbf4f19e9bcd5a5fcbe8b7d843e4359023ec764a6bd770ceabe917a903eb52da2beb97b4cbe5a2a203ffdb61dbf0901cdbd58e35a3f135d0fbfe30584bd9f0590bdc154153e9c8ca7be69bf24bfb1a8dabe569563be62bb023f1f30863eb4d1593e16afcbbe1a36e0be6c09683c85653abead0eeebce87fdf3edc108dbe4dc73a3f79cc133f7cea2d3df8533e3f610b90be265dfb3e8bc23fbfa6f81cbf5483c13e9efd29bd93dc16bf729ee3befb7a7fbd59538ebe6aeb573f27c163bdfefd06bf94a2dfbeae1e67bf1257313db2b3a7bedb95aabe8f66b1be26c8463f78af273f80280d3e9e480b3fcd04a6be384773be57742abe2fc713bfcc80313fe659463ed5360cbf739020beb61ed93ea002e3be57762a3f7e6f4ebf863eddbde34521bedc23543e48f8bb3e22d92dbe2cacb03e1274ca3e5b2d703ed7c72d3d7df539bf49161dbf2095b43ee27a873e929045bd28cf233f18800f3ee4e3ecbefb9ce73c8caf86bf1b79033fb80556bf61c44bbf60a817beb5a0103f8d97f83e52fffc3e32b604be28338cbead54cbbef0f7db3d258a1fbe132d033f2165203fbe53a7be8fb70dbf98e696be5d7f103f4f64aebe14f87c3f16b1bfbc1fc84ebeec58f1bed62a483dc11680be1e69d03e8e174c3d0523acbeaff5463ff8d49c3e0d1018bff4d7553e04a4d8bdcc14a8be5deac23de45a8a3e7b53983ea841323fb351cbbd17479d3e70b3983e20bc73be5129083f168c2ebf4c51273d2e0fc33c96c0cfbe36af81bcdcd31b3f8008de3db3e54e3eacde5fbf8ec7bd3e7e1d483fcc5fe2be7ca0ea3e2a99ee3e56e6073facc33bbe79518bbe4ac080be60c18bbdcadfa13e20ba4abe6cf0053db8c2313f7102a03e9aab2dbf313256bf7caa823e2936dd3c2749623fdb42e0beb5d1fc3eca9a15bb744a8cbde10d123e712012be8ca694be6a01e6beab640c3f2f63cfbefe900abd8ff1c4bdb55808bfb5f9343c7e19dbbe6d54c93ee719fcbdfe210fbf1eeb7a3ec8a2bc3cdd00623f0f14b23ece427ebebecf8b3e00bea93ea4b81abf688c033e0ced943e682905bec4678ebe3907e13eebac1ebffe37bdbe50a2bb3e9cbc67bef71c36be0ff380bee59a3dbfdbc9b4becd74e6bbb114ce3e2b8f103f7e394f3e02f1e3bb7c8194bebe479cbe28d4c6bc3b225abe8bcc9a3ea963323f094df23d6ff2d3bce18b69bc56c572bf861904be7a5e1c3e9211063e1eee08bfcf02603f557c57be965b283e693ba43e4b78943e40174dbf64aeb33c576c10bfc12379bfe1da8fbd66db113c0df1bfbec3bbcf3e0a3f1cbe7650ccbe4a383b3e1b7405bf8476793ec8884cbfe89d273f808cbd3ed81a6dbf4f5d4b3e6701b63e6a08c1be49cfcd3ed798adbeb744b3bf37b399be55b0953e4857debeda1cbb3e7187643eb6f858bf0f219f3ec3851dbec133a53c4b52333eefdbe7be3b68b43e7cf8dbbee5a437bf4abbe8be18699b3ed80ac13e23969b3e3967b63effe59bbf5553b3bdf6fefa3e7347a7bc00cd15bef847233fccd6673e7925c6bd15b4d43e59e6d0bb7f841f3ed0a0653d9ca230be1f869c3e00b40fbfdd2945bfd43d9b3dd1c78fbd7f43d43e828b273fc4c9783e464ac13e675fbf3e2f6099bee225603e32bd4e3e69c89b3ec15715be655f88beee934bbf270c0fbf6d3f093ea9158dbe2e9cdcbef0e838bea80620beac8a62bf679507bf06e72dbe0b39fdbeb854873d3415113fb791afbe8456c8be76fbc13dae0e01bf56227ebd4b724e3bd54e17bff1418f3deba6a23e82bc113f4fce6a3f6601c23e1c229fbeda9607be3c63b9be86b1263f3c46623dbe1563bb07fff33dea0cb7be68f804be7f36f73d8357813ef1ffa8be5ede003ec801973e852e88be8dc379bf9f30a1be1d9462bd1723e4bef9da533f229710bf62a998bef0e34a3fd5f2ad3e8454f9bed04633bf2435943d00102cbf4d9c773eb555b7bdf7682e3e537f67bebada17bf92db7bbe3faaa2bd735a303ec5d504beb4b2123e930c493ea3cf8dbd9013f0be91a398be8a0784bf5c09613deaf133bfa4b634bc2257c33e519a8f3e11da3e3d8bd6613f7f4802bfcee4ddbe11c4b03d69d4aabec9e983be0461d6be4ecf963ed77b39bed43b153ee5958a3f5e59613f26ff943df3311bbfdda176beb8fc7d3fcc0f1ebfdd2e3e3f9d15ed3b0605453cc8db293f4c8696bd56e5dcbe19f5573f3d040e3fe8563e3e15b1823e8cb9353f310a4f3e5187ce3d361ed7be5f55f9bef5240bbd8975933e89988e3f0bb3623ccc1337bef0c812bf8630fbbe7d74d23ef2d228bf663f453fbf075bbf3b638e3c03ca653dfb783a3fb4f50d3de5d4883e135c833f947e1f3f15aa1ebfc610f53c13d2debde643763f8fe8883d752b35bf78780cbecec21cbf402021bf6524f03dbf7f63bef847f23e5ccde1bea7afefbde0d7cc3e41690c3fbda2e13cfd140d3f07529b3e8d21323f27e7b0bea55d833e2873503e6ad31abf556715bf93d1f9be35873dbe3101f23e9f3331bffbebb63e4c28ecbee6d6c0be1a36b0be6225703f08138dbb4fb6a23cefcf41be144e73bd9b4087be693fc5be00acd43e2260273f6cdba33e4b185d3e3804643d443b15bf23fe5a3c9dd6b7bd0a3f89be06b3c53e1a16713d90219d3d502eedbe927d213e846903bf7068a33e2624443f0c5f98be5dbe163f8cdd2d3fb40231bee7f2943eea8a533e7ac90d3db8537c3f746ac83cfdafa0be27eb37bc1f51d73b50adc7beb3880abf67f81abf52bf24bf6fc329bd9b6320bfd956e33ed1cf5b3f8d3564bfd0b4103d1ba602be4f7bf1bef838983e2e1d49bf67281dbf3389253d626a273e89bba6beb506713c120db13cacbb8f3e975322bf70e9b53ee298a93ed29891beafac02be820c35be53fdeb3e7bf8863e720072be4ba73b3f4036d6beb75877be085260bd1a3d8a3ef549593e5db4913dede2a93e950f2d3e5e5e0ebf66b10abff369943e8cfe16bfe319c73db0ffd7bedc2c0bbfde504f3f316397beb7f8553f7f3cb8beec01ff3eac49babde859ec3e3ac18c3eb712113fef4e16bd2dd57bbed184e13e80cbecbde7519e3f24e4403e52bad7bd1d586f3e36901bbe208a2fbe4e1d33be5cbec73e025b39bf3f03b63e9894a93efd48fd3dc3ed763ef0f1f9bd84d9053fb33c2abfca929b3f05f3fbbe6b213f3f0fcd453d991486be7424013fd6a1b6ba77d480bdd782aebd6496c73e8e7d233f66774e3fe334ebbee9b4a33e3f68ff39174e22bf1e6d703fbcfa993e62cbd83de44fe0beb2ffeb3efb9524bf80ef7dbd73d6b9be234aa43e70ef6c3cd2803ebfa2578dbe88769b3ede6483bf7b2abf3e444a003fc1ac593feb3f8fbdc83633bf0e0e49be96653e3e092f433f6aba73be03987ebe235fe13e3972abbe2ac6fdbd784e02bd3b801abfa2fce73e3e4b1a3e9f5ad33e24ea12bf28fc1bbb5997213fd6c03a3e58cc3a3ef59211bf51bcbebd7e31fcbe1821af3d43b3283dcbe102bfede8123f8be037bf79ad1dbe4b3033beea460e3fb5160fbdff302fbc5cc46bbea52ecebe97d5523f4afda3bda4bec8bed53fd4bec1fa21bf6d0cddbe8896be3e716da03e73818a3fc7be553da5df343e442958bfaab1923e8ffb29bf58b60fbe55ef82bd5f8e8cbd19cf8a3e8a7d60be38042c3ea56c38bf56f8813f51031cbf45df8c3eb0130e3f7d42b73ed17c2b3e2da70c3e340be83eedb39ebe73ae7fbe12fee3bd251846bf4c180fbe92fad7be7435ca3d130be5bd3c71abbedc9f51bf5bc1f53e9372ff3e7c291d3e7447953d472a92be9f5bd83e1bd2a1beec64a03e1d433abfa3860ebf81298f3edb422e3e56561cbed1e0af3e9b3ceabc0b529a3e3793d43e8bcc9b3e874d9ebc23d2dcbedd1a47bff2a184bdd725cb3dc262c1bef17352be7216d53ed563353e6b00d53eb4deb5be5022233fc57b2b3f73742ebc2418893e229dc6be44b3a03e6d818fbd419117bf5295e2bdfd919d3e6a02883d90e5993ea4dc40be33f731bf49ca23be4397a73ddb9d223e198803be0e881b3dde6050bf927b8dbec4cca1bdf82d81bf266f89bc51beb93e7daff23ed1a3c03ee4a778bd4037ce3e47acffbd3271fb3e7b0db73e18b8adbf56bf0cbedca9003f4fd63f3fa026a8be81dc963e72eac83df12b40be64db0b3fa4d65fbf46189e3e9ff5453e0fd0cc3d5eb05c3f3a5cf13d748e78bfcc58143fe1330b3f3833823ea7bf0cbefbc6a5bee4f288be34dc913e67b8fe3e1fe3aabe81b26d3e48f0a9be6c712dbf7372f4beaf04cabe6b498abe3965173e173cd53d558404bff7663c3eb4424f3e57f805bf015df83cd2ef9fbe1ee9a83e648648bdb2665bbf980922bef5b284beda05203f9c380ebea1cd193fe09a0dbf802791be1c5dc23e55a51fbe4de9543e0f17e73e7d8320be618f1dbffab91c3c3d87c1bdfa63e0bd2946693efb5c11bf8fdc7ebe864a13bf2f6d76bd1f6f93bf2252b73ec3e65abdcfe0f7be08d42dbf989f3c3e8d39903ee6a7983e56d33abe6f9d71bf71e31abf21a303bf8526f0be73695d3e4c501ebefbabdbbe47c0083f75dcb7be22cb9ebd1145593e52282f3e91fae3be0bdc0bbe36ef48bf348fa2be3bb280be7f8d0cbf432341bffd48e63e1cb022be4a57493f163db7beadee1a3fbb1fec3e5645d83e73d980bf54c79c3c8273f7bed910b33efca38e3dce047c3be64d5bbdeaf6d43de4b9c0bd24b4e3be07019abe7ab5cfbd53e193bec55f5e3f5d7f03bb3431713ef6503f3ef38861be9d8e7f3e096e673fa6a9b23d4bf7b23d3cca0b3f8cb8a73e55b0663f6f3ca63e4b49ca3e78b8ccbe975dab3ec9d8ab3e8ddd82bed2b81bbe362421bfc84afabee9e3593f059fdcbe4d1775be8fd0833f3ed7373f188f703d4d100d3f8a0cb73cde58b83da15425bf
14	0	\\x60080000000000007b226d65616e2f626c6f636b732e302e66666e2e646f776e223a7b22646174615f6f666673657473223a5b302c3235365d2c226474797065223a22463332222c227368617065223a5b342c31365d7d2c226d65616e2f626c6f636b732e302e66666e2e6e6f726d2e62696173223a7b22646174615f6f666673657473223a5b3235362c3237325d2c226474797065223a22463332222c227368617065223a5b345d7d2c226d65616e2f626c6f636b732e302e66666e2e6e6f726d2e776569676874223a7b22646174615f6f666673657473223a5b3237322c3238385d2c226474797065223a22463332222c227368617065223a5b345d7d2c226d65616e2f626c6f636b732e302e66666e2e7570223a7b22646174615f6f666673657473223a5b3238382c3534345d2c226474797065223a22463332222c227368617065223a5b31362c345d7d2c226d65616e2f626c6f636b732e302e6e6f726d2e62696173223a7b22646174615f6f666673657473223a5b3534342c3536305d2c226474797065223a22463332222c227368617065223a5b345d7d2c226d65616e2f626c6f636b732e302e6e6f726d2e776569676874223a7b22646174615f6f666673657473223a5b3536302c3537365d2c226474797065223a22463332222c227368617065223a5b345d7d2c226d65616e2f626c6f636b732e302e6f7574223a7b22646174615f6f666673657473223a5b3537362c3634305d2c226474797065223a22463332222c227368617065223a5b342c345d7d2c226d65616e2f626c6f636b732e302e716b76223a7b22646174615f6f666673657473223a5b3634302c3833325d2c226474797065223a22463332222c227368617065223a5b31322c345d7d2c226d65616e2f66696e616c5f6e6f726d2e62696173223a7b22646174615f6f666673657473223a5b3833322c3834385d2c226474797065223a22463332222c227368617065223a5b345d7d2c226d65616e2f66696e616c5f6e6f726d2e776569676874223a7b22646174615f6f666673657473223a5b3834382c3836345d2c226474797065223a22463332222c227368617065223a5b345d7d2c226d65616e2f68656164223a7b22646174615f6f666673657473223a5b3836342c343936305d2c226474797065223a22463332222c227368617065223a5b3235362c345d7d2c226d65616e2f706f736974696f6e73223a7b22646174615f6f666673657473223a5b343936302c353231365d2c226474797065223a22463332222c227368617065223a5b31362c345d7d2c226d65616e2f746f6b656e73223a7b22646174615f6f666673657473223a5b353231362c393331325d2c226474797065223a22463332222c227368617065223a5b3235362c345d7d2c226d65616e5f7371756172652f626c6f636b732e302e66666e2e646f776e223a7b22646174615f6f666673657473223a5b393331322c393536385d2c226474797065223a22463332222c227368617065223a5b342c31365d7d2c226d65616e5f7371756172652f626c6f636b732e302e66666e2e6e6f726d2e62696173223a7b22646174615f6f666673657473223a5b393536382c393538345d2c226474797065223a22463332222c227368617065223a5b345d7d2c226d65616e5f7371756172652f626c6f636b732e302e66666e2e6e6f726d2e776569676874223a7b22646174615f6f666673657473223a5b393538342c393630305d2c226474797065223a22463332222c227368617065223a5b345d7d2c226d65616e5f7371756172652f626c6f636b732e302e66666e2e7570223a7b22646174615f6f666673657473223a5b393630302c393835365d2c226474797065223a22463332222c227368617065223a5b31362c345d7d2c226d65616e5f7371756172652f626c6f636b732e302e6e6f726d2e62696173223a7b22646174615f6f666673657473223a5b393835362c393837325d2c226474797065223a22463332222c227368617065223a5b345d7d2c226d65616e5f7371756172652f626c6f636b732e302e6e6f726d2e776569676874223a7b22646174615f6f666673657473223a5b393837322c393838385d2c226474797065223a22463332222c227368617065223a5b345d7d2c226d65616e5f7371756172652f626c6f636b732e302e6f7574223a7b22646174615f6f666673657473223a5b393838382c393935325d2c226474797065223a22463332222c227368617065223a5b342c345d7d2c226d65616e5f7371756172652f626c6f636b732e302e716b76223a7b22646174615f6f666673657473223a5b393935322c31303134345d2c226474797065223a22463332222c227368617065223a5b31322c345d7d2c226d65616e5f7371756172652f66696e616c5f6e6f726d2e62696173223a7b22646174615f6f666673657473223a5b31303134342c31303136305d2c226474797065223a22463332222c227368617065223a5b345d7d2c226d65616e5f7371756172652f66696e616c5f6e6f726d2e776569676874223a7b22646174615f6f666673657473223a5b31303136302c31303137365d2c226474797065223a22463332222c227368617065223a5b345d7d2c226d65616e5f7371756172652f68656164223a7b22646174615f6f666673657473223a5b31303137362c31343237325d2c226474797065223a22463332222c227368617065223a5b3235362c345d7d2c226d65616e5f7371756172652f706f736974696f6e73223a7b22646174615f6f666673657473223a5b31343237322c31343532385d2c226474797065223a22463332222c227368617065223a5b31362c345d7d2c226d65616e5f7371756172652f746f6b656e73223a7b22646174615f6f666673657473223a5b31343532382c31383632345d2c226474797065223a22463332222c227368617065223a5b3235362c345d7d7d87410c3b51c4f6baaadc98ba76bbf5bb3dba32bba46ba1bbf4bc88b8773e0ebb76dcc7bb8545b8b83543deba0a7399badd74c9ba3f3aa638702497bc77412e3b36c3383be5e1f5bbf74a923a221661bba495df3a47f0dcb88588533cad859bbb4ab454b9aff5443a410941bbb4890cba294ec5bbd671b73b6e96c23b161d7cbadd5718393238163c069083bad33ffa3b064908bac0f9f7393ceb96bb2568db3ba33adf3b8f77bfba3c7d2a3b061d923ac13d143c421d3cbb18271eba065d963b2245a7bb22526439b8218a3a5e0d583b6503ca3acc5f953b710107bc5598673965c405ba1d02513a9bad053ba6351b3aa040c3ba3af837bb16e0563c23facdbbe46bc2bb31e7edbb22e0b2bb3cb28d3b995b86bbdc740bbcbb3ee339d45d01bb3ea2ec3aba930b3b28d68ebb4da9f63a97310dbc6ea0603b8b31cfbac27c6f3a3dd2a53ac29b92bb4b89d1ba72c6683bfe6716ba3e0046b9d3a70e39b32a8139305decb904356d38fea7ba3bebc2a6bbf51b3fba318cab3aadb85fbb8b38f13a008305ba2e06b3ba44abdc3aabab98baafe6ecba6875013ba72f843b3b7ba7bbeeab993a1f0c9bba20418b3a402d04bbea6a0cba8ddcaa3949a4c5395b54a537e682c5baf027273aaed072bac161153a9294e1399985fc39460f65bb568bd13aaf53143b44c425bba97327b9145bb739f774aa3b4d2b0abcfded19bbabb3153bb2c95abab7dc39bbcb83193abc96493abf8f9abb7f8c143b1efa133bdc7575ba5242a93b9fc7343c386d6b3c4dd923bbd9dbf2ba3c15ca3928a6b2bb5c25213b7565d23855f48b3b47086c3c0d8201babf156c3af79df4ba247597bb6b5afcba60e1f6bab9af11bad772e13b611212395860673a745bf2ba8f8388bc906c153bd55401bb24b9a9badbbb9ebb3ae5df3b82f444bba8ab673a6071baba1e04983a10d5b33bee4e05391784cab9dfd188ba1b5f7bba0c9c05b902e75eb90a720c3a7172513aac97c8ba958b593a06798638d2b7b33907a1963942bb1cb8018b13bac20fafb892ade6b9452f913ab9c51eba1211c93828ab89bad13a3bb88b318c3a46e730bb74a1463beadec2bb0acadfbacf0871bb4ef0ae3bae8c9cbba174933a904432bb7ec80c3b5c0c0dbb7c31c2ba8f68d839d7da433ad06a853aee53743afd10f6bd5c27d23db80ff23d889aa9bd70570dbead72b4bd4e7700be8f2882bda66b4b3a5f49f7b9f6ea13ba8206ed398b370c3a9460a7b9bb38d3b91dbea7397981bc39129f66b9c6f589b9db4b5f390714fc39788898b94d34bcb9bd659739c8c6773ad80b16babd6b39ba7668153aa52a0e3aca25a8b90cc7d3b93daca539f0a0f93a8ef994ba00f8b9bad30b933a3697463a17a2efb9c03212ba1736e939e796e03a78ac88ba3028a5ba6d07853ada9b5e3c0a5005bc0d2b25bc7aea023ca0cf2fbce6cab63b0b33043cd8d4b3bb79d59f39062f3eb90d3570b985e53d3980b0423aa9afecb993c40fba05a5e7398ab7673a18bd0abaf0c62cba8a33093a9ca2303bf60fd2ba7ddb03bbe9c8cf3ae715313a255ed6b93327ffb940b7ca39f292853b622221bbd85646bb50991e3b942eb03bec7b59bb928d82bb7869563bdc4dc43a75176cba0c6d91ba9294673a1a12b83ad11061bac8a888bae8175e3a2345843a8f6d22ba76e042bacdc01e3a8c1e273af565ceb946fcefb9d033c339b4139a3a8fc83bbab19061ba84b3353a4909d43a3d1780ba27199dba418a7b3a9dac7b39f5ad16b9d8ca3ab96a1514399296453a0d15edb94c1215ba6a55ee394c2d833a0bf91cba6fb642ba3a391a3acbda8f3c92922bbc005459bc318e2c3c4c92b039781c56b9bc3982b9931c51390f5b8e3bfc552abb73b552bbbaad263b2176cb3a986f74ba784396baaeb66e3a881b8c3929382bb97a5e50b95c5429393cee1fbeeccdbc3da404f03de3cbbbbd2df63d39dc23e2b89ea50db92971df38c5fc7e3afa801abad5073dba40ea173aaf232c3bcc71d0ba8a18feba95aecb3aee57303bb288cfba704905bbb87dd03aed2d4b3b363cf4bae55c17bb415ef13adfdd31395ec7d6b80ae403b91d26d338730acd37070e9db9ec457a382db08a39c51f233b02c9c4ba5ed5f3ba2975c33a841cde3b0eaf84bb7141a4bb55a8813b590ee23a571f88ba0582a8bad9af863acac4d43a9d3481ba10479dba932f7d3a0fb0fd3bccc5a4bb381ba3bb638e883bf9bd7e3acc941aba46373cba7458173ad19d7a3a6cea24bafb524bba17ef313a232f0b3a636da7b9fd06ccb9e4dea13944a8553a7f9f00ba07251ebaa91afc392d38373beb3dddba945909bbc7afdc3ae19bbf3bd82665bbf02390bbc248653b6935083adfb5a3b981dfcbb949d2a2399845db3a1e7186ba1df49fba0ba6813a0a0d2b3bdd91cbba755dfeba034bc83aa931b33af26a57bab53386baa472563af237843b4ba21fbb12d345bb45c71e3baafa5a39325004b99bde20b9c47400397c42793ac95517baea7937bad36e133a61d4603a802920baf84923ba22091f3a81e93539ff06feb9a38cb9b8ddd9043afba0803abb371eba5cdb39ba04ba163a1515813a74e41dbaeb583ebad2611a3abd9e053ae6bfa0b9b921c6b978df9d39efea393a23a7e2b9f54309bad6e2dd393bd6a63bfe4e46bb9c7b78bb8679433bfdbd0c3def7ca3bcd7e6cfbc76a39e3c23ff99ba65f35d3ad904333a407227baa4f88fba37d70d3aba3cb73a0b6b94ba3a0c6f3b0990fcba5f8f3fbbc0ae083bc25a8a3b656921bb3cdc51bb092c223b1e73963bd1fa56bb57785bbbd730563bdda01bbb2bb7cb3a3cf3003bbe14e7ba70abb73bf35044bb321892bbdb45523b011351bc97b6f13bd448203c8292f7bb09aff13a187293ba0cb3b2ba8b6c903a6d5e6d3af841bcb946e27aba5cc2263a4fccc8bbef0c7e3be355893b420462bbe254e43bb1d88abb2b4fa7bb443a863b227de03b5d1083bb3a9aa9bb9d33833ba3bf16bc3e7ac83b6395cf3b4adfb5bb71da0c3b947fc2baa30cabbac04f993a1070d83b633583bbe98ba2bb7b47833b3cb5d13b47e582bbf6d8a3bbdbb78a3bf5a1b3ba1fb5c43a7d286139a1a73fba2a80063a59efd1b9f1cf64ba349e773ad6d0083b318ba5ba0d36ccba8331a43a10c10d3baa9ebbbabd63c1babfbda83ae771083b74dda7babd9dc7ba8690a23a4df20c3bc44caaba009cd2ba4c1ea93aad965e3aa5e105ba467d27ba1428063a463a1a3aaa9db7b9a84de5b9f5a4b439487b1a390162b9b8bc1ee7b80f3cb8382a7bec3bd4b68fbbc374acbbc8428a3bfbd2c83b6cc070bba69095bb0ab36d3b75c4743a4b2011ba1e2a36ba9ce50e3a3db82c3cf2c7cdbbfa2a04bcc665d23bbb7c823a0c7f1dba22d140ba7e081a3a01be4a3d45aad4bcf50426bd8919ed3ce19325bcab3ed53bd4d7073c687bf0bb843afcbcce7d943c7ae1b93c594590bc77b63fbc00a7c63b76aa163c94e7cfbb4e4b8abd00ed283d1654563de1d530bdce5b2a3c5cb4f3bb2bafdcbbae69d33b6dc69ebc74e6433cc46f7b3c4b6952bc057b9ebbe9b59d3bf48a933b7cd0c5bbd0379bbd6ed33f3d6c785f3d49f435bd74b18e3a6fe12abafebf55bae6052a3a07f93fbb9da0ea3af6e7213b30a207bb41a78ebc49d01f3c3309493cbe3f0fbce3096c3cb17412bc878b37bc84b6193cb401083dcebca8bc153ab7bc0b1e923c4aa4b7bdd2e75e3dae0f843d0d1e52bdd3fd83bc4daa113ced64463c36390fbc104c113b9b7eb1bacdfdd9baaa8cb13a98ab06bded98a03c1ab1c63ce0409cbc98e7f0bcbefc833c6dc1ba3cba1188bc7a449ebdbf0d433d9ea9673dfa1a3dbd5600d43b2e8b85bba364a9bb7855913bafa7873c07fb1dbccdd64bbc74231d3cae41f7bb4c1fa33b33949e3bec6e87bbcc8682bae5d1fe38ba2e723a43e473b9b380c1bc972f563c1c55913cf98b52bc8f4dff3911c39ab92cd5bbb98ba2963992fd163b6b74b3ba6c6be0ba1466b03adc2a9d3ac8b03cba765f6fba491f403aa385713a451d10ba51a433ba62f20d3aea45eb3ae9f58abac3a3b2ba25938c3a4d61353b173ddeba20e504bb8587d73ab4ca973a118e37bae2d95fba4119333a648c763b8d3f14bbab8535bbd62d103b5e19e53a4c0b8cba84b4a9ba34c5893a2e2ba6399a594bb95fed73b9d8a945391cedd939b38b83b9abfc9db954c97a395be4e93a5a148cba61fbacbaeffb883a468a4b3ba36df6ba3e3f12bb242ae83a3b5f0f3b5cfdaaba6e68d7ba14b3aa3adc23293905ddceb86f84fab8f77ecb389c48003b431198bab256c1bab04f983ac76e123c7c18b0bb86e3d7bb578aab3b7a7f94391f7033b97c335cb93063303938890b39b5a2a9b8bd92ccb8f468a4381508bc3921905fb9c4b58cb903ed5d39634bd13a38057cba39af9bbaf3a3783aa694103b9f52adba2ad3d6ba8091aa3abc69043b84ca9fbaf4d2c2ba645a9b3a266d963aca0f37ba1e685bba9032303a13eba13b2f7141bba86871bb1d213f3bf495763a2b0e14bad54337ba98d5113af31c3d3cbe46e2bb20390cbcf7f7dd3b013f053a2adaa1b9e898c4b9b52c9e399aa6203a1493c0b91f6df0b98668bf397974be39a88263b9a79e90b943996639f56c973a2a9f37ba2d425fba9333333ab429083aca58a4b9cf42cbb9dffba2395ac5253b6925cbba3a54f4baa88fc63a91dba43bc8d942bb44f577bba681423bacc5d938fecd82b88d24a3b888488238d56be43aadb18aba953da9baae4f883a463bbd3ac2f465ba83728bbab764603ad9b16c3ba2fd0cbbfba031bbab840c3bca21ff39c2f59ab9602ebab9313b95394bdd003a2c059ab930dabfb9a7eb97399ab9c13b5ce064bb905091bb95a4633bf3dc793a8d7717bac50735bab162103a62d5963a72ef31ba8ebe63ba158c323afe29993aaefa35ba355162baf36e313a2922e53a1b258cba6c70a9ba9791893a6d10ef3affd08dbaa375b0bac40d8a3a14a39f3af9913ebaf4f86ebace553d3adeb2413a1c6eecb93b9f0cba9d56e239be72e53a93728bba2110a7ba8ee3853a01acbb3a25bb60ba6e7e8bbaf2445d3a3ac6ae3a835053bac17b81baf07f4f3ab1dede3b0da287bb0326a5bb6a5e853b5527cd3ab53878ba9bf896ba998f713a128d043a5e1a9fb9b027c6b9bff09d399c41443ae0b9ecb97aa10fba0287e4395d55993aadf136ba94b364ba62d5343a7888be3a584d65ba685b8cbaf0395f3ae9585e3b9e7805bbcd9226bb41e3043b3d2b183adf8dbab96c8be2b964d8b839d0f5c03b7f8a6bbb88f28ebbf6a5673bad24a13b06653fbb1a0071bb3fb83d3b9e37703bd4840fbbf8f632bbb2b00d3bb6aa713b8f9d13bb61fa32bbb025113b6ea92e3c77a0cdbb0e8c02bce85ecb3bb2bffd3aa94b97ba879abbba28c2933abe54f03a20e190baf4a2b1ba36bc8d3af7eb763a574e13baaa2c39babbba123ad701023aab849db9ca44c0b90a5a9a39c14b2a3d647fd0bc08cbf8bc634fc93c4dfabc39622866b97b4888b925445a39d6baac3a45e44fbaa0547fba444e4b3a6d91c23a81a16bba55aa90ba0392683a225ce93af7b28dba86eeaabaf320893a0f12433a71f5eeb9534010ba889aea3915ef943a7e8031ba5c7c60ba93f9313aa2ca543afb6a01ba52ad1bbad32efa39afb61a3b5bbdb7ba03a1e8ba237eb73a3d57893a10ba25ba130f4bbacf32223a423b183a20e1b3b9bd75e3b94ef3b13909ac803b41f81abb9afc3ebb3868183b3f2fe83aa4d48abaf4e1acba57fc883a55d6883b34bf23bb642a4bbb95e9203bdeccaa3a9a5a4ebafa6b7fba39264d3abcf2423a5ea3ebb930040fba6251e4399247f23af04d91ba07ccb2ba49b68d3ac785a63a491748bae28b77baa021453aa4f73e3a5314e5b9c7be0ebab661e339e543a33b687141bb5e7f72bb7cd93d3b6802a93a5a654cbae02c7aba4c72483a3310673b80070bbbd4ed27bb68db043b7f4c633a059b07bac05228ba20c2043af1dfcd3b78d077bb8ee497bbdbbb713bbaab313b3113d9ba10f4feba078ecc3ad26e833bb9a11dbbe05642bb23191a3baee8333c5c7ed7bbdfb105bc2115d43bd0c5c03824bd6ab843538db841a06338db5fb938939d60b8ac2c8cb8c1e562389514603cbd7e07bc757325bc146b043c4a0a8539bceb20b99c9943b97d641c39aa82da39261383b9f89ca2b9bf538139994ba53ac15648ba373971ba60cd403a8e6b3d3a6b0ae3b97edc0bbae591dd3999ceaa3a78664bba8a7580bab8534b3a7f8a4139dd72e8b82d810eb95c19e2388e930a3b1e1aa6baebe0cdbaf96da33a7604443b7a11ecba74d513bb894eed3afd39cb3a78fe75ba7bb494ba56926d3aad83513b45ecfcbaf7411abbb82cf63a65b0773adbb915ba99db35ba073e113aba06f539595393b924d2b6b95ff091399eade0397fde87b92877a6b9597385394b38cc3a546374baba3198ba6b76713a981de13a932489ba2ebba3bae68c833a59e6cc3af58776ba504199bab805753aca458c3ac5fa2bba96aa51ba864d2b3a3e67283bc77bc9ba424ef8bae31fc43af0bb8a3b23bd26bb26a64cbbeb88223b22710b3a7a52a7b9a289d1b9b744a739c64be139575988b9e71ea7b9542886397351943a491433babba559ba56812d3ad6e4aa3913c051b9ba9d74b9ff3e4539620b4e39c682fcb815c714b90c38f038da4f973aa0db35ba542e63ba429f353add77773c68c512bcc94d38bc63a0103c65beb93aa36b60ba17658abac10b5e3a888c4d3a0ff4f9b9044518baa1aff53975efd039b3c97cb98a339db972887d392ccd483bf789f1ba8ec916bb6254f13aea743e397ccae5b853b30cb986b9e0387bb5263a2291c8b9626ff7b9d53bc539bde12339bcc3cab8ff06efb8a0dec338d7a5223cf845c8bbcc74efbbb79cc33bd059ec3a140f8ebabc8db0ba12eb8c3a1ac9243aabb6c8b9759aefb9ef6cc0397d40a0bb5bab5939581e243beec70e3bc4581a3bd049183aa22746bb9e8db7380727f33a4ed11a3b4cec2c3c820572bcbe151cbbcbb0873ac127f53a125a09baf173d6baa831d23a174ed739e144c6b9b96a8939bfeca63adc5fa939639ff3ba573554ba571bc7ba62ae6a3bbd26a4ba8914efbb7fb9123b9fc4af3a478d733b19bda3bad03bfb39c92ec83a478146ba3a49ce39589bae39a7d48c3ace0decbaa79e7b3b02b9fdbb620a813bf05910b8ec7b2fbb9379a1bbe442ab3b45e91b3beaa73fba95fe213bc872283bb2438dbb755f1a3a714c75391619f1398d1fa8ba05c19239443d0bbb9aeaedb97aa2163b5eb4da387486ec38df0539ba7e1e003a0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000028b186ba22085c3a9fbe4c3b166840bb000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000c8279fbb8329293c934f5e3b832911bc0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000004d1aaf38a92a0fb8636ccfb778a7ceb700000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000f69bc6ba8166203a4dd6b03a51b6e9b900000000000000000000000000000000769682b99ce757391a9b203ac74915ba0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000a9176bb9352c64b73477ac38d61e23395be086b9c09a26ba758d3f3ae0f529390000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000e79553b94d84a1b98383ab3973973f391aeda6b95dbc81393710c63981dfa0b99d02863997f79138cdc91d396765f9b9333e56b83996ba38ced30839598f30b90c7306388951ebb94bd5dab939ac5a3a2cc5c1bad63df739604f0bb9a55f953a50e6b7375219d637f5dbb739f2bbd0b9b6d60c3ae9c3b2b9adc52c395b4cbdb91a26e73592dcc3b9f216a8b93186353a2f853537bf25beb7e8952038afc8ddb762188bb9aaaf7dbafbebfa39dbc5453a53703a39b5584439939336ba9cc2ad39e510963947e04a39bfcd4ab92a1a96b9a3d1ddb8067d6138c3f949387b638136fe0b4838623925b976f749b662bcec38ae2d8eb5f7620ab99151c9b81b28703900000000000000000000000000000000880b853a35fb58ba72118f3a629fa7ba642fb23947d2033885899fb992808cb8837655b9b4e49238713d5039847288b800000000000000000000000000000000363db9b941629fb9c0ce073a0804123927aea4b5ed992cb5a10db235f4da113500000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000ffdbf8b9c8bc043a67aa033b1bbe05bb00000000000000000000000000000000161999ba053f313a1a80a03a150d40bac59b853a0c3f813a4bd894ba0b0564babe9b05b9dbe2a83a7dff3fba98bee0b9b858c5bae88b3f399a76693bfdc212bb16a134bb21c756bba35d593b930a323bdcc6b9ba8fd517bbafb6093ba004d63ac9cdecba98936bba2918023b8cce3c3af2dcfa3a1b35443beea4e2ba1a5150bb60e4963ae17983bb3127a03bc7cc04bb000000000000000000000000000000009841a83907c277b9c54291b95dc449391e7644ba6a7224398d80973a93a713baa305823a4a32c439c45f1dbaa5c448bafa86b33aa715a23aecb3feba64d12dbad2b9173a2a9850bac658b63a9ce999ba054d313a72a304bbd50e1cbac8a7fe3af9daac335097d9b261ce3a334fdcd3b34d01c03ac1f187bb81283d3b4b5a54b982a765b936baeebae3521aba4d4c2c3be2be6aba71d911bb96671c3a456f253b421183bac354f739fef9543aad0395b95f09c2b809537039fcd350392911b0b92c8fb0b9c458acb7884c773a31a219ba80d4613981e7853866e386b9000cb8b753d15dba70a9c439750e843a50a00cba00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000028e15f33a759b7326f1fb0b3a2c312320000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000005cb433b4227e683470d9b1b490749734000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000ff764f39162f593a2755e6374093103b89098f381afc94397b946b3a39f1363a191c183b655f9c371e40493930c8dd38e413773a3d0903399cfa333be60bcf39d2887c398c165f3a6cdb1238327df93adccbc4388e1ac339f5a3953a077a6a3a9ada4c3b22bfab375f7ccd389d8e21390d0ea83a58da0d39833d803b564e0e3a12315339ae68483abf5b0938ae6ddf3a74e8bc380883aa39d9cb7d3a5b3e6f3aa4ac4b3be951b13784ddb638009c1039389eab3ac043d2380ef1733b7322033a8d4096391bf69a3aac111a38347c423b0c9fb8381f60da395d94aa3a6a18883a4924553bff57b637f14f3b3973661e39f476b93a1cd23e39b0ac733b14d91c3ae2a2ee39ac915b3a61be8a39489c9539bad36c3aef4a1f3a045b983942d72839701b9f39de221939542652399ff2fc382378783aa142e739c4abc239d8d692397ff07f39a3614039c32b4539bdeacd38bcff4d37edfd9c37da038f37b42199377efb613930bc5d396f11053ae6868c395d7c0039969f4839284f54392b473b394e4a8937c167123715fe9037c7710437a3f5693a4c58ad399bb4293a1da59b39d5e1fe38527a30388a2a8b387e4c13385d879e373a6e8e3730b9f6374538f437927683389e3150389f5e25384d530038fbc95b372d22ba379c3f73380541dd3714c34c39871bc338afb1ea38125c5a3837965e3a530a373a00ed763a5c81b4399b4a0237c0768c376aa2ad377b150f375956f03951550539fa807b39440f72388de35e3a948fd33a9d4ac23a2967093ba5d0b23920bbe239f805873a36b2803949246b3897ccee3819a11a3bbe53cd38740e63387852023962dbe33ae0799d38ebf31d38e733253863cda43aed7d45387ae49138b7699f383b07d63a92c8b138b4a09e3a264ada39d248173a4edaff399f10093a48c90f3920142539e39659395373123adde1e23804e26e395a9a1b398ae3e33716d49f36f4cb8236133c1137c1709b375a4344382f44133861f4c9365f692737b01f533664f27d36936e9d37b9088337f3a2cd370952a63822ff1838b0d3d03778e35e374b3c3737963213375ec8033a74153d3aa070c0398a8242399652ad39c5546039a1e8b0398735c438762c2f385f9e4038b22c193972eed737437a6138b891b33864de4f380e298e378ce1973cffd27d3c759d963cc076513cbf0bce3c94553c3c2e99ae3c7912f83b75c5383560c9823458efc334ef5773345774b634341af73375cd5034aac6fd33cf0d2134c4006733fe2bad3381c75b3363859034a655ca33b2412234fe4fcb3371ff8835ca92c03420861a35f3acc234276abf342936fd3379b555348b80fa33a44f8a369d55bc3526671a36a19eba35b0be3135b9537734987ec1349fd06d34c8db5a365fe59b351fa2ed353bc195354cd44e3966f78e3868c8e43806d28b38dc1f353b6314703a059cd83aa34a813a6bb9f433f5cb23339d628b33e71627337af6293517ac70348b41ba34dc406a349193753586bfa734346509354f1ba734710e0a37db9c3a36fdc49a3600bd39361e5a0f35bd604834dc189534c8403534b9b19837ccb7d5364a2c2937c032d2369077ff37ddd73c3702ee8c37f22e3a3717b02a366e566c359849bc35c2026735c4441336fa095435f23ca33541ee51352a5298352e5edd34a40a263588aad6343c36f8346e27363468188034769c24347807d135b916153515c26035ee770d35880b46369f968a35b283da35d3bb87353b4a97339864cd329cba27339238ca32f47d3135a3d673345ed4cb34a2f27b3425af9c3599d4d534fe8b2d3546f0d134e9cead398df9ed3883bf4739750bf53895f61034ab344b336e7e9e33d6284533a20cb0377daef13615b941373ad5ea3654b53936910f8035f37fcb35200b7835a9f3b4337b7001335a8b4933fe4901336a22de3cf1e7143cd3f77a3c1995143cc84b3033467a6b32d983c532bad86a32a65190351929cb3445781f359babc7342b400137abfd3536086a8d365d4e30367b600b375feb37369183a036ca793d36a6ea3337a45e79369fd0c836a5927736ce181733f5215132383ea732542c4e32fef39a38e2a2ab37d2cb3838abe2b437a125e7365481213649ea81367f1c223611b353380a109137598ee837b57d8c37ef3d61361b859c35fecbfb3547e39b3554094636b44b8c35f46cd93569bd883510c2d139dfd10539f37f7f39ff000e39e44490359bb2cb34cc431e35ea59c634e380ea3903e91b392e3989396c322239c4f8b2344480f633620641344bd4e933627e4f3500898f340385e43411278c34f525113756624b366e39a4360d064e3616f31d3813e158373afeb33712155d37982aaa346154ea33500440340085ec332307503654b296356e06de35efe08d35b8c50237cccf3036865b91366bff2d3655630f3674334635aff3a1357f2a4835e3e99537992fd23634d42837fc7dd336edbf6333f1e89d32ddf4f6323154973296d48935c8dbc2345efd153580b1bb347d7e5a386928913780abe237261380379918d5388918ee37ba337b384b09e7373ef49135d071d434a59f183587f3c2343f1f91359703d1348f7d1e3531d8ca34bdada4341f02e333820e36349ad7de33d4961935da155b348040a834d85555344227f23704da23379fff8637e5bf2137f4f3c93a5960073adad3613af9b7053aade6d6386f4c253811d75c38d1601238b991f438dcf32538f59a9638b90d38386b0d26395c2d7038bf58be38477f7138d8ad0739f68a2f383697a238c26b35389a329539be0bb638440e2a392064b238770499385e0df23782b83e38082408380a7616397c277238e2a6a038a84a5e38b6c38b3a626dbf3907d1223a686fbf392b0d9c37c58ecf365d9030371433cc36640762381030a837ad9cd83755ae8237ec6e453909389b383ac2c238f98d8238c465e038800e223873ce803881e423380cbdfb388cb54038785c803860cf2738fd362f3a374f93393368b239568d8239d8e5143904772c38c051bb3810904238825b4438fb448b3755f3de37ccd38d377cc59139e9ddd7386fb11d3900d7c838531842399de1a9386a22b138fe388238c4873939c93b7a382754bd388b715038d5a8a336130ce63539693736ed42e635ac4f4138b90b6237238500389c07843795b4c33685c80736710353366a990136b798ac366b05f2359ee14136c5d8f2357ff55e354b349a342986fe34351f9e348e29dd34e2cb1434b8e37534afa41234abc7e43245101c327919813241ab1d326b7f6b381acba737442ffb3702169d37f12e2c3876da6d375905c037787c6b37f3dd8b35a17dba3472d91b35181cb834588ca139343ee0385814343968ccdb38cc459835973dd434b80827353a36ce348bbe8e3b994abc3ad132283b2374c23ab32d7f3a5c8ccb399d2f153a40d6d239e41b053b0f56383a22958f3a8f242f3a9acf883aa456b4394969223a90d6bc39560a233c93c96b3b85cab93b9e47723b25805a3a9c7896395c16e939ed7c8a3992628e3a122bc03903802a3aa4aed139e6a1e33abfd5333a0a37853acaca3f3a3a88103cc878573bb0579a3b917c493bf614b83556eafb3458f94f35913efe344966cc38f02517384d7f7e38b7032f382a7bc63a3991063a1eb2653ab2da0c3a3f0b5b3a7a669b39c8d5fa3935e29b39436a203b8667673aadd6a33aaf97483a3294173c04ac5b3bb454a03b880b4b3be55d613a41959939d8ecfb39f56f93399c38ca36841f10361d1b623617f410368101413bf8f27c3a3d7dd63a30fa723a5aed5f3babe88b3ab1fe083bab4c993a04d60d3ce1b9503bb139993b54a8463b7a02ef3998332e390e268639de6a2b39be85c539eda9073959075b39ebc20439c78ef339c3593e395ddd6c39ada71b3900d5f33859f00638ba4d9638b5601438ef99a53a6991cf39df1d3a3a8306cb3902309434a528d033ad212134d94ac833ea09cc36e3810936ba8d6236640d07360ce6dd3541ea18354d0a823591802235c8c68635657cb63431fe1535563cb4349df87a36ada5a635940612360c76ae352e650b37330c4a36f92896363b6f40363728ce3515431035b529613522710b35473083371c2eb636aec90e3727aeae3664c362366f46a3353d18fa359681a035c316f93346e13233afc2863334a82b33ca7a5e3467189a33a174ea3324d78d33334e74366779a7352841063671a5a235519e3e3756ad8336dbdac0363e6d6636edafb6360456f83510a74f369540fc35724505335ec03e3299279332c06b3c3256189436ea5cc635897b2936150fcb3532f5b5386b39fd37608746380e81f3379dbbcc3310680e33c6716233222b0c333055b832b0a001322eff4632709af731cfb72834c88d61330d67be3396036333452f4136a52e8635affbd63560cd84358dd1b9366367ff3572334e36db6afb35533d9a367d50d7351a9c27369466ce35af97c835df780e357900563567af05350e3ae437c01c1c374c0d7f379de41a370bf189357accbd34b6411935b660bb34f90e163967de4e3842c2a53899e249388d64a1346abce333248530341115dd338a5aee3476ff2234d16d8634394d243477a62b34805c68330c2dc833e03575330693cb3565770f35173b5e3580b50a35266faa34cadeec337e373f34219bed33a796eb365ea22a36667780365d542536fdebed37cdf01e3713788737924d2137afde66327b969d312fc80232c537a0318fe96236bfd2a035a25efa3590c79d3576ce1c3680685e355807ab35ace256353abd7237911ea5361a9c09376ef4a63652589434842bd13320821e341dadc43300de9a34f01dd23396b72c34554ed033e26a243875775b37262fba37bdf55c3774138c3559fcc4340e6913350725b534c5a3d1358d790a3579f770350a7c0e354160d735ed81103501336c35c18f0b3521a76336500ea435d125fa358185a035ad9981362caaad35b3d30d360b13a73563bde5354f2b1c355693813570131d3598e629356b5972344786b3340ae36034d0896736b929a435fa29f63501329935dd6e1e3666e558356606b0350cd95535d2c506366be23c35fbb19435360b393520b45038e1389537473ee6377d58923792ab3a3611eb82350cfeca35cc927b35809fa2348102df33c3043734c636e0333b682f35cd8273340790bc34c8246634618dd435b73f1035ebdf6d35747b0f3581602136bda45f351ce2af35db125735325d573783dd94362f4cf33647339636bd7ace34354d15344d5e66340e7e1534742a1b38b5795f373f17ab37d4355b37a799e237430619372beb7e37e9eb1837dd857b375412ac369b5f0c376375aa360c5c7637a080b13674c10737f61fae36c0c7043915143038bf2995380c0f2f384e279136cdd8c43545681f36ffabbe35297c7e36af40b13553ab0b36b339ac35d3748a3511d5bb3425dd1c35f312be340a849934a56ad7330bc22834f658d233fe38e73a0c57283adf71773af5911e3a2687253404306a338781ac33b72355333ca6043664de37357e9b9135c89332355acb25360a6d69359955b835f034673508a06d362a52a835e3dbff35a7b99f35ab08a9356bf6c03428466c3537090335056fc83551bb0735958565356d550b35caaf4b353d499034a9c7da3443ad88345a63d4363c130f36efcb7136406f1136d84da835fc85ea3420d73835d132e4348c85db34ebe610345db6763494a31034f4648e379f7dc636f5a11d37a5e8c2363a35713644bfa435bc7d06369728a3359d69a237230ddf3608e6333723b7da36b1730036c6d033357f949035b6fe3435e43d2c3589647034931bba349dfb643493d383364c27b5358e361036ebecae351386f835bd7a2b353c118a35004a2935571227352e1865342efcbb341f2466343b04eb3793a91d37ef3e8237ba3a1a375d12fd35795a3135684f8b3526472d356a4c68375650a136030cf63641099536c1e16e35e1a0a13412ac03353a889d34cf21343856227b37d8e8c4370b3a7237b38f0737fbe34236f9c98b36bec22e36c0939637fea9cf368d542537c85ec936fcb90839fbc63c3890be9738038b393858aa33329e0c7d319810c2313c3772311524263294886831a58ac031b53675313ff54f3908dd923804aae338de1a8e3839a6a533fba1e63247da3333166bdd32a7b35d348dbe97339e22f733fe8996332fcaf335f5762b354031823592df20353ce52435b78761341fa7b434b1475a340f470336c490313543a09535e104353582fe3433a0eb76327b3dc53264ba6d329208aa36a7bee9354ca33c3695fae535a5cf2537121067363512be363a0f6e36abea3636286880354486c43557b9723529eb3d37aded8436eab7ce36f2577f36777d8a35f67bc134f3e3153510bab83494a58a3468f4be33626e1b343a15bf332eb96734c8bba1333ed7ff33edce9e3329ae3a3656607f359395d03569ab7d35e39c5d36850f9e35e212eb350c2e9335e8ad3a36165481356e3dd235b71d823543f6ab35353bf934157441350c2efc34403bfb363bf72b360b1d8936fe4e253653faa5370a3be6369553353715d4dd36cff4b3344babf633ddd94c3466eefb335da069346a50a333fd4e0134c701a1337317c535d4670935eaff5435d6d002355587063423d6413322f589334b3c2d33271c4633c2108e327400cf32c13282327a36cd3575b40d3583036935782a10357efa813922b1af38b7e81039962bad382ddb17362e975435fb9ba935ddba5335c2e33b35bb3f8534d050cf34dae58234a30a483465ef8b331c87e433cb0f9033858b2d375a417136b30fc5361c3875365b472c338c176e328e1bbd3220e767329a4ffd34bce12e34f34b8c34da152c3439c4f632fe94353218bc8332df382c326495d738ce911e383f7a6a38fc22193824207636cc5aaa3530320a36b09baa35c3e2f534c5882e34da4f8234a87b2234e5f8b838d9cef238b792c2397c48093a94e6a238058c0e385c41763911b73b39309d4139c14df538951d2c3be13d693b7d4b8038e5328a382db7fc38164f1239edcd133822d1a03703e91638469608388ddcd1379f9f8b370b8f3338e6d90d38dfed42383586f8375c85d53820228c38fadc083acd65263af8d13e394ba407399acefd372bdba63892d8693801649d381c179a37038f3b3827d62c3850af7638a4d2903860660e391ee34f3880642238388067399791fe39cce16339a8a3c939331fc237ee332e38c418d63749256b3804eee536895954375f682b37c477b9376b020f376bc43f3817b58337d1949638a7b56b37c6a93c388a2cc937c6b7d1370000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000062a11438669318380a73e938854872380000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000e2a033abc7c133a46ff2c3b96d57f3b000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000fc7d12346026e93568770335d286ba3500000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000f9bb7e38b9a48837e586a93731534238000000000000000000000000000000008c04bd35e7271936ba922b36d4bb98360000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000034b0035ee35da316d079533b6cd873407465b35bcb6ce3563df3b367ed8b5340000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000019cf935c34e183670694c368c343536b7de24359ebfd33405d2a435a9ac39353fab8734faab433374c0ab34644f8b35951530358404a9358b1eb2368f8c6036d8281635ee8dd6352809a8352a9c8d3675a94e3780edca36ac8a2e367389cb36517cbf33757477328308fa340f662435d66dd535b9761b354082c834fad34e35ab3a3736026c0c36ee9ba736061810376396333323bd6c34f2942e35b011bc345f6ae234ada7c0365475f035d0a66336cbfe6a3465c489340b6419360e12f3359b8d193650a0e635a35b953549ff3b3607611135a000b034e36d8c35603ba935e73b5935d4a80736b2df50344da81234af96323671833136c4c80636ee20413600000000000000000000000000000000b872003743832637928f9737c70944374df38935e6106b354e667a35ee606f366c4d0736da1adf351be7b4358c452f3600000000000000000000000000000000a34b84373195633601aca2368a154236f388c6339355a232a874363487f4633300000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000e1b983369a999a3623020738077de5370000000000000000000000000000000077339e370f865f37f0b974378105803727dbca364ccb173738fe3537063e89378e712537d7219c379035ca37e7a32937219cfe367b97f03628208a38aefc8d3850b0f338186eed38d28b2f39cc1288392eff5a37553c92372438aa37db16643702e2af3730ab8838b4e93a38d508a8380cde38373bbf15382ce30338f11dae3780a8c2385ae32f397397bd398145d9390000000000000000000000000000000094376f357328e3356b6e9135259f153664c51538a3cbaf38bb54d538b4a23039b4111f37b359923780319b37468dfb376a630f39057c073925965039b35f1a390d8d2738807141398d25fe38dad05839b93d12378a64a837025e9e375528d7373807ec310ed38130ced8033108892a32b6532238b9065638bf7fda38e6b1933848dc4238a045be385afcbe388b3e3939dfda583828181d389d079e3848be1a38c877fb36af7c7836f3a32637a36d99372f838b361e929b370729ae378d399c3633798d356fbd9135ed3704374be5b0364cbc6b35852f843525248b35685cbd351f3dd536abaf16365eca1d37a70e9d370000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000d43c73120e77f30238bfd31bb7b1d32000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000db3d1033a1de5f338579eb33242cae33000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000
15	0	\\x7b0a2020226372633332223a207b0a20202020226f7074696d697a65722e7361666574656e736f7273223a20313035303232373939392c0a202020202273746174652e6a736f6e223a203234343438363737352c0a2020202022776569676874732e7361666574656e736f7273223a203536303032303835360a20207d2c0a202022666f726d6174223a20310a7d0a
16	0	\\x7b0a20202264617461223a207b0a2020202022747261696e223a207b0a202020202020226279746573223a20333830302c0a2020202020202263726333325f6f665f656e6473223a20333934383237333736320a202020207d2c0a202020202276616c6964223a207b0a202020202020226279746573223a203230302c0a2020202020202263726333325f6f665f656e6473223a20333335333132333038330a202020207d0a20207d2c0a2020226e756d65726963735f76657273696f6e223a20312c0a2020226f7074696d697a65725f7374657073223a203536382c0a20202272756e223a207b0a202020202266616d696c79223a20227472616e73666f726d6572222c0a20202020226f7074696f6e73223a207b0a2020202020202266666e223a2031362c0a202020202020226865616473223a20342c0a20202020202022696e6974223a202266616e5f696e222c0a202020202020226c6179657273223a20312c0a20202020202022706f736974696f6e73223a20226c6561726e6564222c0a202020202020227175616e74697a655f706f736974696f6e73223a2066616c73652c0a202020202020227769647468223a20340a202020207d2c0a2020202022726563697065223a207b0a202020202020226261746368223a20342c0a202020202020226265746173223a205b0a2020202020202020302e392c0a2020202020202020302e39350a2020202020205d2c0a20202020202022636c6970223a20312e302c0a20202020202022636f6e74657874223a2031362c0a2020202020202266696e616c5f6c725f726174696f223a20302e312c0a202020202020226c72223a20302e3030312c0a202020202020226c725f6375727665223a2022636f73696e65222c0a20202020202022707265636973696f6e223a202266703332222c0a202020202020227374657073223a20343030302c0a202020202020227761726d7570223a20302e303333332c0a202020202020227765696768745f6465636179223a20302e310a202020207d2c0a202020202273656564223a20300a20207d2c0a20202273746570223a203536382c0a202022747261696e5f6c6f7373223a20332e3832383235343232323836393837332c0a202022747261696e5f7365636f6e6473223a20302e32373331313938343330303030303030330a7d0a
\.


--
-- Data for Name: blobs; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.blobs (id, sha256, size_bytes, complete, shared, unused_since) FROM stdin;
3	51ee7e1be4ecbd8d2c2cc73ae7eac8e0ca67f1546db27e4b1d8dbfb0ea37be60	10496	t	f	2026-12-25 19:45:58.019758+00
4	b6e1a05b6a0db67990272166ee802089ce985a5c784673363bf881854feca84c	10296	t	f	2026-12-25 19:45:58.083309+00
5	1e92ae984ca9c0afe7be1f324aac9b1f17131733c871c6134e7fe736bc1aaa51	10496	t	f	2026-12-25 19:45:58.130055+00
6	057f73fd6717ad9c2d372df6eb0f1ddd50cacf81c44a62c07bdac948e49bf745	10296	t	f	2026-12-25 19:45:58.192996+00
11	ef70e06cddb779469083c21ae8c010d3c4afd832678a8d8c23d179b32fca5372	10504	t	f	2026-12-25 19:45:59.406317+00
8	8bef5d342336ed33f86068771b06290969de5714808f1ef184f95058e0e6f0e8	143	t	f	2026-12-25 19:45:59.411397+00
9	d6c2d448445af760af67cedeb898e6050570f8aa46290a5193c529b04e58a745	20776	t	f	2026-12-25 19:45:59.411397+00
10	d7d9c33caccf94340b160e06d05f4ac44e7153f87eef0e925b989c5c6651e3a2	915	t	f	2026-12-25 19:45:59.411397+00
7	7267b99b2b76a3e234611356871f49c7567965db903310be97a13713f1b3946f	10272	t	f	2026-12-25 19:45:59.411397+00
1	3a2d8abe33320b70fc9ce9571b87e9e8c1dda2d828c7d27caedc2a2db41be960	3800	t	f	2026-12-25 19:46:01.156568+00
2	bb752f8694e984857c1cc49c18f40ef2438f79995bf81056ed11a8cae6db58a1	200	t	f	2026-12-25 19:46:01.158141+00
13	b4b845219e1dd58d00c744d913eaebbb42b8bb8937c3048fdbaedb01c553c3e6	10272	t	f	2026-12-25 19:46:01.681298+00
14	09ca695d9701548a53e787881e54ce2ae172665e1dd565de9ad49dcfdc658b8e	20776	t	f	2026-12-25 19:46:01.704789+00
15	1390f5dc45084b4f0698b204a53e3daab7893e510c18b0054f532a18e9e317be	143	t	f	2026-12-25 19:46:01.730473+00
16	77072159caa85703d432211230410363ef9e9f356112b9735c94b661b566d8ab	863	t	f	2026-12-25 19:46:01.743495+00
\.


--
-- Data for Name: cells; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.cells (sweep_id, cell_index, axes, family, parameters, full_precision_parameters, embedding_parameters, frozen_parameters, steps, options, solved, config) FROM stdin;
1	0	{"architecture": "plain"}	transformer	2328	88	2112	0	10	{"ffn": 16, "init": "fan_in", "heads": 4, "width": 4, "layers": 1, "positions": "learned", "quantize_positions": false}	[]	{"data": {"train": {"sha256": "3a2d8abe33320b70fc9ce9571b87e9e8c1dda2d828c7d27caedc2a2db41be960"}, "valid": {"sha256": "bb752f8694e984857c1cc49c18f40ef2438f79995bf81056ed11a8cae6db58a1"}, "tokenizer": "bytes", "vocabulary": 256}, "family": "transformer", "recipe": {"lr": 0.01, "clip": 1.0, "batch": 4, "betas": [0.9, 0.95], "steps": 10, "warmup": 0.0333, "context": 16, "lr_curve": "cosine", "precision": "fp32", "weight_decay": 0.1, "final_lr_ratio": 0.1}, "options": {"ffn": 16, "init": "fan_in", "heads": 4, "width": 4, "layers": 1, "positions": "learned", "quantize_positions": false}}
1	1	{"architecture": "routed"}	routed	2252	28	2048	0	10	{"init": "fan_in", "top_k": 4, "width": 4, "kernel": 5, "layers": 1, "pathways": ["conv", "recurrence", "sparse"], "head_width": 16}	[]	{"data": {"train": {"sha256": "3a2d8abe33320b70fc9ce9571b87e9e8c1dda2d828c7d27caedc2a2db41be960"}, "valid": {"sha256": "bb752f8694e984857c1cc49c18f40ef2438f79995bf81056ed11a8cae6db58a1"}, "tokenizer": "bytes", "vocabulary": 256}, "family": "routed", "recipe": {"lr": 0.01, "clip": 1.0, "batch": 4, "betas": [0.9, 0.95], "steps": 10, "warmup": 0.0333, "context": 16, "lr_curve": "cosine", "precision": "fp32", "weight_decay": 0.1, "final_lr_ratio": 0.1}, "options": {"init": "fan_in", "top_k": 4, "width": 4, "kernel": 5, "layers": 1, "pathways": ["conv", "recurrence", "sparse"], "head_width": 16}}
2	0	{"architecture": "a"}		0	0	0	0	0	{}	[]	{}
2	1	{"architecture": "b"}		0	0	0	0	0	{}	[]	{}
3	0	{"stage2_lr": "1e-3", "architecture": "plain"}	transformer	2328	88	2112	0	10	{"ffn": 16, "init": "fan_in", "heads": 4, "width": 4, "layers": 1, "positions": "learned", "quantize_positions": false}	[]	{"data": {"train": {"sha256": "3a2d8abe33320b70fc9ce9571b87e9e8c1dda2d828c7d27caedc2a2db41be960"}, "valid": {"sha256": "bb752f8694e984857c1cc49c18f40ef2438f79995bf81056ed11a8cae6db58a1"}, "tokenizer": "bytes", "vocabulary": 256}, "family": "transformer", "recipe": {"lr": 0.0003, "clip": 1.0, "batch": 4, "betas": [0.9, 0.95], "steps": 10, "warmup": 0.0333, "context": 16, "lr_curve": "cosine", "precision": "ternary", "stage2_lr": 0.001, "stage1_steps": 9, "weight_decay": 0.1, "final_lr_ratio": 0.1}, "options": {"ffn": 16, "init": "fan_in", "heads": 4, "width": 4, "layers": 1, "positions": "learned", "quantize_positions": false}}
4	0	{"architecture": "plain"}	transformer	2328	88	2112	0	4000	{"ffn": 16, "init": "fan_in", "heads": 4, "width": 4, "layers": 1, "positions": "learned", "quantize_positions": false}	[]	{"data": {"train": {"sha256": "3a2d8abe33320b70fc9ce9571b87e9e8c1dda2d828c7d27caedc2a2db41be960"}, "valid": {"sha256": "bb752f8694e984857c1cc49c18f40ef2438f79995bf81056ed11a8cae6db58a1"}, "tokenizer": "bytes", "vocabulary": 256}, "family": "transformer", "recipe": {"lr": 0.001, "clip": 1.0, "batch": 4, "betas": [0.9, 0.95], "steps": 4000, "warmup": 0.0333, "context": 16, "lr_curve": "cosine", "precision": "fp32", "weight_decay": 0.1, "final_lr_ratio": 0.1}, "options": {"ffn": 16, "init": "fan_in", "heads": 4, "width": 4, "layers": 1, "positions": "learned", "quantize_positions": false}}
\.


--
-- Data for Name: checkpoint_files; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.checkpoint_files (run_id, path, blob_id) FROM stdin;
10	checkpoint.json	15
10	weights.safetensors	13
10	state.json	16
10	optimizer.safetensors	14
\.


--
-- Data for Name: latest_metrics; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.latest_metrics (attempt_id, name, step, value) FROM stdin;
1	grad_norm	10	0.8136157393455505
1	lr	10	0.0012202456766718093
1	probe_loss	10	5.450502872467041
1	tokens_per_second	10	57031.69117410518
1	train_loss	10	5.82154655456543
1	train_seconds	10	0.011221831000000002
1	val_bits	10	8.204271383649079
1	val_loss	10	5.686767578125
2	grad_norm	10	0.6909022331237793
2	lr	10	0.0012202456766718093
2	pathway/0/conv	10	0.21180317799250284
2	pathway/0/recurrence	10	0.47040518124898273
2	pathway/0/sparse	10	0.3177916407585144
2	probe_loss	10	5.96140718460083
2	tokens_per_second	10	190674.07157368376
2	train_loss	10	5.959746360778809
2	train_seconds	10	0.0033565129999999998
2	val_bits	10	8.40543054726546
2	val_loss	10	5.826200485229492
3	grad_norm	10	0.8787699937820435
3	lr	10	0.0012202456766718093
3	probe_loss	10	5.454858303070068
3	tokens_per_second	10	236268.20280376516
3	train_loss	10	5.567300796508789
3	train_seconds	10	0.002708786000000001
3	val_bits	10	8.04116670653401
3	val_loss	10	5.57371203104655
4	grad_norm	10	0.8113604187965393
4	lr	10	0.0012202456766718093
4	pathway/0/conv	10	0.35841484864552814
4	pathway/0/recurrence	10	0.3134912649790446
4	pathway/0/sparse	10	0.32809386650721234
4	probe_loss	10	5.250425338745117
4	tokens_per_second	10	127586.87370294982
4	train_loss	10	5.640702724456787
4	train_seconds	10	0.005016190000000001
4	val_bits	10	7.95726118669227
4	val_loss	10	5.515553156534831
5	val_loss	0	2
6	val_loss	0	2.1
7	val_loss	0	3
8	val_loss	0	3.2
9	grad_norm	10	0.7824743986129761
9	lr	10	0.001
9	probe_loss	10	5.760505676269531
9	tokens_per_second	10	196913.80682694016
9	train_loss	10	5.7798967361450195
9	train_seconds	10	0.003250153
9	val_bits	10	8.293135507280494
9	val_loss	10	5.748363494873047
10	grad_norm	568	0.6808512210845947
10	lr	568	0.0009723172314085245
10	probe_loss	400	4.502158800760905
10	train_loss	568	3.828254222869873
\.


--
-- Data for Name: log_lines; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.log_lines (attempt_id, number, text) FROM stdin;
1	1	training transformer with 2328 parameters on cpu for 10 steps, seed 0, with avx512 kernels
2	1	training routed with 2252 parameters on cpu for 10 steps, seed 0, with avx512 kernels
3	1	training transformer with 2328 parameters on cpu for 10 steps, seed 1, with avx512 kernels
4	1	training routed with 2252 parameters on cpu for 10 steps, seed 1, with avx512 kernels
9	1	training transformer with 2328 parameters on cpu for 10 steps, seed 0, with avx512 kernels
9	2	switching to ternary at step 10, with a fresh optimizer and a peak lr of 0.001
10	1	training transformer with 2328 parameters on cpu for 4000 steps, seed 0, with avx512 kernels
\.


--
-- Data for Name: metric_points; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.metric_points (attempt_id, name, step, value) FROM stdin;
1	grad_norm	1	0.9221145510673523
1	grad_norm	2	0.895954966545105
1	grad_norm	3	1.6132315397262573
1	grad_norm	4	1.2870057821273804
1	grad_norm	5	1.599079966545105
1	grad_norm	6	0.80185866355896
1	grad_norm	7	1.3725887537002563
1	grad_norm	8	0.9897914528846741
1	grad_norm	9	1.3307685852050781
1	grad_norm	10	0.8136157393455505
1	lr	1	0.01
1	lr	2	0.009779754323328192
1	lr	3	0.009140576474687263
1	lr	4	0.008145033635316129
1	lr	5	0.006890576474687263
1	lr	6	0.0055000000000000005
1	lr	7	0.004109423525312738
1	lr	8	0.002854966364683872
1	lr	9	0.0018594235253127373
1	lr	10	0.0012202456766718093
1	probe_loss	1	5.866675853729248
1	probe_loss	2	5.796497821807861
1	probe_loss	3	5.726836681365967
1	probe_loss	4	5.644063949584961
1	probe_loss	5	5.570784091949463
1	probe_loss	6	5.515457630157471
1	probe_loss	7	5.485117435455322
1	probe_loss	8	5.468474388122559
1	probe_loss	9	5.458186149597168
1	probe_loss	10	5.450502872467041
1	tokens_per_second	10	57031.69117410518
1	train_loss	1	5.914840221405029
1	train_loss	2	5.971467018127441
1	train_loss	3	5.99446439743042
1	train_loss	4	5.935916423797607
1	train_loss	5	6.022571086883545
1	train_loss	6	5.921426773071289
1	train_loss	7	5.864785194396973
1	train_loss	8	5.68790864944458
1	train_loss	9	5.992285251617432
1	train_loss	10	5.82154655456543
1	train_seconds	10	0.011221831000000002
1	val_bits	10	8.204271383649079
1	val_loss	10	5.686767578125
2	grad_norm	1	0.9024487733840942
2	grad_norm	2	1.0372551679611206
2	grad_norm	3	1.2666586637496948
2	grad_norm	4	0.9546172618865967
2	grad_norm	5	0.9640970826148987
2	grad_norm	6	0.8412822484970093
2	grad_norm	7	0.7165254950523376
2	grad_norm	8	0.8987239599227905
2	grad_norm	9	0.9582099914550781
2	grad_norm	10	0.6909022331237793
2	lr	1	0.01
2	lr	2	0.009779754323328192
2	lr	3	0.009140576474687263
2	lr	4	0.008145033635316129
2	lr	5	0.006890576474687263
2	lr	6	0.0055000000000000005
2	lr	7	0.004109423525312738
2	lr	8	0.002854966364683872
2	lr	9	0.0018594235253127373
2	lr	10	0.0012202456766718093
2	pathway/0/conv	10	0.21180317799250284
2	pathway/0/recurrence	10	0.47040518124898273
2	pathway/0/sparse	10	0.3177916407585144
2	probe_loss	1	6.209554672241211
2	probe_loss	2	6.152335166931152
2	probe_loss	3	6.107019901275635
2	probe_loss	4	6.063506603240967
2	probe_loss	5	6.039160251617432
2	probe_loss	6	6.001030921936035
2	probe_loss	7	5.984432697296143
2	probe_loss	8	5.973378658294678
2	probe_loss	9	5.96597957611084
2	probe_loss	10	5.96140718460083
2	tokens_per_second	10	190674.07157368376
2	train_loss	1	6.091068267822266
2	train_loss	2	6.174162864685059
2	train_loss	3	5.929676055908203
2	train_loss	4	6.066924571990967
2	train_loss	5	6.127378940582275
2	train_loss	6	6.0781145095825195
2	train_loss	7	5.9683027267456055
2	train_loss	8	5.762556552886963
2	train_loss	9	5.5900750160217285
2	train_loss	10	5.959746360778809
2	train_seconds	10	0.0033565129999999998
2	val_bits	10	8.40543054726546
2	val_loss	10	5.826200485229492
3	grad_norm	1	1.0250352621078491
3	grad_norm	2	1.2301796674728394
3	grad_norm	3	0.9406754374504089
3	grad_norm	4	0.7085449695587158
3	grad_norm	5	2.2267794609069824
3	grad_norm	6	0.970361053943634
3	grad_norm	7	0.8603649735450745
3	grad_norm	8	0.9806703329086304
3	grad_norm	9	0.714978039264679
3	grad_norm	10	0.8787699937820435
3	lr	1	0.01
3	lr	2	0.009779754323328192
3	lr	3	0.009140576474687263
3	lr	4	0.008145033635316129
3	lr	5	0.006890576474687263
3	lr	6	0.0055000000000000005
3	lr	7	0.004109423525312738
3	lr	8	0.002854966364683872
3	lr	9	0.0018594235253127373
3	lr	10	0.0012202456766718093
3	probe_loss	1	5.727254867553711
3	probe_loss	2	5.674332618713379
3	probe_loss	3	5.6231770515441895
3	probe_loss	4	5.583930969238281
3	probe_loss	5	5.55119514465332
3	probe_loss	6	5.519178867340088
3	probe_loss	7	5.493732452392578
3	probe_loss	8	5.474765300750732
3	probe_loss	9	5.46287202835083
3	probe_loss	10	5.454858303070068
3	tokens_per_second	10	236268.20280376516
3	train_loss	1	5.873582363128662
3	train_loss	2	6.032885551452637
3	train_loss	3	5.839311599731445
3	train_loss	4	5.828593730926514
3	train_loss	5	5.779514312744141
3	train_loss	6	5.679872989654541
3	train_loss	7	5.541364669799805
3	train_loss	8	5.811740875244141
3	train_loss	9	5.569568157196045
3	train_loss	10	5.567300796508789
3	train_seconds	10	0.002708786000000001
3	val_bits	10	8.04116670653401
3	val_loss	10	5.57371203104655
4	grad_norm	1	0.7734622359275818
4	grad_norm	2	0.769728422164917
4	grad_norm	3	0.7426252365112305
4	grad_norm	4	1.1794018745422363
4	grad_norm	5	0.6425706744194031
4	grad_norm	6	0.7504644393920898
4	grad_norm	7	0.6857706904411316
4	grad_norm	8	1.9772320985794067
4	grad_norm	9	0.7067716717720032
4	grad_norm	10	0.8113604187965393
4	lr	1	0.01
4	lr	2	0.009779754323328192
4	lr	3	0.009140576474687263
4	lr	4	0.008145033635316129
4	lr	5	0.006890576474687263
4	lr	6	0.0055000000000000005
4	lr	7	0.004109423525312738
4	lr	8	0.002854966364683872
4	lr	9	0.0018594235253127373
4	lr	10	0.0012202456766718093
4	pathway/0/conv	10	0.35841484864552814
4	pathway/0/recurrence	10	0.3134912649790446
4	pathway/0/sparse	10	0.32809386650721234
4	probe_loss	1	5.395107269287109
4	probe_loss	2	5.3872528076171875
4	probe_loss	3	5.366489887237549
4	probe_loss	4	5.339020729064941
4	probe_loss	5	5.31072473526001
4	probe_loss	6	5.290168762207031
4	probe_loss	7	5.272155284881592
4	probe_loss	8	5.25968599319458
4	probe_loss	9	5.254367351531982
4	probe_loss	10	5.250425338745117
4	tokens_per_second	10	127586.87370294982
4	train_loss	1	5.811758995056152
4	train_loss	2	5.738005638122559
4	train_loss	3	5.6788225173950195
4	train_loss	4	5.763797760009766
4	train_loss	5	5.768618106842041
4	train_loss	6	5.602695465087891
4	train_loss	7	5.39838981628418
4	train_loss	8	5.665220737457275
4	train_loss	9	5.7916460037231445
4	train_loss	10	5.640702724456787
4	train_seconds	10	0.005016190000000001
4	val_bits	10	7.95726118669227
4	val_loss	10	5.515553156534831
5	val_loss	0	2
6	val_loss	0	2.1
7	val_loss	0	3
8	val_loss	0	3.2
9	grad_norm	1	0.9221145510673523
9	grad_norm	2	1.0111896991729736
9	grad_norm	3	1.402700424194336
9	grad_norm	4	1.2676770687103271
9	grad_norm	5	1.4742094278335571
9	grad_norm	6	1.4978595972061157
9	grad_norm	7	1.3033124208450317
9	grad_norm	8	0.9757829904556274
9	grad_norm	9	2.880535364151001
9	grad_norm	10	0.7824743986129761
9	lr	1	0.0003
9	lr	2	0.00029185850380609757
9	lr	3	0.000268415999821062
9	lr	4	0.00023249999999999999
9	lr	5	0.0001884425039850356
9	lr	6	0.0001415574960149644
9	lr	7	9.750000000000003e-05
9	lr	8	6.158400017893799e-05
9	lr	9	3.814149619390237e-05
9	lr	10	0.001
9	probe_loss	1	5.996501922607422
9	probe_loss	2	5.9941534996032715
9	probe_loss	3	5.992096424102783
9	probe_loss	4	5.989359378814697
9	probe_loss	5	5.986971378326416
9	probe_loss	6	5.985110282897949
9	probe_loss	7	5.983884811401367
9	probe_loss	8	5.983232498168945
9	probe_loss	9	5.982833385467529
9	probe_loss	10	5.760505676269531
9	tokens_per_second	10	196913.80682694016
9	train_loss	1	5.914840221405029
9	train_loss	2	6.0141496658325195
9	train_loss	3	6.098492622375488
9	train_loss	4	6.129575729370117
9	train_loss	5	6.262976169586182
9	train_loss	6	6.125993251800537
9	train_loss	7	6.159881114959717
9	train_loss	8	5.860080718994141
9	train_loss	9	6.2299323081970215
9	train_loss	10	5.7798967361450195
9	train_seconds	10	0.003250153
9	val_bits	10	8.293135507280494
9	val_loss	10	5.748363494873047
10	grad_norm	8	0.9770709872245789
10	grad_norm	16	1.3622442483901978
10	grad_norm	24	1.369197130203247
10	grad_norm	32	0.9039403796195984
10	grad_norm	40	1.41546630859375
10	grad_norm	48	1.096683144569397
10	grad_norm	56	1.0016560554504395
10	grad_norm	64	1.1197882890701294
10	grad_norm	72	0.9714933633804321
10	grad_norm	80	1.490638256072998
10	grad_norm	88	1.2890797853469849
10	grad_norm	96	1.1019233465194702
10	grad_norm	104	1.0393673181533813
10	grad_norm	112	1.7575076818466187
10	grad_norm	120	0.8980023264884949
10	grad_norm	128	0.9061698913574219
10	grad_norm	136	1.0435229539871216
10	grad_norm	144	0.7664086818695068
10	grad_norm	152	0.8345682621002197
10	grad_norm	160	0.8867779970169067
10	grad_norm	168	0.8945943117141724
10	grad_norm	176	0.9137611985206604
10	grad_norm	184	0.9974624514579773
10	grad_norm	192	0.7674000859260559
10	grad_norm	200	0.6605041027069092
10	grad_norm	208	0.7802136540412903
10	grad_norm	216	0.7163545489311218
10	grad_norm	224	0.6959572434425354
10	grad_norm	232	0.9265985488891602
10	grad_norm	240	0.5293071866035461
10	grad_norm	248	0.5506346225738525
10	grad_norm	256	1.3612117767333984
10	grad_norm	264	0.7715392708778381
10	lr	8	6.015037593984962e-05
10	lr	16	0.00012030075187969925
10	lr	24	0.00018045112781954887
10	lr	32	0.0002406015037593985
10	lr	40	0.0003007518796992481
10	lr	48	0.00036090225563909775
10	lr	56	0.00042105263157894734
10	lr	64	0.000481203007518797
10	lr	72	0.0005413533834586466
10	lr	80	0.0006015037593984962
10	lr	88	0.0006616541353383458
10	lr	96	0.0007218045112781955
10	lr	104	0.0007819548872180451
10	lr	112	0.0008421052631578947
10	lr	120	0.0009022556390977444
10	lr	128	0.000962406015037594
10	lr	136	0.0009999994059899195
10	lr	144	0.0009999851498263977
10	lr	152	0.0009999518860303084
10	lr	160	0.0009998996160067329
10	lr	168	0.0009998283419635876
10	lr	176	0.0009997380669115293
10	lr	184	0.0009996287946638278
10	lr	192	0.0009995005298362063
10	lr	200	0.0009993532778466453
10	lr	208	0.000999187044915154
10	lr	216	0.0009990018380635068
10	lr	224	0.0009987976651149486
10	lr	232	0.0009985745346938624
10	lr	240	0.0009983324562254062
10	lr	248	0.000998071439935114
10	lr	256	0.000997791496848465
10	lr	264	0.0009974926387904164
10	train_loss	8	5.867633819580078
10	train_loss	16	6.133217811584473
10	train_loss	24	5.877401828765869
10	train_loss	32	6.150108337402344
10	train_loss	40	6.083409309387207
10	train_loss	48	6.002892971038818
10	train_loss	56	5.994737148284912
10	train_loss	64	5.913351058959961
10	train_loss	72	5.972488880157471
10	train_loss	80	5.726506233215332
10	train_loss	88	6.053714275360107
10	train_loss	96	5.813718318939209
10	train_loss	104	6.125618934631348
10	train_loss	112	5.807328224182129
10	train_loss	120	5.889181137084961
10	train_loss	128	5.618600845336914
10	train_loss	136	5.764456748962402
10	train_loss	144	5.949756622314453
10	train_loss	152	5.725367546081543
10	train_loss	160	5.817964553833008
10	train_loss	168	5.73088264465332
10	train_loss	176	5.628954887390137
10	train_loss	184	5.530926704406738
10	train_loss	192	5.461641311645508
10	train_loss	200	5.458374500274658
10	train_loss	208	5.4783124923706055
10	train_loss	216	5.325855731964111
10	train_loss	224	5.4726080894470215
10	train_loss	232	5.256710529327393
10	train_loss	240	5.194393157958984
10	train_loss	248	5.358100891113281
10	train_loss	256	5.193542003631592
10	train_loss	264	5.103362083435059
10	grad_norm	272	0.5673481822013855
10	grad_norm	280	0.6839525699615479
10	grad_norm	288	0.6038167476654053
10	grad_norm	296	0.6752543449401855
10	grad_norm	304	0.5957484245300293
10	grad_norm	312	1.2440929412841797
10	grad_norm	320	0.6760112643241882
10	grad_norm	328	0.6376689672470093
10	grad_norm	336	0.7797864079475403
10	grad_norm	344	0.6958272457122803
10	grad_norm	352	0.5630738139152527
10	grad_norm	360	0.7391268014907837
10	grad_norm	368	0.620597779750824
10	grad_norm	376	0.7344141602516174
10	grad_norm	384	0.6978223323822021
10	grad_norm	392	0.734224796295166
10	grad_norm	400	0.7022913098335266
10	grad_norm	408	0.675290048122406
10	grad_norm	416	0.6461271643638611
10	grad_norm	424	0.7059311270713806
10	grad_norm	432	0.7767801284790039
10	grad_norm	440	0.7854726314544678
10	grad_norm	448	0.7789989709854126
10	grad_norm	456	0.6895924806594849
10	grad_norm	464	0.5698241591453552
10	grad_norm	472	0.7528172731399536
10	grad_norm	480	0.7668728232383728
10	grad_norm	488	0.6233652830123901
10	grad_norm	496	0.790370762348175
10	grad_norm	504	0.6935662031173706
10	grad_norm	512	0.808397650718689
10	grad_norm	520	0.817704439163208
10	grad_norm	528	0.6479578614234924
10	grad_norm	536	0.6563147306442261
10	grad_norm	544	0.8157989978790283
10	grad_norm	552	0.6170544028282166
10	grad_norm	560	0.6421648859977722
10	grad_norm	568	0.6808512210845947
10	lr	272	0.0009971748783849056
10	lr	280	0.0009968382290543151
10	lr	288	0.0009964827050189075
10	lr	296	0.0009961083212962232
10	lr	304	0.0009957150937004468
10	lr	312	0.0009953030388417392
10	lr	320	0.0009948721741255351
10	lr	328	0.0009944225177518093
10	lr	336	0.0009939540887143065
10	lr	344	0.0009934669067997398
10	lr	352	0.0009929609925869547
10	lr	360	0.0009924363674460594
10	lr	368	0.0009918930535375231
10	lr	376	0.0009913310738112388
10	lr	384	0.0009907504520055548
10	lr	392	0.0009901512126462713
10	lr	400	0.0009895333810456051
10	lr	408	0.0009888969833011195
10	lr	416	0.000988242046294623
10	lr	424	0.0009875685976910324
10	lr	432	0.0009868766659372062
10	lr	440	0.000986166280260741
10	lr	448	0.0009854374706687377
10	lr	456	0.0009846902679465348
10	lr	464	0.0009839247036564065
10	lr	472	0.0009831408101362306
10	lr	480	0.0009823386204981218
10	lr	488	0.0009815181686270338
10	lr	496	0.0009806794891793274
10	lr	504	0.0009798226175813068
10	lr	512	0.0009789475900277228
10	lr	520	0.000978054443480245
10	lr	528	0.000977143215665899
10	lr	536	0.0009762139450754739
10	lr	544	0.0009752666709618961
10	lr	552	0.000974301433338571
10	lr	560	0.0009733182729776933
10	lr	568	0.0009723172314085245
10	probe_loss	400	4.502158800760905
10	train_loss	272	5.063615798950195
10	train_loss	280	5.1239800453186035
10	train_loss	288	4.998722553253174
10	train_loss	296	5.010024070739746
10	train_loss	304	5.059587478637695
10	train_loss	312	4.972995281219482
10	train_loss	320	4.904691696166992
10	train_loss	328	4.803581237792969
10	train_loss	336	4.873005390167236
10	train_loss	344	4.8709611892700195
10	train_loss	352	4.859792232513428
10	train_loss	360	4.75717306137085
10	train_loss	368	4.699522972106934
10	train_loss	376	4.531398296356201
10	train_loss	384	4.453461647033691
10	train_loss	392	4.600330352783203
10	train_loss	400	4.4714155197143555
10	train_loss	408	4.304561138153076
10	train_loss	416	4.436914920806885
10	train_loss	424	4.481212615966797
10	train_loss	432	4.221499443054199
10	train_loss	440	4.170751571655273
10	train_loss	448	4.410952091217041
10	train_loss	456	4.14889669418335
10	train_loss	464	4.283265113830566
10	train_loss	472	4.147768020629883
10	train_loss	480	4.069301605224609
10	train_loss	488	4.289000988006592
10	train_loss	496	3.8843743801116943
10	train_loss	504	3.8015220165252686
10	train_loss	512	3.8102104663848877
10	train_loss	520	3.964977502822876
10	train_loss	528	3.985534191131592
10	train_loss	536	4.471883296966553
10	train_loss	544	3.71710205078125
10	train_loss	552	3.8935623168945312
10	train_loss	560	3.667207956314087
10	train_loss	568	3.828254222869873
\.


--
-- Data for Name: report_cells; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.report_cells (sweep_id, cell_index, label, total, running, succeeded, diverged, failed, mean, sd, interval_low, interval_high) FROM stdin;
2	0	a	2	0	2	0	0	2.05	0.07071067811865482	1.414689763191264	2.6853102368087356
2	1	b	2	0	2	0	0	3.1	0.14142135623730964	1.8293795263825285	4.370620473617471
3	0	plain stage2_lr 1e-3	1	0	1	0	0	5.748363494873047	\N	\N	\N
1	0	plain	2	0	2	0	0	5.630239804585775	0.07994234398992713	4.911986340716262	6.348493268455289
1	1	routed	2	0	2	0	0	5.670876820882162	0.21966083267748127	3.6973025413121006	7.6444511004522235
4	0	plain	1	0	0	0	0	\N	\N	\N	\N
\.


--
-- Data for Name: report_findings; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.report_findings (sweep_id, finding_index, code, message, remedy) FROM stdin;
1	0	parameter-mismatch	Compared models differ in size by more than 2%: routed has 3.3% fewer parameters than plain (2,252 against 2,328).	Write `parameters: 2.33K` in routed (in place of `width`) and in plain (in place of `width`).
1	1	embedding-dominated	Over 90% of the matched parameters are embeddings, so the counts say little about the architectures: 90.9% of routed, which leaves 204 of 2,252 for its layers; 90.7% of plain, which leaves 216 of 2,328 for its layers.	Give every architecture more `layers`.
4	0	incomplete	Runs have not finished, so the verdicts may change: 1 of 1 seed in plain.	Wait for them: `fairsweep watch 4`.
\.


--
-- Data for Name: report_verdicts; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.report_verdicts (sweep_id, verdict_index, summary, outcome, provisional, metric, candidate_cell, baseline_cell, delta, relative_delta, interval_low, interval_high, adjusted_p_value) FROM stdin;
2	0	b is 51.2% above a: worse, beyond seed noise (p = 0.027)	worse	f	val_loss	1	0	1.0500000000000003	0.5121951219512196	0.3581477169928923	1.7418522830071081	0.027375128644708955
1	0	routed is 0.7% above plain: within seed noise; about 262 seeds would settle it	within_noise	f	val_loss	1	0	0.04063701629638672	0.0072176350753813834	-1.2671379215606495	1.348411954153423	0.8397464348480781
\.


--
-- Data for Name: reports; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.reports (sweep_id, due_at, revision, tries, judged, state, total, queued, running, succeeded, diverged, failed, cancelled, progress, time_left, updated_at) FROM stdin;
2	\N	1	0	t	finished	4	0	0	4	0	0	0	1	\N	2026-12-25 19:45:59.318325+00
3	\N	1	0	t	finished	1	0	0	1	0	0	0	1	\N	2026-12-25 19:45:59.648146+00
1	\N	2	0	t	finished	4	0	0	4	0	0	0	1	\N	2026-12-25 19:46:00.728796+00
4	2026-12-25 19:46:03.833568+00	1	0	t	active	1	1	0	0	0	0	0	0	\N	2026-12-25 19:46:01.833141+00
\.


--
-- Data for Name: requests; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.requests (id, fingerprint, response, created_at) FROM stdin;
45f2ba89959e5a847fec644b73f7fe8a	c3376a84d9d5d1615a1f701d9a0d99c54ff7b0e27f74d03471b83c69419f7f8c	{"notes": [], "sweep": {"id": "1", "name": "finished", "state": "SWEEP_STATE_ACTIVE", "device": "any", "metric": "val_loss", "imported": false, "priority": 0, "cell_count": 2, "look_count": 1, "run_counts": {"total": 4, "failed": 0, "queued": 4, "running": 0, "diverged": 0, "cancelled": 0, "succeeded": 0}, "create_time": "2026-12-25T19:45:57.639072Z"}, "findings": [{"code": "parameter-mismatch", "cells": [0, 1], "remedy": "Write `parameters: 2.33K` in routed (in place of `width`) and in plain (in place of `width`).", "figures": {"cases": 1, "difference": -0.032646048109965638, "baseline_parameters": 2328, "candidate_parameters": 2252}, "message": "Compared models differ in size by more than 2%: routed has 3.3% fewer parameters than plain (2,252 against 2,328).", "verdicts": [0]}, {"code": "embedding-dominated", "cells": [0, 1], "remedy": "Give every architecture more `layers`.", "figures": {"cases": 2, "embedding_share": 0.90941385435168742, "other_parameters": 204}, "message": "Over 90% of the matched parameters are embeddings, so the counts say little about the architectures: 90.9% of routed, which leaves 204 of 2,252 for its layers; 90.7% of plain, which leaves 216 of 2,328 for its layers.", "verdicts": [0]}], "run_count": 4, "dashboard_url": "", "reused_run_count": 0}	2026-12-25 19:45:57.639072+00
695f815ed6ecc798b69aab0090b8be78	eb34426384d44a94d5cf352e41abf9cb13c2666d997a94d2159a9bc064dc64ba	{"notes": [], "sweep": {"id": "2", "name": "imported", "state": "SWEEP_STATE_FINISHED", "device": "any", "metric": "val_loss", "imported": true, "priority": 0, "cell_count": 2, "look_count": 1, "run_counts": {"total": 4, "failed": 0, "queued": 0, "running": 0, "diverged": 0, "cancelled": 0, "succeeded": 4}, "create_time": "2026-12-25T19:45:59.087951Z"}}	2026-12-25 19:45:59.087951+00
91919e9e54c34ae9017d3a0c075b8536	a4d718002d299e891e0982d58e5ae646738c6b26b1231f9a680f314997ff1f7d	{"notes": ["no two cells can be compared, so there is no verdict"], "sweep": {"id": "3", "name": "split", "state": "SWEEP_STATE_ACTIVE", "device": "any", "metric": "val_loss", "imported": false, "priority": 0, "cell_count": 1, "look_count": 1, "run_counts": {"total": 1, "failed": 0, "queued": 1, "running": 0, "diverged": 0, "cancelled": 0, "succeeded": 0}, "create_time": "2026-12-25T19:45:59.260105Z"}, "findings": [], "run_count": 1, "dashboard_url": "", "reused_run_count": 0}	2026-12-25 19:45:59.260105+00
d61ae32815155b07bc1b39dddbc32a65	a08562a4c6caa21e2bb4858f8ea32016d0de2e15666f8efd600c401df5f1137d	{"notes": ["no two cells can be compared, so there is no verdict"], "sweep": {"id": "4", "name": "unfinished", "state": "SWEEP_STATE_ACTIVE", "device": "any", "metric": "val_loss", "imported": false, "priority": 0, "cell_count": 1, "look_count": 1, "run_counts": {"total": 1, "failed": 0, "queued": 1, "running": 0, "diverged": 0, "cancelled": 0, "succeeded": 0}, "create_time": "2026-12-25T19:46:01.164540Z"}, "findings": [], "run_count": 1, "dashboard_url": "", "reused_run_count": 0}	2026-12-25 19:46:01.16454+00
\.


--
-- Data for Name: runs; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.runs (id, hash, numerics_version, attempt_count, live_attempt_id, failures, lost_leases, failed_worker_id, checkpoint_step, checkpoint_attempt_id, checkpoint_is_shared, stage_one, stage_one_steps) FROM stdin;
1	1005aa07031685638cbfe0ead67fb86f18990805ee789dea9f4be0439d255b22	1	1	\N	0	0	\N	\N	\N	f	\N	\N
2	848f757ed27624aeca29f54e385c9b649efe085ca6fd471c61c53a77e5178a5b	1	1	\N	0	0	\N	\N	\N	f	\N	\N
3	a6945ff07fedbb4dc8edca0766e8295294e0367eacbd5578722e304a5fb90f90	1	1	\N	0	0	\N	\N	\N	f	\N	\N
4	d25e142148ab11cb26ea8c595c624bf68638a208b38b57e327a182c2b78b5b07	1	1	\N	0	0	\N	\N	\N	f	\N	\N
5	a66519b770f527c1045f900184c447240a5c5797f859c3944be89b8330ff7d68	0	1	\N	0	0	\N	\N	\N	f	\N	\N
6	3b026b0c4ced7e270e708cda5732a9d4cb389dc5eb788dd2d89b09895047bbb2	0	1	\N	0	0	\N	\N	\N	f	\N	\N
7	221099369d51b7426a4244ba1967af4b0abdb77ccc342f6a824a8fcc0e8b1d12	0	1	\N	0	0	\N	\N	\N	f	\N	\N
8	fd17913409f18101a2530ca25f6c8d10d02b863289b4e1c1ab9165a345a1ca88	0	1	\N	0	0	\N	\N	\N	f	\N	\N
9	92119f889250fe07614e85d055035be55096842440245a5b92be5dacfae40dfb	1	1	\N	0	0	\N	\N	\N	f	3ebe07425ea9d20dffb7c423be1958de525b7bec3798f7dd9bed9401f274fb15	9
10	24871c96a507f8ea5771ac2d95e5be0de7c9dea001d916b6a728810c6f045a0e	1	1	\N	0	0	\N	568	10	f	\N	\N
\.


--
-- Data for Name: schema_migrations; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.schema_migrations (version, applied_at) FROM stdin;
1	2026-12-25 19:45:56.906302+00
\.


--
-- Data for Name: stage_one_files; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.stage_one_files (stage_one_id, path, blob_id) FROM stdin;
1	state.json	10
1	optimizer.safetensors	9
1	weights.safetensors	7
1	checkpoint.json	8
\.


--
-- Data for Name: stage_ones; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.stage_ones (id, hash, device_kind, is_shared, point_names, point_steps, point_values) FROM stdin;
1	3ebe07425ea9d20dffb7c423be1958de525b7bec3798f7dd9bed9401f274fb15	cpu	f	{grad_norm,grad_norm,grad_norm,grad_norm,grad_norm,grad_norm,grad_norm,grad_norm,grad_norm,lr,lr,lr,lr,lr,lr,lr,lr,lr,probe_loss,probe_loss,probe_loss,probe_loss,probe_loss,probe_loss,probe_loss,probe_loss,probe_loss,train_loss,train_loss,train_loss,train_loss,train_loss,train_loss,train_loss,train_loss,train_loss}	{1,2,3,4,5,6,7,8,9,1,2,3,4,5,6,7,8,9,1,2,3,4,5,6,7,8,9,1,2,3,4,5,6,7,8,9}	{0.9221145510673523,1.0111896991729736,1.402700424194336,1.2676770687103271,1.4742094278335571,1.4978595972061157,1.3033124208450317,0.9757829904556274,2.880535364151001,0.0003,0.00029185850380609757,0.000268415999821062,0.00023249999999999999,0.0001884425039850356,0.0001415574960149644,9.750000000000003e-05,6.158400017893799e-05,3.814149619390237e-05,5.996501922607422,5.9941534996032715,5.992096424102783,5.989359378814697,5.986971378326416,5.985110282897949,5.983884811401367,5.983232498168945,5.982833385467529,5.914840221405029,6.0141496658325195,6.098492622375488,6.129575729370117,6.262976169586182,6.125993251800537,6.159881114959717,5.860080718994141,6.2299323081970215}
\.


--
-- Data for Name: sweep_blobs; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.sweep_blobs (sweep_id, blob_id) FROM stdin;
1	1
1	2
3	1
3	2
4	1
4	2
\.


--
-- Data for Name: sweep_runs; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.sweep_runs (sweep_id, cell_index, seed_index, seed, run_id, state, attempt_id, beside_commands) FROM stdin;
1	0	0	0	1	succeeded	1	f
1	1	0	0	2	succeeded	2	f
1	0	1	1	3	succeeded	3	f
1	1	1	1	4	succeeded	4	f
2	0	0	0	5	succeeded	5	f
2	0	1	1	6	succeeded	6	f
2	1	0	0	7	succeeded	7	f
2	1	1	1	8	succeeded	8	f
3	0	0	0	9	succeeded	9	f
4	0	0	0	10	queued	\N	f
\.


--
-- Data for Name: sweeps; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.sweeps (id, name, spec, metric, cell_count, run_count, look_count, priority, device, timeout, has_commands, needs_shared_folder, imported, paused, steering, created_at) FROM stdin;
3	split	{"data": {"train": {"sha256": "3a2d8abe33320b70fc9ce9571b87e9e8c1dda2d828c7d27caedc2a2db41be960", "shared": false, "size_bytes": "3800", "token_count": "3800", "example_count": "0"}, "valid": {"sha256": "bb752f8694e984857c1cc49c18f40ef2438f79995bf81056ed11a8cae6db58a1", "shared": false, "size_bytes": "200", "token_count": "200", "example_count": "0"}, "alphabet": "", "tokenizer": "bytes", "vocabulary": "256"}, "grid": [{"name": "stage2_lr", "values": ["1e-3"]}], "name": "split", "seeds": {"list": {"values": ["0"]}}, "recipe": {"batch": "4", "budget": "640", "context": "16", "schedule": "90/10", "precision": "ternary"}, "bracket": false, "exclude": [], "judging": {"goal": "GOAL_MINIMIZE", "rule": "RULE_WELCH", "alpha": 0.05, "metric": "val_loss", "compare": [], "correction": "CORRECTION_CLAIM"}, "scheduling": {"device": "any", "priority": 0}, "architectures": [{"name": "plain", "files": {}, "family": "transformer", "command": [], "options": {"width": "4", "layers": "1"}}]}	val_loss	1	1	1	0	any	\N	f	f	f	f	f	2026-12-25 19:45:59.260105+00
1	finished	{"data": {"train": {"sha256": "3a2d8abe33320b70fc9ce9571b87e9e8c1dda2d828c7d27caedc2a2db41be960", "shared": false, "size_bytes": "3800", "token_count": "3800", "example_count": "0"}, "valid": {"sha256": "bb752f8694e984857c1cc49c18f40ef2438f79995bf81056ed11a8cae6db58a1", "shared": false, "size_bytes": "200", "token_count": "200", "example_count": "0"}, "alphabet": "", "tokenizer": "bytes", "vocabulary": "256"}, "grid": [], "name": "finished", "seeds": {"list": {"values": ["0", "1"]}}, "recipe": {"lr": "1e-2", "batch": "4", "budget": "640", "context": "16"}, "bracket": false, "exclude": [], "judging": {"goal": "GOAL_MINIMIZE", "rule": "RULE_WELCH", "alpha": 0.05, "metric": "val_loss", "compare": [], "correction": "CORRECTION_CLAIM"}, "scheduling": {"device": "any", "priority": 0}, "architectures": [{"name": "plain", "files": {}, "family": "transformer", "command": [], "options": {"width": "4", "layers": "1"}}, {"name": "routed", "files": {}, "family": "routed", "command": [], "options": {"width": "4", "layers": "1"}}]}	val_loss	2	4	1	0	any	\N	f	f	f	f	f	2026-12-25 19:45:57.639072+00
2	imported	{"grid": [], "name": "imported", "bracket": false, "exclude": [], "judging": {"goal": "GOAL_MINIMIZE", "rule": "RULE_WELCH", "alpha": 0.05, "metric": "val_loss", "compare": [], "correction": "CORRECTION_CLAIM"}, "scheduling": {"device": "any", "priority": 0}, "architectures": []}	val_loss	2	4	1	0	any	\N	f	f	t	f	f	2026-12-25 19:45:59.087951+00
4	unfinished	{"data": {"train": {"sha256": "3a2d8abe33320b70fc9ce9571b87e9e8c1dda2d828c7d27caedc2a2db41be960", "shared": false, "size_bytes": "3800", "token_count": "3800", "example_count": "0"}, "valid": {"sha256": "bb752f8694e984857c1cc49c18f40ef2438f79995bf81056ed11a8cae6db58a1", "shared": false, "size_bytes": "200", "token_count": "200", "example_count": "0"}, "alphabet": "", "tokenizer": "bytes", "vocabulary": "256"}, "grid": [], "name": "unfinished", "seeds": {"list": {"values": ["0"]}}, "recipe": {"lr": "1e-3", "batch": "4", "budget": "256K", "context": "16"}, "bracket": false, "exclude": [], "judging": {"goal": "GOAL_MINIMIZE", "rule": "RULE_WELCH", "alpha": 0.05, "metric": "val_loss", "compare": [], "correction": "CORRECTION_CLAIM"}, "scheduling": {"device": "any", "priority": 0}, "architectures": [{"name": "plain", "files": {}, "family": "transformer", "command": [], "options": {"width": "4", "layers": "1"}}]}	val_loss	1	1	1	0	any	\N	f	f	f	f	f	2026-12-25 19:46:01.16454+00
\.


--
-- Data for Name: tokens; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.tokens (id, name, role, sha256, created_at, revoked_at) FROM stdin;
1	reader	read	2d98eef5c17d4ccdd82ac0f9e566ecac4113207fca80528997aa6c872066df5b	2026-12-25 19:46:01.050237+00	\N
\.


--
-- Data for Name: weights; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.weights (attempt_id, blob_id) FROM stdin;
1	3
2	4
3	5
4	6
9	11
\.


--
-- Data for Name: workers; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.workers (id, session, name, version, numerics_version, device_kind, slot_names, allows_commands, has_shared_folder, started_at, last_seen_at, lease, stopped_at, quick_failures, failed_at, error) FROM stdin;
1	1712c78e7298de4f959140936d0d931a	worker	0.1.0	1	cpu	{"AMD EPYC (AVX512)"}	t	t	2026-12-25 19:45:57.510943+00	2026-12-25 19:46:01.784538+00	00:00:30	2026-12-25 19:46:01.784538+00	0	\N	
\.


--
-- Name: attempts_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.attempts_id_seq', 10, true);


--
-- Name: blobs_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.blobs_id_seq', 16, true);


--
-- Name: runs_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.runs_id_seq', 10, true);


--
-- Name: stage_ones_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.stage_ones_id_seq', 1, true);


--
-- Name: sweeps_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.sweeps_id_seq', 4, true);


--
-- Name: tokens_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.tokens_id_seq', 1, true);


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


