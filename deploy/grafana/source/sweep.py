"""The dashboard of one sweep, from the views of the schema `monitoring`.

A URL can set a variable to anything, and Grafana expands macros inside quotes, where one can
swallow the closing quote. So a variable holds digits alone, and is percent-encoded, which leaves no
quote and no dollar. Users' text appears only in legends, figures and plain cells, which Grafana
does not read as markup.
"""

from textwrap import dedent

import style
from grafana_foundation_sdk.builders import dashboard, stat, table, trend
from grafana_foundation_sdk.cog.builder import Builder
from grafana_foundation_sdk.cog.runtime import UnknownDataquery
from grafana_foundation_sdk.models import common as kinds
from grafana_foundation_sdk.models import dashboard as model

SOURCE = kinds.DataSourceRef(type_val="grafana-postgresql-datasource", uid="fairsweep-postgres")

# A variable with nothing to choose from is empty.
SWEEP = "nullif('${sweep:percentencode}', '')::bigint"
METRIC = "convert_from(decode('${metric:percentencode}', 'hex'), 'UTF8')"
# Several values come as {1,9}, encoded.
CELLS = "regexp_split_to_array('${cells:percentencode}', '%..')"
ALL_CELLS = "-1"

# Where `fairsweep ui` listens unless it is told otherwise: kUsualPort in client/ui/server.h.
LIVE_PAGES = "http://127.0.0.1:7411"

MOST_ROWS = 1000
MOST_CURVES = 24
MOST_SEEDS = 5
POINTS_PER_CURVE = 200


class Sql(Builder[UnknownDataquery]):  # type: ignore[misc, unused-ignore]
    """The SDK has no builder for PostgreSQL's queries."""

    def __init__(self, text: str) -> None:
        self.text = dedent(text).strip()

    def build(self) -> UnknownDataquery:
        return UnknownDataquery(
            {
                "refId": "A",
                "datasource": SOURCE,
                "editorMode": "code",
                "format": "table",
                "rawQuery": True,
                "rawSql": self.text,
            }
        )


def variable(name: str, query: str) -> dashboard.QueryVariable:
    return (
        dashboard.QueryVariable(name)
        .label(name.capitalize())
        .datasource(SOURCE)
        .query(Sql(query).text)
        .allow_custom_value(False)
        # That is at every refresh, so the choices fill as a new sweep's first runs start.
        .refresh(model.VariableRefresh.ON_TIME_RANGE_CHANGED)
    )


def variables() -> list[dashboard.QueryVariable]:
    sweeps = f"""
        SELECT sweep_id::text AS __value, sweep_id || ': ' || name AS __text
        FROM monitoring.sweeps ORDER BY sweep_id DESC LIMIT {MOST_ROWS}"""
    # A variable with no choice makes Grafana throw, so a sweep with no metric yet gets one.
    metrics = f"""
        SELECT encode(convert_to(coalesce(name, 'train_loss'), 'UTF8'), 'hex') AS __value,
               coalesce(name, 'train_loss') AS __text
        FROM (SELECT attempt_id FROM monitoring.runs
              WHERE sweep_id = {SWEEP} AND state IN ('running', 'succeeded') LIMIT 200) runs
        JOIN monitoring.latest_metrics USING (attempt_id)
        RIGHT JOIN (VALUES (1)) always ON true
        GROUP BY name ORDER BY name <> 'train_loss', name NOT LIKE '%loss', name
        LIMIT {MOST_ROWS}"""
    cells = f"""
        SELECT cell_index::text AS __value, label AS __text FROM monitoring.cells
        WHERE sweep_id = {SWEEP} ORDER BY cell_index LIMIT {MOST_ROWS}"""
    return [
        # A later refresh would drop a linked sweep that is too old for the list.
        variable("sweep", sweeps).refresh(model.VariableRefresh.ON_DASHBOARD_LOAD),
        variable("metric", metrics),
        variable("cells", cells)
        .multi(True)
        .include_all(True)
        .all_value(ALL_CELLS)
        .current(model.VariableOption(text=["All"], value=["$__all"])),
    ]


def figure(title: str, width: int, columns: str, fields: str = "") -> stat.Panel:
    query = Sql(f"SELECT {columns} FROM monitoring.sweeps WHERE sweep_id = {SWEEP}")
    return style.figure(title, width, fields).datasource(SOURCE).with_target(query)


