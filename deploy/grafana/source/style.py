"""What the dashboards have in common."""

from grafana_foundation_sdk.builders import common, dashboard, stat
from grafana_foundation_sdk.models import common as kinds
from grafana_foundation_sdk.models import dashboard as model

COLOURS = {
    "queued": "blue",
    "paused": "text",
    "running": "yellow",
    "succeeded": "green",
    "diverged": "purple",
    "failed": "red",
    "cancelled": "text",
    "pruned": "text",
    "lost": "orange",
    "released": "blue",
    "halted": "text",
    "online": "green",
    "unhealthy": "red",
}


def page(name: str, description: str) -> dashboard.Dashboard:
    """The server's links name the uid, so it never changes."""
    return (
        dashboard.Dashboard(f"fairsweep: {name}")
        .uid(f"fairsweep-{name}")
        .description(description)
        .tags(["fairsweep"])
        .link(
            dashboard.DashboardLink("fairsweep")
            .type(model.DashboardLinkType.DASHBOARDS)
            .tags(["fairsweep"])
        )
        .refresh("10s")
        .time("now-3h", "now")
    )


def setting(name: str, value: object) -> model.DynamicConfigValue:
    return model.DynamicConfigValue(id_val=name, value=value)


def colour_of(state: str) -> list[model.DynamicConfigValue]:
    fixed = model.FieldColor(mode=model.FieldColorModeId.FIXED, fixed_color=COLOURS[state.lower()])
    return [setting("color", fixed)]


def figure(title: str, width: int, fields: str = "") -> stat.Panel:
    """Shows every number, or else the columns that the pattern `fields` matches."""
    return (
        stat.Panel()
        .title(title)
        .span(width)
        .height(4)
        .graph_mode(kinds.BigValueGraphMode.NONE)
        .color_scheme(dashboard.FieldColor().mode(model.FieldColorModeId.FIXED).fixed_color("text"))
        .reduce_options(common.ReduceDataOptions().calcs(["lastNotNull"]).fields(fields))
    )


def legend() -> common.VizLegendOptions:
    return (
        common.VizLegendOptions()
        .show_legend(True)
        .display_mode(kinds.LegendDisplayMode.LIST)
        .placement(kinds.LegendPlacement.BOTTOM)
    )


def tooltip() -> common.VizTooltipOptions:
    return (
        common.VizTooltipOptions()
        .mode(kinds.TooltipDisplayMode.MULTI)
        .sort(kinds.SortOrder.DESCENDING)
    )


def palette() -> dashboard.FieldColor:
    return dashboard.FieldColor().mode(model.FieldColorModeId.PALETTE_CLASSIC)
