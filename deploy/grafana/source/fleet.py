"""The dashboard of the queue, the workers and the servers, from Prometheus.

Every server shows the whole database's queue, workers and slots, so those take the maximum.
"""

import style
from grafana_foundation_sdk.builders import dashboard, prometheus, stat, timeseries
from grafana_foundation_sdk.models import common as kinds

SOURCE = kinds.DataSourceRef(type_val="prometheus", uid="fairsweep-prometheus")

TOKEN_RATE = "rate(fairsweep_worker_trained_tokens_total[$__rate_interval])"
# A claim waits for work.
PROMPT = '{method!="ClaimRuns"}'


def figure(title: str, expression: str, unit: str = "short") -> stat.Panel:
    query = prometheus.Dataquery().ref_id("A").expr(expression).instant()
    return style.figure(title, 4).datasource(SOURCE).with_target(query).unit(unit)


def graph(
    title: str, unit: str, lines: dict[str, str], states: tuple[str, ...] = ()
) -> timeseries.Panel:
    """`lines` has an expression for each legend. Lines named after `states` get their colours."""
    panel = (
        timeseries.Panel()
        .title(title)
        .datasource(SOURCE)
        .span(8)
        .height(8)
        .unit(unit)
        .min(0)
        .fill_opacity(8)
        .color_scheme(style.palette())
        .legend(style.legend())
        .tooltip(style.tooltip())
    )
    for letter, (name, expression) in zip("ABCD", lines.items(), strict=False):
        panel.with_target(
            prometheus.Dataquery().ref_id(letter).expr(expression).legend_format(name).range()
        )
    for state in states:
        panel.override_by_name(state, style.colour_of(state))
    return panel


def per_minute(counter: str) -> dict[str, str]:
    return {"{{outcome}}": f"60 * sum by (outcome) (rate({counter}[$__rate_interval]))"}


def quantile(share: float, buckets: str, by: str = "le") -> str:
    return f"histogram_quantile({share}, sum by ({by}) (rate({buckets}[$__rate_interval])))"


def add_overview(page: dashboard.Dashboard) -> None:
    lost = 'fairsweep_server_attempts_total{outcome="lost"}'
    for panel in (
        figure("Queued runs", 'max(fairsweep_server_outstanding_runs{state="queued"})'),
        figure("Busy slots", "sum(max by (device) (fairsweep_server_busy_slots))"),
        figure("Slots", "sum(max by (device) (fairsweep_server_slots))"),
        figure("Tokens a second", f"sum({TOKEN_RATE})"),
        figure("Lost leases in this time", f"round(sum(increase({lost}[$__range])))"),
        figure("Servers", "sum(fairsweep_server_database_up)"),
    ):
        page.with_panel(panel)


def add_runs(page: dashboard.Dashboard) -> None:
    outcomes = ("succeeded", "diverged", "failed")
    page.with_row(dashboard.Row("Runs"))
    page.with_panel(
        graph(
            "Queue",
            "short",
            {"{{state}}": "max by (state) (fairsweep_server_outstanding_runs)"},
            ("queued", "paused", "running"),
        )
    )
    page.with_panel(
        graph("Runs ended a minute", "short", per_minute("fairsweep_server_runs_total"), outcomes)
    )
    page.with_panel(
        graph(
            "Attempts ended a minute",
            "short",
            per_minute("fairsweep_server_attempts_total"),
            (*outcomes, "lost", "released"),
        )
    )


def add_workers(page: dashboard.Dashboard) -> None:
    page.with_row(dashboard.Row("Workers"))
    gpu = "{{instance}} GPU {{gpu}}"
    memory = "fairsweep_worker_gpu_memory_used_bytes / fairsweep_worker_gpu_memory_total_bytes"
    for panel in (
        graph(
            "Workers",
            "short",
            {"{{state}}": "max by (state) (fairsweep_server_workers)"},
            ("online", "unhealthy", "lost"),
        ),
        graph(
            "Slots by device",
            "short",
            {
                "{{device}} offered": "max by (device) (fairsweep_server_slots)",
                "{{device}} busy": "max by (device) (fairsweep_server_busy_slots)",
            },
        ),
        graph("Tokens a second by worker", "short", {"{{instance}}": TOKEN_RATE}),
        graph(
            "Slots in use by worker",
            "percentunit",
            {"{{instance}}": "fairsweep_worker_busy_slots / fairsweep_worker_slots"},
        ).max(1),
        graph("GPU use", "percentunit", {gpu: "fairsweep_worker_gpu_utilization_ratio"}).max(1),
        graph("GPU memory", "percentunit", {gpu: memory}).max(1),
    ):
        page.with_panel(panel)


def add_servers(page: dashboard.Dashboard) -> None:
    page.with_row(dashboard.Row("Servers"))
    claims = "fairsweep_server_claim_duration_seconds_bucket"
    calls = f"fairsweep_server_rpc_duration_seconds_bucket{PROMPT}"
    pool = "{{instance}} {{pool}}"
    for panel in (
        graph(
            "Claim latency",
            "s",
            {"median": quantile(0.5, claims), "99th percentile": quantile(0.99, claims)},
        ),
        graph(
            "RPC latency, 99th percentile",
            "s",
            # A method that nobody called has none.
            {"{{method}}": quantile(0.99, calls, "le, method") + " > 0"},
        ),
        graph(
            "RPCs a second",
            "short",
            {"{{code}}": "sum by (code) (rate(fairsweep_server_rpcs_total[$__rate_interval]))"},
        ),
        graph(
            "Database connections in use",
            "percentunit",
            {
                pool: "fairsweep_server_pool_busy_connections"
                " / fairsweep_server_pool_max_connections"
            },
        ).max(1),
        graph(
            "Transactions waiting for a connection",
            "short",
            {pool: "rate(fairsweep_server_pool_wait_seconds_total[$__rate_interval])"},
        ),
        graph(
            "Releases",
            "short",
            {
                "servers at {{version}}": "count by (version) (fairsweep_server_build_info)",
                "workers at {{version}}": "count by (version) (fairsweep_worker_build_info)",
            },
        ),
    ):
        page.with_panel(panel)


def make() -> dashboard.Dashboard:
    page = style.page("fleet", "The queue, the workers and the servers.")
    for add in (add_overview, add_runs, add_workers, add_servers):
        add(page)
    return page
