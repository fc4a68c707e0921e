"""A client of Prometheus."""

import http.client
import json
import math
import time
import urllib.parse
from typing import Any


class Prometheus:
    def __init__(self, port: int) -> None:
        self.port = port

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


def numbers(points: list[tuple[float, str]]) -> list[float]:
    return [float(value) for _, value in points if math.isfinite(float(value))]