def run_counts() -> stat.Panel:
    states = ("queued", "running", "succeeded", "pruned", "diverged", "failed", "cancelled")
    panel = figure("Runs", 12, ", ".join(states)).text_mode(kinds.BigValueTextMode.VALUE_AND_NAME)
    for state in states:
        panel.override_by_name(state, style.colour_of(state))
    return panel


def curves() -> trend.Panel:
    """A trend panel takes one frame whose first number ascends, so the cells are joined by step.

    With no rows Grafana drops the columns too, and the panel would complain that it lacks `step`.
    """
    query = f"""
        WITH shown AS (
          SELECT cell_index, label FROM monitoring.cells
          WHERE sweep_id = {SWEEP} AND ARRAY[cell_index::text, '{ALL_CELLS}'] && {CELLS}
          ORDER BY running = 0, succeeded = 0, cell_index LIMIT {MOST_CURVES}
        ), seeds AS (
          SELECT shown.*, attempt_id, max(step) OVER (PARTITION BY cell_index) AS last_step
          FROM shown CROSS JOIN LATERAL (
            SELECT attempt_id, step
            FROM monitoring.runs JOIN monitoring.latest_metrics USING (attempt_id)
            WHERE sweep_id = {SWEEP} AND cell_index = shown.cell_index
              AND state IN ('running', 'succeeded') AND name = {METRIC}
              AND phase IS DISTINCT FROM 'tuning'
            ORDER BY seed_index LIMIT {MOST_SEEDS}) runs
        ), points AS (
          SELECT cell_index, label, max(step) AS step, avg(value) AS value
          FROM seeds CROSS JOIN LATERAL (
            SELECT step / (last_step / {POINTS_PER_CURVE} + 1) AS stretch, max(step) AS step,
                   avg(value) AS value
            FROM monitoring.metric_points
            WHERE attempt_id = seeds.attempt_id AND name = {METRIC} AND abs(value) < 1e150
            GROUP BY 1) stretches
          GROUP BY cell_index, label, stretch
        )
        SELECT coalesce(step, 0) AS step, coalesce(label, 'No points yet') AS cell, value
        FROM (SELECT) one_row LEFT JOIN points ON true ORDER BY cell_index, step"""
    return (
        trend.Panel()
        .title("Curves")
        .description(
            f"Each cell's mean over its first {MOST_SEEDS} seeds that are running or have"
            f" succeeded. Up to {MOST_CURVES} of the chosen cells, those in training first."
        )
        .datasource(SOURCE)
        .with_target(Sql(query))
        .with_transformation(
            model.DataTransformerConfig(id_val="partitionByValues", options={"fields": ["cell"]})
        )
        .with_transformation(
            model.DataTransformerConfig(
                id_val="joinByField", options={"byField": "step", "mode": "outer"}
            )
        )
        .x_field("step")
        .span(24)
        .height(12)
        .span_nulls(True)
        .color_scheme(style.palette())
        .legend(style.legend())
        .tooltip(style.tooltip())
        .override_by_name(
            "step",
            [style.setting("displayName", "step"), style.setting("custom.axisLabel", "step")],
        )
        .override_by_name("value", [style.setting("displayName", "${__field.labels.cell}")])
    )


def listing(title: str, empty: str, query: str, widths: dict[str, int]) -> table.Panel:
    """The columns that have no width share the rest, and wrap."""
    panel = (
        table.Panel()
        .title(title)
        .description(f"Up to {MOST_ROWS:,} rows.")
        .datasource(SOURCE)
        .with_target(Sql(f"{query} LIMIT {MOST_ROWS}"))
        .span(24)
        .height(8)
        .no_value(empty)
        .inspect(True)
        .cell_options(kinds.TableAutoCellOptions(wrap_text=True))
    )
    for column, width in widths.items():
        panel.override_by_name(column, [style.setting("custom.width", width)])
    return panel


def digits(column: str) -> str:
    """As text with four significant digits, since Grafana rounds to decimals."""
    return f"to_char({column}, '9.999EEEE')::float8::text"


def verdicts() -> table.Panel:
    query = f"""
        SELECT replace(outcome, '_', ' ') || CASE WHEN provisional THEN ' (provisional)' ELSE '' END
                 AS "Outcome",
               summary AS "Verdict", {digits("delta")} AS "Difference",
               {digits("interval_low")} AS "From", {digits("interval_high")} AS "To",
               {digits("adjusted_p_value")} AS "p", rounds AS "Rounds"
        FROM monitoring.verdicts WHERE sweep_id = {SWEEP} ORDER BY verdict_index"""
    figures = ("Difference", "From", "To", "p")
    widths = {"Outcome": 190, "Rounds": 80} | dict.fromkeys(figures, 100)
    return listing("Verdicts", "-", query, widths)


