"""A Prometheus that scrapes a broker, and the dashboards' queries."""

import http.client
import json
import math
import re
import time
import urllib.parse
from collections.abc import Iterator
from typing import Any, NamedTuple

from rig import ROOT, Rig, free_port, wait_for

FOLDER = ROOT / "observability"
DASHBOARDS = {file.stem: json.loads(file.read_text()) for file in sorted(FOLDER.glob("grafana/dashboards/*.json"))}
RANGE_SECONDS = 900
STEP_SECONDS = 5
ALL = ".*"


class Prometheus:
    def __init__(self, port: int) -> None:
        self.port = port

    @staticmethod
    def start(rig: Rig, api_port: int) -> "Prometheus":
        port = free_port()
        targets = [{"targets": [f"127.0.0.1:{api_port}"]}]
        settings = {
            "global": {"scrape_interval": f"{STEP_SECONDS}s", "evaluation_interval": f"{STEP_SECONDS}s"},
            "rule_files": [str(FOLDER / "prometheus/alerts.yml")],
            "scrape_configs": [
                {"job_name": "broker", "metrics_path": "/actuator/prometheus", "static_configs": targets}
            ],
        }
        (rig.folder / "prometheus.yml").write_text(json.dumps(settings))
        options = [
            "--config.file=prometheus.yml",
            "--storage.tsdb.path=metrics",
            f"--web.listen-address=127.0.0.1:{port}",
        ]
        rig.spawn("prometheus", ["prometheus", *options])
        return Prometheus(port)

    def await_scrape(self) -> None:
        """Returns a second after the next scrape, when a subquery's steps have reached it."""
        last = self.values("timestamp(up)")
        wait_for("a scrape", lambda: self.values("timestamp(up)") != last)
        time.sleep(1)

    def ask(self, path: str, parameters: dict[str, str | float]) -> Any:
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)
        try:
            connection.request("GET", f"/api/v1/{path}?{urllib.parse.urlencode(parameters)}")
            answer = json.load(connection.getresponse())
        finally:
            connection.close()
        if answer["status"] != "success":
            raise RuntimeError(f"{parameters}: {answer['error']}")
        return answer["data"]

    def values(self, query: str) -> list[float]:
        """The current value of each series, without NaN and infinities."""
        return numbers([series["value"] for series in self.ask("query", {"query": query})["result"]])

    def history(self, query: str, seconds: float, step: float) -> list[float]:
        """The points of all series over the last `seconds`, without NaN and infinities."""
        now = time.time()
        result = self.ask("query_range", {"query": query, "start": now - seconds, "end": now, "step": step})["result"]
        return numbers([point for series in result for point in series["values"]])


class Query(NamedTuple):
    dashboard: str
    title: str
    text: str
    instant: bool
    interval: str = "5s"

    def run(self, prometheus: Prometheus, site: str = ALL) -> list[float]:
        """With the values that Grafana gives its variables on the default time range."""
        variables = {
            "site": site,
            "__range": f"{RANGE_SECONDS}s",
            "__interval": self.interval,
            "__rate_interval": "20s",
        }
        text = re.sub(r"\$(\w+)", lambda name: variables[name[1]], self.text)
        return prometheus.values(text) if self.instant else prometheus.history(text, RANGE_SECONDS, STEP_SECONDS)


def queries() -> Iterator[Query]:
    for name, dashboard in DASHBOARDS.items():
        for mark in dashboard["annotations"]["list"]:
            yield Query(name, f"{mark['name']} (marks)", mark["expr"], False)
        for panel in dashboard["panels"]:
            for target in panel["targets"]:
                instant, interval = target.get("instant", False), panel.get("interval", "5s")
                yield Query(name, panel["title"], target["expr"], instant, interval)


def headlines() -> list[Query]:
    """The panels that show one figure."""
    return [query for query in queries() if query.instant]


def numbers(points: list[tuple[float, str]]) -> list[float]:
    return [float(value) for _, value in points if math.isfinite(float(value))]
