"""Writes the dashboards' JSON, in the environment of tests/monitoring/environment.yml.

python deploy/grafana/source/build.py deploy/grafana/dashboards
"""

import argparse
import json
from pathlib import Path

import fleet
import sweep
from grafana_foundation_sdk.cog.encoder import JSONEncoder


def main() -> None:
    parser = argparse.ArgumentParser(description="Writes the dashboards' JSON.")
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    for name, builder in {"fleet": fleet.make(), "sweep": sweep.make()}.items():
        dashboard = builder.build()
        # A link to a panel names its id.
        for number, panel in enumerate(dashboard.panels or [], start=1):
            panel.id_val = number
        # The SDK's default hides a link in a menu, and its builder cannot undo that.
        for link in dashboard.links or []:
            link.placement = None  # type: ignore[assignment, unused-ignore]
        text = json.dumps(dashboard, cls=JSONEncoder, indent=2, sort_keys=True)
        (folder / f"{name}.json").write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
