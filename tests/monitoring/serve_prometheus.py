"""Becomes a Prometheus with the shipped configuration, but with the given targets on loopback.

It writes its URL to FOLDER/url.
"""

import argparse
import os
import socket
import sys
from pathlib import Path
from urllib.parse import urlsplit

import yaml

SHIPPED = Path(__file__).resolve().parents[2] / "deploy/prometheus"

parser = argparse.ArgumentParser()
parser.add_argument("folder", type=Path)
parser.add_argument("--server", action="append", default=[], metavar="METRICS_URL")
parser.add_argument("--worker", action="append", default=[], metavar="METRICS_URL")
arguments = parser.parse_args()

config = yaml.safe_load((SHIPPED / "prometheus.yml").read_text())
config["global"] = {"scrape_interval": "1s", "evaluation_interval": "1s"}
config["rule_files"] = [str(SHIPPED / name) for name in config["rule_files"]]
for job in config["scrape_configs"]:
    ((service,),) = [discovery["names"] for discovery in job.pop("dns_sd_configs")]
    job["static_configs"] = [{"targets": [urlsplit(u).netloc for u in vars(arguments)[service]]}]
os.chdir(arguments.folder)
Path("prometheus.yml").write_text(yaml.safe_dump(config))

with socket.create_server(("127.0.0.1", 0)) as probe:
    address = f"127.0.0.1:{probe.getsockname()[1]}"
Path("url.part").write_text(f"http://{address}")
Path("url.part").rename("url")
os.execl(f"{sys.prefix}/bin/prometheus", "prometheus", f"--web.listen-address={address}")
