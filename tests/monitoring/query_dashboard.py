"""Runs a shipped dashboard's queries as Grafana would, and prints what each panel gets, as JSON.

It fails if a query does, or if a panel's settings need a column or a label that it does not get.
"""

import argparse
import json
import re
import time
import urllib.parse
import urllib.request
from decimal import Decimal
from itertools import groupby, pairwise
from pathlib import Path

import psycopg
import yaml

GRAFANA = Path(__file__).resolve().parents[2] / "deploy/grafana"
SOURCES = yaml.safe_load((GRAFANA / "provisioning/datasources/fairsweep.yml").read_text())

# $name, [[name:format]] and ${name.path:format}.
VARIABLE = re.compile(r"\$(\w+)|\[\[(\w+?)(?::(\w+))?\]\]|\$\{(\w+)(?:\.[^:}]+)?(?::([^}]+))?\}")
# The PostgreSQL source expands these after the variables, even inside quotes.
MACRO = re.compile(r"\$\w+\([^)]*\)|\$__interval")
NUMBERS = {"int2", "int4", "int8", "float4", "float8", "numeric"}


def panels(dashboard):
    return [panel for panel in dashboard["panels"] if panel["type"] != "row"]


def source_of(user):
    wanted = user["datasource"]
    (source,) = [s for s in SOURCES["datasources"] if s["uid"] == wanted["uid"]]
    assert source["type"] == wanted["type"], wanted
    return source


def expand_sql(sql, values):
    def encode(match):
        assert match[5] == "percentencode", f"{match[0]} is not encoded"
        assert sql[match.start() - 1] == sql[match.end()] == "'", f"{match[0]} is not quoted"
        value = values[match[4]]
        text = "{" + ",".join(value) + "}" if isinstance(value, list) else value
        return urllib.parse.quote(text, safe="")

    sql = VARIABLE.sub(encode, sql)
    assert not MACRO.search(sql), f"Grafana would expand a macro in {sql}"
    return sql


def select(database, user, sql, values):
    """Returns the rows, and the kind of each column."""
    source = source_of(user)
    with psycopg.connect(database, user=source["user"], autocommit=True) as connection:
        cursor = connection.execute(expand_sql(sql, values))
        types = {c.name: connection.adapters.types[c.type_code].name for c in cursor.description}
        assert len(types) == len(cursor.description), f"two columns have one name in {sql}"
        # Grafana would show any other as PostgreSQL spells it, and takes these names for times.
        assert set(types.values()) <= NUMBERS | {"text", "timestamptz"}, types
        assert not {"time", "time_sec", "timeend"} & set(types), types
        return [dict(zip(types, row, strict=True)) for row in cursor], types


def choose(database, dashboard, url):
    """Each variable has the URL's value, or else All, or else its first option."""
    given = urllib.parse.parse_qs(urllib.parse.urlsplit(url).query)
    values, options = {}, {}
    for variable in dashboard.get("templating", {}).get("list", []):
        name = variable["name"]
        rows, types = select(database, variable, variable["query"], values)
        assert list(types) == ["__value", "__text"], types
        options[name] = {row["__text"]: row["__value"] for row in rows}
        assert all(re.fullmatch("[0-9a-f]+", v) for v in options[name].values()), options[name]
        if wanted := given.get(f"var-{name}"):
            values[name] = wanted if variable["multi"] else wanted[0]
        elif variable["includeAll"]:
            values[name] = variable["allValue"]
        else:
            values[name] = rows[0]["__value"] if rows else ""
    return values, options


def check_trend(panel, rows, types):
    """It draws one frame whose x ascends. The join keeps one row for each x of each part."""
    assert rows, "Grafana drops the columns of an empty result, and the panel then shows an error"
    partition, join = panel["transformations"]
    assert (partition["id"], join["id"]) == ("partitionByValues", "joinByField")
    (key,) = partition["options"]["fields"]
    x = panel["options"]["xField"]
    assert join["options"]["byField"] == x and types[x] in NUMBERS and types[key] == "text"
    assert all(kind in NUMBERS for name, kind in types.items() if name != key)
    assert set(re.findall(r"__field\.labels\.(\w+)", json.dumps(panel))) == {key}
    for _, part in groupby(sorted(rows, key=lambda row: row[key]), key=lambda row: row[key]):
        assert all(a[x] < b[x] for a, b in pairwise(part)), f"{x} does not ascend"


def check_sql_panel(panel, rows, types):
    for override in panel["fieldConfig"]["overrides"]:
        assert override["matcher"]["options"] in types, (panel["title"], override["matcher"])
    if panel["type"] == "trend":
        check_trend(panel, rows, types)
    elif panel["type"] == "stat":
        pattern = panel["options"]["reduceOptions"]["fields"].strip("/")
        assert all(re.search(pattern, n) if pattern else k in NUMBERS for n, k in types.items())
    else:
        # Other kinds of cell, and links, would give users' text a meaning.
        assert panel["type"] == "table"
        assert panel["fieldConfig"]["defaults"]["custom"]["cellOptions"]["type"] == "auto"
        assert "links" not in panel["fieldConfig"]["defaults"]


def query_sweep(dashboard, database, url):
    assert urllib.parse.urlsplit(url).path.endswith("/d/" + dashboard["uid"]), url
    values, options = choose(database, dashboard, url)
    shown = {"variables": options}
    for panel in panels(dashboard):
        (target,) = panel["targets"]
        assert target["format"] == "table"
        rows, types = select(database, panel, target["rawSql"], values)
        check_sql_panel(panel, rows, types)
        shown[panel["title"]] = rows
    return shown


def query_prometheus(prometheus, panel, target):
    """Returns the last value that is a number of each line, by its legend."""
    scrape = int(source_of(panel)["jsonData"]["timeInterval"].removesuffix("s"))
    macros = {"__rate_interval": f"{4 * scrape}s", "__range": "10800s"}
    query = {"query": VARIABLE.sub(lambda match: macros[match[1]], target["expr"])}
    if target["range"]:
        now = int(time.time())
        query |= {"start": now - 600, "end": now, "step": 1}
    path = "query_range" if target["range"] else "query"
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with opener.open(f"{prometheus}/api/v1/{path}?{urllib.parse.urlencode(query)}") as reply:
        results = json.load(reply)["data"]["result"]
    lines = {}
    for series in results:
        legend = target.get("legendFormat", "").replace("{{", "{").replace("}}", "}")
        for _, value in series.get("values") or [series["value"]]:
            if value != "NaN":
                lines[legend.format(**series["metric"])] = float(value)
    return lines


def query_fleet(dashboard, prometheus):
    return {
        panel["title"]: [query_prometheus(prometheus, panel, t) for t in panel["targets"]]
        for panel in panels(dashboard)
    }


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("dashboard", choices=["sweep", "fleet"])
    parser.add_argument("source", help="a connection string, or Prometheus's URL")
    parser.add_argument("url", nargs="?", help="the link that was followed to the sweep")
    arguments = parser.parse_args()
    dashboard = json.loads((GRAFANA / f"dashboards/{arguments.dashboard}.json").read_text())
    if arguments.dashboard == "sweep":
        shown = query_sweep(dashboard, arguments.source, arguments.url)
    else:
        shown = query_fleet(dashboard, arguments.source)
    print(json.dumps(shown, default=lambda v: float(v) if isinstance(v, Decimal) else str(v)))


if __name__ == "__main__":
    main()