def findings() -> table.Panel:
    query = f"""
        SELECT code AS "Finding", message AS "What is wrong", remedy AS "Remedy"
        FROM monitoring.findings WHERE sweep_id = {SWEEP} ORDER BY finding_index"""
    return listing("Findings", "None", query, {"Finding": 190})


def cells() -> table.Panel:
    query = f"""
        SELECT label AS "Cell", s.metric AS "Metric", mean AS "Mean", sd AS "SD",
               c.succeeded AS "Succeeded", c.diverged AS "Diverged", c.failed AS "Failed",
               c.total AS "Seeds", nullif(parameters, 0) AS "Parameters"
        FROM monitoring.cells c JOIN monitoring.sweeps s USING (sweep_id)
        WHERE sweep_id = {SWEEP}
        ORDER BY CASE goal WHEN 'maximize' THEN -mean ELSE mean END, cell_index"""
    widths = dict.fromkeys(("Mean", "SD", "Succeeded", "Diverged", "Failed", "Seeds"), 110)
    panel = listing("Cells, best first", "-", query, widths | {"Metric": 160, "Parameters": 130})
    # Grafana's own choice would show 2.346 and 2.354 alike.
    return panel.override_by_name("Mean", [style.setting("decimals", 4)])


def rounds() -> table.Panel:
    query = f"""
        SELECT label AS "Cell", round AS "Round", state AS "State", trials AS "Trials",
               pruned AS "Pruned", pick::text AS "Pick", score AS "Score"
        FROM monitoring.rounds JOIN monitoring.cells USING (sweep_id, cell_index)
        WHERE sweep_id = {SWEEP} ORDER BY cell_index, round"""
    widths = {"Cell": 240} | dict.fromkeys(("Round", "State", "Trials", "Pruned", "Score"), 100)
    panel = listing("Rounds of tuning", "-", query, widths)
    return panel.override_by_name("Score", [style.setting("decimals", 4)])


def running() -> table.Panel:
    query = f"""
        SELECT label AS "Cell", seed::text AS "Seed", left(run, 12) AS "Run", worker AS "Worker",
               round AS "Round", tuned::text AS "Tuned",
               (SELECT max(step) FROM monitoring.latest_metrics
                WHERE attempt_id = r.attempt_id) AS "Step",
               nullif(steps, 0) AS "Of", started_at AS "Started"
        FROM monitoring.runs r JOIN monitoring.cells USING (sweep_id, cell_index)
        WHERE sweep_id = {SWEEP} AND state = 'running' ORDER BY seed_index, cell_index"""
    widths = {"Seed": 70, "Run": 130, "Round": 70, "Step": 100, "Of": 100, "Started": 180}
    return listing("Running", "-", query, widths)


def failures() -> table.Panel:
    query = f"""
        SELECT label AS "Cell", seed::text AS "Seed", left(run, 12) AS "Run", state AS "State",
               worker AS "Worker", ended_at AS "Ended", error AS "Cause"
        FROM monitoring.runs JOIN monitoring.cells USING (sweep_id, cell_index)
        WHERE sweep_id = {SWEEP} AND state IN ('failed', 'diverged') ORDER BY ended_at DESC"""
    widths = {"Cell": 240, "Seed": 70, "Run": 130, "State": 90, "Worker": 150, "Ended": 180}
    return listing("Failed and diverged runs", "-", query, widths)


def make() -> dashboard.Dashboard:
    page = style.page("sweep", "One sweep's progress, curves and verdicts.")
    page.link(
        dashboard.DashboardLink("Live page (needs `fairsweep ui`)")
        .type(model.DashboardLinkType.LINK)
        .url(LIVE_PAGES + "/sweeps/${sweep:percentencode}")
        .target_blank(True)
    )
    for each in variables():
        page.with_variable(each)
    for panel in (
        figure("State", 4, "state", "/^state$/"),
        figure("Progress", 4, "progress").unit("percentunit").decimals(0),
        figure("Time left", 4, "extract(epoch FROM time_left) AS seconds")
        .unit("dtdurations")
        .no_value("-"),
        run_counts(),
        curves(),
        verdicts(),
        findings(),
        cells(),
        rounds(),
        running(),
        failures(),
    ):
        page.with_panel(panel)
    return page
